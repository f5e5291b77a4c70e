#pragma once

#include "arguments.hpp"
#include "decant/question.hpp"

namespace decant::cli {

// Reads the question about a puzzle, and shows the answer.
Exit ask(const Arguments& arguments, const Puzzle& puzzle, Goal goal);

}  // namespace decant::cli
