#include "solve/check/check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/context.hpp"
#include "base/text/counted.hpp"
#include "base/text/quote.hpp"
#include "decant/solve.hpp"
#include "solve/check/plan_walk.hpp"
#include "solve/check/rejections.hpp"

namespace decant::check {
namespace {

std::string why_no_walk(const Model& model, const WrittenPlan& plan) {
  if (!plan.start()) return "the puzzle has no legal start";
  return fmt::format("the plan starts from {}, which is not a start of the puzzle",
                     describe(model.layout, *plan.start()));
}

std::string why_invalid(const Puzzle& puzzle, const Model& model, const WrittenPlan& plan,
                        const Walk& walk) {
  const std::string state = describe(model.layout, walk.state);
  if (walk.made < plan.steps().size()) {
    const WrittenStep& step = plan.steps()[walk.made];
    const bool named = step.moves != nullptr;
    return fmt::format(
        "step {} (line {}), {}, is not allowed at {}: {}", walk.made + 1, step.line,
        text::quote(named ? GroundMoves(model).name(step.moves->back()) : step.text), state,
        named ? why_not_made(puzzle, model, step.moves->back(), walk.state, walk.refusal)
              : why_no_move(puzzle, model, step.text));
  }
  if (walk.made == 0) {
    return fmt::format("the plan has no moves, and the start, {}, does not meet the goal", state);
  }
  return fmt::format("every move is legal, but step {} ends at {}, which does not meet the goal{}",
                     walk.made, state,
                     walk.met_goal ? fmt::format("; it was met at step {}", *walk.met_goal) : "");
}

void add_remark(Answer& answer, const std::string& remark) {
  if (!remark.empty()) answer.reason += (answer.reason.empty() ? "" : "; ") + remark;
}

bool is_less(const Natural& a, const Natural& b) {
  return std::pair(a.digits.size(), a.digits) < std::pair(b.digits.size(), b.digits);
}

// Settles whether a valid plan, whose moves and cost are in the answer, is the best. `start` is its
// own, where the puzzle has several.
void compare_with_best(const Puzzle& puzzle, const Question& question, const Options& options,
                       const std::optional<State>& start, Answer& answer) {
  const std::uint64_t moves = answer.moves.value();
  if (moves == 0) {
    answer.verdict = {true, true};
    return;
  }
  // Only a shorter plan matters, which spares the widest level.
  Question best_plan{.goal = question.goal, .steps = {1, start ? 1U : 0U}, .depth = question.depth};
  if (!answer.weighted) best_plan.depth = std::min(moves - 1, question.depth.value_or(moves));
  Answer best = solve(puzzle, best_plan, options);
  answer.method = best.method;
  answer.clipped = best.clipped;
  answer.explanation = std::move(best.explanation);
  // A plan that is longer than the depth can cost less than all those that were searched.
  if (best.result == Result::solved && is_less(answer.cost.value(), best.cost.value()))
    best = {.result = Result::unknown, .limit = Limit::depth, .depth = question.depth};
  if (best.result == Result::solved) {
    const bool shortest = answer.weighted && best.cost == answer.cost;
    answer.verdict = {true, shortest};
    if (shortest && question.depth)
      answer.reason = fmt::format("a plan of more than {} may cost less",
                                  text::counted(*question.depth, "move"));
    if (shortest) return;
    answer.reason = answer.weighted
                        ? fmt::format("the cheapest plan costs {}", best.cost.value().digits)
                        : "the shortest plan has " + text::counted(best.moves.value(), "move");
    if (start && !best.plans.empty() && best.plans.front().start != *start) {
      answer.reason += ", but from another start, " + describe(answer.layout, best.plans[0].start);
    }
  } else if (!answer.weighted && best.limit == Limit::depth && best.depth == moves - 1) {
    answer.verdict = {true, true};
  } else {
    answer.result = Result::unknown;
    answer.limit = best.limit;
    answer.depth = best.depth;
    answer.reason = "the plan is valid, but it is not known whether a better one exists";
  }
}

Answer check_within(const Puzzle& puzzle, const Question& question, const Options& options) {
  const Model model = build_model(puzzle, question);
  const WrittenPlan plan(model, question.plan);
  const std::optional<Walk> walk = best_walk(model, plan);

  Answer answer;
  answer.layout = model.layout;
  answer.verdict = {walk && walk->valid};
  if (!walk) {
    answer.reason = why_no_walk(model, plan);
    return answer;
  }
  const bool several_starts = std::any_of(model.slots.begin(), model.slots.end(),
                                          [](const Slot& slot) { return !slot.start; });
  if (walk->valid) {
    answer.moves = walk->made;
    answer.cost = puzzles::to_natural(walk->cost);
    answer.weighted = is_weighted(model);
    compare_with_best(puzzle, question, options,
                      several_starts ? std::optional(walk->start) : std::nullopt, answer);
  } else {
    answer.reason = why_invalid(puzzle, model, plan, *walk);
  }
  if (several_starts && !plan.start()) {
    add_remark(answer, "it does best from the start " + describe(model.layout, walk->start));
  }
  add_remark(answer, walk->note);
  return answer;
}

}  // namespace

Answer check_plan(const Puzzle& puzzle, const Question& question, const Options& options) {
  return Context(options).within_limits([&] { return check_within(puzzle, question, options); });
}

}  // namespace decant::check
