// Confirms what the finders proved, on single states and by the plain replay alone. It shares
// only the invariants' definitions with them, so a mistake in a proof ends in std::logic_error and
// not in an answer.
#pragma once

#include <utility>
#include <vector>

#include "engine/proof/invariants.hpp"
#include "model/replay.hpp"

namespace decant {

// All that the rules do in one state.
struct Expansion {
  std::vector<std::pair<State, Value>> successors;  // with their costs, in the order of the moves
  bool fails = false;
  bool clips = false;
};
[[nodiscard]] Expansion expand_by_replay(Replay& replay, const State& state);

// Requires a state that the invariants admit, and its expansion. `turn` varies which images and
// successors are looked at.
void confirm(const Invariants& invariants, Replay& replay, const State& state,
             const Expansion& expansion, std::size_t turn);

// The same along a short walk from a state, whose moves must keep the residues too.
void confirm_on_walk(const Invariants& invariants, Replay& replay, State state,
                     std::span<const Residue> residues = {});

// That the state is a goal, and that those near it which keep the invariants are not.
void confirm_only_goal(const Invariants& invariants, Replay& replay, const State& goal);

// That each image keeps the one start, but for the order of rows.
void confirm_start_is_kept(const Symmetry& symmetry, const State& start);

}  // namespace decant
