#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "model/replay.hpp"
#include "puzzles/number_theory.hpp"
#include "solve/check/plan_reader.hpp"

namespace decant::check {

// How far a plan gets from one start.
struct Walk {
  State start;
  State state;           // after the steps that were made
  std::size_t made = 0;  // steps
  puzzles::Wide cost = 0;
  bool valid = false;
  Outcome refusal;                      // of the next step, if it names a move
  std::optional<std::size_t> met_goal;  // after so many steps, for the first time
  std::string note;                     // on the first state that is written wrongly
  std::optional<InputError> fault;      // of the rules, which ended it
};

// The walk from the start that the plan names. If it names none, the cheapest valid walk from any
// start, or else the longest. A lack of starts gives none. A fault of the rules is
// thrown only if it ends that walk, since the other starts may not be what the plan is for.
[[nodiscard]] std::optional<Walk> best_walk(const Model& model, const WrittenPlan& plan);

}  // namespace decant::check
