// The shape of the models that come out, on which the search's proofs and speed depend.
#include <gtest/gtest.h>

#include "lang/lang.hpp"
#include "model/replay.hpp"
#include "support/expectations.hpp"

namespace decant {
namespace {

Model loaded(const std::string& text) { return lang::load({{"file", text}, {}}); }

std::string report_for(const std::string& text) {
  return expectations::summary([&] { return loaded(text), Answer{}; })["error"];
}

TEST(LoadedModel, LeavesOutIdleUpdatesAndImpossibleMoves) {
  const Model model = loaded(
      "var v[i in 0..2]: 0..5 = 0\n"
      "move m(i in 0..2) { require i == 1; v[0] = v[0]; v[2] += 1; v[2] -= 1; v[i] = 3 }");
  ASSERT_EQ(model.moves.size(), 1);
  EXPECT_EQ(model.moves[0].name, "m(1)");
  EXPECT_EQ(model.moves[0].guard, true_node);
  ASSERT_EQ(model.moves[0].updates.size(), 1);
  EXPECT_EQ(model.moves[0].updates[0].slot, 1);
}

TEST(LoadedModel, HasNoFaultThatAConditionRulesOut) {
  const Model model = loaded(
      "var x: -5..5 = 0; var v[i in 0..2]: 0..5 = 0\n"
      "move a { require x != 0; x = 5 // x }\n"
      "move b { require 0 < x <= 3; v[x - 1] = 1 }\n"
      "move d { require x + 1 < 3 and min(x, 4) >= -1; v[x + 1] = 1 }\n"
      "move c { if not (x < 0 or x > 2) { x = v[x] } }");
  for (const Move& move : model.moves) EXPECT_TRUE(move.faults.empty()) << move.name;
}

TEST(LoadedModel, MakesAnIfOneSelectAndATableOneLookup) {
  Model model = loaded(
      "var x: 0..2 = 0; var y: 0..1 = 0; const T = [[2, 0], [1, 2], [0, 0]]\n"
      "move a { if y { x = 2 } else { x = 0 } }\n"
      "move b { x = T[x][y] }");
  EXPECT_EQ(model.moves[0].updates[0].value, select(model.slot(1), 2, 0).id);
  EXPECT_EQ(model.graph[model.moves[1].updates[0].value].op, Op::lookup);
}

TEST(LoadedModel, MakesOneMoveOfTenMillion) {
  const Model model = loaded(
      "var x: 0..9999 = 0; const a = [i * 7 % 10000 for i in 0..<10_000_000]\n"
      "move m(i in 0..<10000, c in \"ab\", j in 1..500 if i != j) { x = a[i * 1000 + j] }");
  ASSERT_EQ(model.moves.size(), 1);
  EXPECT_LT(model.graph.size(), 100);
  Replay replay(model);
  ASSERT_EQ(replay.moves().size(), 10'000'000);
  replay.stand_at(State{0});
  EXPECT_EQ(replay.moves().name(9'999'999), "m(9999, b, 500)");
  EXPECT_EQ(replay.play(9'999'999).state, State{9'999'500 * 7 % 10000});
  EXPECT_EQ(replay.moves().name(1000), "m(1, a, 1)");
  EXPECT_EQ(replay.play(1000).kind, Outcome::Kind::refused);
}

TEST(LoadedModel, UnrollsWhatProofsNeedAndNumbersOnlyWhatPassesASparseFilter) {
  const std::string heaps = "var v[i in 0..99]: 0..9 = 0\n";
  EXPECT_EQ(loaded(heaps + "move m(i, j in 0..99 if i != j) { v[i] = v[j] }").moves.size(), 9900);
  EXPECT_EQ(loaded(heaps + "move m(i, j in 0..99 if i == j) { v[0] = i % 9 }").moves.size(), 100);
  const Model sparse =
      loaded(heaps + "move m(i, j in 0..4999 if abs(i - j) == 1) { v[0] = j % 9 }");
  ASSERT_EQ(sparse.moves.size(), 1);
  EXPECT_EQ(sparse.moves[0].count, 9998);
  EXPECT_EQ(sparse.moves[0].name_of(2), "m(1, 2)");
}

TEST(LoadedModel, CarriesOnlyWhatALoopChangesInANarrowRange) {
  const Model model = loaded(
      "const cells = [int(i % 20 in [0, 19] or i // 20 in [0, 19]) for i in 0..<400]\n"
      "var at[k in 0..3]: 0..<400 = 21 + k; var n: 0..99 = 0\n"
      "move slide(k in 0..3, step in [-20, 1]) {\n"
      "  while not cells[at[k] + step] and at[k] + step not in at { at[k] += step }\n"
      "}\n"
      "move count { let i = 0; while i < n { i += 1 }; n = i }");
  for (const Move& move : model.moves) {
    ASSERT_EQ(move.updates.size(), 1) << move.name;
    const Node& result = model.graph[move.updates[0].value];
    ASSERT_EQ(result.op, Op::result);
    EXPECT_EQ(result.range, move.name == "count" ? (Range{0, 99}) : (Range{0, 399}));
    EXPECT_EQ(model.graph.carries(model.graph[result.a]).size(), 1);
  }
}

TEST(LoadedModel, GivesMirroredMovesMirroredLoops) {
  const Model model = loaded(
      "var v[i in 0..1]: 0..9 = 5\n"
      "move m(i in 0..1) { while v[i] > 0 and v[1 - i] < 9 { v[i] -= 1; v[1 - i] += 1 } }");
  const auto carried = [&](int move, int slot) {
    return model.graph[model.moves[move].updates[slot].value].b;
  };
  EXPECT_EQ(carried(0, 0), carried(1, 1));
  EXPECT_EQ(carried(0, 1), carried(1, 0));
}

TEST(LoadedModel, SeesGoalLinesThatContradictEachOther) {
  const auto contradicts = [](const std::string& goals) {
    return loaded("var v[i in 0..1]: 0..9 = 0\n" + goals).goal_contradicts_itself;
  };
  EXPECT_TRUE(contradicts("goal v[0] == 1; goal v[0] == 2"));
  EXPECT_TRUE(contradicts("goal v == [1, 2]; goal v == [1, 3]"));
  EXPECT_TRUE(contradicts("goal sum(v) > 4; goal v[0] > 0; goal sum(v) < 3"));
  EXPECT_FALSE(contradicts("goal v[0] == 1; goal v[1] == 2"));
  EXPECT_FALSE(contradicts("goal v[0] > 1; goal v[0] < 3"));
}

TEST(LoadedModel, TakesParamsAsValues) {
  const auto holds = [](Constant value, const std::string& goal) {
    const Source rules{"file", "param p = 0; var x: 0..1 = 0; goal " + goal};
    return lang::load({rules, {}, {{"p", std::move(value)}}}).goal->node == true_node;
  };
  EXPECT_TRUE(holds({std::vector<Value>(3'000'000, -7)}, "sum(p) == -21_000_000"));
  const Constant pair{std::vector<Value>{1, 2}};
  EXPECT_TRUE(holds({std::vector<Constant>(5000, pair)}, "len(p) == 5000 and p[4999] == [1, 2]"));
  EXPECT_TRUE(holds({std::vector<Constant>{{true}, {"é\""}}}, R"(str(p) == "true é\"")"));
  for (const char* file : {"S.\n.#", "\ufeffS.\r\n.#\r\n\r\n", "S. \n.#\t\n  \n\n"}) {
    EXPECT_TRUE(holds(lines_of({"rows", file}), R"(p == ["S.", ".#"])")) << file;
  }
  EXPECT_TRUE(holds(lines_of({"rows", "# \n##\n"}), R"(p == ["# ", "##"])"));
  EXPECT_THROW(holds({std::string("\xff")}, "true"), InputError);
}

TEST(LoadedModel, TakesExpressionsOverAModelBuiltInCode) {
  Model model;
  model.add_variable("A", {0, 3}, 0);
  model.add_variable("B", {0, 1}, 0);
  model.layout[1].type = {ValueType::Kind::member, {"shut", "open"}};
  lang::add_expressions(model,
                        {Source{"--goal", "A > 1 and\nB == open"}, {}, Source{"--values", "B"}});
  Replay replay(model);
  EXPECT_TRUE(replay.is_goal(State{2, 1}));
  EXPECT_FALSE(replay.is_goal(State{2, 0}));
  EXPECT_EQ(model.value_type.text(1), "open");
  EXPECT_THROW(lang::add_expressions(model, {Source{"--goal", "C"}}), InputError);
}

TEST(LoadedModel, JoinsLinesAtABackslashWithBlanksAfterIt) {
  EXPECT_EQ(loaded("var x: 0..9 = 1 + \\ \t\n 2 + \\\n 4").slots[0].start, 7);
}

TEST(LoadedModel, MarksAMistakeInItsLineHoweverTheFileWasSaved) {
  const std::string report =
      "file:2:15: unknown name 'levl'; did you mean 'level'?\n"
      "  goal \"é\" == [ levl]\n"
      "                ^~~~";
  EXPECT_EQ(report_for("var level: 0..1\ngoal \"é\" == [ levl]\n"), report);
  EXPECT_EQ(report_for("\ufeffvar\u00a0level: 0..1\r\ngoal\t\"é\"\u00a0== [ levl]\r\n"), report);
}

}  // namespace
}  // namespace decant
