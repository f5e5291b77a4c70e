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
