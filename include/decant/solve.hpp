#pragma once

#include "decant/answer.hpp"
#include "decant/model.hpp"
#include "decant/options.hpp"
#include "decant/puzzle.hpp"
#include "decant/question.hpp"

namespace decant {

// Answers by formula where one applies, and otherwise by search. Throws InputError for a mistake
// in the puzzle or the question. A limit is no error: it gives Result::unknown.
[[nodiscard]] Answer solve(const Puzzle& puzzle, const Question& question = {},
                           const Options& options = {});

// The model that a search for this question works on, with the question's goal and expressions.
[[nodiscard]] Model build_model(const Puzzle& puzzle, const Question& question = {});

}  // namespace decant
