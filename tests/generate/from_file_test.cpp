#include <gmock/gmock.h>

#include <numeric>
#include <set>

#include "decant/generate.hpp"

namespace decant {
namespace {

// No test may depend on how fast the machine is.
const Options& unhurried() {
  static const Options options{.time = std::chrono::hours(1)};
  return options;
}

Worksheet sheet_of(const Problem& problem, std::uint64_t moves, std::uint64_t number,
                   std::optional<std::uint64_t> most = {}, std::uint64_t seed = 1) {
  return generate_from(
      problem, {.moves = moves, .number = number, .seed = seed, .most_moves = most}, unhurried());
}

TEST(FromFile, InputsNeedExactlyTheMoves) {
  const Worksheet sheet = sheet_of("boj-14442", 30, 5);
  std::set<std::string> inputs;
  for (const Exercise& exercise : sheet.exercises) {
    inputs.insert(exercise.input);
    EXPECT_EQ(exercise.output, "31\n");
    EXPECT_EQ(judge_answer("boj-14442", {"input", exercise.input}).output, "31\n");
  }
  EXPECT_EQ(inputs.size(), 5);
  EXPECT_EQ(sheet_of("boj-14442", 30, 5).exercises.at(4).input, sheet.exercises.at(4).input);
  EXPECT_FALSE(inputs.contains(sheet_of("boj-14442", 30, 1, {}, 2).exercises.at(0).input));
}

TEST(FromFile, ARangeIsCoveredFromEasyToHard) {
  std::vector<std::uint64_t> moves;
  for (const Exercise& exercise : sheet_of("boj-7562", 5, 4, 40).exercises) {
    EXPECT_THAT(exercise.input, testing::StartsWith("1\n"));
    moves.push_back(std::stoi(exercise.output));
  }
  EXPECT_THAT(moves, testing::ElementsAre(9, 18, 27, 36));
}

TEST(FromFile, WithNoGoalTheFarthestStateCounts) {
  EXPECT_EQ(sheet_of("boj-7576", 12, 1).exercises.at(0).answer.depth, 12);
}

TEST(FromFile, StartsOfARuleFile) {
  const Rules line{
      {"file",
       "var x: 0..20\nmove go(d in [-1, 1]) { require x + d in 0..20; x += d }\ngoal x == 10"}};
  const Worksheet sheet = sheet_of(line, 4, 3);
  EXPECT_EQ(sheet.result, Result::impossible);
  std::set<State> starts;
  for (const Exercise& exercise : sheet.exercises) starts.insert(exercise.answer.plans.at(0).start);
  EXPECT_THAT(starts, testing::ElementsAre(State{6}, State{14}));
}

TEST(FromFile, AStartThatALimitKeptFromBeingMeasuredIsNotRuledOut) {
  const Rules maze{{"file",
                    "var s: 0..1\nvar v[i in 0..2]: 0..100002 = 0\n"
                    "move up(i in 0..2) { v[i] = (v[i] * 5 + v[(i + 1) % 3] + 1 + s) % 100003 }\n"
                    "goal v[0] == 777 and v[1] == 12 and 5000 < v[2] < 5003"}};
  const Worksheet sheet =
      generate_from(maze, {.moves = 30}, {.memory = 20 << 20, .time = std::chrono::hours(1)});
  EXPECT_EQ(sheet.result, Result::unknown);
  EXPECT_EQ(sheet.limit, Limit::memory);
}

TEST(FromFile, MoreStartsThanCanBeListed) {
  const Rules dials{{"file",
                     "var d[i in 0..6]: 0..9\nmove turn(i in 0..6) { require d[i] > 0; d[i] -= 1 "
                     "}\ngoal sum(d) == 0"}};
  for (const Exercise& exercise : sheet_of(dials, 6, 2).exercises) {
    const State& start = exercise.answer.plans.at(0).start;
    EXPECT_EQ(std::accumulate(start.begin(), start.end(), Value{0}), 6);
  }
}

TEST(FromFile, WhatCannotBeChosenFromIsRefused) {
  EXPECT_THROW(sheet_of(Rules{{"file", "var x: 0..1 = 0\ngoal x == 1"}}, 1, 1), InputError);
  EXPECT_THAT(
      [] {
        return sheet_of(Rules{{"file", "var x: 0..1"}}, 1, 1);
      },
      testing::ThrowsMessage<InputError>(testing::EndsWith("add a `goal` line")));
  EXPECT_THROW(sheet_of("boj-2251", 1, 1), InputError);
  EXPECT_THROW(sheet_of("boj-1697", 5, 1, 4), InputError);
}

}  // namespace
}  // namespace decant
