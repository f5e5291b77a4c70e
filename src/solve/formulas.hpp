// Picks the formula for a question. Each has a narrow precondition, and gives nothing outside it.
// The puzzle and the question must have passed validate().
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "decant/answer.hpp"
#include "decant/options.hpp"
#include "decant/puzzle.hpp"
#include "decant/question.hpp"

namespace decant {

[[nodiscard]] std::optional<Answer> by_formula(const Jugs& jugs, const Question& question,
                                               const Options& options);
[[nodiscard]] std::optional<Answer> by_formula(const Stones& stones, const Question& question,
                                               const Options& options);

// The parts of by_formula() for jugs: questions about a goal, and about all reachable states.
[[nodiscard]] std::optional<Answer> reach_by_formula(const Jugs& jugs, const Question& question,
                                                     const Options& options);
[[nodiscard]] std::optional<Answer> explore_by_formula(const Jugs& jugs, const Question& question,
                                                       const Options& options);
[[nodiscard]] std::optional<Answer> values_by_formula(const Jugs& jugs, const Question& question,
                                                      const Options& options);

// How many states the jugs can reach, at any size.
[[nodiscard]] std::optional<Natural> count_states(const Jugs& jugs);

// Whether that count is known, and too large for a search to be worth starting.
[[nodiscard]] bool too_many_to_explore(const Jugs& jugs);

// A solved answer with nothing in it yet. `explanation` says which formula gave it.
[[nodiscard]] Answer formula_answer(std::size_t vessels, std::string_view explanation,
                                    const Options& options);
[[nodiscard]] Answer impossible_answer(std::size_t vessels, std::string reason,
                                       const Options& options);

}  // namespace decant
