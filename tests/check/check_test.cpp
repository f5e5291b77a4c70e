#include <gtest/gtest.h>

#include <fstream>
#include <sstream>

#include "decant/render.hpp"
#include "decant/solve.hpp"

namespace decant {
namespace {

#define EXPECT_SAYS(text, part) EXPECT_PRED_FORMAT2(testing::IsSubstring, part, text)

Answer checked(const Puzzle& puzzle, const Goal& goal, const std::string& plan) {
  return solve(puzzle, {.ask = Ask::check, .goal = goal, .plan = {"plan.txt", plan}});
}

Answer die_hard(const std::string& plan) { return checked(Jugs{{3, 5}}, goal::Amount{4}, plan); }

Rules rules(std::string text) { return {{"rules.dec", std::move(text)}}; }

// "shortest", "valid", or why not.
std::string verdict(const Answer& answer) {
  if (!answer.verdict.value().valid) return answer.reason;
  return answer.verdict->shortest.value() ? "shortest" : "valid";
}

std::string refusal(const Puzzle& puzzle, const Goal& goal, const std::string& plan) {
  try {
    return "accepted: " + verdict(checked(puzzle, goal, plan));
  } catch (const InputError& error) {
    return error.what();
  }
}

TEST(Check, ReadsPlansAsPeopleTypeThem) {
  for (const char* plan : {
           "fill B\npour B A\nempty A\npour B A\nfill B\npour B A",
           "\ufeffFILL b\r\n\r\nPour B->A\r\n\tempty\u00a0A\r\npour b → a\r\nfill B.\r\npour "
           "B>A\r\n",
           "1. fill B\n2) pour B A\n(3) empty A\n4: pour(B, A)\nStep 5: fill(B)\n6 pour  B  A\n",
           "# mine\n- Fill jug B\n- pour from B into A # 3, 2\n* empty the jug A\n• pour B to A\n"
           "fill up B // again\npourBA",
           "start: 0, 0\nfill B (0, 5)\npour B A -> (3, 2)\nempty A: 0 2\npour B A  A = 2, B = 0\n"
           "fill B [2,5]\npour B A\t3\t4",
           "(0, 0)\nfill B (0, 5)\npour B A\nempty A\npour B A\nfill B\npour B A",
           " move A/3 B/5\n 0 0 0\n 1 fill B 0 5\n 2 pour B A 3 2\n 3 empty A 0 2\n"
           "4\tpour B A\t2\t0\n5\tfill B\t2\t5\n6\tpour B A\t3\t4",
       }) {
    const Answer answer = die_hard(plan);
    EXPECT_EQ(verdict(answer), "shortest") << plan;
    EXPECT_EQ(answer.moves, 6U);
    EXPECT_EQ(answer.reason, "");
  }
}

TEST(Check, ReadsJson) {
  for (const char* plan : {
           "\ufeff [\r\n\"fill B\", \"pour B\\u2192A\"]\r\n",
           R"([{"state": [0, 5], "move": "fill B"}, {"move": "pour B A"}])",
           R"({"moves": ["fill B", "pour B A"]})",
           "[0, 0]\nfill B\npour B A",
       }) {
    EXPECT_EQ(verdict(checked(Jugs{{3, 5}}, goal::Amount{2}, plan)), "shortest") << plan;
  }
  for (const auto& [plan, fault] : {std::pair(R"(["fill B",])", "plan.txt:1:11"),
                                    {R"(["fill B", 3])", "no move in step 2"},
                                    {R"([{"step": 1}, "fill B"])", "no move in step 1"},
                                    {R"({"result": "impossible"})", "no plan"},
                                    {R"({"moves": 2, "plan": ["fill B"]})", "--steps all"},
                                    {R"({"plans": [[], []]})", "one at a time"},
                                    {R"({"start": [0], "plan": []})", "no state"},
                                    {"[]", "has no moves"}}) {
    EXPECT_SAYS(refusal(Jugs{{3, 5}}, goal::Amount{2}, plan), fault);
  }
}

TEST(Check, ReadsItsOwnJsonWithTheStart) {
  const Puzzle puzzle = rules(
      "enum E {a, b}\nvar x: 0..9\nvar e: E\nvar c[i in 0..1]: [' ', ','] = ' '\nstart x < 5\n"
      "move up { require x < 9; x += 1 }\ngoal x == 7 and e == b");
  for (const Question& question : {Question{}, Question{.ask = Ask::plans}}) {
    const Answer answer = checked(puzzle, {}, to_json(puzzle, question, solve(puzzle, question)));
    EXPECT_EQ(verdict(answer), "shortest");
    EXPECT_EQ(answer.reason, "");
  }
  const char* sorted = R"({"plan": ["up", "up", "up", "up"],
                           "start": {"c": [" ", " "], "e": "b", "x": 3}})";
  EXPECT_SAYS(checked(puzzle, {}, sorted).reason, "3 moves, but from another start, x = 4");
}

TEST(Check, TellsALongerPlanFromTheShortest) {
  const Answer answer =
      die_hard("fill A\npour A B\nfill A\npour A B\nempty B\npour A B\nfill A\npour A B");
  EXPECT_EQ(verdict(answer), "valid");
  EXPECT_EQ(answer.moves, 8U);
  EXPECT_EQ(answer.reason, "the shortest plan has 6 moves");
  EXPECT_EQ(verdict(checked(Jugs{{3, 5}}, goal::Amount{0}, "")), "shortest");
  EXPECT_EQ(verdict(checked(Jugs{{3, 5}}, goal::Amount{0}, "fill A")), "valid");
}

TEST(Check, JudgesWeightedPlansByCost) {
  const Jugs jugs{{1, 5}, {}, true, true, true};
  const Goal two = goal::Pattern{{std::nullopt, 4}};
  EXPECT_EQ(verdict(checked(jugs, two, "fill B\npour B A")), "shortest");
  const Answer dear = checked(jugs, two, "fill A\nempty A\nfill B\npour B A");
  EXPECT_EQ(dear.cost, Natural::of(8));
  EXPECT_EQ(dear.reason, "the cheapest plan costs 6");
}

TEST(Check, NamesTheFirstBadStepWithItsStateAndWhy) {
  EXPECT_EQ(verdict(die_hard("fill B\n\nfill b\nnonsense")),
            "step 2 (line 3), 'fill B', is not allowed at A = 0, B = 5: B is already full");
  EXPECT_SAYS(verdict(die_hard("pour A B")), ": A is empty");
  EXPECT_SAYS(verdict(die_hard("empty B")), ": B is already empty");
  EXPECT_SAYS(verdict(die_hard("fil A")), "no such move; did you mean 'fill A'?");
  EXPECT_SAYS(verdict(die_hard("fill B\npour A<-B")), "no such move");
  EXPECT_SAYS(verdict(die_hard("fill B  pour B A")), "one move a line");
  EXPECT_SAYS(verdict(die_hard("fill B\npour B A")), "step 2 ends at A = 3, B = 2");
  EXPECT_SAYS(verdict(die_hard("move A B\nfill B")), "step 1 (line 1), 'move A B'");
  EXPECT_SAYS(verdict(die_hard("")), "no moves");
  EXPECT_SAYS(verdict(die_hard("start: 1 0\nfill B")), "not a start");
  EXPECT_SAYS(verdict(checked(Jugs{{3, 5}}, goal::Amount{5}, "fill B\nempty B")), "met at step 1");
  EXPECT_SAYS(verdict(checked(Jugs{{3, 5}, {0, 5}, false}, goal::Amount{2}, "fill A")), "no tap");
  EXPECT_SAYS(verdict(checked(Stones{{3, 1}}, {}, "double A B")), "A is larger than B");
  EXPECT_SAYS(verdict(checked(Stones{{1, 1, 4}}, {}, "double A B")), "A and B are equal");
  EXPECT_EQ(verdict(checked(Stones{{1, 1, 4}}, goal::Empty{}, "double A B")), "shortest");
}

TEST(Check, ExplainsWhatARuleFileRefuses) {
  const Rules counter = rules(
      "var x: 0..4 clip = 0\nmove add(n in [-1, 1, 2]) { x += n }\n"
      "move halve { require x == 4; x = 2 }\nlegal x != 1\ngoal x == 4");
  EXPECT_EQ(verdict(checked(counter, {}, "add(2)\nADD 2")), "shortest");
  EXPECT_SAYS(verdict(checked(counter, {}, "add(-1)")), "x = -1, which is outside");
  EXPECT_SAYS(verdict(checked(counter, {}, "add(1)")), "x = 1, which is not `legal`");
  EXPECT_SAYS(verdict(checked(counter, {}, "halve")), "`require`");
}

TEST(Check, KeepsNamesApartThatDifferOnlyInCase) {
  const Rules turns = rules(
      "var x: 0..9 clip = 0\nmove Up { x += 1 }\nmove up { x += 2 }\nmove step(n in [3]) { x += n "
      "}\n"
      "move start { x = 9 }\ngoal x == 6");
  EXPECT_EQ(verdict(checked(turns, {}, "Up\nup\nstep 3")), "valid");
  EXPECT_SAYS(verdict(checked(turns, {}, "start")), "ends at x = 9");
  EXPECT_SAYS(refusal(turns, {}, "up\nUP"), "plan.txt:2:1: this could be 'Up' or 'up'");
}

TEST(Check, NeverRunsTypedNumbersTogether) {
  const Rules sums = rules(
      "var x: -20..20 clip = 0\nmove add(n in -12..12) { require n != 7; x += n }\n"
      "move times(a, b in 1..4) { x += a * b }\ngoal x == 12");
  for (const char* plan : {"add12", "add(+12)", "times34", "times3 4"}) {
    EXPECT_EQ(verdict(checked(sums, {}, plan)), "shortest") << plan;
  }
  for (const char* plan : {"add(1, 2)", "add(1,2)", "add(1.2)", "add(7)"}) {
    EXPECT_SAYS(verdict(checked(sums, {}, plan)), "no such move that can ever be made");
  }
  EXPECT_SAYS(verdict(checked(sums, {}, "add(−3)")), "ends at x = -3");
}

TEST(Check, AFaultCountsOnlyOnTheWalkThatIsJudged) {
  const Rules strides = rules("var x: 0..9 = 0\nvar by: 0..9\nmove go { x += by }\ngoal x == 4");
  const Answer answer = checked(strides, {}, "go\ngo");
  EXPECT_EQ(verdict(answer), "valid");
  EXPECT_SAYS(answer.reason, "from the start x = 0, by = 2");
  EXPECT_SAYS(refusal(strides, {}, "start: 0 5\ngo\ngo"), "it sets x to 10");
}

TEST(Check, NotesAStateThatIsWrittenWrongly) {
  const Answer answer = checked(Jugs{{3, 5}}, goal::Amount{2}, "fill B (0, 5)\npour B A (2, 3)");
  EXPECT_EQ(verdict(answer), "shortest");
  EXPECT_EQ(answer.reason, "line 2 shows a wrong state: step 2 leads to A = 3, B = 2");
}

TEST(Check, FindsOrReadsTheStartWhereThereAreSeveral) {
  const Rules counter = rules(
      "var x: 0..9\nstart x in [1, 3]\nmove twice { require x < 5; x *= 2 }\ngoal x == 4 or x == "
      "6");
  const Answer found = checked(counter, {}, "twice");
  EXPECT_EQ(verdict(found), "shortest");
  EXPECT_SAYS(found.reason, "from the start x = 3");
  EXPECT_EQ(verdict(checked(counter, {}, "twice\ntwice")), "valid");
  EXPECT_SAYS(verdict(checked(counter, {}, "start: x = 1\ntwice")), "ends at x = 2");
  EXPECT_SAYS(verdict(checked(counter, {}, "start: x = 2\ntwice")), "not a start");
  EXPECT_SAYS(refusal(Splits{4, 829}, goal::Empty{}, "double A B"), "`start:` and then 4 values");
}

TEST(Check, ALimitLeavesOnlyTheLengthInDoubt) {
  const Question question{
      .ask = Ask::check, .goal = goal::Total{3}, .depth = 0, .plan = {"", "fill A\nfill B"}};
  const Answer answer = solve(Jugs{{1, 2, 7}}, question);
  EXPECT_EQ(answer.limit, Limit::depth);
  EXPECT_TRUE(answer.verdict.value().valid);
  EXPECT_EQ(answer.verdict->shortest, std::nullopt);
}

TEST(Check, ADepthHidesCheaperPlans) {
  const Rules toll = rules(
      "var x: 0..3 = 0\nmove up { require x < 3; x += 1 }\nmove jump { x = 3; cost 10 }\n"
      "goal x == 3");
  const Answer longer = solve(toll, {.ask = Ask::check, .depth = 1, .plan = {"", "up\nup\nup"}});
  EXPECT_EQ(longer.limit, Limit::depth);
  EXPECT_EQ(longer.verdict.value().shortest, std::nullopt);
  EXPECT_EQ(solve(toll, {.ask = Ask::check, .depth = 1, .plan = {"", "jump"}}).reason,
            "a plan of more than 1 move may cost less");
}

void expect_own_text_passes(const Puzzle& puzzle, const Goal& goal, Ask ask = Ask::plan) {
  const Question question{ask, goal, {1, Steps::all}};
  const Answer answer = solve(puzzle, question);
  const std::string text = to_text(puzzle, question, answer);
  const Answer again = checked(puzzle, goal, text);
  EXPECT_EQ(verdict(again), "shortest") << text;
  EXPECT_EQ(again.cost, answer.cost) << text;
  EXPECT_EQ(again.reason, "") << text;
}

TEST(Check, AcceptsDecantsOwnText) {
  expect_own_text_passes(Jugs{{3, 5}}, goal::Amount{4});
  expect_own_text_passes(Jugs{{3, 5}}, goal::Amount{3}, Ask::plans);
  expect_own_text_passes(Jugs{{3, 5}}, goal::Amount{0});
  expect_own_text_passes(Jugs{{1009, 2003}, {}, true, true, true}, goal::Amount{1001});
  expect_own_text_passes(Stones{{11, 15, 22}}, {});
  expect_own_text_passes(Splits{3, 120}, goal::Empty{});
  expect_own_text_passes(
      rules("var c: \" #,[\" = ' '\nmove move(d in \"#,[\") { c = d }\ngoal c == ','"), {});
}

TEST(Check, AcceptsItsOwnTextForTheExamples) {
  for (const char* name : {"bridge", "frogs", "hide-and-seek", "jugs", "lock", "missionaries",
                           "rush-hour", "stones", "water-sort", "wolf-goat-cabbage"}) {
    std::ostringstream text;
    text << std::ifstream(std::string("examples/") + name + ".dec").rdbuf();
    expect_own_text_passes(rules(text.str()), {});
  }
}

TEST(Check, RefusesTextThatIsNotOneWholePlan) {
  const Jugs jugs{{3, 5}};
  const auto own_text = [&](const Question& question) {
    return refusal(jugs, question.goal, to_text(jugs, question, solve(jugs, question)));
  };
  EXPECT_SAYS(own_text({Ask::plan, goal::Amount{4}, {1, 3}}), "--steps all");
  EXPECT_SAYS(own_text({.ask = Ask::plans, .goal = goal::Total{8}, .plans = 2}),
              "one plan at a time");
  EXPECT_SAYS(refusal(jugs, {}, "fill A"), "needs a goal");
}

}  // namespace
}  // namespace decant
