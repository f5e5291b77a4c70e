#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "base/context.hpp"
#include "engine/kernel/kernel.hpp"
#include "engine/kernel/recipe.hpp"

namespace decant {

// Sorts keys of one word into regions, and runs each on a recipe of its own. Where a region fixes
// which jug is full, or where the gap is, most of the general recipe folds away. A few keys still
// take the general kernel. Requires at most 256 regions, which ascend from 0 with nothing between
// them.
[[nodiscard]] std::unique_ptr<Kernel> region_kernel(std::unique_ptr<Kernel> general,
                                                    std::vector<Range> regions,
                                                    std::function<Recipe(Range)> recipe_for,
                                                    bool with_rows, Context& context);

}  // namespace decant
