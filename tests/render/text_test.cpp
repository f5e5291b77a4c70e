#include <gtest/gtest.h>

#include "render/samples.hpp"

namespace decant {
namespace {

std::string text_of(const Answer& answer, const Question& question = {}) {
  return to_text(Rules{}, question, answer);
}

TEST(Text, JugsAreHeadedByTheirCapacities) {
  EXPECT_EQ(to_text(Jugs{{3, 5}}, {}, samples::two_pours()),
            "2 moves, the fewest possible\n"
            "\n"
            "     move        A/3  B/5\n"
            "  0                0    0\n"
            "  1  fill B        0    5\n"
            "  2  pour B A      3    2\n");
}

TEST(Text, ColumnsLineUpAndControlCharactersStayText) {
  EXPECT_EQ(text_of(samples::typed()),
            "1 move, the fewest possible\n"
            "\n"
            "     move           on   pet       c  t\n"
            "  0              false   cat      물  [[], [  1, 2]]\n"
            "  1  go(\"x\")      true  toad  '\\x1B'  [[], [-10, 2]]\n");
}

TEST(Text, LineFeedsAndTabsBreakNoRow) {
  const Layout layout{{"a\tb", {ValueType::Kind::character}, {.slot = 0}},
                      {"w", {ValueType::Kind::member, {"x\ny", "\x1b"}}, {.slot = 1}}};
  EXPECT_EQ(text_of(samples::planned(layout, {'\t', 0}, {{"one\ntwo", {'\n', 1}}})),
            R"(1 move, the fewest possible

     move        a\tb     w
  0              '\t'  x\ny
  1  one\ntwo    '\n'  \x1B
)");
}

TEST(Text, SaysWhichStepsAreLeftOut) {
  EXPECT_EQ(text_of(samples::counting(20), {.steps = {9, 10}}),
            "20 moves, the fewest possible\n"
            "\n"
            "      move         x\n"
            "   0               0\n"
            "... 8 steps\n"
            "   9  up           9\n"
            "  10  up          10\n"
            "... 10 more steps; --steps 11..20 shows the rest\n");
  EXPECT_EQ(text_of(samples::counting(20), {.steps = {21, 30}}),
            "20 moves, the fewest possible\n\n... the plan ends before step 21\n");
  EXPECT_EQ(text_of(samples::counting(20), {.steps = {1, 0}}), "20 moves, the fewest possible\n");
}

TEST(Text, ALongPlanComesInPieces) {
  std::size_t largest = 0;
  std::string whole;
  write_text(Rules{}, {.steps = {1, Steps::all}}, samples::counting(20'000),
             [&](std::string_view piece) {
               largest = std::max(largest, piece.size());
               whole += piece;
             });
  EXPECT_LT(largest, whole.size() / 4);
  EXPECT_TRUE(whole.ends_with("  20000  up          20000\n"));
}

TEST(Text, HeadlinesClaimOnlyWhatIsProved) {
  const Question no_steps{.steps = {1, 0}};
  EXPECT_EQ(text_of({.moves = 6, .cost = Natural{"19"}, .weighted = true}, no_steps),
            "cost 19 in 6 moves, the least possible\n");
  EXPECT_EQ(text_of({.moves = 6, .optimal = false}, no_steps),
            "6 moves, not proved to be the fewest\n");
  EXPECT_EQ(text_of({.moves = 0}, no_steps), "0 moves: the start already meets the goal\n");
  EXPECT_EQ(text_of({.result = Result::impossible, .reason = "odd"}), "impossible: odd\n");
  EXPECT_EQ(text_of({.result = Result::unknown, .limit = Limit::time, .depth = 4}),
            "unknown: stopped by the time limit; searched in full to depth 4\n");
  EXPECT_EQ(text_of({.result = Result::unknown, .limit = Limit::output, .depth = 4}),
            "unknown: stopped by the output limit\n");
  EXPECT_EQ(text_of({.clipped = true}, {.ask = Ask::possible}),
            "possible\nnote: moves that leave a clip variable's bounds were dropped, so this holds "
            "within them\n");
}

TEST(Text, Counts) {
  const Question count{.ask = Ask::count};
  EXPECT_EQ(text_of({.moves = 6, .count = Natural{"1"}}, count), "1 shortest plan, of 6 moves\n");
  EXPECT_EQ(text_of({.cost = Natural{"2"}, .weighted = true, .infinite = true}, count),
            "infinitely many cheapest plans, of cost 2: a cycle of moves that cost nothing lies on "
            "the way\n");
}

TEST(Text, Verdicts) {
  EXPECT_EQ(text_of({.moves = 8, .verdict = Verdict{true, false}}),
            "valid: 8 moves, but not the fewest possible\n");
  EXPECT_EQ(text_of({.reason = "step 2", .verdict = Verdict{}}), "rejected: step 2\n");
  EXPECT_EQ(text_of({.verdict = Verdict{true}}), "valid\n");
}

TEST(Text, AFailureSaysIfItsShrinkingWasCutShort) {
  for (const std::optional<Limit> limit : {std::optional(Limit::time), {}}) {
    std::string text;
    write_text(StressReport{.failure = StressFailure{.input = "1\n"}, .limit = limit},
               [&](std::string_view part) { text += part; });
    EXPECT_EQ(text.find("time ran out while shrinking") != std::string::npos, limit.has_value());
  }
}

TEST(Text, ExplorationCutShortSaysSo) {
  const Answer answer{.layout = samples::named_slots({"x"}),
                      .states = Natural{"3"},
                      .depth = 1,
                      .farthest = State{7},
                      .levels = {1, 2},
                      .complete = false};
  EXPECT_EQ(text_of(answer),
            "3 states within 1 move, where the search stopped\n"
            "farthest, at 1 move: x = 7\n"
            "\n"
            "  moves  states\n"
            "      0       1\n"
            "      1       2\n");
}

}  // namespace
}  // namespace decant
