#include <gmock/gmock.h>

#include "decant/render.hpp"
#include "decant/solve.hpp"

namespace decant {
namespace {

using testing::HasSubstr;
using testing::Not;

Rules board_rules(std::string text, std::vector<std::string> params = {}) {
  return {{"test.dec", std::move(text)}, std::move(params)};
}

std::string printed(const Rules& rules, const Question& question = {}) {
  return to_text(rules, question, solve(rules, question));
}

// A lone W walks along the top row, until it is at the end.
Rules corridor(int length) {
  return board_rules(R"(param n = 3
var g[r in 0..1, c in 0..<n]: "W.#" = '#' if r == 1 else 'W' if c == 0 else '.'
move to(c in 1..<n) { require g[0][c - 1] == 'W'; g[0][c - 1] = '.'; g[0][c] = 'W' }
goal g[0][n - 1] == 'W')",
                     {"n=" + std::to_string(length)});
}

TEST(BoardText, AStateThatIsOneGridIsItsOwnBoard) {
  EXPECT_EQ(printed(corridor(3)),
            "2 moves, the fewest possible\n"
            "\n"
            "0: start   1: to(1)   2: to(2)\n"
            "W..        .W.        ..W\n"
            "###        ###        ###\n");
}

TEST(BoardText, LinesUpNumbersAndWrapsAtEightyColumns) {
  const std::string text = printed(board_rules(
      "var t[r in 0..1, c in 0..1]: 0..12 = 0\nmove up { t[0][1] += 1 }\ngoal t[0][1] == 10"));
  EXPECT_THAT(text, HasSubstr("   6: up\n0 0        0 1 "));
  EXPECT_THAT(text, HasSubstr("\n\n7: up      8: up      9: up      10: up\n"
                              "0 7        0 8        0 9         0 10\n"
                              "0 0        0 0        0 0         0  0\n"));
}

TEST(BoardText, ALongWalkIsOneBoard) {
  const std::string text = printed(corridor(30), {.steps = {1, 25}});
  EXPECT_THAT(text, HasSubstr("25: to(25)\n\n* marks the way of W\nW" + std::string(25, '*') +
                              "....\n" + std::string(30, '#') + "\n... 4 more steps"));
}

TEST(BoardText, IsAPlanThatCanBeChecked) {
  for (const int length : {1, 3, 20, 30}) {
    const Rules rules = corridor(length);
    const auto check = [&](const std::string& text) {
      return solve(rules, {.ask = Ask::check, .plan = {"plan", text}}).verdict.value().valid;
    };
    std::string text = printed(rules);
    EXPECT_TRUE(check(text)) << text;
    if (length == 1) continue;
    EXPECT_THROW(check(printed(rules, {.steps = {1, 1}})), InputError);
    EXPECT_FALSE(check(text.replace(text.find("to(2)"), 5, "to(1)")));
  }
}

TEST(PlanText, WithATabInAMoveCanBeChecked) {
  Model model;
  model.goal = Expression{eq(model.add_variable("x", {0, 1}, 0), 1)};
  model.moves.push_back({.name = "a\tb", .updates = {{0, model.constant(1)}}});
  const Question check{.ask = Ask::check, .plan = {"plan", to_text(model, {}, solve(model))}};
  EXPECT_TRUE(solve(model, check).verdict.value().valid);
}

// From S to the far corner of a square.
Rules open_field(int side) {
  return board_rules(R"(param n = 3
const g = [['S' if y + x == 0 else '.' for x in 0..<n] for y in 0..<n]
var r: 0..<n = 0
var c: 0..<n = 0
move down { require r < n - 1; r += 1 }
move right { require c < n - 1 and r == n - 1; c += 1 }
goal r + c == 2 * n - 2
show [['@' if [y, x] == [r, c] else g[y][x] for x in 0..<n] for y in 0..<n])",
                     {"n=" + std::to_string(side)});
}

Rules counter_showing(const std::string& lines) {
  return board_rules("enum Pet { cat, toad }\nvar x: 0..1 = 0\nmove up { x = 1 }\ngoal x == 1\n" +
                     lines);
}

TEST(Show, ReadsTheState) {
  EXPECT_THAT(printed(open_field(2)), HasSubstr("0: start   1: down    2: right\n"
                                                "@.         S.         S.\n"
                                                "..         @.         .@\n"));
}

TEST(Show, MixesMarksAndWordsInRowsOfAnyLength) {
  const Rules rules =
      counter_showing("show [[toad if x else 'a', \"red\"], \"#\" * x]\nshow [x, 10]");
  EXPECT_THAT(to_json(rules, {}, solve(rules)),
              HasSubstr(R"("board":[["toad","red"],["#"],[1,10]])"));
  EXPECT_THAT(printed(rules), HasSubstr("  a red     toad  red\n"
                                        "               #\n"));
}

TEST(Show, AWordStaysOnItsRow) {
  EXPECT_THAT(printed(counter_showing(R"(show [["a\nb", "c\td", x]])")),
              HasSubstr(R"(a\nb c\td    0   a\nb c\td    1)"));
}

TEST(Show, IsWorkedOutOnlyForABoardThatIsPrinted) {
  const Rules rules = counter_showing("show [[1 // (1 - x)]]");
  EXPECT_THAT(printed(rules, {.ask = Ask::count}), HasSubstr("1 shortest plan"));
  EXPECT_THAT(printed(rules, {.steps = {1, 0}}), HasSubstr("1 move"));
  EXPECT_THAT([&] { printed(rules); },
              testing::ThrowsMessage<InputError>(HasSubstr("test.dec:5:10: in the state x = 1")));
}

TEST(Show, RefusesWhatIsNoBoard) {
  for (const char* line : {"show x", "show [[1], 2]", "show [[y]]"}) {
    EXPECT_THROW(printed(counter_showing(line)), InputError) << line;
  }
}

TEST(Show, GivesWayToTheTableWhereTheBoardIsTooLarge) {
  EXPECT_THAT(printed(open_field(317)), HasSubstr("632  right       316  316\n"));
  EXPECT_THAT(printed(open_field(20)), HasSubstr("* marks the way of @"));
}

TEST(BoardJson, HasEachStepsBoardUnlessThatIsTooMuch) {
  const auto json = [](const Rules& rules) { return to_json(rules, {}, solve(rules)); };
  const std::string small = json(corridor(2));
  EXPECT_THAT(small, HasSubstr(R"("start_board":[["W","."],["#","#"]])"));
  EXPECT_THAT(small, HasSubstr(R"("board":[[".","W"],["#","#"]])"));
  EXPECT_THAT(json(open_field(200)), Not(HasSubstr("board")));
  EXPECT_THAT(json(board_rules("var x: 0..1 = 0\nmove m { x = 1 }\ngoal x == 1")),
              Not(HasSubstr("board")));
}

}  // namespace
}  // namespace decant
