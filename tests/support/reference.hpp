// The naive twin of search(): a std::map, one state at a time, on the unreduced rules.
#pragma once

#include <cstddef>

#include "decant/answer.hpp"
#include "decant/model.hpp"
#include "decant/question.hpp"

namespace decant::reference {

// Answers and throws as decant::search() does, but gives no reason or explanation. It takes every
// Unordered group on trust. Past `most_states` the answer is unknown, with Limit::memory.
[[nodiscard]] Answer search(const Model& model, const Question& question = {},
                            std::size_t most_states = 5'000'000);

}  // namespace decant::reference
