#include "support/rule_writer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <optional>

#include "model/replay.hpp"
#include "support/respelling.hpp"
#include "support/rolling.hpp"

namespace decant {

Model RandomModel::load(bool with_value) const {
  std::optional<RollingAll> rolling;
  if (rolled) rolling.emplace();
  if (!with_value) return lang::load({{"random.dec", text}, {}});
  return lang::load({{"random.dec", text}, {}},
                    {{}, Source{"--where", where}, Source{"--values", value}});
}

std::string RuleWriter::filled(std::string text) {
  for (std::size_t at = 0; (at = text.find('$', at)) != std::string::npos;) {
    if (text[at + 1] == 'c') {
      text.replace(at, 2, dice_.pick({"==", "!=", "<", "<=", ">", ">="}));
    } else {
      const auto [least, greatest] = draws_.at(text[at + 1]);
      text.replace(at, 2, std::to_string(dice_.between(least, greatest)));
    }
  }
  for (std::size_t at = 0; (at = text.find('`', at)) != std::string::npos;) {
    const std::size_t length = text.find('`', at + 1) - at;
    text.replace(at, length + 1, respelt(dice_, text.substr(at + 1, length - 1)));
  }
  return text;
}

void RuleWriter::roll_one_in(int cases) {
  model_.rolled = dice_.one_in(cases);
  if (model_.rolled) line("# DECANT_TUNING=roll_all=1");
}

std::string RuleWriter::shuffled(int count) {
  std::vector<int> items(count);
  std::iota(items.begin(), items.end(), 0);
  for (int i = 1; i < count; ++i) std::swap(items[i], items[dice_.between(0, i)]);
  return fmt::format("[{}]", fmt::join(items, ", "));
}

std::vector<State> RuleWriter::walk(const Model& model) {
  Replay replay(model);
  std::vector<State> states(1);
  for (const Slot& slot : model.slots) {
    states[0].push_back(
        slot.start.value_or(dice_.one_in(2) ? slot.domain.range.lo : slot.domain.range.hi));
  }
  replay.stand_at(states[0]);
  try {
    for (int tries = 0; tries < 80 && !model.moves.empty(); ++tries) {
      const Outcome outcome =
          replay.play(dice_.between(0, static_cast<int>(replay.moves().size()) - 1));
      if (outcome.kind != Outcome::Kind::made) continue;
      replay.stand_at(outcome.state);
      if (std::count(states.begin(), states.end(), outcome.state) == 0)
        states.push_back(outcome.state);
    }
  } catch (const InputError&) {
    // The walk ends before the fault.
  }
  return states;
}

std::string RuleWriter::exact_goal(const Layout& layout, const State& state) {
  std::string goal;
  for (const Variable& variable : layout) {
    std::string equation = describe({variable}, state);
    goal += (goal.empty() ? "" : " and ") + equation.insert(equation.find('='), "=");
  }
  return goal;
}

}  // namespace decant
