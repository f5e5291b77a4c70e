#include <gmock/gmock.h>

#include <fstream>
#include <set>
#include <sstream>

#include "decant/solve.hpp"
#include "output/picture/lettering.hpp"
#include "output/picture/strip.hpp"
#include "picture/shapes.hpp"

namespace decant::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr Value huge = 1'000'000'000'000'000'000;

Shapes strip_of(const Puzzle& puzzle, const Question& question) {
  const Answer answer = solve(puzzle, question);
  return Shapes(picture::draw_strip(puzzle, answer.layout, answer.plans.at(0), question.steps, 860)
                    .document("", 0));
}

TEST(Strip, ShowsEachMoveBetweenItsStates) {
  EXPECT_EQ(strip_of(Jugs{{3, 5}}, {.goal = goal::Amount{2}}).words(),
            "start 0 A 0 B fill B 1 0 A 5 B pour B A 2 3 A 2 B ");
}

TEST(Strip, DrawsWaterToOneScale) {
  std::vector<double> levels;
  const Shapes strip = strip_of(Jugs{{3, 6}, {1, 0}}, {.goal = goal::Pattern{{3, 4}}});
  for (const Element& water : strip.all("rect", "fill-water")) {
    levels.push_back(water.number("height") / 12);
  }
  EXPECT_THAT(levels, ElementsAre(1, 1, 6, 3, 4));
}

TEST(Strip, DrawsEveryStoneOfSmallHeaps) {
  EXPECT_EQ(strip_of(Stones{{1, 7}}, {}).all("circle", "fill-stone").size(), 3 * 8);
}

TEST(Strip, AbridgesAHugePlanWithoutMakingIt) {
  const Jugs jugs{{huge - 1, huge}};
  const Question question{.goal = goal::Amount{huge / 2}};
  Answer answer = solve(jugs, question);
  Plan& plan = answer.plans.at(0);
  ASSERT_GT(plan.moves, huge);
  int made = 0;
  plan.step = [&made, step = plan.step](std::uint64_t number) {
    ++made;
    return step(number);
  };
  const auto texts = Shapes(to_svg(jugs, question, answer)).texts();
  EXPECT_LT(made, 500);
  EXPECT_THAT(texts, Contains(picture::grouped(plan.moves)));
  EXPECT_THAT(texts, Contains(picture::grouped(plan.moves - 16)));
  EXPECT_THAT(texts, Contains(std::to_string(huge / 2)));
}

TEST(Strip, AccountsForEveryMoveAtAnyLength) {
  for (int length = 0; length <= 40; ++length) {
    const Shapes strip = strip_of(rules_of("var x: 0..99 = 0\nmove up { x += 1 }"),
                                  {.goal = goal::Condition{"x == " + std::to_string(length)}});
    const auto texts = strip.texts();
    auto moves = std::count(texts.begin(), texts.end(), "up");
    const auto skip = std::find(texts.begin(), texts.end(), "more moves");
    EXPECT_EQ(skip != texts.end(), length >= 24);
    if (skip != texts.end()) moves += std::stoi(*(skip - 1));
    EXPECT_EQ(moves, length);
  }
}

TEST(Strip, ShowsTheStepsThatWereAskedFor) {
  EXPECT_EQ(strip_of(Jugs{{3, 5}}, {.goal = goal::Amount{4}, .steps = {3, 4}}).words(),
            "empty A 3 0 A 2 B pour B A 4 2 A 0 B 2 more moves ");
}

TEST(Variables, DrawsArraysAsGridsAndMarksChanges) {
  const Shapes strip = strip_of(rules_of("var t[r in 0..1, c in 0..2]: 0..9 = 0\nvar x: 0..1 = 0\n"
                                         "move set { t[1][2] = 7 }\ngoal t[1][2] == 7"),
                                {});
  const auto plain = strip.all("rect", "fill-paper stroke-line");  // the first is the background
  const auto changed = strip.all("rect", "fill-glow");
  ASSERT_EQ(plain.size(), 1 + 7 + 6);
  ASSERT_EQ(changed.size(), 1);
  EXPECT_EQ(changed[0].number("x"), plain[3].number("x"));
  EXPECT_EQ(changed[0].number("y"), plain[4].number("y"));
  EXPECT_GT(plain[4].number("y"), plain[3].number("y"));
}

TEST(Billiard, HasADotForEachReachableState) {
  const std::vector<Jugs> puzzles{{{3, 5}},
                                  {{6, 9}, {1, 1}},
                                  {{7, 2}, {}, true, false},
                                  {{8, 5, 3}, {8, 0, 0}, false, false},
                                  {{7, 10, 11}, {0, 0, 11}, false, false}};
  for (const Jugs& jugs : puzzles) {
    const Question question{.ask = Ask::explore};
    std::set<std::pair<double, double>> places;
    for (const Element& dot : solve_and_draw(jugs, question).all("circle", "fill-water")) {
      places.emplace(dot.number("cx"), dot.number("cy"));
    }
    EXPECT_EQ(Natural::of(places.size()), solve(jugs, question).states);
  }
}

TEST(Billiard, ThePathRunsAlongTheGridThroughTheDots) {
  const Shapes shapes = solve_and_draw(Jugs{{3, 5}}, {.goal = goal::Amount{4}});
  std::set<std::string> dots;
  for (const Element& dot : shapes.all("circle", "fill-water")) {
    dots.insert(dot.attributes.at("cx") + "," + dot.attributes.at("cy"));
  }
  std::istringstream points(shapes.all("polyline", "stroke-mark").back().attributes.at("points"));
  std::vector<double> across;
  for (std::string point; points >> point;) {
    EXPECT_THAT(dots, Contains(point));
    across.push_back(std::stod(point));
  }
  ASSERT_EQ(across.size(), 7);
  const std::vector<double> b_plus_half_a{0, 5, 3.5, 2, 1, 6, 5.5};
  for (std::size_t i = 0; i < across.size(); ++i) {
    EXPECT_NEAR(5 * (across[i] - across[0]) / (across[1] - across[0]), b_plus_half_a[i], 0.01);
  }
}

TEST(Billiard, IsLeftOutWhereTwoAmountsDoNotShowTheState) {
  EXPECT_THAT(solve_and_draw(Jugs{{3, 5, 8}}, {.goal = goal::Amount{4}}).words(),
              Not(HasSubstr("The amounts in")));
}

TEST(Billiard, SurvivesAGoalThatFailsBeyondThePlan) {
  EXPECT_THAT(solve_and_draw(Jugs{{3, 5}}, {.goal = goal::Condition{"A // (B - 4) == -1"}}).words(),
              HasSubstr("rings meet the goal"));
}

TEST(Chart, BarsAreAsTallAsTheLevels) {
  const Rules rules =
      rules_of("var on[i in 0..3]: bool = false\nmove set(i in 0..3) { on[i] = true }");
  const auto bars =
      solve_and_draw(rules, {.ask = Ask::explore, .levels = true}).all("rect", "fill-water");
  const std::vector<double> levels{1, 4, 6, 4, 1};
  ASSERT_EQ(bars.size(), levels.size());
  for (std::size_t i = 0; i < bars.size(); ++i) {
    EXPECT_NEAR(bars[i].number("height") / bars[0].number("height"), levels[i], 0.02);
  }
}

TEST(Chart, ManyLevelsShareBars) {
  const Shapes shapes = solve_and_draw(Jugs{{10007, 9973}}, {.ask = Ask::explore, .levels = true});
  EXPECT_LT(shapes.all("rect").size(), 300);
  EXPECT_THAT(shapes.words(), HasSubstr("each bar is the tallest of"));
}

TEST(Chart, LevelsAreFoundUnlessTheyAreTooMany) {
  EXPECT_THAT(solve_for_picture(Jugs{{1, 1}}, {}).levels, ElementsAre(1, 2, 1));
  const Answer answer = solve_for_picture(Jugs{{1, huge}}, {});
  EXPECT_EQ(answer.result, Result::solved);
  EXPECT_EQ(answer.states, Natural::of(2 * huge + 2));
  const Options little_memory{.memory = 64 << 20};
  const Answer counted = solve_for_picture(Jugs{{1000, 1001, 1003, 1007}}, {}, little_memory);
  EXPECT_EQ(counted.method, Method::formula);
  EXPECT_EQ(counted.states, Natural::of(8'066'132'064));
}

struct Case {
  Puzzle puzzle;
  Question question;
  std::string words;
};

std::vector<Case> every_kind_of_answer() {
  const Jugs jugs{{3, 5}};
  const goal::Amount four{4};
  const Rules wide = rules_of("var t[i in 0..899]: 0..1 = 0\nmove m { t[0] = 1 }");
  return {
      {jugs, {.goal = goal::Amount{0}}, "already meets the goal"},
      {Jugs{{6, 9}}, {.goal = goal::Amount{5}}, "impossible"},
      {Jugs{{0, 0}}, {.ask = Ask::explore, .levels = true}, "1 state"},
      {Jugs{{1, huge}}, {.goal = goal::Amount{7}}, "too many to draw"},
      {Jugs{{huge, huge, huge}, {huge, huge, huge}, false, false}, {}, "1 state"},
      {Jugs{{2, 3, 4}, {0, 0, 0}, false, true}, {}, "C is not shown"},
      {Jugs{State(40, 3)}, {.goal = goal::Amount{3}}, "and 8 more"},
      {jugs, {.ask = Ask::possible, .goal = four}, "possible"},
      {jugs, {.ask = Ask::count, .goal = four}, "1 shortest plan"},
      {jugs, {.goal = four, .steps = {1, 0}}, "6 moves"},
      {jugs, {.goal = four, .steps = {50, 60}}, "6 moves"},
      {jugs, {.goal = goal::Condition{"A + B == 4"}, .depth = 2}, "depth limit"},
      {Jugs{{3, 5}, {}, true, true, true}, {.goal = four, .depth = 6}, "may cost less"},
      {jugs, {.ask = Ask::check, .goal = four, .plan = {"plan", "empty A"}}, "rejected"},
      {Jugs{{1, 1, 1, 1}}, {.ask = Ask::plans, .goal = goal::Total{2}, .plans = 8}, "2 more plans"},
      {Jugs{{200, 201}}, {.ask = Ask::values, .values = "A"}, "201 values"},
      {Stones{{1, 2}}, {}, "impossible"},
      {Stones{{huge, huge / 3, 7}}, {.ask = Ask::any_plan, .goal = goal::Empty{}}, "is empty"},
      {Splits{3, 27}, {.ask = Ask::hardest, .goal = goal::Empty{}}, "hardest start"},
      {Splits{3, 1, 50}, {.ask = Ask::hardest, .goal = goal::Empty{}}, "stones in all"},
      {wide, {.goal = goal::Condition{"t[0] == 1"}}, "and 500 more"},
  };
}

TEST(Svg, EveryKindOfAnswerIsDrawnWithinItsPage) {
  for (const auto& [puzzle, question, words] : every_kind_of_answer()) {
    SCOPED_TRACE(words);
    const Shapes shapes = solve_and_draw(puzzle, question);
    EXPECT_THAT(shapes.words(), HasSubstr(words));
    const Element& page = shapes.elements.front();
    EXPECT_LE(page.number("width"), 904);
    for (const Element& text : shapes.all("text")) {
      const double width = picture::text_width(text.text, text.number("font-size"));
      const std::string& anchor = text.attributes.at("text-anchor");
      const double before = anchor == "start" ? 0 : anchor == "end" ? width : width / 2;
      const double left = text.left + text.number("x") - before;
      EXPECT_GE(left, 0) << text.text;
      EXPECT_LE(left + width, page.number("width")) << text.text;
      EXPECT_LE(text.top + text.number("y"), page.number("height")) << text.text;
    }
  }
}

TEST(Svg, NamesStayText) {
  const std::string markup = "<a>&lt;\"";
  Model model;
  const Term x = model.add_variable(markup, {0, 1}, 0);
  model.moves.push_back({.name = "</text>", .updates = {{0, model.constant(1)}}});
  model.goal = Expression{eq(x, 1)};
  const Shapes shapes = solve_and_draw(model, {});
  EXPECT_THAT(shapes.texts(), Contains(markup));
  EXPECT_THAT(shapes.texts(), Contains("</text>"));
  EXPECT_TRUE(shapes.all("a").empty());
}

TEST(Svg, BytesThatXmlForbidsAreSpeltOut) {
  Rules rules = rules_of("var x: 0..1 = 0\nmove m { x = 1 }");
  rules.source.name = "a\x01\xff\uFFFF]]>.dec";
  EXPECT_EQ(solve_and_draw(rules, {}).texts().front(), "a\\x01\\xFF\uFFFD]]>.dec");
}

TEST(Lettering, BreaksBetweenCharacters) {
  EXPECT_THAT(picture::wrap("one two\nsix 물통물통물통", 10, 45, 9),
              ElementsAre("one two", "six", "물통물통", "물통"));
  EXPECT_EQ(picture::shorten("물통물통물통", 10, 45), "물통물…");
}

// docs/pictures.md has the commands that draw them again.
TEST(Svg, ThePicturesInTheDocsAreCurrent) {
  const auto read = [](const std::string& path) {
    std::ostringstream text;
    text << std::ifstream(path).rdbuf();
    return text.str();
  };
  const auto example = [&](const std::string& name) {
    return Rules{{"examples/" + name, read("examples/" + name)}};
  };
  const std::vector<Case> pictures{
      {Jugs{{3, 5}}, {.goal = goal::Amount{4}}, "jugs"},
      {example("wolf-goat-cabbage.dec"), {}, "rules"},
      {example("maze.dec"), {}, "maze"},
      {example("pancakes.dec"), {.ask = Ask::explore, .levels = true}, "levels"},
  };
  for (const auto& [puzzle, question, name] : pictures) {
    EXPECT_TRUE(read("docs/images/" + name + ".svg") ==
                to_svg(puzzle, question, solve(puzzle, question)))
        << name;
  }
}

}  // namespace
}  // namespace decant::test
