// That the proofs find what they should, and not what is only nearly so. That what they find is
// right is the differential test's business.
#include "engine/proof/analysis.hpp"

#include <gtest/gtest.h>

#include <fstream>
#include <sstream>

#include "engine/proof/finders.hpp"
#include "lang/lang.hpp"

namespace decant {
namespace {

Analysis analysed(const std::string& text, std::vector<std::string> params = {}) {
  const Model model = lang::load({{"test.dec", text}, std::move(params)});
  System plain(model);
  return analyse(model, plain, declared_symmetry(plain, model), Respect{{plain.goal.node}});
}

Analysis example(const std::string& name, std::vector<std::string> params = {}) {
  std::stringstream text;
  text << std::ifstream("examples/" + name + ".dec").rdbuf();
  return analysed(text.str(), std::move(params));
}

TEST(Analysis, JugsStayOnTheSurfaceInMultiplesOfTheirGcd) {
  const Analysis jugs = example("jugs", {"cap=[6,15,21]", "want=[3,0,0]"});
  EXPECT_TRUE(jugs.invariants.surface_start);
  EXPECT_EQ(jugs.invariants.holdings[1].step, 3);
  EXPECT_TRUE(jugs.invariants.sums.empty());
  EXPECT_FALSE(jugs.system.may_fail());
  EXPECT_FALSE(analysed("var a: 0..9 = 0\nvar b: 0..9 = 0\nmove m { a = min(a + 1, 9) }")
                   .invariants.surface_start);
}

TEST(Analysis, PoursAndDoublingsConserveTheTotal) {
  EXPECT_EQ(example("three-jugs").invariants.sums.at(0).total, 10);
  const Analysis stones = example("stones");
  EXPECT_EQ(stones.invariants.sums.at(0).total, 60);
  EXPECT_FALSE(stones.system.may_fail());
  EXPECT_EQ(example("empty-a-heap").invariants.sums.at(0).total, 45);
}

TEST(Analysis, FindsWeightedSumsUnderConditions) {
  const std::string variables = "var a: 0..20 clip = 10\nvar b: 0..20 clip = 1\n";
  const Analysis trade = analysed(variables + "move m { if a > b { a -= 3; b += 1 } }");
  ASSERT_EQ(trade.invariants.sums.size(), 1);
  EXPECT_EQ(trade.invariants.sums[0].total, 13);
  EXPECT_TRUE(analysed(variables + "move m { if a > b { a -= 3 }; if a > 2 { b += 1 } }")
                  .invariants.sums.empty());
}

TEST(Analysis, FindsArrangementsAndSlotsThatNeverChange) {
  for (const char* name : {"tiles", "pancakes", "frogs", "pocket-cube"}) {
    EXPECT_EQ(example(name).invariants.arrangements.size(), 1) << name;
  }
  EXPECT_EQ(example("pocket-cube").invariants.holdings[6].last_index(), 0);
  const std::string row =
      "var p[i in 0..3]: 0..3 = i\nvar at: 0..2 = 0\nmove step { at = (at + 1) % 3 }\n";
  EXPECT_EQ(analysed(row + "move swap { p[at], p[at + 1] = p[at + 1], p[at] }")
                .invariants.arrangements.size(),
            1);
  EXPECT_TRUE(analysed(row + "move copy { p[at] = p[at + 1] }").invariants.arrangements.empty());
}

TEST(Analysis, FindsInterchangeableRowsSlotsAndValues) {
  EXPECT_EQ(example("water-sort").invariants.symmetry.row_groups.at(0).rows.size(), 5);
  EXPECT_EQ(example("hanoi").invariants.symmetry.label_groups.at(0).labels, (State{0, 1, 2}));
  EXPECT_EQ(example("jugs", {"cap=[4,7,4]", "want=[1,0,1]"}).invariants.symmetry.row_groups.size(),
            1);
  EXPECT_TRUE(
      example("jugs", {"cap=[4,7,4]", "want=[1,0,2]"}).invariants.symmetry.row_groups.empty());
}

TEST(Analysis, UnorderedNeedsAProof) {
  const std::string heaps =
      "var v[i in 0..3]: 1..3 clip unordered = [2, 3, 2, 3][i]\n"
      "move m(i, j in 0..3 if i != j) { require v[i] < v[j]; v[j] -= v[i]; v[i] *= 2 }\n";
  for (const char* rest :
       {"goal v[0] == v[1] == v[2] == v[3]", "legal sum(v) != 6 or max(v) - min(v) != 0"}) {
    EXPECT_EQ(analysed(heaps + rest).invariants.symmetry.row_groups.size(), 1) << rest;
  }
  for (const char* rest :
       {"goal v[0] == v[1] == v[2]", "legal v[3] > 1", "move first { v[0] = 1 }"}) {
    EXPECT_THROW(analysed(heaps + rest), InputError) << rest;
  }
}

TEST(Analysis, KnowsWhatEveryMoveAddsToTheTotal) {
  const std::string jumps =
      "var b[i in 0..4]: bool = i > 0\nmove jump(i in 0..2) { require not b[i] and b[i + 1] and "
      "b[i + 2]; b[i], b[i + 1], b[i + 2] = true, false, false }\n";
  Analysis pegs = analysed(jumps);
  EXPECT_EQ(find_total_step(pegs.system), -1);
  Analysis lifting = analysed(jumps + "move lift { b[4] = false }");
  EXPECT_EQ(find_total_step(lifting.system), 0);
}

TEST(Analysis, KnowsWhichMovesCanBeUndone) {
  for (const char* name :
       {"tiles", "pancakes", "pocket-cube", "hanoi", "lock", "lights-out", "rush-hour"}) {
    Analysis analysis = example(name);
    EXPECT_TRUE(moves_are_reversible(analysis.system)) << name;
  }
  for (const char* name : {"jugs", "stones", "frogs", "dslr", "water-sort"}) {
    Analysis analysis = example(name);
    EXPECT_FALSE(moves_are_reversible(analysis.system)) << name;
  }
  Analysis one_way = analysed(
      "var x: 0..9 = 0\nmove up { require x < 9; x += 1 }\nmove down { require x > 1; x -= 1 }");
  EXPECT_FALSE(moves_are_reversible(one_way.system));
  Analysis odd_only = analysed(
      "var x: 1..9 = 5\nmove up { require x < 9; x += 1 }\nmove down { require x > 1 and x & 1; x "
      "-= 1 }");
  EXPECT_FALSE(moves_are_reversible(odd_only.system));
}

}  // namespace
}  // namespace decant
