#include "solve/twins.hpp"

#include <algorithm>

#include "decant/render.hpp"
#include "model/replay.hpp"
#include "puzzles/number_theory.hpp"

namespace decant::twins {
namespace {

using testing::AssertionFailure;
using testing::AssertionResult;
using testing::AssertionSuccess;
using testing::PrintToString;

std::string shown(const Goal& goal) {
  if (const auto* some = std::get_if<goal::Amount>(&goal)) return PrintToString(some->amount);
  if (const auto* all = std::get_if<goal::Total>(&goal))
    return "total " + PrintToString(all->total);
  if (const auto* pattern = std::get_if<goal::Pattern>(&goal))
    return PrintToString(pattern->amounts);
  if (const auto* condition = std::get_if<goal::Condition>(&goal)) return condition->text;
  return "of kind " + PrintToString(goal.index());
}

AssertionResult walk(const Model& model, const Plan& plan, Steps steps, puzzles::Wide& cost) {
  Replay replay(model);
  State state = steps.first == 1 ? plan.start : plan.step(steps.first - 1).state;
  if (steps.first == 1 &&
      !std::equal(state.begin(), state.end(), model.slots.begin(),
                  [](Value value, const Slot& slot) { return slot.start == value; })) {
    return AssertionFailure() << "the plan has the wrong start";
  }
  for (std::uint64_t number = steps.first; number <= std::min(steps.last, plan.moves); ++number) {
    const Step step = plan.step(number);
    const auto move = std::find_if(model.moves.begin(), model.moves.end(),
                                   [&](const Move& other) { return other.name == step.move; });
    if (move == model.moves.end()) return AssertionFailure() << "there is no move " << step.move;
    replay.stand_at(state);
    const Outcome outcome = replay.play(move - model.moves.begin());
    if (outcome.kind != Outcome::Kind::made || outcome.state != step.state) {
      return AssertionFailure() << "step " << number << " does not follow";
    }
    cost += outcome.cost;
    state = step.state;
  }
  if (steps.last >= plan.moves && !replay.is_goal(state)) {
    return AssertionFailure() << "the plan misses the goal";
  }
  return AssertionSuccess();
}

bool agree(const Answer& got, const Answer& searched) {
  if (got.result == Result::impossible) {
    // A proof holds at any depth.
    return !got.reason.empty() &&
           (searched.result == Result::impossible || searched.limit == Limit::depth);
  }
  const bool same_length =
      !got.optimal || (got.moves == searched.moves && got.cost == searched.cost);
  return got.result == searched.result && got.limit == searched.limit && same_length &&
         got.states == searched.states && got.depth == searched.depth &&
         got.farthest == searched.farthest && got.values == searched.values &&
         got.start == searched.start && got.plans.size() == searched.plans.size();
}

}  // namespace

void for_each_list(std::size_t count, Value largest,
                   const std::function<void(const State&)>& visit) {
  State list(count);
  while (!testing::Test::HasFailure()) {
    visit(list);
    std::size_t at = 0;
    while (at < count && list[at] == largest) list[at++] = 0;
    if (at == count) return;
    ++list[at];
  }
}

Jugs poured(std::vector<Value> capacities, State start) {
  return {std::move(capacities), std::move(start), false, false};
}

Goal random_goal(std::mt19937_64& random, const std::vector<Value>& capacities) {
  const Value kind = between(random, 0, 5);
  if (kind == 0)
    return goal::Total{between(random, 0, static_cast<Value>(puzzles::sum_of(capacities)) + 1)};
  if (kind <= 2) {
    return goal::Amount{
        between(random, 0, *std::max_element(capacities.begin(), capacities.end()) + 1)};
  }
  goal::Pattern pattern;
  for (const Value capacity : capacities) {
    const Value choice = between(random, 0, 5);
    auto& amount = pattern.amounts.emplace_back();
    if (choice >= 2)
      amount = choice == 2 ? between(random, 0, 1) * capacity : between(random, 0, capacity);
  }
  return pattern;
}

std::string shown(const Puzzle& puzzle, const Question& question) {
  std::string text;
  if (const auto* jugs = std::get_if<Jugs>(&puzzle)) {
    text = "jugs " + PrintToString(jugs->capacities) + " from " + PrintToString(jugs->start) +
           (jugs->tap ? "" : ", no tap") + (jugs->drain ? "" : ", no drain") +
           (jugs->cost_water ? ", by water" : "");
  } else if (const auto* stones = std::get_if<Stones>(&puzzle)) {
    text = "stones " + PrintToString(stones->heaps);
  } else if (const auto* splits = std::get_if<Splits>(&puzzle)) {
    text = PrintToString(splits->heaps) + " heaps of " + PrintToString(splits->total);
  }
  return text + ", ask " + PrintToString(static_cast<int>(question.ask)) + ", goal " +
         shown(question.goal) + ", depth " + PrintToString(question.depth) + ", values " +
         question.values + " where " + shown(question.where);
}

AssertionResult steps_are_legal(const Puzzle& puzzle, const Question& question, const Plan& plan,
                                Steps steps) {
  puzzles::Wide cost = 0;
  AssertionResult result = walk(build_model(puzzle, question), plan, steps, cost);
  return result ? result : result << ": " << shown(puzzle, question);
}

AssertionResult matches_search(const Puzzle& puzzle, const Question& question,
                               std::optional<Method> method) {
  const Answer got = solve(puzzle, question);
  if (!method && got.method == Method::search) return AssertionSuccess();
  const Answer searched = solve(puzzle, question, {.threads = 1, .formulas = false});
  const auto failure = [&](const std::string& what) {
    return AssertionFailure() << what << ": " << shown(puzzle, question) << "\n got "
                              << to_json(puzzle, question, got) << " search says "
                              << to_json(puzzle, question, searched);
  };
  if (got.method != method.value_or(got.method)) return failure("another method was used");
  if (searched.method != Method::search || !agree(got, searched)) return failure("they differ");
  if (got.plans.empty()) return AssertionSuccess();
  puzzles::Wide cost = 0;
  const AssertionResult legal =
      walk(build_model(puzzle, question), got.plans[0], {1, Steps::all}, cost);
  if (!legal) return failure(legal.message());
  if (got.moves != got.plans[0].moves || got.cost != puzzles::to_natural(cost)) {
    return failure("the plan has another length or cost");
  }
  return AssertionSuccess();
}

}  // namespace decant::twins
