#include "engine/proof/checker.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <stdexcept>
#include <string>

namespace decant {
namespace {

void require(bool holds, const char* claim) {
  if (!holds)
    throw std::logic_error(std::string("a proof is wrong: it does not hold that ") + claim);
}

bool on_surface(const Invariants& invariants, const State& before, const State& after) {
  for (std::size_t slot = 0; slot < after.size(); ++slot) {
    const Range range = invariants.holdings[slot].domain.range;
    if (!range.single() && (after[slot] == range.lo || after[slot] == range.hi)) return true;
  }
  return before == after;
}

// Nothing for a fault.
std::optional<bool> goal_test(Replay& replay, const State& state) {
  try {
    return replay.is_goal(state);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

void trade(Value& label, Value first, Value second) {
  label = label == first ? second : (label == second ? first : label);
}

State under(const Image& image, const State& state) {
  State result;
  for (const auto& [slot, renamed] : image.sources) {
    result.push_back(state[slot]);
    for (const auto& [from, to] : renamed) {
      if (from == state[slot]) result.back() = to;
    }
  }
  return result;
}

State with_sorted_rows(const Symmetry& symmetry, State state) {
  for (const RowGroup& group : symmetry.row_groups) {
    std::vector<State> rows;
    for (const auto& row : group.rows) {
      rows.emplace_back();
      for (const std::size_t slot : row) rows.back().push_back(state[slot]);
    }
    std::ranges::sort(rows);
    for (std::size_t row = 0; row < rows.size(); ++row) {
      for (std::size_t i = 0; i < rows[row].size(); ++i) state[group.rows[row][i]] = rows[row][i];
    }
  }
  return state;
}

void confirm_image(const Symmetry& symmetry, Replay& replay, State state, Expansion expansion,
                   const std::function<void(State&)>& exchange) {
  const std::optional<bool> goal = goal_test(replay, state);
  exchange(state);
  require(!symmetry.keeps_goal || goal == goal_test(replay, state), "the goal is symmetric");
  for (auto& [successor, cost] : expansion.successors) exchange(successor);
  Expansion image = expand_by_replay(replay, state);
  std::ranges::sort(expansion.successors);
  std::ranges::sort(image.successors);
  require(expansion.successors == image.successors && expansion.fails == image.fails &&
              expansion.clips == image.clips,
          "the moves are symmetric");
}

void confirm_symmetry(const Symmetry& symmetry, Replay& replay, const State& state,
                      const Expansion& expansion, std::size_t turn) {
  for (const RowGroup& group : symmetry.row_groups) {
    const auto& first = group.rows[turn % group.rows.size()];
    const auto& second = group.rows[(turn + 1) % group.rows.size()];
    confirm_image(symmetry, replay, state, expansion, [&](State& image) {
      for (std::size_t i = 0; i < first.size(); ++i) std::swap(image[first[i]], image[second[i]]);
      if (!group.pointer) return;
      const auto& [slot, labels] = *group.pointer;
      trade(image[slot], labels[turn % labels.size()], labels[(turn + 1) % labels.size()]);
    });
  }
  for (const LabelGroup& group : symmetry.label_groups) {
    const Value first = group.labels[turn % group.labels.size()];
    const Value second = group.labels[(turn + 1) % group.labels.size()];
    confirm_image(symmetry, replay, state, expansion, [&](State& image) {
      for (const std::size_t slot : group.slots) trade(image[slot], first, second);
    });
  }
  for (std::size_t i = 0; i < std::min<std::size_t>(symmetry.images.size(), 3); ++i) {
    const Image& image = symmetry.images[(3 * turn + i) % symmetry.images.size()];
    confirm_image(symmetry, replay, state, expansion, [&](State& own) { own = under(image, own); });
  }
}

}  // namespace

Expansion expand_by_replay(Replay& replay, const State& state) {
  Expansion expansion;
  replay.stand_at(state);
  for (std::size_t move = 0; move < replay.moves().size(); ++move) {
    try {
      Outcome outcome = replay.play(move);
      expansion.clips = expansion.clips || outcome.kind == Outcome::Kind::clipped;
      if (outcome.kind == Outcome::Kind::made)
        expansion.successors.emplace_back(std::move(outcome.state), outcome.cost);
    } catch (const InputError&) {
      expansion.fails = true;
    }
  }
  return expansion;
}

void confirm(const Invariants& invariants, Replay& replay, const State& state,
             const Expansion& expansion, std::size_t turn) {
  require(invariants.admit(state), "reachable states keep the invariants");
  for (const auto& [successor, cost] : expansion.successors) {
    require(invariants.admit(successor), "moves keep the invariants");
    require(!invariants.surface_start || on_surface(invariants, state, successor),
            "moves end on the surface");
    require(invariants.total_step == 0 ||
                std::accumulate(successor.begin(), successor.end(), __int128{0}) ==
                    std::accumulate(state.begin(), state.end(), __int128{invariants.total_step}),
            "every move changes the total alike");
  }
  confirm_symmetry(invariants.symmetry, replay, state, expansion, turn);
  if (!invariants.reversible || expansion.successors.empty()) return;
  const State& next = expansion.successors[turn % expansion.successors.size()].first;
  const auto returns = [&](const auto& successor) { return successor.first == state; };
  require(next == state || std::ranges::any_of(expand_by_replay(replay, next).successors, returns),
          "moves can be undone");
}

void confirm_on_walk(const Invariants& invariants, Replay& replay, State state,
                     std::span<const Residue> residues) {
  constexpr std::size_t most_moves = 1 << 16;
  for (std::size_t step = 0; step < 8 && step * replay.moves().size() < most_moves; ++step) {
    const Expansion expansion = expand_by_replay(replay, state);
    confirm(invariants, replay, state, expansion, step);
    for (const Residue& residue : residues) {
      for (const auto& [successor, cost] : expansion.successors)
        require(residue.at(successor) == residue.at(state), "moves keep a remainder");
    }
    if (expansion.successors.empty()) return;
    state = expansion.successors[(step * step + 1) % expansion.successors.size()].first;
  }
}

void confirm_only_goal(const Invariants& invariants, Replay& replay, const State& goal) {
  require(goal_test(replay, goal) == true, "the state that the goal was solved for meets it");
  const auto refuse = [&](const State& other) {
    require(other == goal || !invariants.admit(other) || goal_test(replay, other) != true,
            "the goal is one state");
  };
  for (std::size_t slot = 0; slot < goal.size(); slot += 1 + goal.size() / 64) {
    State other = goal;
    for (const Value end :
         {invariants.holdings[slot].domain.range.lo, invariants.holdings[slot].domain.range.hi}) {
      other[slot] = end;
      refuse(other);
    }
    other = goal;
    std::swap(other[slot], other[(slot + 1) % goal.size()]);
    refuse(other);
  }
}

void confirm_start_is_kept(const Symmetry& symmetry, const State& start) {
  for (const Image& image : symmetry.images) {
    require(with_sorted_rows(symmetry, under(image, start)) == with_sorted_rows(symmetry, start),
            "the start is symmetric");
  }
}

}  // namespace decant
