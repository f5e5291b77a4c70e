#pragma once

#include "decant/puzzle.hpp"
#include "decant/question.hpp"

namespace decant {

// Throws InputError for each mistake that shows without a Model. Allocates nothing otherwise.
void validate(const Puzzle& puzzle, const Question& question);

// Whether the question makes no sense without a goal.
[[nodiscard]] constexpr bool needs_goal(Ask ask) {
  return ask != Ask::plan && ask != Ask::explore && ask != Ask::values;
}

}  // namespace decant
