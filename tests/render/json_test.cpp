#include <gtest/gtest.h>

#include "render/samples.hpp"

namespace decant {
namespace {

// What follows "result" and "method".
std::string fields(const Answer& answer, const Question& question = {},
                   const Puzzle& puzzle = Jugs{}) {
  const std::string json = to_json(puzzle, question, answer);
  const std::string_view head = R"({"result":"solved","method":"search",)";
  EXPECT_TRUE(json.starts_with(head) && json.ends_with("}\n")) << json;
  return json.substr(head.size(), json.size() - head.size() - 2);
}

TEST(Json, AmountsAreLists) {
  EXPECT_EQ(fields(samples::two_pours(), {.steps = {2, 9}}),
            R"("moves":2,"cost":2,"start":[0,0],)"
            R"("plan":[{"step":2,"move":"pour B A","state":[3,2]}])");
}

TEST(Json, RuleFileStatesGoByNameAndType) {
  EXPECT_EQ(fields(samples::typed(), {}, Rules{}),
            R"("moves":1,"cost":1,"start":{"on":false,"pet":"cat","c":"물","t":[[],[1,2]]},)"
            R"j("plan":[{"step":1,"move":"go(\"x\")",)j"
            R"("state":{"on":true,"pet":"toad","c":"\u001b","t":[[],[-10,2]]}}])");
}

TEST(Json, SeveralPlansComeWithTheirStarts) {
  Answer answer = samples::counting(1);
  answer.plans.push_back(answer.plans.front());
  EXPECT_EQ(fields(answer, {.ask = Ask::plans}),
            R"("moves":1,"starts":[[0],[0]],"plans":[[{"step":1,"move":"up","state":[1]}],)"
            R"([{"step":1,"move":"up","state":[1]}]])");
}

TEST(Json, IntegersThatADoubleWouldRoundAreStrings) {
  constexpr Value edge = Value{1} << 53;
  EXPECT_EQ(fields({.values = std::vector<Value>{-edge - 1, -edge, edge, edge + 1}}),
            R"("values":["-9007199254740993",-9007199254740992,9007199254740992,)"
            R"("9007199254740993"])");
  EXPECT_EQ(fields({.count = Natural::of(edge)}), R"("count":9007199254740992)");
  EXPECT_EQ(fields({.count = Natural::of(edge + 1)}), R"("count":"9007199254740993")");
  EXPECT_EQ(fields({.count = Natural{"18446744073709551616"}}),
            R"("count":"18446744073709551616")");
}

TEST(Json, BytesThatAreNotUtf8AreReplaced) {
  EXPECT_EQ(fields({.reason = "a\xff"}), "\"reason\":\"a\xef\xbf\xbd\"");
}

TEST(OutputLimit, CountsThePickedStepsOfAllPlans) {
  const auto limited = [](std::uint64_t moves, Steps steps, std::size_t plans) {
    Answer answer = samples::counting(moves);
    answer.plans.resize(plans, Plan(answer.plans.front()));
    limit_output({.steps = steps}, answer);
    EXPECT_EQ(answer.moves, moves);
    return answer.result == Result::unknown && answer.limit == Limit::output;
  };
  EXPECT_FALSE(limited(max_output_numbers, {1, Steps::all}, 1));
  EXPECT_TRUE(limited(max_output_numbers + 1, {1, Steps::all}, 1));
  EXPECT_TRUE(limited(max_output_numbers, {1, Steps::all}, 2));
  EXPECT_TRUE(limited(Steps::all / 2 + 1, {1, Steps::all}, 2));
  EXPECT_FALSE(limited(Steps::all / 2, {1, 1000}, 2));
}

}  // namespace
}  // namespace decant
