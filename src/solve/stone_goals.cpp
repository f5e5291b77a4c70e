// Formulas for reaching a goal with heaps.
#include <algorithm>
#include <memory>
#include <utility>

#include "puzzles/heap_plans.hpp"
#include "puzzles/obstacles.hpp"
#include "solve/formulas.hpp"

namespace decant {
namespace {

using puzzles::HeapMove;

// Keeps every so-manyth state, so that a plan takes O(1) a move and a step O(heaps).
class HeapSteps {
 public:
  HeapSteps(State heaps, std::vector<HeapMove> moves, bool equal_pair)
      : moves_(std::move(moves)), equal_pair_(equal_pair) {
    for (std::size_t i = 0; i < moves_.size(); ++i) {
      if (i % heaps.size() == 0) kept_.push_back(heaps);
      play(moves_[i], equal_pair_, heaps);
    }
  }

  [[nodiscard]] Step step(std::uint64_t number) const {
    const std::size_t stride = kept_.front().size();
    const std::size_t nearest = (number - 1) / stride;
    State heaps = kept_[nearest];
    for (std::size_t i = nearest * stride; i < number; ++i) play(moves_[i], equal_pair_, heaps);
    return {moves_[number - 1].name(), std::move(heaps)};
  }

 private:
  std::vector<HeapMove> moves_;
  bool equal_pair_;
  std::vector<State> kept_;
};

std::optional<Answer> constructed_plan(const State& heaps, bool to_empty, const Question& question,
                                       const Options& options) {
  std::vector<HeapMove> moves =
      to_empty ? puzzles::emptying_plan(heaps) : puzzles::equalising_plan(heaps);
  const std::uint64_t length = moves.size();
  const bool shortest =
      heaps.size() <= 2 || length <= (to_empty ? 1 : puzzles::equalising_lower_bound(heaps));
  if (!shortest && question.ask != Ask::any_plan) return std::nullopt;
  if (question.depth && length > *question.depth) return std::nullopt;

  Answer answer = formula_answer(heaps.size(),
                                 shortest ? "The plan was constructed, and meets a lower bound."
                                          : "The plan was constructed, with no search.",
                                 options);
  answer.moves = length;
  answer.cost = Natural::of(length);
  answer.optimal = shortest;
  if (question.steps.last == 0) return answer;
  const auto steps = std::make_shared<const HeapSteps>(heaps, std::move(moves), to_empty);
  answer.plans.push_back(
      {heaps, length, length, [steps](std::uint64_t number) { return steps->step(number); }});
  return answer;
}

}  // namespace

std::optional<Answer> by_formula(const Stones& stones, const Question& question,
                                 const Options& options) {
  if (question.ask == Ask::explore || question.ask == Ask::values) return std::nullopt;
  const Goal equal = goal::Equal{};
  const Goal& goal = std::holds_alternative<goal::Default>(question.goal) ? equal : question.goal;
  if (auto obstacle = puzzles::heap_obstacle(stones.heaps, goal)) {
    return impossible_answer(stones.heaps.size(), std::move(*obstacle), options);
  }
  const bool to_empty = std::holds_alternative<goal::Empty>(goal);
  if (!to_empty && !std::holds_alternative<goal::Equal>(goal)) return std::nullopt;
  if (question.ask == Ask::possible && !question.depth) {
    return formula_answer(stones.heaps.size(),
                          "The heaps' sum and gcd show that a plan can be constructed.", options);
  }
  if (question.ask != Ask::plan && question.ask != Ask::any_plan) return std::nullopt;
  return constructed_plan(stones.heaps, to_empty, question, options);
}

}  // namespace decant
