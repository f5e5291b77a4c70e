#include "solve/twins.hpp"

namespace decant {
namespace {

std::string mistake_in(const Puzzle& puzzle, const Question& question = {}) {
  try {
    static_cast<void>(solve(puzzle, question));
  } catch (const InputError& error) {
    return error.what();
  }
  return "no mistake";
}

#define EXPECT_NAMES(message, part) EXPECT_PRED_FORMAT2(testing::IsSubstring, part, message)

TEST(Validate, NamesWhatIsWrongWithJugs) {
  EXPECT_NAMES(mistake_in(Jugs{}), "no jugs");
  EXPECT_NAMES(mistake_in(Jugs{{3, -5}}), "-5");
  EXPECT_NAMES(mistake_in(Jugs{{twins::huge + 1}}), "1000000000000000001");
  EXPECT_NAMES(mistake_in(Jugs{{3, 5}, {4, 0}}), "jug A starts with 4 but holds at most 3");
  EXPECT_NAMES(mistake_in(Jugs{{3, 5}, {1}}), "one amount for each jug: 2, not 1");
  EXPECT_NAMES(mistake_in(twins::poured({5, 8, 3}, {})), "--start 0,8,0");
}

TEST(Validate, NamesWhatIsWrongWithHeaps) {
  EXPECT_NAMES(mistake_in(Stones{}), "no heaps");
  EXPECT_NAMES(mistake_in(Stones{{1, -2}}), "-2");
  EXPECT_NAMES(mistake_in(Splits{3, 9, 5}, {Ask::hardest}), "try 5..9");
  EXPECT_NAMES(mistake_in(Splits{3, 5, 9}), "--hardest");
}

TEST(Validate, NamesWhatIsWrongWithAQuestion) {
  const Jugs jugs{{3, 5}};
  EXPECT_NAMES(mistake_in(jugs, {.goal = goal::Pattern{{1, 2, 3}}}),
               "3 amounts, but the puzzle has 2 jugs");
  EXPECT_NAMES(mistake_in(jugs, {.goal = goal::Amount{-1}}), "-1");
  EXPECT_NAMES(mistake_in(jugs, {Ask::count}), "needs a goal");
  EXPECT_NAMES(mistake_in(jugs, {Ask::values}), "--values needs");
  EXPECT_NAMES(mistake_in(jugs, {.steps = {5, 2}}), "try 2..5");
  EXPECT_NAMES(mistake_in(jugs, {Ask::explore, goal::Condition{"Z == 1"}}), "--goal:1:1");
  const Rules rules{{"count.dec", "var x: 0..3 = 0\nmove up { require x < 3; x += 1 }"}};
  EXPECT_NAMES(mistake_in(rules, {Ask::possible}), "needs a goal");
  EXPECT_NAMES(mistake_in(rules, {.goal = goal::Pattern{{1, 2}}}), "has 1 value;");
  EXPECT_EQ(solve(rules, {.goal = parse_goal(rules, "2")}).moves, 2U);
}

TEST(Validate, RefusesWhatIsPastALimit) {
  EXPECT_NAMES(mistake_in(Jugs{State(1001, 1)}), "up to 1000 jugs");
  EXPECT_NAMES(mistake_in(Stones{State(201, 1)}, {Ask::explore}), "up to 200 heaps");
  EXPECT_NAMES(mistake_in(Stones{State(10, twins::huge)}, {Ask::explore}), "10000000000000000000");
  EXPECT_NAMES(mistake_in(Splits{1, 1, 1'000'001}, {Ask::hardest}), "up to 1000000 totals");
}

}  // namespace
}  // namespace decant
