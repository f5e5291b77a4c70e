#include "solve/twins.hpp"

namespace decant {
namespace {

std::vector<Value> totals_of(const std::vector<Record>& rows) {
  std::vector<Value> totals;
  totals.reserve(rows.size());
  for (const Record& row : rows) totals.push_back(row.total);
  return totals;
}

TEST(Sweep, FindsThePublishedRecords) {
  std::vector<Record> told;
  const Answer answer = solve(Splits{3, 1, 110}, {Ask::hardest, goal::Empty{}},
                              {.record = [&](const Record& record) { told.push_back(record); }});
  const std::vector<Value> a256001{3, 6, 11, 15, 23, 27, 45, 81, 105};
  EXPECT_EQ(totals_of(answer.records), a256001);
  EXPECT_EQ(totals_of(told), a256001);
  EXPECT_EQ(answer.moves, 9U);
  EXPECT_EQ(answer.start, answer.records.back().start);
  ASSERT_EQ(answer.table.size(), 108U);
  for (const Record& row : answer.table) {
    ASSERT_EQ(solve(Stones{row.start}, {.goal = goal::Empty{}}).moves, row.moves) << row.total;
  }
}

TEST(Sweep, SkipsTotalsWithNoSolvableStart) {
  for (const bool formulas : {false, true}) {
    const Options options{.formulas = formulas};
    EXPECT_EQ(totals_of(solve(Splits{3, 0, 13}, {Ask::hardest}, options).table),
              (std::vector<Value>{3, 6, 9, 12}));
    const Answer none = solve(Splits{3, 4, 5}, {Ask::hardest}, options);
    EXPECT_EQ(none.result, Result::impossible);
    EXPECT_NE(none.reason, "");
  }
}

TEST(Sweep, ARangeOfOneTotalIsStillASweep) {
  const Answer answer = solve(Splits{3, 45, 45}, {Ask::hardest, goal::Empty{}});
  EXPECT_EQ(totals_of(answer.records), std::vector<Value>{45});
  EXPECT_EQ(answer.moves, solve(Splits{3, 45}, {Ask::hardest, goal::Empty{}}).moves);
}

TEST(Sweep, TooSmallATotalSaysSo) {
  EXPECT_EQ(solve(Splits{3, 2}, {Ask::hardest}).reason,
            "a total of 2 has no split into 3 positive heaps");
}

TEST(Sweep, OneTimeLimitCoversAllTotals) {
  const Answer answer = solve(Splits{3, 3, 1'000'000}, {Ask::hardest, goal::Empty{}},
                              {.time = std::chrono::milliseconds(50)});
  EXPECT_EQ(answer.result, Result::unknown);
  EXPECT_EQ(answer.limit, Limit::time);
}

TEST(Sweep, AStopClaimsOnlyTheTotalsThatWereSwept) {
  const Question question{.ask = Ask::hardest, .goal = goal::Empty{}, .depth = 6};
  EXPECT_EQ(solve(Splits{3, 45, 50}, question).reason, "the first total, 45, is not settled");
  EXPECT_EQ(solve(Splits{3, 40, 50}, question).reason,
            "every total in 40..44 is settled; --total 45..50 goes on from there");
}

TEST(Sweep, ProgressGrowsAndCanStopIt) {
  std::vector<double> done;
  const auto progress = [&](const Progress& now) {
    done.push_back(now.done.value());
    return done.size() < 3;
  };
  const Answer answer =
      solve(Splits{3, 3, 100'000}, {Ask::hardest, goal::Empty{}}, {.progress = progress});
  EXPECT_EQ(answer.limit, Limit::interrupt);
  EXPECT_EQ(done.size(), 3U);
  EXPECT_TRUE(std::is_sorted(done.begin(), done.end()));
  const std::string next = std::to_string(3 + answer.table.size());
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "--total " + next + "..100000", answer.reason);
}

}  // namespace
}  // namespace decant
