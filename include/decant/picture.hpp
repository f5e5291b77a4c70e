#pragma once

#include <cstddef>
#include <string>

#include "decant/answer.hpp"
#include "decant/options.hpp"
#include "decant/puzzle.hpp"
#include "decant/question.hpp"

namespace decant {

// The most that to_dot() draws.
inline constexpr std::size_t most_graph_states = 2'000;
inline constexpr std::size_t most_graph_moves = 20'000;

// As solve(), but an exploration also gets the levels that to_svg() charts, unless they are too
// many to list.
[[nodiscard]] Answer solve_for_picture(const Puzzle& puzzle, const Question& question,
                                       const Options& options = {});

// A whole SVG document for any answer to the question. It shows the question's steps of a plan,
// abridged when they are many.
[[nodiscard]] std::string to_svg(const Puzzle& puzzle, const Question& question,
                                 const Answer& answer);

// The graph of all reachable states for Graphviz, with the answer's plan marked. Throws InputError
// for a graph past the limits above, having looked at no more states than that.
[[nodiscard]] std::string to_dot(const Puzzle& puzzle, const Question& question,
                                 const Answer& answer);

}  // namespace decant
