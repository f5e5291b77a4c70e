// Goals that are not written in the rule language. They speak of a model's slots, whatever those
// stand for, so they serve every kind of puzzle.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

#include "decant/model.hpp"
#include "decant/question.hpp"

namespace decant::puzzles {

// Whether the goal names amounts: in some vessel, in given ones, or in all together.
[[nodiscard]] bool names_amounts(const Goal& goal);

// Requires names_amounts(goal).
[[nodiscard]] bool meets(const Goal& goal, std::span<const Value> state);

// Throws InputError for a pattern of another length. `noun` is "jug", "heap" or "value".
void require_fit(const Goal& goal, std::size_t slots, std::string_view noun,
                 std::string_view option);

// Nothing for goal::Default and goal::Condition. Requires a pattern to fit.
[[nodiscard]] std::optional<Expression> goal_expression(Model& model, const Goal& goal);

}  // namespace decant::puzzles
