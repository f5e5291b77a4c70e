// The rules of stone heaps: their move, on numbers and as a Model.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "decant/model.hpp"
#include "decant/puzzle.hpp"
#include "decant/question.hpp"

namespace decant::puzzles {

// The first heap doubles, and the donor loses as many stones.
struct HeapMove {
  std::size_t heap = 0;
  std::size_t donor = 0;

  [[nodiscard]] std::string name() const;
};

// Whether two equal heaps may be picked. Without that, no heap could ever become empty.
[[nodiscard]] inline bool allows_equal_pair(const Goal& goal) {
  return std::holds_alternative<goal::Empty>(goal);
}

// The moves among `count` heaps, in the order that breaks ties between plans.
[[nodiscard]] std::vector<HeapMove> heap_moves(std::size_t count);

// Only formulas ask, so a move that is not allowed is our own mistake, and a std::logic_error.
void play(const HeapMove& move, bool equal_pair, State& heaps);

// Both with no goal. A Splits stands for its first total.
[[nodiscard]] Model stones_model(const Stones& stones, bool equal_pair);
[[nodiscard]] Model splits_model(const Splits& splits, bool equal_pair);

}  // namespace decant::puzzles
