// Searches that are large enough for the default thresholds to choose the tuned paths.
#include "engine/search/search.hpp"

#include <gtest/gtest.h>

#include <numeric>

#include "base/pool.hpp"
#include "decant/solve.hpp"

#include "support/expectations.hpp"
#include "support/reference.hpp"
#include "support/temporary_folder.hpp"
#include "support/tuned.hpp"

namespace decant {
namespace {

const Rules pancakes{
    {"pancakes.dec",
     "param n = 8\nvar p[i in 0..<n]: 0..<n = i\n"
     "move flip(k in 2..n) { for i in 0..<k // 2 { p[i], p[k - 1 - i] = p[k - 1 - i], p[i] } }"},
    {}};

Question asking(Ask ask, Goal goal = {}) {
  Question question;
  question.ask = ask;
  question.goal = std::move(goal);
  question.levels = ask == Ask::explore;
  return question;
}

TunedOptions on_threads(unsigned threads) {
  TunedOptions options;
  options.threads = threads;
  options.formulas = false;
  return options;
}

bool explains(const Answer& answer, const std::string& words) {
  return std::any_of(
      answer.explanation.begin(), answer.explanation.end(),
      [&](const std::string& line) { return line.find(words) != std::string::npos; });
}

TEST(Search, AnswersAlikeOnAnyThreadsWithAndWithoutReductions) {
  const Jugs jugs{{17, 23, 29, 31}};
  const goal::Pattern far{{0, 11, 14, 16}};
  const std::vector<std::pair<Puzzle, Question>> cases{
      {jugs, asking(Ask::explore)},
      {jugs, asking(Ask::plan, far)},
      {Jugs{{17, 23, 29, 31}, {}, true, true, true}, asking(Ask::count, far)},
      {Jugs{{13, 13, 13, 20, 20}}, asking(Ask::explore)},
      {Stones{{1, 2, 4, 249}}, asking(Ask::count)},
      {Splits{4, 150}, asking(Ask::hardest, goal::Empty{})},
      {pancakes, asking(Ask::plan, goal::Condition{"p == [0, 2, 4, 6, 1, 7, 5, 3]"})},
  };
  for (const auto& puzzle_and_question : cases) {
    const auto summary = [&](const TunedOptions& options) {
      return expectations::summary(
          [&] { return solve(puzzle_and_question.first, puzzle_and_question.second, options); });
    };
    TunedOptions plain = on_threads(1);
    plain.reduce = false;
    plain.tuning.store = Tuning::Store::hash;
    auto wanted = summary(plain);
    ASSERT_EQ(wanted["result"], "solved");
    for (const unsigned threads : {2, 6}) {
      TunedOptions options = on_threads(threads);
      options.tuning.threaded_level = 512;
      options.tuning.dense_keys = threads == 6;
      EXPECT_EQ(summary(options), wanted);
      options.tuning.sorted_bytes = 0;
      EXPECT_EQ(summary(options), wanted);
      options.tuning.store = Tuning::Store::hash;
      options.tuning.expansion = Tuning::Expansion::by_pile;
      EXPECT_EQ(summary(options), wanted);
    }
  }
}

// In a region the spare is a constant, and a move that writes 0 over 0 looks as if it left it
// alone.
TEST(Search, RegionsKeepAMoveThatReachesItsFaceByChangingNothingThere) {
  const Rules rules{{"spare.dec",
                     "var a: 0..40 = 0; var b: 0..30 = 0; var spare: 0..5 = 0\n"
                     "move up { require a < 40; a += 1; spare = 0 }\n"
                     "move on { require b < 30; b += 1; spare = 5 }\n"
                     "move back { require spare > 0; spare -= 1; a = 0 }"},
                    {}};
  TunedOptions options = on_threads(1);
  options.explain = true;
  options.tuning.dense_keys = true;
  options.tuning.keys_before_regions = 0;
  options.tuning.narrow_runs = false;
  const Answer answer = solve(rules, asking(Ask::explore), options);
  EXPECT_TRUE(explains(answer, "surface"));
  EXPECT_EQ(answer.levels,
            reference::search(build_model(rules), asking(Ask::explore), 9999).levels);
}

TEST(Search, MeetsInTheMiddleWhereOneWayWouldNotFit) {
  Rules twelve = pancakes;
  twelve.params = {"n=12"};
  TunedOptions options = on_threads(2);
  options.memory = 32 << 20;
  options.explain = true;
  const Answer answer = solve(
      twelve, asking(Ask::plan, goal::Condition{"p == [1, 3, 5, 7, 9, 11, 10, 8, 0, 2, 4, 6]"}),
      options);
  EXPECT_EQ(answer.result, Result::solved);
  EXPECT_TRUE(explains(answer, "from both ends"));
}

TEST(Search, ALimitIsNeverImpossible) {
  Rules huge = pancakes;
  huge.params = {"n=16"};
  const auto stopped_by = [&](const TunedOptions& options) {
    const Answer answer = solve(huge, asking(Ask::plan, goal::Condition{"p[0] == p[1]"}), options);
    EXPECT_EQ(answer.result, Result::unknown);
    EXPECT_TRUE(answer.limit != Limit::memory || answer.depth >= 3U);
    return answer.limit;
  };
  TunedOptions options = on_threads(2);
  options.memory = 12 << 20;
  EXPECT_EQ(stopped_by(options), Limit::memory);
  options = on_threads(2);
  options.time = std::chrono::milliseconds(20);
  EXPECT_EQ(stopped_by(options), Limit::time);
  options = on_threads(2);
  options.progress = [](const Progress&) { return false; };
  EXPECT_EQ(stopped_by(options), Limit::interrupt);
}

TEST(Search, LimitsHoldWhileLargeRulesAreLoaded) {
  // The mistake in the last line is reached only if loading is not stopped.
  const Rules rules{{"many.dec",
                     "var x: 0..999999 = 0\nmove add(i in 1..150000) { x = (x + [i, 1][:i % 2 + "
                     "1][0]) % 1000000 }\ngoal [x] + 1"},
                    {}};
  for (const Ask ask : {Ask::plan, Ask::check}) {
    EXPECT_THROW(static_cast<void>(solve(rules, asking(ask))), InputError);
    TunedOptions options;
    options.time = std::chrono::nanoseconds(1);
    const Answer answer = solve(rules, asking(ask), options);
    EXPECT_EQ(answer.limit, Limit::time);
    EXPECT_EQ(answer.depth, std::nullopt);
  }
}

TEST(Search, HavingNoStartIsABetterReasonThanASum) {
  for (const char* const start : {" = 0", ""}) {
    const Rules rules{{"none.dec", std::string("var y: 0..9") + start +
                                       "\nvar x: 0..9 = 0\nlegal x * y > 3\ngoal x == 1"},
                      {}};
    EXPECT_NE(solve(rules).reason.find("no legal start"), std::string::npos) << start;
  }
}

TEST(Search, ATrialMayEndAtAnyPoint) {
  const Rules rules{
      {"odd.dec", "var x: 0..9\nvar y: 0..9 = 0\nmove m { require x > 0; x -= 1 }\ngoal y == 1"},
      {}};
  TunedOptions options;
  for (options.tuning.trial_work = 1; options.tuning.trial_work < 2000;
       options.tuning.trial_work += 7) {
    ASSERT_EQ(solve(rules, {}, options).result, Result::impossible);
  }
}

TEST(Search, DeepAndNarrowSearchesAgreeWithTheFormulas) {
  const Jugs two{{30'011, 47'017}};
  const Jugs closed{{30'011, 47'017, 77'028}, {0, 0, 77'028}, false, false};
  for (const Jugs& jugs : {two, closed}) {
    TunedOptions no_pieces = on_threads(1);
    no_pieces.tuning.runs_before_pieces = UINT64_MAX;
    for (const Ask ask : {Ask::explore, Ask::plan, Ask::count}) {
      const Question question = asking(ask, goal::Amount{12345});
      Answer answer = solve(jugs, question, on_threads(1));
      EXPECT_EQ(expectations::summary([&] { return answer; }),
                expectations::summary([&] { return solve(jugs, question, no_pieces); }));
      if (ask != Ask::plan) continue;
      EXPECT_EQ(answer.moves, solve(jugs, question).moves);
      EXPECT_GT(answer.moves, 1000);
    }
  }
}

TEST(Search, CostsAgreeWithTheNaiveSolverWhereKeysAreOfferedOften) {
  const Rules rules{
      {"bridge.dec",
       "param time = []\nvar at[p in 0..7]: 0..1 = 0\nvar torch: 0..1 = 0\n"
       "move cross(G in subsets(0..7, 1..3)) { require all(at[p] == torch for p in G)\n"
       "for p in G { at[p] = 1 - torch }; torch = 1 - torch; cost max(time[p] for p in G) + torch "
       "}\ngoal 0 not in at"},
      {}};
  for (const char* const times : {"time=1..8", "time=[3,30000,7,29000,32000,12,20011,31]",
                                  "time=[9,40000,7,9,12,50000,2,1]"}) {
    const Model model = build_model(Rules{rules.source, {times}});
    for (const Ask ask : {Ask::plan, Ask::count}) {
      TunedOptions options = on_threads(2);
      options.tuning.trial_work = 0;
      options.tuning.threaded_level = 8;
      EXPECT_EQ(expectations::summary([&] { return search(model, asking(ask), options); }),
                expectations::summary([&] { return reference::search(model, asking(ask), 1000); }))
          << times;
    }
  }
}

TEST(Search, AConservedSumIsAReason) {
  const Rules rules{
      {"trade.dec",
       "var a: 0..10**12 = 10**12\nvar b: 0..10**12 = 0\n"
       "move trade { require a >= 2 and b < 10**12; a -= 2; b += 1 }\ngoal a == 1 and b == 7"},
      {}};
  const Answer answer = solve(rules);
  EXPECT_EQ(answer.result, Result::impossible);
  EXPECT_NE(answer.reason.find("a + 2 * b"), std::string::npos) << answer.reason;
}

TEST(Search, StatesBeyondADepthAreThoseOfTheRealStart) {
  const Rules rules{
      {"swap.dec",
       "var v[i in 0..1]: 0..3 = [2, 1][i]\n"
       "move m(i in 0..1, to in 0..3) { require to not in v; v[i] = to }\ngoal v[0] == v[1]"},
      {}};
  Question question;
  question.depth = 3;
  TunedOptions options;
  options.tuning.trial_work = 0;
  EXPECT_EQ(solve(rules, question, options).limit, Limit::depth);
}

TEST(Search, SortsManySlotsOnceAndNotForEachMove) {
  State heaps(70, 1);
  heaps.back() = 5;
  TunedOptions options = on_threads(1);
  options.memory = 64 << 20;
  EXPECT_EQ(solve(Stones{heaps}, asking(Ask::explore), options).levels,
            (std::vector<std::uint64_t>{1, 1, 1, 1}));
}

TEST(Search, RefusesTooManyMovesOverTooManySlots) {
  const Rules rules{
      {"wide.dec", "var x[i in 0..<3200]: bool = false\nmove m(i in 0..<3200) { x[i] = true }"},
      {}};
  EXPECT_THROW(static_cast<void>(solve(rules)), InputError);
}

TEST(Search, AFaultThatCostsMoreThanTheGoalDoesNotCount) {
  const Rules rules{{"dear.dec",
                     "var x: 0..9 = 0\nmove step { require x < 3; x += 1 }\n"
                     "move leap { require x == 0; x = 5; cost 100 }\nmove fall { require x == 5; x "
                     "= 50 }\ngoal x == 3"},
                    {}};
  EXPECT_EQ(solve(rules, asking(Ask::possible)).result, Result::solved);
  Question within;
  within.depth = 5;
  EXPECT_EQ(solve(rules, within).moves, 3);
}

// With room for a bitset the rounds are played over all keys, and without it over those reached.
TEST(Search, HardestGoesOnFromAFolderWithMoreOrLessMemory) {
  const Rules rules{{"few.dec",
                     "var x: 0..99\nvar y: 0..99\nstart x % 10 == 7 and (x + y) % 100 == 97\n"
                     "move down { require x > 0 and x % 10 > 0; x -= 1 }\n"
                     "goal x % 10 == 0 and y % 10 == 0 and x < 80"},
                    {}};
  for (const bool bitset_first : {true, false}) {
    const TemporaryFolder folder;
    for (const bool bitset : {bitset_first, !bitset_first}) {
      TunedOptions options = on_threads(1);
      options.work = folder.path;
      options.tuning.trial_work = 0;
      options.tuning.store = bitset ? Tuning::Store::bitset : Tuning::Store::hash;
      const Answer answer = solve(rules, asking(Ask::hardest), options);
      EXPECT_EQ(answer.moves, 7);
      EXPECT_EQ(answer.unsolvable, Natural::of(2));
    }
  }
}

TEST(Search, SavedValuesAreReadInTheMemoryThatFoundThem) {
  const Rules rules{{"grid.dec",
                     "var x: 0..999 = 0\nvar y: 0..999 = 0\n"
                     "move a { require x < 999; x += 1 }\nmove b { require y < 999; y += 1 }"},
                    {}};
  const TemporaryFolder folder;
  TunedOptions options = on_threads(1);
  options.work = folder.path;
  options.memory = 20 << 20;
  std::vector<Value> all(1'000'000);
  std::iota(all.begin(), all.end(), 0);
  for (int run = 0; run < 2; ++run)
    EXPECT_TRUE(solve(rules, {.ask = Ask::values, .values = "1000 * x + y"}, options).values ==
                all);
}

TEST(Pool, RunsEachTaskOnceAndOutlivesAFailure) {
  Pool pool(4);
  const auto failing = [](unsigned, std::size_t task) {
    if (task == 50) throw std::runtime_error("no");
  };
  EXPECT_THROW(pool.run(100, failing), std::runtime_error);
  std::vector<int> runs(1000);
  for (int job = 0; job < 20; ++job)
    pool.run(runs.size(), [&](unsigned, std::size_t task) { ++runs[task]; });
  EXPECT_EQ(runs, std::vector(1000, 20));
}

}  // namespace
}  // namespace decant
