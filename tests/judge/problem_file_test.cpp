// Reading, printing and checking, for problem files.
#include <gmock/gmock.h>

#include <random>

#include "decant/judge.hpp"
#include "decant/solve.hpp"

namespace decant {
namespace {

using testing::HasSubstr;

Rules file_of(const std::string& text) { return {{"file", text}}; }

// Or else the error.
std::string printed(const std::string& file, const std::string& input,
                    const Options& options = {}) {
  try {
    return judge_answer(file_of(file), {"input", input}, options).output;
  } catch (const InputError& error) {
    return error.what();
  }
}

std::string verdict(const std::string& file, const std::string& input, const std::string& output) {
  const Answer check = judge_check(file_of(file), {"input", input}, {"output", output});
  return check.verdict.value().valid ? "valid" : check.reason;
}

const char* const walk = R"(
var x: 0..20 = a
move up { require x < 20; x += 1 }
move double { require x <= 10; x *= 2 }
goal x == b
)";

std::string one_walk(const std::string& prints) {
  return std::string("input a, b: 0..20") + walk + prints;
}
std::string many_walks(const std::string& prints) { return "repeat\n" + one_walk(prints); }

TEST(Reading, EachKindOfValue) {
  EXPECT_EQ(printed("enum Side { left, right }\ninput s: Side; input t: bool; input c: \"é#\"\n"
                    "input n: -9..9; input w[i in 0..2]: 'a'..'z'\nprint s, t, c, n, w",
                    "right 1\né-7 a bc"),
            "right true é -7 abc\n");
  EXPECT_EQ(printed("input a[i in 0..2]: -9223372036854775808..9223372036854775807\nprint a",
                    "-9223372036854775808 +007 9223372036854775807"),
            "-9223372036854775808 7 9223372036854775807\n");
}

TEST(Reading, ArraysOfAnyShape) {
  EXPECT_EQ(
      printed("input n: 0..5\ninput t[r in 0..<n, c in 0..r]: 0..r\nprint t", "3 0 1 0 2 1 2"),
      "0\n1 0\n2 1 2\n");
  EXPECT_EQ(
      printed("input n: 0..5\ninput t[r in 0..1, c in 0..<n]: 0..9\nprint len(t), len(t[0])", "0"),
      "2 0\n");
  const std::string pairs = "input e[i in 0..1, k in 0..1]: 0..[3, 300][k]\nprint e[1]";
  EXPECT_EQ(printed(pairs, "1 200 3 300"), "3 300\n");
  EXPECT_THAT(printed(pairs, "1 200 4 300"), HasSubstr("input:1:7: e[1][0] can be at most 3"));
}

TEST(Printer, GivesLinesOnlyToAListOfLists) {
  EXPECT_EQ(printed("input n: 1..9\nprint(\"Case\", n)", "3"), "Case 3\n");
  EXPECT_EQ(printed("input n: 1..9\nprint [n, \"ab\", 'c', 'd', [1, 2]]", "3"), "3 ab cd 1 2\n");
  EXPECT_EQ(printed("input n: 1..9\nprint [\"ab\", [n, n]]", "3"), "ab\n3 3\n");
}

// The tight loops leave whatever is unusual to the careful one, and must lose nothing on the way.
TEST(Reading, LongArraysAgreeWithSingleValues) {
  std::mt19937 random(1);
  const std::vector<std::string> words{
      "0", "7", "-3", "+4", "007", "-0", "120", "-128", "00000000000000000000009"};
  const std::vector<std::string> wrong{
      "121", "-129", "-", "1x", "--1", "1.0", "99999999999999999999", ""};
  for (int round = 0; round < 200; ++round) {
    std::string input;
    for (int i = 0; i < 200; ++i) {
      input +=
          random() % 400 == 0 ? wrong[random() % wrong.size()] : words[random() % words.size()];
      input += i == 199 && round % 2 == 0 ? "" : random() % 2 == 0 ? " " : "\n\t";
    }
    const std::string whole =
        printed("input a[i in 0..<200]: -128..120\nprint [[x] for x in a]", input);
    const std::string single = printed("repeat 200\ninput a: -128..120\nprint a", input);
    const auto place = [](const std::string& text) { return text.substr(0, text.find(": ")); };
    ASSERT_EQ(place(whole), place(single)) << input;
  }
}

TEST(Reading, MistakesNameThePlaceAndTheDeclaration) {
  const std::string file =
      "input t: 1..9\nrepeat t\ninput n: [2, 4]\ninput g[i in 0..<n]: \".#\"\nvalid g[0] == "
      "'.'\nprint g";
  EXPECT_THAT(printed(file, ""), HasSubstr("the input is empty; file:1 says 'input t: 1..9'"));
  EXPECT_THAT(printed(file, "1 3"), HasSubstr("input:1:3: n must be 2 or 4, not '3'; file:3"));
  EXPECT_THAT(printed(file, "1 2\n.x"), HasSubstr("input:2:2: g[1] must be '#' or '.', not 'x'"));
  EXPECT_THAT(printed(file, "2 2 .. 2 ."), HasSubstr("g[1] of case 2 out of 2 is missing"));
  EXPECT_THAT(printed(file, "2 2 ..\n2 #."), HasSubstr("input:2:1: case 2 is not valid; file:5"));
  EXPECT_THAT(printed(file, "1 2 ..."), HasSubstr("input:1:7: '.' comes after the end"));
}

TEST(Reading, AFalsePromiseCostsNothing) {
  EXPECT_THAT(printed("input n: 0..10**18\ninput a[i, j in 0..<n]: 0..j\nprint 1",
                      "1000000000000000000 0 1"),
              HasSubstr("a[0][2] is missing"));
}

TEST(Reading, WaysToEnd) {
  const std::string open =
      "print \"head\"\nrepeat\ninput a: 0..9\nstop if a == 0\nprint answer.case, a";
  EXPECT_EQ(printed(open, "5 6 0"), "head\n1 5\n2 6\n");
  EXPECT_EQ(printed(open, "5 6"), "head\n1 5\n2 6\n");
  EXPECT_THAT(printed(open, "5 0 6"), HasSubstr("'6' comes after the end of the input; file:4"));
  EXPECT_EQ(printed("input t: 0..9\nrepeat t\ninput a: 0..9\nprint a", "0"), "");
  EXPECT_EQ(printed("input a: 0..9\nstop if a == 0\nprint 6 // a", "0"), "");
}

TEST(Files, MistakesAreRefusedWithTheirPlace) {
  for (const auto& [file, cause] : std::vector<std::pair<std::string, std::string>>{
           {"repeat\ninput a: 0..1\nrepeat\nprint a", "file:3:1: a file has at most one 'repeat'"},
           {"repeat\nprint 1", "no input follows"},
           {"input a: 0..b\ninput b: 0..1\nprint a", "'b' is needed before it is declared"},
           {"var x: 0..1\ninput a: 0..x\nprint a", "cannot depend on the variable 'x'"},
           {"input a: 0..1\nconst k = answer.moves\nprint k", "known only in a print"},
           {"input a: 0..1\nprint answer.move", "did you mean 'moves'"},
           {"input a: 0..1\nvar x: 0..1\nprint answer.moves", "needs a `goal` line"},
           {"input a: 0..1\nvar x: 0..1\nprint x", "outside answer.path()"},
           {"print a\nrepeat\ninput a: 0..1", "knows no case"},
           {"input a: 0..1", "no `print` line"}}) {
    EXPECT_THAT(printed(file, "1"), HasSubstr(cause));
  }
}

TEST(Files, TheNewWordsAreStillNames) {
  EXPECT_EQ(
      printed("input answer, input, print: 0..9\nconst repeat = answer..input\nprint repeat, print",
              "1 3 5"),
      "1 2 3 5\n");
}

TEST(Printing, WhatAnAnswerHolds) {
  EXPECT_EQ(printed(one_walk("print answer.solved, answer.moves, answer.cost, answer.count\n"
                             "print answer.plan\nprint join(answer.plan, \",\"), len(answer.plan)\n"
                             "print answer.path(x)\nprint answer.path([x, x % 2 == 0])\nprint\n"
                             "print answer.states, answer.depth, answer.values(x // 8)\n"
                             "print [len(answer.values(x, x % k == 0)) for k in 1..200][:3]"),
                    "1 4"),
            "true 2 2 2\nup\ndouble\nup,double 2\n1 2 4\n1 false\n2 true\n4 true\n\n20 6 0 1 2\n20 "
            "10 6\n");
}

TEST(Printing, NoPlanIsAnErrorOnlyWhereOneIsNeeded) {
  EXPECT_EQ(printed(many_walks("print answer.moves if answer.solved else \"no\""), "1 2 2 1"),
            "1\nno\n");
  EXPECT_THAT(printed(many_walks("print answer.moves"), "1 2 2 1"),
              testing::ContainsRegex("cannot be reached.*in case 2"));
  EXPECT_EQ(printed("input n: 0..9\nvar x: 0..<n\nprint answer.states if n > 0 else -1", "0"),
            "-1\n");
  EXPECT_EQ(printed("input n: 0..9\nvar x: 0..9\nstart x > n\nprint answer.states, answer.depth, "
                    "answer.values(x)",
                    "9"),
            "0 0 \n");
}

TEST(Printing, ACountMayPass64Bits) {
  const std::string file =
      "input n: 0..99\nvar x: 0..n = 0\nmove step(k in 1..10) { require x < n; x += 1 }\ngoal x == "
      "n\nprint ";
  EXPECT_EQ(printed(file + "answer.count, answer.count % 7 + 1", "30"),
            "1" + std::string(30, '0') + " 2\n");
  EXPECT_THAT(printed(file + "answer.count + 1", "30"), HasSubstr("does not fit in 64 bits"));
}

TEST(Printing, SolvedAndMovesAreOneSearch) {
  const Rules file =
      file_of(one_walk("print answer.moves if answer.solved else -1\nprint answer.plan"));
  EXPECT_THAT(judge_answer(file, {"input", "1 9"}, {.explain = true}).explanation,
              testing::AllOf(testing::Not(testing::IsEmpty()),
                             testing::Each(testing::Not(HasSubstr("searches")))));
}

// Each input reaches the search by another road, so a shape that missed one would mix up cases.
TEST(Cases, AreAnsweredAsEachAloneOnAnyNumberOfThreads) {
  const std::string file = R"(
const primes = [2, 3, 5]
repeat
input top: 8..9; input stride: 0..2; input ban: 1..2; input toll[i in 0..1]: 1..2
input a, b: 3..8
const step = primes[stride]
def price(k) = toll[k % 2]
var x: 0..top = a
move up { x = (x + step) % (top + 1); cost price(x) }
move down { require x > 0; x -= 1 }
legal x != ban
goal x == b
print [answer.cost] + answer.path(x) if answer.solved else -1
)";
  std::mt19937 random(2);
  std::string input;
  std::string alone;
  for (int i = 0; i < 600; ++i) {
    std::string one;
    for (const auto& [least, count] :
         {std::pair(8, 2), {0, 3}, {1, 2}, {1, 2}, {1, 2}, {3, 6}, {3, 6}}) {
      one += std::to_string(least + random() % count) + " ";
    }
    input += one;
    Rules rules = file_of(file);
    rules.input = {"input", one};
    const Answer answer = solve(rules);
    std::string line =
        answer.cost ? answer.cost->digits + " " + std::to_string(answer.plans[0].start[0]) : "-1";
    for (std::uint64_t step = 1; step <= answer.moves.value_or(0); ++step)
      line += " " + std::to_string(answer.plans[0].step(step).state[0]);
    alone += line + "\n";
  }
  for (const unsigned threads : {1, 2, 5})
    EXPECT_EQ(printed(file, input, {.threads = threads}), alone);
}

TEST(Cases, TheFirstErrorIsReportedWhateverItsShape) {
  const std::string file = "repeat\ninput n, d: 0..9\nvar x: 0..n = 0\nprint answer.states // d";
  std::string input = "1 1  2 1  2 0";
  for (int i = 0; i < 300; ++i) input += " 1 0";
  for (const unsigned threads : {1, 4})
    EXPECT_THAT(printed(file, input, {.threads = threads}), HasSubstr("in case 3 "));
}

TEST(Cases, GoOnFromBatchToBatch) {
  std::string input;
  for (int i = 0; i < 40'000; ++i) input += "1 4\n";
  EXPECT_THAT(printed(many_walks("print answer.case, answer.moves"), input),
              testing::EndsWith("39999 2\n40000 2\n"));
}

TEST(Cases, ALimitIsNeverAnAnswer) {
  const Rules file = file_of(
      "repeat\ninput n: 1..10**6\nvar v[i in 0..2]: 0..n = 0\n"
      "move up(i in 0..2) { v[i] = (v[i] * 5 + v[(i + 1) % 3] + 1) % n }\ngoal v[0] == n\nprint "
      "answer.solved");
  for (const auto& [options, limit] : std::vector<std::pair<Options, Limit>>{
           {{.threads = 2, .memory = 32 << 20}, Limit::memory},
           {{.threads = 2, .time = std::chrono::milliseconds(20)}, Limit::time},
           {{.threads = 2, .progress = [](const Progress&) { return false; }}, Limit::interrupt}}) {
    const JudgeAnswer answer = judge_answer(file, {"input", "3 999983 4"}, options);
    EXPECT_EQ(answer.limit, limit);
    EXPECT_EQ(answer.output, "");
  }
}

TEST(Checking, AnyBestPlanPasses) {
  const std::string moves =
      many_walks("print answer.moves, join(answer.plan) if a != b else \"-\"");
  EXPECT_EQ(verdict(moves, "1 4 3 3 1 2", "2 doubledouble\n0 -\n1 up"), "valid");
  EXPECT_THAT(verdict(moves, "1 4", "3 upupup"),
              HasSubstr("case 1: line 1: the plan takes 3 moves, and the best only 2"));
  EXPECT_THAT(verdict(moves, "1 4", "2 upup"), HasSubstr("after step 2, x = 3 is no goal"));
  EXPECT_THAT(verdict(moves, "1 4", "3 doubledouble"), HasSubstr("expected '2', found '3'"));
  EXPECT_NE(verdict(moves, "1 4", "2 double double"), "valid");
  EXPECT_NE(verdict(moves, "1 4", "2 doubledouble up"), "valid");
  EXPECT_NE(verdict(one_walk("print str(join(answer.plan))"), "1 4", "doubledouble"), "valid");
}

TEST(Checking, APlanMayStandInALongerText) {
  const std::string file = one_walk(R"(def way() = join(answer.plan, "+")
print "YES\n" + str(answer.moves) + ":" + way() + "." if answer.solved else "NO")");
  EXPECT_EQ(verdict(file, "1 4", "YES\n2:double+double."), "valid");
  EXPECT_NE(verdict(file, "1 4", "YES\n2:double+double"), "valid");
  EXPECT_NE(verdict(file, "1 4", "NO"), "valid");
  EXPECT_NE(verdict(file, "4 1", "YES"), "valid");
  EXPECT_EQ(verdict(std::string("input a, b: 0..20") + walk + R"(move down { require x > 0; x -= 1 }
print join(answer.path(x), " -> "))",
                    "3 10", "3 -> 6 -> 5 -> 10"),
            "valid");
}

TEST(Checking, APathAndItsMovesMustBeOnePlan) {
  const std::string file =
      "input n: 1..3\nvar p[i in 0..1]: 0..n = 0\nmove go(i in 0..1) { require p[i] < n; p[i] += 1 "
      "}\n"
      "goal p == [n, n]\nprint answer.path(sum(p))\nprint answer.path(p)\nprint answer.plan";
  EXPECT_EQ(verdict(file, "1", "0 1 2\n0 0\n0 1\n1 1\ngo(1)\ngo(0)\n"), "valid");
  EXPECT_NE(verdict(file, "1", "0 1 2\n0 0\n0 1\n1 1\ngo(0)\ngo(1)\n"), "valid");
}

TEST(Checking, FromAnyStartAndAtTheLeastCost) {
  const std::string file =
      "input n: 4..4\nvar x: 0..n\nstart x in [0, n]\n"
      "move go(d in [-2, -1, 1, 2]) { require x + d in 0..n; x += d; cost abs(d) }\ngoal x == "
      "2\nprint answer.moves\nprint answer.path(x)";
  for (const char* right : {"1 0 2", "1 4 2", "2 4 3 2"})
    EXPECT_EQ(verdict(file, "4", right), "valid");
  EXPECT_THAT(verdict(file, "4", "1 3 2"), HasSubstr("no path starts with '3'"));
  EXPECT_THAT(verdict(file, "4", "3 0 1 0 2"), HasSubstr("costs 4"));
}

}  // namespace
}  // namespace decant
