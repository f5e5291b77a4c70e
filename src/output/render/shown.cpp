#include "output/render/shown.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text/option.hpp"

namespace decant {
namespace render {

Steps picked_steps(const Plan& plan, const Steps& wanted) {
  return {std::max<std::uint64_t>(wanted.first, 1), std::min(wanted.last, plan.known)};
}

std::uint64_t picked_count(const std::vector<Plan>& plans, const Steps& wanted) {
  std::uint64_t count = 0;
  for (const Plan& plan : plans) {
    const auto [first, last] = picked_steps(plan, wanted);
    if (first <= last) count += std::min(last - first + 1, UINT64_MAX - count);
  }
  return count;
}

bool has_amounts(const Puzzle& puzzle) {
  return !std::holds_alternative<Rules>(puzzle) && !std::holds_alternative<Model>(puzzle);
}

Show show_of_plans(const Puzzle& puzzle, const Answer& answer) {
  return answer.plans.empty() ? Show() : show_of(puzzle, answer.layout, answer.plans.front().start);
}

Question question_of(const Exercise& exercise) {
  return {.goal = exercise.goal, .steps = {1, Steps::all}};
}

std::uint64_t inputs_tried(const StressReport& report) {
  return report.samples + report.corners + report.random;
}

std::string_view name(StressFailure::Kind kind) {
  constexpr std::array names{"wrong answer", "crash", "timeout"};
  return names.at(static_cast<std::size_t>(kind));
}

}  // namespace render

void limit_output(const Question& question, Answer& answer) {
  if (answer.plans.empty()) return;
  const std::uint64_t most =
      max_output_numbers / std::max<std::size_t>(1, answer.plans.front().start.size());
  if (render::picked_count(answer.plans, question.steps) <= most) return;
  answer.result = Result::unknown;
  answer.limit = Limit::output;
  answer.depth = answer.plans.front().moves;
  answer.reason = fmt::format("at most {} steps of this puzzle are written at once{}", most,
                              text::if_offered("; pick fewer, as in {}", "--steps", "1..1000"));
  answer.plans.clear();
}

std::string_view name(Result result) {
  constexpr std::array names{"solved", "impossible", "unknown"};
  return names.at(static_cast<std::size_t>(result));
}

std::string_view name(Method method) { return method == Method::formula ? "formula" : "search"; }

std::string_view name(Limit limit) {
  constexpr std::array names{"memory", "time", "depth", "output", "interrupt", "disk"};
  return names.at(static_cast<std::size_t>(limit));
}

}  // namespace decant
