#include "engine/proof/invariance.hpp"

#include <algorithm>
#include <cassert>

#include "engine/proof/prover.hpp"
#include "model/walk.hpp"

namespace decant {
namespace {

std::vector<Value> signature_of(const Transition& move, const Renaming& renaming,
                                NormalForm& form) {
  std::vector<std::pair<Value, Value>> updates;
  for (const auto& [slot, value] : move.updates) {
    updates.emplace_back(renaming.slots[slot],
                         renaming.labelled[slot] ? form.of_label(value) : form.of(value));
  }
  std::sort(updates.begin(), updates.end());
  std::vector<Value> signature{form.of(move.before_legal.node), form.of(move.before_legal.fails),
                               form.of(move.clips), form.of(move.cost), move.count};
  for (const auto& [slot, value] : updates) signature.insert(signature.end(), {slot, value});
  return signature;
}

}  // namespace

Invariance::Invariance(System& system, Renaming identity)
    : system_(&system), identity_(std::move(identity)), original_(system.graph, forms_, identity_) {
  for (const Transition& move : system.moves) {
    if (move.matters()) ++moves_[signature_of(move, identity_, original_)];
  }
}

bool Invariance::keeps_moves(const Renaming& renaming) {
  assert(std::ranges::equal(renaming.slots, system_->holdings,
                            [&](std::size_t slot, const Holdings& own) {
                              return system_->holdings[slot].domain.range == own.domain.range;
                            }));
  NormalForm renamed(system_->graph, forms_, renaming);
  std::map<const Signature*, std::size_t> matched;
  const bool kept =
      original_.sound() &&
      std::all_of(system_->moves.begin(), system_->moves.end(), [&](const Transition& move) {
        if (!move.matters()) return true;
        const auto image = moves_.find(signature_of(move, renaming, renamed));
        return image != moves_.end() && ++matched[&image->first] <= image->second;
      });
  work_ += renamed.work() + renaming.slots.size();
  return kept && renamed.sound() && keeps({system_->legal.node, system_->legal.fails}, renaming);
}

bool Invariance::keeps(const std::vector<NodeId>& expressions, const Renaming& renaming) {
  Graph& graph = system_->graph;
  NormalForm renamed(graph, forms_, renaming);
  const auto same_in_every_state = [&](NodeId expression) {
    std::vector<NodeId> state;
    for (std::size_t slot = 0; slot < renaming.slots.size(); ++slot) {
      const Term value{&graph, system_->state[renaming.slots[slot]]};
      const Term swapped = select(eq(value, renaming.first), renaming.second,
                                  select(eq(value, renaming.second), renaming.first, value));
      state.push_back(renaming.labelled[slot] ? swapped : value);
    }
    const NodeId image = substitute(graph, {&expression, 1}, graph, state)[0];
    const NodeId claim = graph.binary(Op::eq, image, expression);
    work_ += state.size();
    return holds_in_every_state(graph, claim, system_->holdings, trial_work_);
  };
  NormalForm original(graph, forms_, identity_);
  const bool kept = std::all_of(expressions.begin(), expressions.end(), [&](NodeId expression) {
    return (original.of(expression) == renamed.of(expression) && original.sound() &&
            renamed.sound()) ||
           same_in_every_state(expression);
  });
  work_ += original.work() + renamed.work();
  return kept;
}

}  // namespace decant
