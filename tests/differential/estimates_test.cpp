// Searches by estimates, on puzzles that are small enough for the plain search too.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <array>
#include <thread>

#include "decant/series.hpp"
#include "model/replay.hpp"
#include "support/expectations.hpp"
#include "support/random_model.hpp"
#include "support/reference.hpp"
#include "support/tuned.hpp"

namespace decant {
namespace {

constexpr auto tiles_as_list = R"(
var t[i in 0..8]: 0..8 = i
move slide(a, b in 0..8 if abs(a // 3 - b // 3) + abs(a % 3 - b % 3) == 1) {
  require t[b] == 0; t[a], t[b] = t[b], t[a]
}
goal t == 0..8
)";
constexpr auto tiles_by_gap = R"(
var t[i in 0..8]: 0..8 = i
var gap: 0..8 = 0
move slide(d in [-3, -1, 1, 3]) {
  require 0 <= gap + d <= 8 and (d in [-3, 3] or gap // 3 == (gap + d) // 3)
  t[gap] = t[gap + d]; t[gap + d] = 0; gap += d
}
goal not any(t[i] != i for i in 0..8)
)";
constexpr auto tiles_by_row_and_column = R"(
var t[y, x in 0..2]: 0..8 = 3 * y + x
var r: 0..2 = 0; var c: 0..2 = 0
move slide((y, x) in [[0, 1], [1, 0], [0, -1], [-1, 0]]) {
  require 0 <= r + y <= 2 and 0 <= c + x <= 2
  t[r][c] = t[r + y][c + x]; r += y; c += x; t[r][c] = 0
}
goal all(t[y][x] == 3 * y + x for y, x in 0..2)
)";
constexpr auto tiles_by_index = R"(
var t[i in 0..8]: 0..8 = i
move slide(d in [-3, -1, 1, 3]) {
  let gap = index(t, 0)
  require 0 <= gap + d <= 8 and (d in [-3, 3] or gap // 3 == (gap + d) // 3)
  t[gap], t[gap + d] = t[gap + d], t[gap]
}
goal t == 0..8
)";
constexpr auto tiles_by_name = R"(
var t[i in 0..8]: 0..8 = i
move slide(k in 1..8) {
  let a = index(t, k); let b = index(t, 0)
  require abs(a // 3 - b // 3) + abs(a % 3 - b % 3) == 1
  t[a] = 0; t[b] = k
}
goal t == 0..8
)";
constexpr auto tiles_by_place = R"(
var at[k in 0..8]: 0..8 = k
move slide(k in 1..8) {
  require abs(at[k] // 3 - at[0] // 3) + abs(at[k] % 3 - at[0] % 3) == 1
  at[k], at[0] = at[0], at[k]
}
goal at == 0..8
)";
constexpr auto tiles_by_weight = R"(
var t[i in 0..8]: 0..8 = i
move slide(a, b in 0..8 if abs(a // 3 - b // 3) + abs(a % 3 - b % 3) == 1) {
  require t[b] == 0; cost t[a] % 4; t[a], t[b] = t[b], t[a]
}
goal t == 0..8
)";
constexpr auto pancakes = R"(
var p[i in 0..7]: 0..7 = i
move flip(k in 2..8) { p = reversed(p[:k]) + p[k:] }
goal p == 0..7
estimate count(abs(p[i] - (p + [8])[i + 1]) > 1 for i in 0..7)
)";

Model loaded(const std::string& text) { return lang::load({{"puzzle.dec", text}, {}}); }

std::string cube() {
  return expectations::file_text("examples/pocket-cube.dec") +
         "\ngoal p == 0..7 and all(x == 0 for x in o)";
}

// Moves the start along a random walk.
Model scrambled(Model model, Dice& dice, int tries) {
  Replay replay(model);
  State state;
  for (const Slot& slot : model.slots) state.push_back(slot.start.value_or(0));
  for (; tries > 0; --tries) {
    replay.stand_at(state);
    const Outcome outcome =
        replay.play(dice.between(0, static_cast<int>(replay.moves().size()) - 1));
    if (outcome.kind == Outcome::Kind::made) state = outcome.state;
  }
  for (std::size_t slot = 0; slot < state.size(); ++slot) model.slots[slot].start = state[slot];
  return model;
}

TunedOptions eager(unsigned table_bits = 12) {
  TunedOptions options;
  options.explain = true;
  options.tuning.keys_before_estimates = 0;
  options.tuning.estimate_credit = 10'000'000'000;
  options.tuning.first_table_bits = table_bits;
  options.tuning.spot_check_spacing = 2;
  options.tuning.narrow_runs = false;
  return options;
}

std::string explanation(const Answer& answer) {
  return fmt::to_string(fmt::join(answer.explanation, "\n"));
}

bool says(const Answer& answer, const std::string& words) {
  return explanation(answer).find(words) != std::string::npos;
}

// Returns the answer by estimates.
Answer compared(const Model& model, const Question& question, const TunedOptions& options) {
  TunedOptions plain;
  plain.tuning.estimates = false;
  Answer answer = search(model, question, options);
  EXPECT_EQ(expectations::summary([&] { return answer; }),
            expectations::summary([&] { return search(model, question, plain); }));
  return answer;
}

// Follows the plan's names of moves, and returns its cost.
Natural cost_by_replay(const Model& model, const Plan& plan) {
  Replay replay(model);
  State state = plan.start;
  EXPECT_TRUE(replay.admits_start(state));
  __int128 cost = 0;
  for (std::uint64_t number = 1; number <= plan.moves; ++number) {
    const Step step = plan.step(number);
    std::size_t move = 0;
    replay.stand_at(state);
    while (replay.moves().name(move) != step.move) ++move;
    const Outcome outcome = replay.play(move);
    EXPECT_TRUE(outcome.kind == Outcome::Kind::made && outcome.state == step.state);
    state = step.state;
    cost += outcome.cost;
  }
  EXPECT_TRUE(replay.is_goal(state));
  return Natural{fmt::to_string(cost)};
}

TEST(Estimates, FindTheSameTablesAndPlansHoweverTilesAreSpelt) {
  for (const char* text :
       {tiles_as_list, tiles_by_gap, tiles_by_row_and_column, tiles_by_index, tiles_by_name}) {
    SCOPED_TRACE(text);
    Dice dice(1);
    for (int round = 0; round < 3; ++round) {
      const Model model = scrambled(loaded(text), dice, 2000);
      TunedOptions options = eager();
      // Its two uses of index() are not proved never to fail.
      if (text == tiles_by_name) options.tuning.keys_before_risk = 0;
      options.tuning.batch = dice.pick<std::size_t>({0, 1, 5});
      const Answer answer = compared(model, {}, options);
      EXPECT_TRUE(says(answer, "(t=0 t=1 t=2), (t=0 t=3 t=4)") && says(answer, "added up") &&
                  says(answer, "depth first found"))
          << explanation(answer);
      EXPECT_TRUE(says(compared(model, {Ask::count}, options), "by levels found"));
      compared(model, {.ask = Ask::plans, .plans = 5}, options);
    }
  }
}

TEST(Estimates, KeepPlansAndCountsOfOtherPuzzles) {
  const std::array<std::pair<std::string, const char*>, 7> puzzles{{
      // Its states differ only past their first 16 bytes.
      {std::string("var idle[i in 0..<16]: bool = false") + tiles_as_list, "added up"},
      {tiles_by_weight, "added up"},
      {tiles_by_place, "added up"},
      {pancakes, "estimate is proved"},
      {cube(), "the greatest counts"},
      {expectations::file_text("examples/hanoi.dec"), "added up"},
      {expectations::file_text("examples/rush-hour.dec"), "pattern table"},
  }};
  Dice dice(2);
  for (const auto& [text, words] : puzzles) {
    SCOPED_TRACE(text);
    for (int round = 0; round < 8; ++round) {
      const Model model = scrambled(loaded(text), dice, text == cube() ? 9 : 400);
      TunedOptions options = eager(dice.between(8, 15));
      options.threads = dice.between(1, 3);
      options.tuning.threaded_level = 16;
      const Answer answer = compared(model, {round % 2 == 0 ? Ask::plan : Ask::count}, options);
      EXPECT_TRUE(answer.moves < 2U || says(answer, "found the answer")) << explanation(answer);
      EXPECT_TRUE(answer.moves < 2U || says(answer, words) || says(answer, "1 pattern table"))
          << explanation(answer);
    }
  }
}

TEST(Estimates, FollowBoxesThatAreAllAlike) {
  Dice dice(4);
  int solved = 0;
  for (int round = 0; round < 60; ++round) {
    std::string cells(20, ' ');
    for (const char mark : std::string(round % 2 == 0 ? "$$$...@#" : "$$..*@##")) {
      std::size_t at = 0;
      // Most boxes on an edge are stuck.
      do at = mark == '$' ? 5 * dice.between(1, 2) + dice.between(1, 3) : dice.between(0, 19);
      while (cells[at] != ' ');
      cells[at] = mark;
    }
    std::string level = R"(level=["#####")";
    for (std::size_t at = 0; at < cells.size(); at += 5)
      level += ", \"" + cells.substr(at, 5) + "#\"";
    SCOPED_TRACE(level);
    const Model model =
        lang::load({{"sokoban.dec", expectations::file_text("examples/sokoban.dec")},
                    {level + "]", round % 3 == 0 ? "pushes=true" : "pushes=false"}});
    const Answer answer =
        compared(model, {round % 4 < 2 ? Ask::plan : Ask::count}, eager(dice.between(11, 16)));
    if (answer.result != Result::solved) continue;
    EXPECT_TRUE(says(answer, "things box=1")) << explanation(answer);
    ++solved;
  }
  EXPECT_GT(solved, 5);
}

TEST(Estimates, ScreeningChangesNoPlan) {
  Dice dice(5);
  for (const int count : {9, 17, 24}) {
    const Model sorted = loaded(fmt::format(R"(
var p[i in 0..<{0}]: 0..<{0} = i
move flip(k in 2..{0}) {{ p = reversed(p[:k]) + p[k:] }}
goal p == 0..<{0}
estimate count(abs(p[i] - (p + [{0}])[i + 1]) > 1 for i in 0..<{0}))",
                                            count));
    for (int round = 0; round < 5; ++round) {
      const Model model = scrambled(sorted, dice, 100);
      TunedOptions plain = eager();
      plain.tuning.screen = false;
      plain.tuning.depth_first = round > 0;
      EXPECT_EQ(expectations::summary([&] { return search(model, {}, eager()); }),
                expectations::summary([&] { return search(model, {}, plain); }));
    }
  }
}

// With some flips missing, the next limit can look 2 higher until a later move shows that it is 1.
// A screen would hide that move, and the next round would find a longer plan.
TEST(Estimates, ScreeningSkipsNoLimit) {
  const Model sorted = loaded(R"(
var p[i in 0..7]: 0..7 = i
move flip(k in [2, 4, 6, 8, 7]) { p = reversed(p[:k]) + p[k:] }
goal p == 0..7
estimate count(abs(p[i] - (p + [8])[i + 1]) > 1 for i in 0..7))");
  Dice dice(6);
  for (int round = 0; round < 100; ++round) compared(scrambled(sorted, dice, 50), {}, eager(2));
}

TEST(Estimates, OneThatIsWrongInARareStateIsNamedAndNotUsed) {
  Dice dice(3);
  for (int round = 0; round < 10; ++round) {
    const Model right = scrambled(loaded(pancakes), dice, 50);
    const Plan plan = search(right, {}, no_limits).plans.at(0);
    const State rare = plan.step(plan.moves / 2).state;
    std::string text = pancakes;
    text.back() = ' ';
    text += round % 2 == 0 ? fmt::format("+ 9 * (p == [{}])", fmt::join(rare, ", "))
                           : fmt::format("+ 9 * (p[3] == {} and p[6] == {})", rare[3], rare[6]);
    Model wrong = loaded(text);
    wrong.slots = right.slots;
    TunedOptions options = eager();
    options.explain = false;
    const Answer answer = compared(wrong, {}, options);
    EXPECT_TRUE(says(answer, "the move flip") || says(answer, "above 0 at a goal")) << text;
  }
}

TEST(Estimates, TablesShowDeadEnds) {
  const Model model = loaded(R"(
var x: 0..20 = 5
var noise[i in 0..<9]: 0..9 = 0
move up { require x < 19; x += 2 }
move down { require x > 9; x -= 5 }
move stir(i in 0..<9) { noise[i] = (noise[i] * 3 + 1) % 10 }
goal x == 3)");
  const Answer answer = search(model, {}, eager());
  EXPECT_EQ(answer.result, Result::impossible);
  EXPECT_NE(answer.reason.find("cannot reach the goal"), std::string::npos) << answer.reason;
}

TEST(Estimates, AnyPlanIsAPlanWhereverThereIsOne) {
  int greedy = 0;
  for (std::uint64_t seed = 1; seed <= 600 && !HasFailure(); ++seed) {
    Dice dice(seed);
    const RandomModel rules = random_model(dice);
    SCOPED_TRACE(rules.text);
    const Model model = rules.load(false);
    Answer best;
    try {
      static_cast<void>(merged_orders(model));
      best = reference::search(model, {}, 1500);
    } catch (const InputError&) {
      continue;
    }
    if (best.result == Result::unknown) continue;
    const Answer answer =
        search(model, {.ask = Ask::any_plan, .steps = {1, Steps::all}}, eager(dice.between(2, 8)));
    ASSERT_EQ(answer.result, best.result);
    if (best.result != Result::solved) continue;
    greedy += says(answer, "greedily found") ? 1 : 0;
    EXPECT_EQ(cost_by_replay(model, answer.plans.at(0)), answer.cost);
    EXPECT_TRUE(!answer.optimal || (answer.cost == best.cost && answer.moves == best.moves));
  }
  EXPECT_GT(greedy, 100);
}

TEST(Estimates, SeriesOnSeveralThreadsShareThem) {
  Tuning tuning = eager(8).tuning;
  tuning.trial_work = 0;
  const auto rules = std::make_shared<const Model>(loaded(tiles_by_gap));
  const auto work = [&](int seed) {
    const Context tuned(no_limits, &tuning);
    Series series(rules, {.threads = 1});
    TunedOptions plain;
    plain.tuning.estimates = false;
    Dice dice(seed);
    for (int round = 0; round < 9; ++round) {
      Model whole = scrambled(*rules, dice, 500);
      if (round == 6) whole.slots[whole.slots.back().start == 0 ? 1 : 0].start = 0;  // two gaps
      Model own = whole;
      own.moves.clear();
      EXPECT_EQ(expectations::summary([&] { return series.solve(own, {}); }),
                expectations::summary([&] { return search(whole, {}, plain); }));
    }
  };
  std::thread other(work, 1);
  work(2);
  other.join();
}

}  // namespace
}  // namespace decant
