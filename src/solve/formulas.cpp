#include "solve/formulas.hpp"

#include <utility>

#include "puzzles/vessels.hpp"

namespace decant {

Answer formula_answer(std::size_t vessels, std::string_view explanation, const Options& options) {
  Answer answer;
  answer.method = Method::formula;
  answer.layout = puzzles::vessel_layout(vessels);
  if (options.explain) answer.explanation.emplace_back(explanation);
  return answer;
}

Answer impossible_answer(std::size_t vessels, std::string reason, const Options& options) {
  Answer answer =
      formula_answer(vessels, "No search was needed: the goal breaks an invariant.", options);
  answer.result = Result::impossible;
  answer.reason = std::move(reason);
  return answer;
}

std::optional<Answer> by_formula(const Jugs& jugs, const Question& question,
                                 const Options& options) {
  if (question.ask == Ask::values) return values_by_formula(jugs, question, options);
  if (question.ask == Ask::explore || std::holds_alternative<goal::Default>(question.goal)) {
    return explore_by_formula(jugs, question, options);
  }
  return reach_by_formula(jugs, question, options);
}

}  // namespace decant
