// That goals, remainders and images are found however the rules are spelt, and not where they only
// nearly hold.
#include <gtest/gtest.h>

#include <numeric>
#include <set>
#include <stdexcept>

#include "engine/proof/analysis.hpp"
#include "engine/proof/checker.hpp"
#include "engine/proof/goal_states.hpp"
#include "engine/proof/residues.hpp"
#include "engine/proof/structure.hpp"
#include "lang/lang.hpp"
#include "support/dice.hpp"

namespace decant {
namespace {

struct Proved {
  explicit Proved(const std::string& text) : model(lang::load({{"test.dec", text}, {}})) {}

  [[nodiscard]] std::optional<std::vector<Residue>> obstacle() {
    return Residues(analysis.system, analysis.invariants)
        .obstacle(analysis.system, analysis.invariants);
  }
  [[nodiscard]] std::size_t symmetries() {
    Symmetry& symmetry = analysis.invariants.symmetry;
    find_images(analysis.system, {{analysis.system.goal.node}}, {48, 400'000}, symmetry);
    return symmetry.images.size() + 1;
  }

  Model model;
  System plain{model};
  Analysis analysis = analyse(model, plain, {}, Respect{{plain.goal.node}});
};

const std::string pancakes =
    "const n = 40\nvar p[i in 0..<n]: 0..<n = (i + 3) % n\nmove flip(k in 2..n) { p = "
    "reversed(p[:k]) + p[k:] }\ngoal ";

TEST(GoalStates, OneStateIsFoundInAnySpelling) {
  State sorted(40);
  std::iota(sorted.begin(), sorted.end(), 0);
  for (const char* goal :
       {"p == sorted(p)", "not any(p[i] != i for i in 0..<n)", "all(p[i] == i for i in 1..<n)",
        "all(p[i] < p[i + 1] for i in 0..<n - 1)", "all(p[i] <= p[i + 1] for i in 0..<n - 1)",
        "all(p[i + 1] - p[i] == 1 for i in 0..<n - 1)", "sum(abs(p[i] - i) for i in 0..<n) == 0",
        "count(p[i] == i for i in 0..<n) == n", "all(p[i] <= i for i in 0..<n)"}) {
    EXPECT_EQ(pinned_goal(Proved(pancakes + goal).analysis.system), sorted) << goal;
  }
  for (const char* goal :
       {"all(p[i] == i for i in 2..<n)", "p == sorted(p) or p == reversed(sorted(p))",
        "p[1:] == sorted(p[1:])", "sum(abs(p[i] - i) for i in 0..<n) <= 2"}) {
    EXPECT_FALSE(pinned_goal(Proved(pancakes + goal).analysis.system)) << goal;
  }
}

TEST(GoalStates, AConservedSumGivesTheLastSlot) {
  const std::string pour =
      "var v[i in 0..2]: 0..900 = 300\nmove give(i, j in 0..2 if i != j) { require v[i] > 0 and "
      "v[j] < 900; v[i] -= 1; v[j] += 1 }\n";
  EXPECT_EQ(pinned_goal(Proved(pour + "goal v[0] == 7 and v[1] == 2 * v[0]").analysis.system),
            (State{7, 14, 879}));
}

std::string sliding(const std::string& moves, const std::string& first_two) {
  return "const board = [0, " + first_two +
         ", 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]\nvar t[i in 0..15]: 0..15 = "
         "board[i]\ngoal t == sorted(t)\n" +
         moves;
}
const std::string by_guard =
    "move slide(a, b in 0..15 if abs(a // 4 - b // 4) + abs(a % 4 - b % 4) == 1) { require t[b] == "
    "0; t[a], t[b] = t[b], t[a] }\n";
const std::string by_pointer =
    "var z: 0..15 = 0\nmove slide(d in [-1, 1, -4, 4]) { require 0 <= z + d < 16 and (abs(d) == 4 "
    "or (z + d) // 4 == z // 4); t[z] = t[z + d]; t[z + d] = 0; z += d }\n";

const std::string by_looking =
    "move slide(d in [-1, 1, -4, 4]) { let z = index(t, 0); require 0 <= z + d < 16 and (abs(d) == "
    "4 or (z + d) // 4 == z // 4); t[z] = t[z + d]; t[z + d] = 0 }\n";
const std::string by_places =
    "move slide(k in 1..15) { require abs(t[k] // 4 - t[0] // 4) + abs(t[k] % 4 - t[0] % 4) == 1; "
    "t[k], t[0] = t[0], t[k] }\n";

TEST(Residues, ASlidingPuzzleIsAPermutationWithAParity) {
  for (const std::string& moves : {by_guard, by_pointer, by_looking, by_places}) {
    Proved odd(sliding(moves, "2, 1"));
    EXPECT_EQ(odd.analysis.invariants.arrangements.size(), 1);
    EXPECT_TRUE(pinned_goal(odd.analysis.system));
    EXPECT_TRUE(odd.obstacle());
    EXPECT_FALSE(Proved(sliding(moves, "1, 2")).obstacle());
    EXPECT_FALSE(
        Proved(
            sliding(
                moves + "move cheat { require t[0] == 0 and t[9] == 3; t[5], t[6] = t[6], t[5] }",
                "2, 1"))
            .obstacle());
  }
}

TEST(Residues, OneMoreMoveMayBreakTheParity) {
  for (const char* move : {"move turn { t[0], t[1], t[2] = t[1], t[2], t[0] }",
                           "move spin { t[0], t[2], t[5], t[7] = t[2], t[5], t[7], t[0] }"})
    EXPECT_FALSE(Proved(sliding(by_guard + move, "2, 1")).obstacle()) << move;
}

TEST(Markers, NeedAPointerThatFollowsTheOnlyItemOfItsKind) {
  EXPECT_TRUE(Proved(sliding(by_pointer, "2, 1")).analysis.invariants.marker);
  for (const char* move :
       {"move slip { require t[9] == 3; z = 2 }", "move lose { require z == 0; t[2] = 0 }"})
    EXPECT_FALSE(Proved(sliding(by_pointer + move, "2, 1")).analysis.invariants.marker) << move;
}

TEST(Residues, TheModulusIsFoundAndNotGuessed) {
  Proved far(
      "var x: 0..10**9 = 1\nvar y: 0..10**9 = 0\nmove a { require x < 10**8; x += 1000003 }\nmove "
      "b { require max(x, y) < 10**8; x += 5; y += 1 }\ngoal x == 7 and y == 1");
  EXPECT_EQ(far.obstacle().value_or(std::vector<Residue>(1)).at(0).modulus, 1000003);
}

// A point of a small torus is reached just if every solution gives it the remainder 0.
TEST(Congruences, AgreeWithAFloodFill) {
  constexpr Value side = 12;
  for (std::uint64_t seed = 1; seed <= 300; ++seed) {
    Dice dice(seed);
    Congruences congruences(3);
    std::vector<State> steps;
    for (int left = dice.between(1, 3); left > 0; --left) {
      steps.push_back({dice.between(0, side), dice.between(0, side), dice.between(0, side)});
      congruences.require(
          {{0, steps.back()[0]}, {1, steps.back()[1] - side}, {2, steps.back()[2]}});
    }
    for (std::size_t place = 0; place < 3; ++place) congruences.require({{place, side}});
    std::vector<bool> reached(side * side * side);
    for (std::vector<Value> pending{0}; !pending.empty();) {
      const Value at = pending.back();
      pending.pop_back();
      if (reached[at]) continue;
      reached[at] = true;
      for (const State& step : steps)
        pending.push_back((at + step[0]) % side + (at / side + step[1]) % side * side +
                          (at / side / side + step[2]) % side * side * side);
    }
    for (Value at = 0; at < side * side * side; ++at) {
      const auto keeps = [&](const Congruences::Solution& own) {
        return (own.weights[0] * (at % side) + own.weights[1] * (at / side % side) +
                own.weights[2] * (at / side / side)) %
                   own.modulus ==
               0;
      };
      ASSERT_EQ(std::ranges::all_of(congruences.solutions(), keeps), reached[at]) << seed;
    }
  }
}

const std::string lights =
    "var on[r, c in 0..3]: bool = false\nmove press(r, c in 0..3) { for y, x in 0..3 if abs(y - r) "
    "+ abs(x - c) <= 1 { on[y][x] = not on[y][x] } }\n";
const std::string king =
    "var y: 0..6 = 3\nvar x: 0..6 = 3\nmove go(a, b in -1..1) { y += a; x += b; require 0 <= y < 7 "
    "and x in 0..6 }\n";

TEST(Images, AreThoseThatKeepTheMovesTheStartAndTheGoal) {
  EXPECT_EQ(Proved(king).symmetries(), 8);
  EXPECT_EQ(Proved(king + "goal y == 0").symmetries(), 2);
  EXPECT_EQ(Proved(king + "goal y == 0 and x == 1").symmetries(), 1);
  EXPECT_EQ(Proved(king + "legal [y, x] != [1, 2]").symmetries(), 1);
  EXPECT_EQ(Proved(king + "var z: 0..1 clip = 0; move off { require [y, x] == [1, 2]; z = 2 }")
                .symmetries(),
            1);
  EXPECT_EQ(Proved(lights).symmetries(), 8);
  // Its first and last rows could be sorted instead.
  EXPECT_EQ(Proved("var on[r, c in 0..2]: bool = false\nmove set(r, c in 0..2) { require not "
                   "on[1][1]; on[r][c] = true }\n"
                   "legal not any(on[r][c] and (on[r][1] or on[1][c]) for r, c in [0, 2])")
                .symmetries(),
            8);
  EXPECT_EQ(
      Proved(lights + "move odd { require on[0][0] and on[2][2]; on[1][1] = false }").symmetries(),
      2);
  EXPECT_EQ(Proved(sliding(by_pointer, "1, 2")).symmetries(), 2);
}

TEST(Images, LikePiecesAreSortedDespiteAPointerOrAConstant) {
  const std::string pieces =
      "var p[k in 0..3]: 0..9 = k\nvar size[k in 0..3]: 1..2 = 1 + k // 3\nvar held: -1..3 = -1\n"
      "move take(k in 0..3) { held = k }\nmove go { require held >= 0 and p[held] + size[held] < "
      "9; p[held] += size[held] }\n";
  const auto groups = Proved(pieces).analysis.invariants.symmetry.row_groups;
  ASSERT_EQ(groups.size(), 1);
  EXPECT_EQ(groups[0].rows.size(), 3);
  EXPECT_TRUE(groups[0].pointer);
  EXPECT_TRUE(Proved(pieces + "move pass { require held < 3; held += 1 }")
                  .analysis.invariants.symmetry.row_groups.empty());
}

TEST(Images, ThePieceThatIsHeldAtTheStartIsUnlikeTheOthersIfStatesAreCounted) {
  Proved pieces(
      "var p[k in 0..2]: 0..3 = 0\nvar held: 0..2 = 0\nmove take(k in 0..2) { held = k }\nmove go "
      "{ require p[held] < 3; p[held] += 1 }");
  EXPECT_EQ(pieces.analysis.invariants.symmetry.row_groups.at(0).rows.size(), 3);
  const Analysis counting = analyse(pieces.model, pieces.plain, {}, Respect{{}, true, true});
  EXPECT_EQ(counting.invariants.symmetry.row_groups.at(0).rows.size(), 2);
}

// All corners of these look alike until one is singled out.
TEST(Automorphisms, TellATriangleFromASquare) {
  Structure rings(7);
  std::vector<Structure::Part> edges;
  for (Structure::Id corner = 0; corner < 7; ++corner)
    edges.push_back(
        {0, rings.add(
                {0, 0, {{0, corner}, {0, corner < 3 ? (corner + 1) % 3 : 3 + (corner - 2) % 4}}})});
  rings.keep_only(rings.add({1, 0, edges}));
  std::set<Structure::Permutation> group{{0, 1, 2, 3, 4, 5, 6}};
  const auto generators = automorphisms(rings, 1'000'000);
  for (std::size_t before = 0; before != group.size();) {
    before = group.size();
    for (Structure::Permutation product : std::set(group)) {
      for (const auto& generator : generators) {
        for (Structure::Id& corner : product) corner = generator[corner];
        group.insert(product);
      }
    }
  }
  EXPECT_EQ(group.size(), 6 * 8);
}

TEST(Checker, CatchesAWrongImageResidueOrGoal) {
  Proved proved(king + "goal y == 0 and x < 2");
  Replay replay(proved.model);
  Invariants invariants{proved.analysis.invariants.holdings};
  EXPECT_NO_THROW(confirm_on_walk(invariants, replay, {3, 3}));
  EXPECT_THROW(confirm_only_goal(invariants, replay, {0, 1}), std::logic_error);
  const std::vector<Residue> colour{{{{{Measure::Kind::value, {0}}, 1}}, 2}};
  EXPECT_THROW(confirm_on_walk(invariants, replay, {3, 3}, colour), std::logic_error);
  invariants.symmetry.images = {{{{0}, {1, {{2, 3}, {3, 2}}}}}};
  EXPECT_THROW(confirm_on_walk(invariants, replay, {3, 3}), std::logic_error);
  EXPECT_THROW(confirm_start_is_kept(invariants.symmetry, {3, 3}), std::logic_error);
}

}  // namespace
}  // namespace decant
