// The rules of jugs: their moves, on numbers and as a Model.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "decant/model.hpp"
#include "decant/puzzle.hpp"

namespace decant::puzzles {

struct JugMove {
  enum class Kind { fill, empty, pour };

  Kind kind = Kind::fill;
  std::size_t jug = 0;
  std::size_t into = 0;  // of a pour

  [[nodiscard]] std::string name() const;
};

[[nodiscard]] inline Value start_amount(const Jugs& jugs, std::size_t jug) {
  return jugs.start.empty() ? 0 : jugs.start[jug];
}

[[nodiscard]] State start_state(const Jugs& jugs);

// The moves among `count` jugs, in the order that breaks ties between plans.
[[nodiscard]] std::vector<JugMove> jug_moves(std::size_t count, bool tap, bool drain);

// The move that leads from one state to the other. Only formulas ask, so it is
// our own mistake, and a std::logic_error, if there is no such move.
[[nodiscard]] JugMove legal_move_between(const Jugs& jugs, const State& before, const State& after);

// Adds the moves of jugs whose amounts are the model's first slots. Of `rules`, only the tap, the
// drain and the cost are read, so that capacities can be slots too.
void add_jug_moves(Model& model, std::span<const Term> capacities, const Jugs& rules);

// With no goal.
[[nodiscard]] Model jugs_model(const Jugs& jugs);

}  // namespace decant::puzzles
