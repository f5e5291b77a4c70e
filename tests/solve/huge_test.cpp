// Formulas at 10^18, where no search can follow: steps are replayed, and known values compared.
#include <algorithm>
#include <numeric>

#include "solve/twins.hpp"

namespace decant {
namespace {

using twins::between;
using twins::huge;
using twins::poured;
using twins::steps_are_legal;

Goal exactly(const State& state) { return goal::Pattern{{state.begin(), state.end()}}; }

// The start, a stretch in the middle and the end are legal, and a part of a shortest plan is one.
void expect_sound_plan(const Jugs& jugs, const Goal& goal, std::mt19937_64& random) {
  const Question question{.goal = goal};
  const Answer answer = solve(jugs, question);
  ASSERT_EQ(answer.method, Method::formula);
  ASSERT_EQ(answer.result, Result::solved) << twins::shown(jugs, question);
  const Plan& plan = answer.plans.at(0);
  if (plan.moves == 0) return;
  const std::uint64_t middle = between(random, 1, static_cast<Value>(plan.moves));
  for (const std::uint64_t first : {std::uint64_t{1}, middle, plan.moves}) {
    ASSERT_TRUE(steps_are_legal(jugs, question, plan, {first, first + 4}));
  }
  ASSERT_EQ(solve(jugs, {.goal = exactly(plan.step(middle).state)}).moves, middle);
}

TEST(HugeJugs, TwoJugPlansReplay) {
  std::mt19937_64 random(5);
  for (int round = 0; round < 500; ++round) {
    const State sizes{between(random, 1, huge), huge - round % 2 * between(random, 0, huge - 1)};
    const Value unit = std::gcd(sizes[0], sizes[1]);
    const Jugs jugs{sizes, round % 3 == 0 ? sizes : State{}};
    expect_sound_plan(jugs, goal::Amount{between(random, 0, sizes[1] / unit) * unit}, random);
    expect_sound_plan(jugs, goal::Total{between(random, 0, (sizes[0] + sizes[1]) / unit) * unit},
                      random);
  }
}

TEST(HugeJugs, ThreeJugPlansReplay) {
  std::mt19937_64 random(6);
  for (int round = 0; round < 300; ++round) {
    const Value a = between(random, huge / 4, huge / 2);
    const Value b = between(random, huge / 4, huge / 2);
    const Value water = a + b - between(random, huge >> 14, huge >> 2 >> round % 12);
    const Jugs jugs = poured({a, water, b}, {0, water, 0});
    const Answer amounts = solve(jugs, {.ask = Ask::values, .values = "A"});
    ASSERT_EQ(amounts.method, Method::formula);
    const std::vector<Value>& values = amounts.values.value();
    ASSERT_EQ(std::adjacent_find(values.begin(), values.end(), std::greater_equal<>()),
              values.end());
    const Value amount = values[between(random, 0, static_cast<Value>(values.size()) - 1)];
    expect_sound_plan(jugs, exactly({amount, water - amount, 0}), random);
    if (!std::binary_search(values.begin(), values.end(), amount + 1)) {
      const Goal unlisted = goal::Pattern{{amount + 1, std::nullopt, std::nullopt}};
      ASSERT_EQ(solve(jugs, {.goal = unlisted}).result, Result::impossible);
    }
  }
}

TEST(HugeJugs, MatchValuesWorkedOutWithBigIntegers) {
  Jugs jugs{{56236215909525639, 637005806543954174}};
  EXPECT_EQ(solve(jugs, {.goal = goal::Amount{44551469363583333}}).moves, 351296222674744488U);
  jugs.cost_water = true;
  EXPECT_EQ(solve(jugs, {.goal = exactly({0, 44551469363583333})}).cost,
            Natural{"27229479471007990548310250088122406"});
}

TEST(HugeJugs, ExploringGivesWhatFormulasKnow) {
  const Answer two = solve(Jugs{{huge, huge - 1}});
  EXPECT_EQ(two.states, Natural{"3999999999999999998"});
  EXPECT_EQ(two.depth, 2 * huge - 2);
  const Answer three = solve(Jugs{{huge, huge, 1}});
  EXPECT_EQ(three.states, Natural{"2000000000000000004000000000000000002"});
  EXPECT_EQ(three.depth, std::nullopt);
  EXPECT_EQ(solve(Jugs{{huge, huge, 1}}, {.levels = true}).limit, Limit::memory);
  EXPECT_EQ(solve(Jugs{{huge, huge - 1}}, {.depth = 2}).states, Natural::of(6));
}

TEST(HugeJugs, TooLongAnOutputStopsWithItsCount) {
  const Jugs jugs = poured({1, huge / 10, huge}, {0, 0, huge});
  const Answer answer = solve(jugs, {.ask = Ask::values, .values = "B"});
  EXPECT_EQ(answer.result, Result::unknown);
  EXPECT_EQ(answer.limit, Limit::output);
  EXPECT_EQ(answer.count, Natural::of(huge / 10 + 1));
  EXPECT_EQ(solve(jugs, {.ask = Ask::explore, .levels = true}).limit, Limit::output);
  EXPECT_EQ(solve(Jugs{{1, 100'000}}, {.ask = Ask::values, .values = "B"}, {.memory = 1000}).limit,
            Limit::memory);
}

TEST(HugeJugs, ManyJugsNeedNoSearchToBeFilledOrToMeasure) {
  Jugs jugs{State(18, huge)};
  EXPECT_EQ(solve(jugs, {.goal = exactly(jugs.capacities)}).moves, 18U);
  jugs.capacities[7] = 999'999'999'999'999'989;
  const Question question{Ask::any_plan, goal::Amount{12345}};
  const Answer answer = solve(jugs, question);
  EXPECT_FALSE(answer.optimal);
  EXPECT_TRUE(steps_are_legal(jugs, question, answer.plans.at(0), {*answer.moves - 9, Steps::all}));
}

TEST(HugeJugs, ATotalPast64BitsDoesNotWrapOntoTheGoal) {
  const Jugs jugs = poured(State(19, huge), State(19, huge));
  const Question question{.goal = goal::Total{553'255'926'290'448'384}};  // 19 * 10^18 - 2^64
  EXPECT_EQ(solve(jugs, question, {.formulas = false}).result, Result::impossible);
}

TEST(HugeStones, PlansReplayAndKeepTheirBounds) {
  std::mt19937_64 random(7);
  for (int round = 0; round < 60; ++round) {
    const Value count = between(random, 2, 7);
    State heaps(count, count << 57);
    heaps[0] -= heaps[1] = Value{1} << round % 50;  // so that the gcd has no odd factor
    for (Value i = 2; i < count; ++i) heaps[0] -= heaps[i] = between(random, 1, Value{1} << 57);
    const Question equal{Ask::any_plan};
    const Plan plan = solve(Stones{heaps}, equal).plans.at(0);
    ASSERT_LE(plan.moves, count / 2 * 2 * 57U);
    ASSERT_TRUE(steps_are_legal(Stones{heaps}, equal, plan, {1, Steps::all}));

    const Stones three{{between(random, 1, huge), between(random, 1, huge), huge}};
    const Question empty{Ask::any_plan, goal::Empty{}};
    const Plan other = solve(three, empty).plans.at(0);
    ASSERT_LE(other.moves, 3720U);
    ASSERT_TRUE(steps_are_legal(three, empty, other, {1, Steps::all}));
  }
}

TEST(HugeStones, TwoSmallHeapsNeedExactlyTwoMovesALevel) {
  const Answer answer = solve(Stones{{1, 1, (Value{3} << 58) - 2}});
  EXPECT_EQ(answer.moves, 116U);
  EXPECT_TRUE(answer.optimal);
}

TEST(HugeStones, TheirSumMayPass64Bits) {
  constexpr Value mean = Value{1} << 59;
  std::mt19937_64 random(8);
  for (int round = 0; round < 20; ++round) {
    State heaps(200, mean);
    for (std::size_t i = 0; i < 2 + round * 8U; i += 2) {
      const Value shift = between(random, 0, huge - mean) >> (round * 3) << (round * 3);
      heaps[i] += shift;
      heaps[i + 1] -= shift;
    }
    const Plan plan = solve(Stones{heaps}, {Ask::any_plan}).plans.at(0);
    if (plan.moves > 0) heaps = plan.step(plan.moves).state;
    ASSERT_EQ(heaps, State(200, mean));
  }
}

}  // namespace
}  // namespace decant
