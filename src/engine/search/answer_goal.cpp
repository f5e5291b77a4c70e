#include <fmt/format.h>

#include <cassert>
#include "engine/plan/plans.hpp"
#include "engine/plan/sweep.hpp"
#include "engine/search/forward.hpp"
#include "engine/search/questions.hpp"
#include "engine/space/starts.hpp"

namespace decant {
namespace {

std::string exhaustion_reason(const StateSpace& space, const Reach& reach) {
  const std::string states = reach.keys_seen == 1 ? "state" : "states";
  const std::string merged = space.has_orbits ? " (counting symmetric states as one)" : "";
  if (reach.end == Reach::End::cut_off) {
    return fmt::format("the goal can be reached from only {} {}{}, and no start is among them",
                       reach.keys_seen, states, merged);
  }
  if (reach.keys_seen == 1 && !space.has_orbits)
    return "no move leaves the start, which is not a goal";
  return fmt::format("all {} reachable {} were tried{}, and none is a goal", reach.keys_seen,
                     states, merged);
}

bool walks(const Question& question) {
  const Ask ask = question.ask;
  if (ask == Ask::plan && question.cost_only) return false;
  return ask == Ask::plans ||
         (ask != Ask::possible && ask != Ask::count && question.steps.last > 0);
}

class GoalSearch {
 public:
  GoalSearch(StateSpace& space, const Question& question, Keys starts)
      : space_(space), question_(question), starts_(starts) {}

  void find_goal() {
    assert(!by_cost_ || !question_.depth);
    const System& rules = space_.moves.system;
    meets_ = space_.encoding.invariants().reversible && !by_cost_ && !question_.depth &&
             goal_.only_state() && !rules.may_fail() && !rules.may_clip() &&
             space_.moves.replay().is_legal(*goal_.only_state());
    Layers* const kept = walks(question_) || question_.ask == Ask::count ? &layers_ : nullptr;
    if (meets_) {
      reach_ = meet_in_the_middle(space_, goal_, starts_, kept);
    } else if (!by_cost_) {
      try {
        reach_ = fewest_moves(space_, goal_, starts_, question_.depth, kept);
      } catch (const InputError&) {
        // A fault that is few moves away may still cost more than the goal, and then does not
        // count.
        if (!is_weighted(space_.moves.model) || question_.depth) throw;
        by_cost_ = true;
      }
    }
    if (by_cost_) reach_ = least_cost(space_, goal_, starts_, layers_);
  }

  void find_goal_by(const GoalFinder& finder) { reach_ = finder(goal_, starts_, layers_); }

  void report(Answer& answer) {
    answer.clipped = reach_.clipped;
    if (reach_.end == Reach::End::depth)
      return answer_too_deep(question_.depth.value_or(0), answer);
    if (reach_.end != Reach::End::goal) {
      answer.result = Result::impossible;
      answer.reason = exhaustion_reason(space_, reach_);
      return;
    }
    if (question_.ask == Ask::possible) return;
    answer.cost = Natural{fmt::to_string(reach_.cost)};
    answer.weighted = by_cost_;
    if (!by_cost_) answer.moves = static_cast<std::uint64_t>(reach_.cost);
    if (question_.cost_only && question_.ask == Ask::plan) return;
    const std::uint64_t most = question_.ask == Ask::plans ? question_.plans : 1;
    if (by_cost_ || question_.ask == Ask::count || most > 1) {
      read_dag(most, answer);
    } else if (walks(question_)) {
      answer.plans = {first_shortest_plan(space_, goal_, layers_, question_.steps.last)};
    }
  }

  [[nodiscard]] Tally tally() const { return {reach_.keys_seen, reach_.in_bitset, meets_}; }

 private:
  void read_dag(std::uint64_t most, Answer& answer) {
    const std::uint64_t last_step = question_.steps.last;
    ShortestPathDag dag(space_.context.budget, layers_, space_.key_bytes, space_.encoding.size(),
                        question_.ask == Ask::count);
    sweep_back(space_, goal_, by_cost_,
               !walks(question_) ? 0 : (most == 1 ? last_step : Steps::all), dag);
    answer.moves = fewest_moves_in(dag, starts_);
    if (dag.counts) count_plans(space_, dag, starts_, answer);
    if (walks(question_)) answer.plans = read_plans(space_, dag, starts_, most, last_step);
  }

  StateSpace& space_;
  const Question& question_;
  Keys starts_;
  GoalTest goal_{space_};
  Layers layers_{space_.context.budget, space_.key_bytes};
  bool by_cost_ = question_.ask != Ask::possible && is_weighted(space_.moves.model);
  bool meets_ = false;
  Reach reach_;
};

}  // namespace

Successors fullest_successors(const Model& model, bool weighted, const Question& question) {
  if (!seeks_goal(model, question.ask) || question.ask == Ask::possible) return Successors::states;
  if (weighted && question.cost_only && question.ask == Ask::plan) return Successors::costs;
  if (weighted || question.ask == Ask::count) return Successors::moves;
  return walks(question) ? Successors::links : Successors::states;
}

Tally answer_no_start(Answer& answer) {
  answer.result = Result::impossible;
  answer.reason = "there is no legal start: no starting state meets both `start` and `legal`";
  return {};
}

void answer_too_deep(std::uint64_t depth, Answer& answer) {
  answer.result = Result::unknown;
  answer.limit = Limit::depth;
  answer.depth = depth;
}

Tally answer_goal(StateSpace& space, const Question& question, Answer& answer,
                  const GoalFinder& finder) {
  const KeyList starts = start_keys(space);
  if (starts.empty()) return answer_no_start(answer);
  GoalSearch search(space, question, starts.keys());
  finder ? search.find_goal_by(finder) : search.find_goal();
  search.report(answer);
  return search.tally();
}

}  // namespace decant
