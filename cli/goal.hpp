#pragma once

#include "arguments.hpp"
#include "decant/question.hpp"

namespace decant::cli {

// The value of --goal or --where, or the default goal. Notes on standard error where a list of
// amounts, such as 2,500, may have been meant as one.
[[nodiscard]] Goal read_goal(const Arguments& arguments, const Option& option,
                             const Puzzle& puzzle);

}  // namespace decant::cli
