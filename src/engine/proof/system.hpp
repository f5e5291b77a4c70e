#pragma once

#include <optional>
#include <vector>

#include "decant/model.hpp"
#include "engine/proof/invariants.hpp"

namespace decant {

struct Condition {
  NodeId node = true_node;
  NodeId fails = false_node;
};

// A move with its domain checks and `legal` folded in. At most one of the first three holds.
struct Transition {
  NodeId enabled;
  NodeId fails;
  NodeId clips;
  NodeId cost;
  std::vector<Update> updates;
  Condition before_legal;        // `enabled` and `fails`, were every state legal
  NodeId attempted = true_node;  // holds where any of the three does, and is cheaper
  Value count = 1;               // of its argument's values

  // False if it is seen never to be made, to fail or to clip.
  [[nodiscard]] bool matters() const;
  [[nodiscard]] std::vector<std::size_t> written_slots() const;  // ascending
};

// A model as bare conditions, for proofs and kernels. Where one of them fails, Replay has the
// words.
struct System {
  Graph graph;
  std::vector<NodeId> state;  // each slot's input, or its constant
  std::vector<Holdings> holdings;
  std::vector<std::optional<Value>> starts;
  std::vector<Transition> moves;
  Condition start;  // with `legal`
  Condition legal;
  Condition goal{false_node};
  Condition where;  // fails where the value does, too
  NodeId value = false_node;
  Range costs{1, 1};  // the least is 0 unless every enabled move is proved to cost something

  // As the model says it.
  explicit System(const Model& model);
  // For states that keep the invariants, without the checks that are then proved never to fire.
  System(const Model& model, const Invariants& invariants);

  // With its start in place of each slot to which no move gives any other value. Nothing if the
  // domains already say so of all those.
  [[nodiscard]] std::optional<System> without_constant_slots(const Model& model) const;

  [[nodiscard]] bool has_one_start() const;
  [[nodiscard]] State first_start() const;  // with 0 for each slot that has none
  [[nodiscard]] bool may_fail() const;      // in a move
  [[nodiscard]] bool may_clip() const;
  [[nodiscard]] bool has_arguments() const;
  // For each slot, how many moves write it.
  [[nodiscard]] std::vector<std::size_t> writers() const;
  // Bounds on each slot in the states that meet the condition.
  [[nodiscard]] std::vector<Range> ranges_where(NodeId condition) const;
  // The slots that the move sets to a constant or a copy, where its guard says what they held.
  [[nodiscard]] std::vector<SlotValue> overwritten(const Transition& move) const;
  // `state` after the move.
  [[nodiscard]] std::vector<NodeId> after(const Transition& move) const;

 private:
  System(const Model& model, const Invariants& invariants, bool proving);
};

}  // namespace decant
