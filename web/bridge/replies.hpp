// The replies of protocol.ts.
#pragma once

#include <emscripten/val.h>

#include "decant/options.hpp"
#include "decant/puzzle.hpp"
#include "decant/question.hpp"

namespace decant::web {

[[nodiscard]] emscripten::val solution(const Puzzle& puzzle, const Question& question,
                                       const Options& options, double width);
[[nodiscard]] emscripten::val position(const Puzzle& puzzle, const Question& question,
                                       const State& state);
[[nodiscard]] emscripten::val distance(Puzzle puzzle, Question question, const Options& options,
                                       const State& state);

}  // namespace decant::web
