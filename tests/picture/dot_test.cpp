#include <gmock/gmock.h>

#include <sstream>

#include "decant/solve.hpp"
#include "picture/shapes.hpp"

namespace decant::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;
using testing::UnorderedElementsAre;

std::string graph_of(const Puzzle& puzzle, const Question& question = {}) {
  return to_dot(puzzle, question, solve(puzzle, question));
}

// The labels of the nodes, or of the edges, whose line holds `mark`.
std::vector<std::string> labels(const std::string& dot, bool edges, std::string_view mark = "") {
  std::vector<std::string> found;
  std::istringstream lines(dot);
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with("  s") || line.find(mark) == std::string::npos) continue;
    if ((line.find(" -> ") != std::string::npos) != edges) continue;
    const std::size_t from = line.find('"') + 1;
    found.push_back(line.substr(from, line.find('"', from) - from));
  }
  return found;
}

TEST(Dot, HasEveryStateAndMove) {
  const std::string dot = graph_of(Jugs{{1, 2}, {}, true, false});
  EXPECT_THAT(labels(dot, false),
              UnorderedElementsAre("0, 0", "1, 0", "0, 2", "0, 1", "1, 1", "1, 2"));
  EXPECT_THAT(labels(dot, true), UnorderedElementsAre("fill A", "fill B",              // from 0, 0
                                                      "fill B", "pour A B",            // 1, 0
                                                      "fill A", "pour B A",            // 0, 2
                                                      "fill A", "fill B", "pour B A",  // 0, 1
                                                      "fill B", "pour A B"));          // 1, 1
  EXPECT_THAT(dot, HasSubstr("{rank=same; s0}\n  {rank=same; s1; s2}\n  {rank=same; s3; s4; s5}"));
}

TEST(Dot, MarksTheStartThePlanAndTheGoals) {
  const std::string dot = graph_of(Jugs{{3, 5}}, {.goal = goal::Amount{4}});
  EXPECT_THAT(labels(dot, false, "penwidth"), ElementsAre("0, 0"));
  EXPECT_THAT(labels(dot, false, "peripheries"), UnorderedElementsAre("3, 4", "0, 4"));
  EXPECT_THAT(labels(dot, false, "fillcolor"),
              UnorderedElementsAre("0, 0", "0, 5", "3, 2", "0, 2", "2, 0", "2, 5", "3, 4"));
  EXPECT_THAT(labels(dot, true, "penwidth"),
              UnorderedElementsAre("1. fill B", "2. pour B A", "3. empty A", "4. pour B A",
                                   "5. fill B", "6. pour B A"));
}

TEST(Dot, MarksTheWholePlanWhateverStepsArePicked) {
  const Rules chain =
      rules_of("var x: 0..1500 = 0\nmove up { require x < 1500; x += 1 }\ngoal x == 1499");
  EXPECT_EQ(labels(graph_of(chain), true, "penwidth").size(), 1499);
  EXPECT_EQ(graph_of(chain, {.steps = {2, 3}}), graph_of(chain));
}

TEST(Dot, MergesOrdersExactlyWhereTheAnswerDoes) {
  for (const Goal& goal : {Goal{goal::Empty{}}, Goal{goal::Condition{"A == 4"}}}) {
    const Stones stones{{9, 2, 5}};
    const std::string dot = graph_of(stones, {.goal = goal});
    EXPECT_EQ(Natural::of(labels(dot, false).size()),
              solve(stones, {.ask = Ask::explore, .goal = goal}).states);
    EXPECT_EQ(labels(dot, true, "penwidth").size(), solve(stones, {.goal = goal}).moves);
    EXPECT_EQ(labels(dot, false, "penwidth").size(), 1);
  }
}

TEST(Dot, MarksEveryStartAndShowsCosts) {
  const std::string dot = graph_of(
      rules_of("var x: 0..3\nstart x < 2\nmove up { require x < 3; x += 1; cost x }\ngoal x == 3"));
  EXPECT_THAT(labels(dot, false, "penwidth"), UnorderedElementsAre("x = 0", "x = 1"));
  EXPECT_THAT(labels(dot, true),
              UnorderedElementsAre("up, cost 1", "1. up, cost 2", "2. up, cost 3"));
}

TEST(Dot, RefusesAGraphPastItsLimits) {
  Rules chain = rules_of("param n = 1\nvar x: 1..n = 1\nmove up { require x < n; x += 1 }");
  chain.params = {"n=2000"};
  EXPECT_EQ(labels(graph_of(chain), false).size(), most_graph_states);
  chain.params = {"n=2001"};
  const auto refuses = [](const Puzzle& puzzle, const Question& question,
                          const std::string& limit) {
    EXPECT_THAT([&] { graph_of(puzzle, question); }, ThrowsMessage<InputError>(HasSubstr(limit)));
  };
  refuses(chain, {}, "2,000 states");
  refuses(Jugs{{999'999'999'999, 1'000'000'000'000}}, {.goal = goal::Amount{5}}, "2,000 states");
  refuses(rules_of("var x: 0..199 = 0\nmove to(y in 0..199) { x = y }"), {}, "20,000 moves");
  Stones many;
  for (Value heap = 1; heap <= 50; ++heap) many.heaps.push_back(heap);
  refuses(many, {.ask = Ask::possible}, "2,000 states");
  refuses(Splits{3, 3, 9}, {.ask = Ask::hardest}, "one total");
}

TEST(Dot, NamesStayText) {
  Model model;
  model.add_variable("\"]; a -> b \\", {0, 1}, 0);
  model.moves.push_back({.name = "\\N &lt;\n\x01", .updates = {{0, model.constant(1)}}});
  EXPECT_THAT(graph_of(model), AllOf(HasSubstr(R"([label="\"]; a -> b \\ = 0")"),
                                     HasSubstr(R"([label="\\N &amp;lt;\\n\\x01"])")));
}

}  // namespace
}  // namespace decant::test
