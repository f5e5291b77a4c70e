// Every formula for heaps against a search, on all small inputs.
#include <algorithm>

#include "solve/twins.hpp"

namespace decant {
namespace {

using twins::for_each_list;
using twins::matches_search;

// Each multiset once, in some order.
void expect_formulas_match(State heaps) {
  if (!std::is_sorted(heaps.begin(), heaps.end())) return;
  std::rotate(heaps.begin(), heaps.begin() + heaps.back() % std::ssize(heaps), heaps.end());
  for (const Goal& goal : {Goal{}, Goal{goal::Empty{}}}) {
    ASSERT_TRUE(matches_search(Stones{heaps}, {Ask::any_plan, goal}));
    const Result possible = solve(Stones{heaps}, {Ask::possible, goal}).result;
    ASSERT_EQ(possible, solve(Stones{heaps}, {Ask::any_plan, goal}).result);
  }
}

TEST(StoneFormulas, MatchSearch) {
  for_each_list(1, 30, expect_formulas_match);
  for_each_list(2, 64, expect_formulas_match);
  for_each_list(3, 30, expect_formulas_match);
  for_each_list(4, 9, expect_formulas_match);
  for_each_list(5, 5, expect_formulas_match);
}

TEST(StoneFormulas, ClaimAShortestPlanOnlyWhereItIsOne) {
  for (Value a = 1; a <= 64; ++a) {
    for (Value b = a; a + 2 * b <= 192; ++b) {
      ASSERT_TRUE(matches_search(Stones{{b, 192 - a - b, a}}, {}, std::nullopt));
    }
  }
  EXPECT_EQ(solve(Stones{{11, 15, 22}}).moves, 5U);
  EXPECT_FALSE(solve(Stones{{11, 15, 22}}, {Ask::any_plan}).optimal);
}

TEST(StoneFormulas, RefuteOnlyWhatIsImpossible) {
  std::mt19937_64 random(4);
  for_each_list(3, 12, [&](const State& heaps) {
    Question question{.goal = twins::random_goal(random, {12, 12, 12})};
    ASSERT_TRUE(matches_search(Stones{heaps}, question, std::nullopt));
    question = {Ask::any_plan, {}, {}, twins::between(random, 0, 3)};
    ASSERT_TRUE(matches_search(Stones{heaps}, question, std::nullopt));
  });
}

TEST(StoneReasons, CanBeCheckedByHand) {
  EXPECT_EQ(solve(Stones{{1, 1, 2}}).reason, "4 stones cannot be shared equally among 3 heaps");
  EXPECT_EQ(solve(Stones{{1, 0, 2}}).reason,
            "B is empty, and doubling 0 leaves 0, so it never reaches 1");
  EXPECT_EQ(solve(Stones{{3, 3, 6}}).reason,
            "3 and 6 are multiples of 3, so every heap stays one, and 4, the size of equal heaps, "
            "is not");
  EXPECT_TRUE(solve(Stones{{1, 2, 6}}).reason.ends_with("it does not divide 1"));
  EXPECT_TRUE(solve(Stones{{2, 3}}, {.goal = goal::Empty{}}).reason.ends_with("does not divide 2"));
}

TEST(StoneFormulas, AdviseWhenALimitStopsTheSearch) {
  const Answer answer = solve(Stones{{11, 15, 22}}, {.depth = 2});
  EXPECT_EQ(answer.limit, Limit::depth);
  EXPECT_TRUE(answer.reason.ends_with("a plan exists, and --any-plan gives one of 6 moves"));
}

TEST(Stones, OrdersAreMergedUnlessTheQuestionTellsHeapsApart) {
  const Stones stones{{1, 2, 3}};
  EXPECT_EQ(solve(stones, {Ask::explore}).states, Natural::of(3));
  EXPECT_EQ(solve(stones, {Ask::explore, goal::Condition{"C == 4"}}).states, Natural::of(10));
}

}  // namespace
}  // namespace decant
