#pragma once

#include <memory>

#include "arguments.hpp"
#include "call.hpp"
#include "decant/answer.hpp"

namespace decant::python {

// Shared, since each answer needs its puzzle to be drawn.
struct SharedPuzzle {
  std::shared_ptr<const Puzzle> puzzle;
  bool has_goal = false;  // of its own
};

struct Reply {
  std::shared_ptr<const Puzzle> puzzle;
  Question question;
  Answer answer;
};

void bind_replies(nb::module_& module);
void bind_puzzles(nb::module_& module);
void bind_tools(nb::module_& module);

}  // namespace decant::python
