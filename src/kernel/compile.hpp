#pragma once

#include <cstddef>

#include "kernel/program.hpp"
#include "kernel/recipe.hpp"

namespace decant {

// Rewrites the recipe's nodes into cheaper ones. Compiling requires it.
void prepare(Recipe& recipe);

// For batches of `rows` keys, or with 0 as many as fit the cache.
[[nodiscard]] Program compile_wide(Recipe& recipe, std::size_t rows);

// For a few keys: one lane size throughout, and one vector for each column.
[[nodiscard]] Program compile_narrow(Recipe& recipe);

}  // namespace decant
