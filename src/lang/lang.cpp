#include "lang/lang.hpp"

#include <utility>

#include "base/text/clean.hpp"
#include "base/text/option.hpp"
#include "base/text/quote.hpp"
#include "lang/input/reader.hpp"
#include "lang/loader.hpp"
#include "lang/operators.hpp"
#include "lang/settings.hpp"
#include "lang/show.hpp"

namespace decant::lang {
namespace {

// Where there is no input, a `valid` line is about the params.
void require_valid(Loader& loader, const Declaration& line) {
  loader.unroller.enter(line);
  const Datum holds = loader.unroller.constant(*line.value, "a `valid` line");
  if (as_condition(loader.build, holds) == true_node) return;
  refuse(line.value->at, "it must hold that {}", text::quote(line.value->at, 100));
}

// All constants and variables, with the first case of the input if there is one.
void declare_all(Loader& loader, const Rules& rules) {
  const Script& script = loader.script;
  if (!rules.input) {
    if (const Declaration* input = script.find(Declaration::Kind::input)) {
      refuse(input->name, "this is a problem file, so it needs an input{}",
             text::if_offered("; give one with {}", "--input"));
    }
    for (const Declaration& declaration : script.declarations) {
      loader.declare(declaration);
      if (declaration.kind == Declaration::Kind::valid) require_valid(loader, declaration);
    }
    return;
  }
  const Stages stages(script);
  Reader reader(stages, *rules.input);
  const std::optional<Case> first = reader.next();
  if (!first) throw InputError(text::printable(rules.input->name) + " holds no case to ask about");
  while (reader.advance()) {
  }
  loader.adopt(reader.constants());
  stages.begin(loader, *first);
  for (const Declaration& declaration : script.declarations) {
    if (stages.varies(declaration)) loader.declare(declaration);
  }
}

Model model_of(const Rules& rules, const Expressions& expressions) {
  const Script script(rules, expressions);
  return script.reporting([&] {
    Loader loader(script);
    declare_all(loader, rules);
    loader.close_variables();
    loader.add_rules();
    loader.add_questions();
    return std::move(loader.model);
  });
}

}  // namespace

Model load(const Rules& rules, const Expressions& expressions) {
  try {
    return model_of(rules, expressions);
  } catch (const InputError& error) {
    throw blame_param(error, rules, [&](const Rules& fewer) { model_of(fewer, expressions); });
  }
}

Show load_show(const Rules& rules) {
  // Spares most files a second parse.
  if (text::clean(rules.source).text.find("show") == Span::npos) return {};
  struct Loaded {
    explicit Loaded(const Rules& rules) : script(rules, {}) {}
    Script script;
    Loader loader{script};
    std::optional<Viewer> viewer;
  };
  const auto loaded = std::make_shared<Loaded>(rules);
  if (loaded->script.find(Declaration::Kind::show) == nullptr) return {};
  loaded->script.reporting([&] { declare_all(loaded->loader, rules); });
  loaded->viewer.emplace(loaded->loader);
  return [loaded](const State& state) { return loaded->viewer->board_of(state); };
}

void add_expressions(Model& model, const Expressions& expressions) {
  const Script script(model.layout, expressions);
  script.reporting([&] {
    Loader loader(script, model);
    loader.add_questions();
    model = std::move(loader.model);
  });
}

}  // namespace decant::lang
