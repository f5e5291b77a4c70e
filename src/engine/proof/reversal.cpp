#include <algorithm>
#include <map>

#include "engine/proof/finders.hpp"
#include "engine/proof/prover.hpp"
#include "model/walk.hpp"

namespace decant {
namespace {

class Reversal {
 public:
  explicit Reversal(System& system)
      : system_(system), graph_(system.graph), prover_(graph_, system.state, {}) {
    for (const Transition& move : system.moves) writers_[move.written_slots()].push_back(&move);
  }

  // Which move undoes this one may depend on what it overwrites, such as the peg a disc came from.
  bool holds(const Transition& move) {
    const NodeId premise = graph_.both(move.enabled, system_.legal.node);
    std::vector<NodeId> before = pinned_by(graph_, premise, system_.state);
    if (move.updates.empty() || undone(move, premise, before)) return true;
    if (move.updates.size() > 1) return false;
    const std::size_t slot = move.updates[0].slot;
    const Holdings& holdings = system_.holdings[slot];
    for (std::uint64_t index = 0; index <= holdings.last_index(); ++index) {
      before[slot] = graph_.constant(holdings.at(index));
      if (!undone(move, premise, before)) return false;
    }
    return true;
  }

 private:
  std::vector<NodeId> at(std::span<const NodeId> nodes, std::span<const NodeId> state) {
    work_ -= static_cast<std::int64_t>(8 * needed_by(graph_, nodes).size());
    return substitute(graph_, nodes, graph_, state);
  }

  bool undone(const Transition& move, NodeId premise, const std::vector<NodeId>& before) {
    if (work_ < 0) return false;
    premise = at({&premise, 1}, before)[0];
    if (premise == false_node) return true;
    const std::vector<NodeId> after = at(system_.after(move), before);
    const std::vector<const Transition*>& candidates = writers_[move.written_slots()];
    return std::any_of(candidates.begin(), candidates.end(), [&](const Transition* inverse) {
      return std::all_of(inverse->updates.begin(), inverse->updates.end(),
                         [&](const Update& update) {
                           const NodeId back = at({&update.value, 1}, after)[0];
                           return follows(premise,
                                          graph_.binary(Op::eq, back, before[update.slot]));
                         }) &&
             follows(premise, at({&inverse->before_legal.node, 1}, after)[0]);
    });
  }

  bool follows(NodeId premise, NodeId claim) {
    if (graph_.is_constant(claim) || work_ < 0) return claim == true_node;
    const std::vector<NodeId> known = flatten(graph_, Op::bit_and, premise);
    const std::vector<NodeId> parts = flatten(graph_, Op::bit_and, claim);
    return std::all_of(parts.begin(), parts.end(), [&](NodeId part) {
      if (std::find(known.begin(), known.end(), part) != known.end()) return true;
      // Only premises about the same slots are used, which keeps the cases few.
      const std::vector<std::size_t> slots = inputs_of(graph_, {&part, 1});
      NodeId implication = part;
      for (const NodeId fact : known) {
        const std::vector<std::size_t> own = inputs_of(graph_, {&fact, 1});
        if (std::includes(slots.begin(), slots.end(), own.begin(), own.end())) {
          implication = graph_.either(implication, graph_.negation(fact));
        }
      }
      work_ -= static_cast<std::int64_t>(8 * known.size());
      return prover_.implies(premise, part) ||
             holds_in_every_state(graph_, implication, system_.holdings, work_);
    });
  }

  System& system_;
  Graph& graph_;
  Prover prover_;
  std::map<std::vector<std::size_t>, std::vector<const Transition*>> writers_;
  std::int64_t work_ = 4'000'000;
};

}  // namespace

bool moves_are_reversible(System& system) {
  if (system.has_arguments()) return false;
  Reversal reversal(system);
  return std::all_of(system.moves.begin(), system.moves.end(),
                     [&](const Transition& move) { return reversal.holds(move); });
}

}  // namespace decant
