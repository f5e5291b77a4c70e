#include <gmock/gmock.h>

#include "decant/judge.hpp"

namespace decant {
namespace {

// "valid", followed by any remark, or else the reason.
std::string verdict(std::string_view problem, const std::string& input, const std::string& output) {
  const Answer check = judge_check(problem, {"input", input}, {"output", output});
  if (!check.verdict.value().valid) return check.reason;
  return check.reason.empty() ? "valid" : "valid: " + check.reason;
}

TEST(Check, EveryProblemRejectsAnOutputThatIsEmptyCutOrPadded) {
  for (const JudgeProblem& problem : judge_problems()) {
    const std::string input(problem.sample_input);
    const std::string right(problem.sample_output);
    const std::string cut = right.substr(0, right.find_last_of(" \n", right.size() - 2) + 1);
    for (const std::string& wrong : {std::string(), cut, right + "0\n"}) {
      EXPECT_FALSE(judge_check(problem.name, {"in", input}, {"out", wrong}).verdict.value().valid)
          << problem.name << ": " << wrong;
    }
  }
}

TEST(Check, ComparesWordsAndNotTheirLayout) {
  EXPECT_EQ(verdict("boj-2251", "8 9 10", "\ufeff1 2\r\n8\u00a09 10 \r\n\r\n"), "valid");
  EXPECT_EQ(verdict("boj-2251", "8 9 10", "1 2 9 10"), "line 1: expected '8', found '9'");
  EXPECT_EQ(verdict("boj-2251", "8 9 10", "1 2"), "the output ends where '8' should come");
  EXPECT_EQ(verdict("leetcode-365", "3 5 4", "True"), "line 1: expected 'true', found 'True'");
  EXPECT_EQ(verdict("spoj-pour1", "2 5 2 3 2 3 4", "2\n6\n"),
            "query 2 (2 3 4): line 2: expected '-1', found '6'");
}

TEST(Check, Uva571TakesAnyPlanThatEndsInEitherJug) {
  EXPECT_EQ(verdict("uva-571", "3 5 3", "fill A\nsuccess\n"), "valid");
  EXPECT_EQ(verdict("uva-571", "3 5 3", "empty B\nfill A\nfill A\npour A B\nsuccess\n"), "valid");
  EXPECT_EQ(verdict("uva-571", "3 5 4", "fill B\npour B A\nsuccess\n"),
            "line 3: the plan ends after step 2 with A = 3, B = 2, and not with 4 in a jug");
  EXPECT_THAT(
      verdict("uva-571", "3 5 4", "fill B\npour B C\nsuccess\n"),
      testing::MatchesRegex("line 2: step 2 .from A = 0, B = 5. must be .* not 'pour B C'"));
}

TEST(Check, StepsAreReadAsPeopleTypeThemWithARemark) {
  EXPECT_EQ(verdict("uva-571", "3 5 2", "1. Fill b\n\n2) POUR B->A\n3. Success"),
            "valid: line 1 has '1. Fill b' where the judge's format is 'fill B'");
  for (const char* pour : {"pour B → A", "pour b into a", "2 pour B, A"}) {
    EXPECT_THAT(verdict("uva-571", "3 5 2", std::string("fill B\n") + pour + "\nsuccess"),
                testing::StartsWith("valid: line 2"));
  }
  EXPECT_THAT(verdict("poj-3414", "3 5 2", "2\nFILL(2)\npour(2, 1)\n"),
              testing::StartsWith("valid: "));
}

TEST(Check, ASpareNumberIsNotTakenForAStepsNumber) {
  EXPECT_THAT(verdict("cses-3213", "3 5 3", "1 3 99\nFILL A\n"),
              testing::MatchesRegex("line 1: step 1 .* not '99'"));
  EXPECT_THAT(verdict("uva-571", "3 5 3", "fill A\n1\nsuccess\n"),
              testing::MatchesRegex("line 2: step 2 .* not '1'"));
  EXPECT_EQ(verdict("exercism-two-bucket", "3 5 1 one", "4 7 one 5"),
            "line 1: the bucket must be 'one' or 'two', not '7'");
  EXPECT_THAT(verdict("uva-571", "3 5 3", "1.\nfill A 2 success"), testing::StartsWith("valid: "));
}

TEST(Check, Poj3414WantsAShortestPlan) {
  EXPECT_EQ(verdict("poj-3414", "3 3 3", "1\nFILL(1)\n"), "valid");
  EXPECT_EQ(verdict("poj-3414", "3 3 3", "1\nFILL(2)\n"), "valid");
  EXPECT_EQ(verdict("poj-3414", "3 3 3", "2\nFILL(2)\nFILL(1)\n"),
            "the plan works, but it takes 2 steps and the shortest takes 1");
  EXPECT_EQ(verdict("poj-3414", "3 5 2", "2\nFILL(2)\nPOUR(1,2)\n"),
            "line 3: step 2, 'POUR(1,2)', shifts no water from A = 0, B = 5, as A is empty");
  EXPECT_EQ(verdict("poj-3414", "3 5 2", "impossible"),
            "line 1: found 'impossible', but there is a plan");
  EXPECT_EQ(verdict("poj-3414", "2 4 3", "1\nFILL(1)"), "line 1: expected 'impossible', found '1'");
}

TEST(Check, Cses3213WantsTheLeastWaterInJugA) {
  EXPECT_EQ(verdict("cses-3213", "3 5 3", "1 3\nFILL A\n"), "valid");
  EXPECT_EQ(verdict("cses-3213", "3 5 3", "1 4\nFILL A\n"),
            "the plan moves 3 units of water, but its first line says '4'");
  EXPECT_EQ(verdict("cses-3213", "3 5 3", "2 8\nFILL B\nMOVE B A\n"),
            "the plan works, but it moves 8 units of water and the cheapest moves 3");
  EXPECT_EQ(verdict("cses-3213", "3 5 2", "2 8\nFILL B\nMOVE B A\n"),
            "line 3: the plan ends after step 2 with A = 3, B = 2, and not with 2 in A");
}

TEST(Check, Cf341eFollowsTheDoublings) {
  const std::string boxes = "3\n3 6 9\n";
  EXPECT_EQ(verdict("cf-341e", boxes, "2\n1 3\n1 2\n"), "valid");
  EXPECT_EQ(verdict("cf-341e", boxes, "2\n3 1\n2 3\n"),
            "line 2: step 1 doubles box 3, which holds 9, out of box 1, which holds only 3");
  EXPECT_EQ(verdict("cf-341e", boxes, "1\n2 2\n"), "line 2: step 1 names box 2 twice");
  EXPECT_THAT(verdict("cf-341e", boxes, "1\n0 2\n"),
              testing::HasSubstr("step 1 must be at least 1"));
  EXPECT_THAT(verdict("cf-341e", boxes, "1\n1 2\n"), testing::HasSubstr("in 3 of the boxes"));
  EXPECT_THAT(verdict("cf-341e", "3 0 1 1", "1\n2 3\n"), testing::HasSubstr("in 1 of the boxes"));
  EXPECT_THAT(verdict("cf-341e", boxes, "1000001\n"), testing::HasSubstr("at most 1000000"));
}

TEST(Check, AMistakeInTheInputIsNoRejection) {
  EXPECT_THROW(verdict("boj-2251", "8 9", "1"), InputError);
  EXPECT_THROW(verdict("boj-2251", "8 9 10", "\xff\xfe"), InputError);
}

}  // namespace
}  // namespace decant
