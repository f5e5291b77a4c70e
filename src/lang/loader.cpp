#include "lang/loader.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>
#include <vector>

#include "lang/contradiction.hpp"
#include "lang/names.hpp"
#include "lang/strings.hpp"
#include "lang/variables.hpp"

namespace decant::lang {
namespace {

using Declared = Declaration::Kind;
using Copies = std::unordered_map<const List*, std::shared_ptr<List>>;

// A list remembers its table once that is needed, so threads cannot share one.
void unshare(Datum& datum, Copies& copies) {
  if (!datum.list) return;
  std::shared_ptr<List>& copy = copies[datum.list.get()];
  if (!copy) {
    copy = std::make_shared<List>(*datum.list);
    for (Datum& item : copy->items) unshare(item, copies);
    if (copy->table) unshare(*copy->table, copies);
  }
  datum.list = copy;
}

}  // namespace

Loader::Loader(const Script& whole, Model begun)
    : script(whole),
      model(std::move(begun)),
      build(model.graph, whole.sources),
      unroller(build, whole.declarations, whole.globals) {
  std::size_t global = bool_global + 1;
  for (const Variable& variable : model.layout) {
    for (std::size_t i = 0; i < variable.type.members.size(); ++i) {
      unroller.cell(global++) = Datum::of(static_cast<Value>(i), type_of(variable.type));
    }
  }
  for (const Variable& variable : model.layout) {
    unroller.cell(global++) = read_slots(build, model, variable.shape, type_of(variable.type));
  }
}

void Loader::adopt(const Loader& other) {
  build.types = other.build.types;
  Copies copies;
  for (std::size_t global = 0; global < script.globals; ++global) {
    unshare(unroller.cell(global) = other.unroller.cell(global), copies);
  }
}

void Loader::restart() {
  build.restart();
  unroller.rows_in_bulk = 0;
  if (!unroller.never_in_bulk.empty()) unroller.never_in_bulk.clear();
}

void Loader::clear() {
  restart();
  if (!model.layout.empty() || model.graph.size() > 2) model = {};
}

Datum Loader::in_state(const State& state, const std::function<Datum()>& work) {
  std::vector<Datum> others;
  others.reserve(variables_.size());
  for (const auto& [global, place] : variables_) {
    others.push_back(filled(build, model.layout[place].shape, state, variable_types_[place]));
    std::swap(others.back(), unroller.cell(global));
  }
  Datum value = work();
  for (const auto& [global, place] : variables_) unroller.cell(global) = std::move(others[place]);
  return value;
}

Type Loader::type_of(const ValueType& type) {
  const auto known = std::find_if(build.types.begin(), build.types.end(), [&](const auto& other) {
    return other.kind == type.kind && other.members == type.members;
  });
  const auto number = static_cast<Type>(known - build.types.begin());
  if (known == build.types.end()) build.types.push_back(type);
  return number;
}

void Loader::declare(const Declaration& declaration) {
  if (declaration.kind == Declared::def || declaration.kind > Declared::variable) return;
  unroller.enter(declaration);
  std::size_t global = declaration.global;
  Datum value;
  if (declaration.kind == Declared::variable) {
    variables_[global] = model.layout.size();
    value = add_variable(unroller, declaration, model);
    variable_types_.resize(model.layout.size());
    variable_types_.back() = type_of(model.layout.back().type);
  } else if (declaration.kind == Declared::enumeration) {
    const auto type = static_cast<Type>(build.types.size());
    build.types.push_back(
        {ValueType::Kind::member, {declaration.names.begin(), declaration.names.end()}});
    const auto members = static_cast<Value>(declaration.names.size());
    for (Value i = 0; i < members; ++i) unroller.cell(global++) = Datum::of(i, type);
    value = make_range(build, Datum::of(0, type), Datum::of(members - 1, type));
  } else if (declaration.data != nullptr) {
    value = datum_of(build.at(declaration.name), *declaration.data);
  } else {
    value = unroller.constant(
        declaration.given ? *declaration.given : *declaration.value,
        declaration.kind == Declared::param ? "a param" : "a const (unlike a def)");
  }
  unroller.cell(global) = std::move(value);
}

void Loader::close_variables() {
  if (model.layout.empty()) {
    refuse(script.text.substr(0, 0),
           "a puzzle needs at least one variable, such as: var x: 0..9 = 0");
  }
  // Empty arrays have one state, and a search needs a slot to hold it. No variable shows it.
  if (model.slots.empty()) model.slots.push_back({{{0, 0}, {}}, 0, false, {}});
}

void Loader::add_rules() {
  for (const Declaration& declaration : script.declarations) {
    if (declaration.kind != Declared::move) continue;
    unroller.enter(declaration);
    add_moves(unroller, declaration, variables_, model);
  }
  if (auto legal = conditions(Declared::legal)) model.legal = std::move(*legal);
}

void Loader::add_questions() {
  if (auto start = conditions(Declared::start)) model.start = std::move(*start);
  if (auto goal = conditions(Declared::goal, script.first_goal)) model.goal = std::move(goal);
  if (auto where = conditions(Declared::where)) model.where = std::move(*where);
  for (const Declaration& declaration : script.declarations) {
    if (declaration.kind == Declared::estimate) add_estimate(declaration);
    if (declaration.kind != Declared::value) continue;
    unroller.enter(declaration);
    set_value(*declaration.value);
  }
}

void Loader::add_estimate(const Declaration& declaration) {
  if (model.estimate) refuse(declaration.name, "there is an estimate already; join them by max");
  unroller.enter(declaration);
  Datum value;
  build.during_search([&] { value = unroller.value(*declaration.value); });
  if (value.list || value.is_character()) {
    refuse(declaration.value->at, "this is {}, and an estimate is a number", value.kind());
  }
  model.estimate = {build.node(value), build.take_faults()};
}

void Loader::set_value(const Expr& expr) {
  Datum value;
  build.during_search([&] { value = unroller.value(expr); });
  if (value.list) refuse(expr.at, "this is a list, and only single values can be listed");
  model.value = {build.node(value), build.take_faults()};
  model.value_type = build.type_of(value);
}

// All declarations of the kind, from the given one on. Each guards those after it.
std::optional<Expression> Loader::conditions(Declared kind, std::size_t first) {
  bool any = false;
  std::vector<NodeId> lines;
  const NodeId all = build.during_search([&] {
    for (const Declaration& declaration : std::span(script.declarations).subspan(first)) {
      if (declaration.kind != kind) continue;
      any = true;
      unroller.enter(declaration);
      lines.push_back(unroller.condition(*declaration.value));
      if (!build.require(lines.back())) return;
    }
  });
  if (any && kind == Declared::goal) {
    model.goal_contradicts_itself = contradict_each_other(model.graph, lines);
  }
  return any ? std::optional(Expression{all, build.take_faults()}) : std::nullopt;
}

}  // namespace decant::lang
