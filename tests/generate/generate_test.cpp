#include "decant/generate.hpp"

#include <gtest/gtest.h>

#include <set>

#include "decant/solve.hpp"
#include "support/reference.hpp"

namespace decant {
namespace {

using Kind = Request::Kind;
using Args = std::vector<std::string>;

std::vector<Args> args_of(const Worksheet& sheet) {
  std::vector<Args> all;
  all.reserve(sheet.exercises.size());
  for (const Exercise& exercise : sheet.exercises) all.push_back(exercise.args);
  return all;
}

// The time limit stands in for the generator's own, which a slow machine could run into.
Worksheet patiently(const Request& request) {
  return generate(request, {.time = std::chrono::hours(1)});
}

void expect_met(const Request& request) {
  const Worksheet sheet = patiently(request);
  ASSERT_EQ(sheet.result, Result::solved) << sheet.reason;
  const std::vector<Args> all = args_of(sheet);
  EXPECT_EQ(std::set<Args>(all.begin(), all.end()).size(), request.number);
  for (const Exercise& exercise : sheet.exercises) {
    const Model model = build_model(exercise.puzzle, {.goal = exercise.goal});
    ASSERT_EQ(model.slots.size(), request.size);
    ASSERT_EQ(reference::search(model).moves, request.moves) << exercise.statement;
    ASSERT_EQ(exercise.answer.plans.at(0).known, request.moves);
  }
}

TEST(Generate, JugPuzzlesAreDistinctAndNeedExactlyTheMoves) {
  for (std::uint64_t moves = 0; moves <= 9; ++moves) {
    expect_met({Kind::jugs, 2, moves, 20});
    expect_met({Kind::jugs, 3, moves, 20});
    expect_met({.size = 3, .moves = moves, .number = 20, .pour_only = true});
  }
  expect_met({Kind::jugs, 4, 5, 10});
  expect_met({.size = 4, .moves = 6, .number = 10, .pour_only = true});
  expect_met({Kind::jugs, 2, 100, 5});
}

TEST(Generate, StonePuzzlesAreDistinctAndNeedExactlyTheMoves) {
  for (std::size_t size = 2; size <= 4; ++size) {
    for (std::uint64_t moves = 0; moves <= 5; ++moves) {
      expect_met({Kind::stones, size, moves, 15});
      expect_met({.kind = Kind::stones, .size = size, .moves = moves, .number = 15, .empty = true});
    }
  }
}

TEST(Generate, LongPlansComeWithSmallJugs) {
  for (const Request& request : {Request{Kind::jugs, 3, 200, 1}, Request{Kind::jugs, 4, 30, 1}}) {
    const Worksheet sheet = patiently(request);
    EXPECT_EQ(sheet.exercises.at(0).answer.moves, request.moves);
    EXPECT_LT(std::get<Jugs>(sheet.exercises[0].puzzle).capacities.back(), 2 * request.moves);
  }
}

TEST(Generate, TwoHeapsTakeAsManyMovesAsTheirSizeAllows) {
  for (const auto& [empty, most] : {std::pair{false, 59U}, {true, 60U}}) {
    Request request{.kind = Kind::stones, .size = 2, .moves = most, .empty = empty};
    expect_met(request);
    ++request.moves;
    EXPECT_EQ(patiently(request).result, Result::impossible);
  }
}

TEST(Generate, OneOfAThingIsSingular) {
  const auto statement = [](Kind kind) {
    return patiently({.kind = kind, .size = 1, .moves = 0, .largest = 1}).exercises.at(0).statement;
  };
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "A jug holds 1 litre. ", statement(Kind::jugs));
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "A heap has 1 stone. ", statement(Kind::stones));
}

TEST(Generate, TheSeedAloneDecides) {
  Request request{Kind::jugs, 3, 7, 10, 5};
  const std::vector<Args> first = args_of(patiently(request));
  EXPECT_EQ(args_of(generate(request, {.threads = 2, .formulas = false, .reduce = false})), first);
  ++request.seed;
  EXPECT_NE(args_of(patiently(request)), first);
}

TEST(Generate, SaysHowToSolveEach) {
  const Worksheet sheet = patiently({.size = 3, .moves = 2, .largest = 4, .pour_only = true});
  const Exercise& exercise = sheet.exercises.at(0);
  const std::string target = std::to_string(std::get<goal::Amount>(exercise.goal).amount);
  const State& sizes = std::get<Jugs>(exercise.puzzle).capacities;
  EXPECT_EQ(exercise.args, (Args{"jugs", std::to_string(sizes[0]), std::to_string(sizes[1]),
                                 std::to_string(sizes[2]), "--pour-only", "--start",
                                 "0,0," + std::to_string(sizes[2]), "--goal", target}));
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "exactly " + target, exercise.statement);
}

TEST(Generate, FindsAllThereAreBeforeItSaysThatThereAreNoMore) {
  std::size_t count = 0;
  for (Value a = 1; a <= 9; ++a) {
    for (Value b = a; b <= 9; ++b) {
      for (Value target = 0; target <= b; ++target) {
        const Model model = build_model(Jugs{{a, b}}, {.goal = goal::Amount{target}});
        count += reference::search(model).moves == 6U ? 1 : 0;
      }
    }
  }
  const Worksheet sheet = patiently({.size = 2, .moves = 6, .number = count + 1, .largest = 9});
  EXPECT_EQ(sheet.result, Result::impossible);
  EXPECT_EQ(sheet.exercises.size(), count);
  EXPECT_EQ(patiently({Kind::jugs, 1, 2}).result, Result::impossible);
}

TEST(Generate, GivingUpIsNotCalledImpossible) {
  const Worksheet sheet = generate({Kind::stones, 3, 500}, {.time = std::chrono::milliseconds(50)});
  EXPECT_EQ(sheet.result, Result::unknown);
  EXPECT_EQ(sheet.limit, Limit::time);
}

TEST(Generate, RefusesWhatMakesNoSense) {
  for (const Request& request : {Request{.size = 0}, Request{.number = 0}, Request{.largest = 0},
                                 Request{.moves = 10'001}, Request{.empty = true}}) {
    EXPECT_THROW(static_cast<void>(generate(request)), InputError);
  }
}

}  // namespace
}  // namespace decant
