#include <fmt/format.h>

#include "proof/invariants.hpp"
#include "search/forward.hpp"
#include "search/plans.hpp"
#include "search/questions.hpp"
#include "search/starts.hpp"

namespace decant {
namespace {

bool is_legal(Space& space, const State& state) {
  const Condition legal = space.system.legal;
  Evaluator values(space.system.graph, std::array{legal.node, legal.fails});
  values.load(state);
  return values[legal.node] != 0 && values[legal.fails] == 0;
}

std::string exhaustion_reason(const Space& space, const Reach& reach) {
  const std::string states = reach.keys_seen == 1 ? "state" : "states";
  const std::string merged = space.has_classes ? " (counting symmetric states as one)" : "";
  if (reach.end == Reach::End::cut_off) {
    return fmt::format("the goal can be reached from only {} {}{}, and no start is among them",
                       reach.keys_seen, states, merged);
  }
  if (reach.keys_seen == 1 && !space.has_classes)
    return "no move leaves the start, which is not a goal";
  return fmt::format("all {} reachable {} were tried{}, and none is a goal", reach.keys_seen,
                     states, merged);
}

}  // namespace

bool is_weighted(const Model& model) {
  return std::any_of(model.moves.begin(), model.moves.end(),
                     [](const Move& move) { return move.cost != true_node; });
}

void answer_no_start(Answer& answer) {
  answer.result = Result::impossible;
  answer.reason = "there is no legal start: no starting state meets both `start` and `legal`";
}

void answer_too_deep(std::uint64_t depth, Answer& answer) {
  answer.result = Result::unknown;
  answer.limit = Limit::depth;
  answer.depth = depth;
}

Tally answer_goal(Space& space, const Question& question, bool prove_reversible, Answer& answer) {
  const KeyList start_list = start_keys(space);
  const Keys starts = start_list.keys();
  if (starts.empty()) return answer_no_start(answer), Tally{};

  const Ask ask = question.ask;
  const bool weighted = ask != Ask::possible && is_weighted(space.model);
  const bool walks =
      ask == Ask::plans || (ask != Ask::possible && ask != Ask::count && question.steps.last > 0);
  const bool guided = weighted || walks || ask == Ask::count;
  const bool may_meet = !weighted && !question.depth && space.only_goal() &&
                        !space.system.may_fail() && !space.system.may_clip();
  const bool reversible =
      prove_reversible && !weighted && (guided || may_meet) && moves_are_reversible(space.system);
  const bool meets = reversible && may_meet && is_legal(space, *space.only_goal());

  Layers layers(space.watch.budget, space.key_bytes);
  Layers* const kept = guided && !weighted ? &layers : nullptr;
  Reach reach{Reach::End::goal};
  if (meets) {
    reach = meet_in_the_middle(space, starts, *space.only_goal(), kept);
  } else if (!weighted || question.depth) {
    reach = fewest_moves(space, starts, question.depth, kept);
  }
  if (weighted && reach.end == Reach::End::goal) reach = least_cost(space, starts, layers);
  const Tally tally{reach.keys_seen, reach.in_bitset, meets};
  answer.clipped = reach.clipped;
  if (reach.end == Reach::End::depth)
    return answer_too_deep(question.depth.value_or(0), answer), tally;
  if (reach.end != Reach::End::goal) {
    answer.result = Result::impossible;
    answer.reason = exhaustion_reason(space, reach);
    return tally;
  }
  if (ask == Ask::possible) return tally;

  auto moves = static_cast<std::uint64_t>(reach.cost);
  if (guided) {
    const std::uint64_t most = ask == Ask::plans ? question.plans : 1;
    Guide guide(
        space, layers,
        {weighted, ask == Ask::count, reversible, most == 1 ? question.steps.last : Steps::all});
    moves = fewest_guided_moves(guide, starts);
    if (question.depth && moves > *question.depth)
      return answer_too_deep(*question.depth, answer), tally;
    if (ask == Ask::count) count_plans(space, guide, starts, answer);
    if (walks) answer.plans = read_plans(space, guide, starts, most, question.steps.last);
  }
  answer.moves = moves;
  answer.cost = Natural{fmt::to_string(reach.cost)};
  answer.weighted = weighted;
  return tally;
}

}  // namespace decant
