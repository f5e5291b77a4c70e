#include "solve/check/plan_walk.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace decant::check {
namespace {

void require_few_starts(const Model& model) {
  constexpr double most_tried = 1e6;
  double combinations = 1;
  for (const Slot& slot : model.slots) {
    if (slot.start) continue;
    const std::vector<Value>& members = slot.domain.members;
    combinations *=
        1 + static_cast<double>(members.empty() ? slot.domain.range.span() : members.size() - 1);
  }
  if (combinations <= most_tried) return;
  throw InputError(fmt::format(
      "the puzzle has too many starts to try; begin the plan with a line that gives its start, as "
      "`start:` and then {} values",
      model.slots.size()));
}

// Counts through the values of the slots that have no start. False after the last combination.
bool next_combination(const Model& model, State& state) {
  for (std::size_t i = state.size(); i-- > 0;) {
    if (model.slots[i].start) continue;
    const auto& [range, members] = model.slots[i].domain;
    if (state[i] == range.hi) {
      state[i] = range.lo;
      continue;
    }
    state[i] = members.empty() ? state[i] + 1
                               : *std::upper_bound(members.begin(), members.end(), state[i]);
    return true;
  }
  return false;
}

bool beats(const Walk& walk, const Walk& other) {
  if (walk.valid != other.valid) return walk.valid;
  if (!walk.valid) return walk.made > other.made;
  return std::pair(walk.cost, !walk.note.empty()) < std::pair(other.cost, !other.note.empty());
}

bool fits_slots(const Model& model, const State& state) {
  for (std::size_t i = 0; i < state.size(); ++i) {
    const Slot& slot = model.slots[i];
    if (!slot.domain.contains(state[i]) || slot.start.value_or(state[i]) != state[i]) return false;
  }
  return true;
}

bool make_step(Replay& replay, const WrittenStep& step, Walk& walk) {
  if (step.moves == nullptr) return false;
  replay.stand_at(walk.state);
  for (const std::size_t move : *step.moves) {
    Outcome outcome = replay.play(move);
    if (outcome.kind != Outcome::Kind::made) {
      walk.refusal = std::move(outcome);
      continue;
    }
    walk.state = std::move(outcome.state);
    walk.cost += outcome.cost;
    ++walk.made;
    return true;
  }
  return false;
}

void follow_plan(const Model& model, Replay& replay, const WrittenPlan& plan, Walk& walk) {
  for (const WrittenStep& step : plan.steps()) {
    if (!walk.met_goal && replay.is_goal(walk.state)) walk.met_goal = walk.made;
    if (!make_step(replay, step, walk)) return;
    if (!walk.note.empty() || plan.state_after(step).value_or(walk.state) == walk.state) continue;
    walk.note = fmt::format("line {} shows a wrong state: step {} leads to {}", step.line,
                            walk.made, describe(model.layout, walk.state));
  }
  walk.valid = replay.is_goal(walk.state);
}

}  // namespace

std::optional<Walk> best_walk(const Model& model, const WrittenPlan& plan) {
  Replay replay(model);
  std::optional<Walk> best;
  const auto try_start = [&](const State& start) {
    if (!fits_slots(model, start) || !replay.admits_start(start)) return;
    Walk walk{start, start};
    try {
      follow_plan(model, replay, plan, walk);
    } catch (const InputError& fault) {
      walk.fault = fault;
    }
    if (!best || beats(walk, *best)) best = std::move(walk);
  };
  if (plan.start()) {
    try_start(*plan.start());
  } else {
    require_few_starts(model);
    State start;
    for (const Slot& slot : model.slots) start.push_back(slot.start.value_or(slot.domain.range.lo));
    do {
      try_start(start);
    } while (next_combination(model, start));
  }

  if (best && best->fault) throw InputError(*best->fault);
  return best;
}

}  // namespace decant::check
