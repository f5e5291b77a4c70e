// A series against separate searches, on the moves of random models.
#include "decant/series.hpp"

#include <gtest/gtest.h>

#include "support/expectations.hpp"
#include "support/random_board.hpp"
#include "support/random_model.hpp"
#include "support/random_pieces.hpp"
#include "support/tuned.hpp"

namespace decant {
namespace {

// The start may then break what was proved of the others.
void disturb_start(Model& model, Dice& dice) {
  Slot& slot = model.slots[dice.between(0, static_cast<int>(model.slots.size()) - 1)];
  if (slot.start) slot.start = dice.one_in(2) ? slot.domain.range.lo : slot.domain.range.hi;
}

Model without_rules(Model model) {
  model.moves.clear();
  model.legal = {};
  return model;
}

// Moves the starts, and most often makes the goal one state that is near them.
void vary(Model& model, Dice& dice) {
  const std::vector<State> near = reachable_states(model, 60);
  if (near.empty()) return;
  const auto any = [&] { return near[dice.between(0, static_cast<Value>(near.size()) - 1)]; };
  const State start = any();
  const State goal = any();
  if (dice.one_in(5)) return;
  Term reached = model.constant(1);
  for (std::size_t slot = 0; slot < start.size(); ++slot) {
    model.slots[slot].start = start[slot];
    reached = reached & eq(model.slot(slot), goal[slot]);
  }
  // It still names each slot's value, though it may never hold.
  if (dice.one_in(8)) reached = reached & eq(model.slot(0) % 2, 0);
  model.goal = Expression{reached};
}

TEST(Series, AgreesWithSeparateSearches) {
  int compared = 0;
  for (std::uint64_t seed = 1; seed <= 600 && !HasFailure(); ++seed) {
    Dice dice(seed);
    const RandomModel rules = seed <= 400 ? random_model(dice) : random_board(dice);
    const Model model = rules.load(false);
    const Tuning tuning{.trial_work = dice.pick<std::uint64_t>({20, 1 << 20}),
                        .searches_before_table = dice.pick<std::uint64_t>({0, 0, 1})};
    const Context tuned(no_limits, &tuning);
    Series series(std::make_shared<Model>(model), {});
    for (int round = 0; round < 6; ++round) {
      Model whole = model;
      try {
        if (whole.unordered.empty()) vary(whole, dice);
      } catch (const InputError&) {
        // A fault near the start is for the two searches to agree on.
      }
      const Model own = without_rules(whole);
      Question question{dice.pick<Ask>(
          {Ask::plan, Ask::plan, Ask::plan, Ask::possible, Ask::count, Ask::explore})};
      if (question.ask == Ask::explore || !whole.unordered.empty() ||
          whole.goal->node == model.goal->node)
        question.depth = 4;
      EXPECT_EQ(expectations::summary([&] { return series.solve(own, question); }),
                expectations::summary([&] { return solve(whole, question); }))
          << rules.text << "seed " << seed << ", round " << round;
      ++compared;
    }
  }
  EXPECT_EQ(compared, 3600);
}

TEST(Series, ATableHasNoPlanFromAnIllegalStartToItself) {
  Model model = build_model(
      Rules{{"test.dec", "var x: 0..3 = 0\nmove up { x = (x + 1) % 4 }\nlegal x != 2"}});
  const Tuning tuning{.searches_before_table = 0};
  const Context tuned(no_limits, &tuning);
  Series series(std::make_shared<Model>(model), {});
  for (const Value x : {1, 2}) {
    model.slots[0].start = x;
    model.goal = Expression{eq(model.slot(0), x)};
    EXPECT_EQ(series.solve(without_rules(model), {}).result,
              x == 2 ? Result::impossible : Result::solved);
  }
}

TEST(Series, UsesEstimatesAndRemaindersOnlyForStartsThatTheyHoldOf) {
  const Tuning tuning{.trial_work = 0,
                      .narrow_runs = false,
                      .keys_before_estimates = 0,
                      .estimate_credit = 1'000'000'000,
                      .first_table_bits = 8};
  for (std::uint64_t seed = 1; seed <= 200 && !HasFailure(); ++seed) {
    Dice dice(seed);
    const RandomModel rules = seed % 2 == 0 ? random_pieces(dice) : random_board(dice);
    Model model = rules.load(false);
    const Context tuned(no_limits, &tuning);
    Series series(std::make_shared<Model>(model), {.threads = 1});
    TunedOptions plain;
    plain.reduce = false;
    for (int round = 0; round < 4; ++round, disturb_start(model, dice)) {
      EXPECT_EQ(expectations::summary([&] { return series.solve(without_rules(model), {}); }),
                expectations::summary([&] { return search(model, {}, plain); }))
          << rules.text << "seed " << seed << ", round " << round;
    }
  }
}

// Half of all orders have the wrong parity, and far too many states to try.
TEST(Series, KeepsWhatRefutedOneCaseForTheNext) {
  Model own = build_model(Rules{{"test.dec",
                                 "var p[i in 0..<30]: 0..<30 = i\n"
                                 "move turn(i in 0..<28) { p[i], p[i + 1], p[i + 2] = p[i + 1], "
                                 "p[i + 2], p[i] }\ngoal p == sorted(p)"}});
  Series series(std::make_shared<Model>(own), {.memory = 100 << 20});
  own.moves.clear();
  for (std::size_t i = 0; i < 8; ++i) {
    Model odd = own;
    std::swap(odd.slots[i].start, odd.slots[i + 1].start);
    EXPECT_EQ(series.solve(odd, {}).result, Result::impossible);
    std::swap(odd.slots[i + 1].start, odd.slots[i + 2].start);
    EXPECT_EQ(series.solve(odd, {}).moves, 2);
  }
}

}  // namespace
}  // namespace decant
