#include "engine/proof/prover.hpp"

#include <gtest/gtest.h>

#include "engine/proof/narrowing.hpp"
#include "model/walk.hpp"
#include "support/random_graph.hpp"

namespace decant {
namespace {

TEST(Prover, AMaskOfATruthValueIsNoConjunction) {
  Graph graph;
  const Term b{&graph, graph.input(0, {0, 1})};
  EXPECT_FALSE(Prover(graph, {}, {}).implies(b, graph.truth(b & 2)));
}

TEST(Prover, WhatItShowsHoldsInEveryState) {
  std::mt19937_64 random(1);
  const std::vector<Holdings> holdings{{{{0, 1}, {}}}, {{{-2, 3}, {}}}, {{{0, 4}, {}}}};
  int shown = 0;
  for (int round = 0; round < 4000; ++round) {
    Graph graph;
    std::vector<NodeId> state(holdings.size());
    for (std::size_t i = 0; i < state.size(); ++i)
      state[i] = graph.input(i, holdings[i].domain.range);
    const test::RandomGraph made(graph, state, random, 12);
    const auto condition = [&] { return graph.truth(made.nodes[random() % made.nodes.size()]); };
    for (int trial = 0; trial < 20; ++trial) {
      const NodeId premise = graph.both(condition(), graph.negation(condition()));
      const NodeId claim = trial % 2 == 0 ? condition() : graph.negation(condition());
      if (graph.is_constant(premise) || graph.is_constant(claim)) continue;
      if (!Prover(graph, state, {}).implies(premise, claim)) continue;
      ++shown;
      std::int64_t work = 1'000'000;
      ASSERT_TRUE(
          holds_in_every_state(graph, graph.either(graph.negation(premise), claim), holdings, work))
          << "round " << round;
    }
  }
  EXPECT_GT(shown, 1000);
}

TEST(Narrowing, KeepsEveryStateThatMeetsTheCondition) {
  std::mt19937_64 random(1);
  const std::vector<Range> whole{{0, 1}, {-2, 3}, {0, 4}};
  int narrowed = 0;
  for (int round = 0; round < 4000; ++round) {
    Graph graph;
    const test::RandomGraph made(
        graph, {graph.input(0, whole[0]), graph.input(1, whole[1]), graph.input(2, whole[2])},
        random, 16);
    State state;
    for (const Range range : whole)
      state.push_back(range.lo + static_cast<Value>(random() % (range.span() + 1)));
    const std::vector<Value> values = made.evaluate(state);
    for (std::size_t i = whole.size(); i < values.size(); ++i) {
      const NodeId condition = eq(Term{&graph, made.nodes[i]}, values[i]);
      std::vector<Range> ranges = whole;
      ASSERT_TRUE(Narrowing(graph, condition).narrow(ranges)) << "round " << round;
      ASSERT_TRUE(std::ranges::equal(ranges, state, &Range::contains)) << "round " << round;
      narrowed += ranges != whole ? 1 : 0;
    }
  }
  EXPECT_GT(narrowed, 4000);
}

}  // namespace
}  // namespace decant
