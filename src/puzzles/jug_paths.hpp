#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "puzzles/number_theory.hpp"

namespace decant::puzzles {

// The amounts in two jugs.
struct Pair {
  Value x = 0;
  Value y = 0;

  bool operator==(const Pair&) const = default;
};

// A plan in a few words. It fills one jug, pours it into the other, empties that one whenever it
// is full, and so on.
struct Route {
  Pair end;
  std::uint64_t moves = 0;
  bool swapped = false;   // it is the second jug that is filled
  bool from_dry = false;  // it begins by sharing all the water between the two jugs
  Wide water = 0;         // only where the route was chosen by it
};

// Two empty jugs that are filled from a supply and emptied back into it. The supply is a third jug,
// or a tap and a drain. The reachable states lie on a few paths, so each answer here takes O(log)
// at most and allocates nothing, but for the runs. docs/mathematics.md has the proofs.
class JugPaths {
 public:
  // With a tap, or with a third jug that holds `supply`. All sizes are in 0..10^18.
  JugPaths(Value a, Value b) : JugPaths(a, b, a + b) {}
  JugPaths(Value a, Value b, Value supply);

  // Capacity above the supply is never used, and so is left out.
  [[nodiscard]] Value a() const { return a_; }
  [[nodiscard]] Value b() const { return b_; }
  [[nodiscard]] Value supply() const { return supply_; }
  [[nodiscard]] Value gcd() const { return gcd_; }
  // Whether the supply can fill both jugs, and so acts as a tap does.
  [[nodiscard]] bool ample() const { return supply_ >= a_ + b_; }

  // The route of fewest moves to any pair of numbers, if there is one.
  [[nodiscard]] std::optional<Route> shortest(Pair end) const { return best(end, false); }
  // The route that shifts the least water, then has the fewest moves. Requires ample().
  [[nodiscard]] std::optional<Route> cheapest(Pair end) const { return best(end, true); }
  // The state after some of the route's moves. O(1).
  [[nodiscard]] Pair state(const Route& route, std::uint64_t moves) const;

  [[nodiscard]] std::uint64_t state_count() const;
  // Some reachable states, among which are all that lie farthest. Requires ample().
  [[nodiscard]] std::vector<Pair> far_states() const;

  // The totals x + y of the reachable states, in disjoint runs.
  [[nodiscard]] std::vector<Run> totals() const;
  // What the second jug can hold, in disjoint runs. Each amount occurs with the first jug empty.
  [[nodiscard]] std::vector<Run> second_amounts() const;

 private:
  [[nodiscard]] std::optional<Route> best(Pair end, bool by_water) const;
  [[nodiscard]] std::optional<Value> fills_for(Value total) const;
  [[nodiscard]] Pair walk(std::uint64_t moves, bool swapped, bool from_dry) const;

  Value a_;
  Value b_;
  Value supply_;
  Value gcd_ = 1;
  Value period_ = 1;   // (a + b) / gcd
  Value inverse_ = 0;  // of a / gcd, modulo the period
  // How often a walk can fill the first jug, or the second, before the supply runs dry or the walk
  // comes full circle.
  Value first_fills_ = 0;
  Value second_fills_ = 0;
};

// Whether the first route is the better one. Routes that were chosen by moves have no water.
[[nodiscard]] inline bool better(const Route& first, const Route& second) {
  return first.water != second.water ? first.water < second.water : first.moves < second.moves;
}

}  // namespace decant::puzzles
