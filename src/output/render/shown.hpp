// What text and JSON agree on showing.
#pragma once

#include <cstdint>
#include <vector>

#include "decant/board.hpp"
#include "decant/render.hpp"

namespace decant::render {

// The steps of a plan that a question picks. None if first > last.
[[nodiscard]] Steps picked_steps(const Plan& plan, const Steps& wanted);

// How many those are in all the plans. The sum does not wrap.
[[nodiscard]] std::uint64_t picked_count(const std::vector<Plan>& plans, const Steps& wanted);

// Whether states are plain lists of amounts, where a rule file's go by variable.
[[nodiscard]] bool has_amounts(const Puzzle& puzzle);

// What draws the boards of the answer's plans, if it has plans and they have boards.
[[nodiscard]] Show show_of_plans(const Puzzle& puzzle, const Answer& answer);

// The question that an exercise's answer answers.
[[nodiscard]] Question question_of(const Exercise& exercise);

[[nodiscard]] std::uint64_t inputs_tried(const StressReport& report);
[[nodiscard]] std::string_view name(StressFailure::Kind kind);

}  // namespace decant::render
