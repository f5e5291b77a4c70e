#include "engine/proof/changes.hpp"
#include "engine/proof/finders.hpp"

namespace decant {

Value find_total_step(System& system) {
  Changes changes(system, false);
  std::optional<Value> step;
  for (const Transition& move : system.moves) {
    if (move.enabled == false_node) continue;
    std::optional<Linear> sum = Linear();
    for (const Changes::Change& change : changes.of(move))
      sum = sum && change.amount ? add_multiple(*sum, 1, *change.amount) : std::nullopt;
    const Value own = sum && sum->parts.size() == 1 ? sum->factor_of(true_node) : 0;
    if (own == 0 || own != step.value_or(own)) return 0;
    step = own;
  }
  return step.value_or(0);
}

}  // namespace decant
