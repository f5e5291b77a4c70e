#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "decant/puzzle.hpp"
#include "decant/question.hpp"
#include "puzzles/jug_paths.hpp"

namespace decant::puzzles {

// Some amounts of one jug: each is `origin` plus or minus a term of the runs.
struct AmountRuns {
  std::vector<Run> runs;
  Value origin = 0;
  bool minus = false;

  [[nodiscard]] std::vector<Value> ascending() const;
};

// A user's jugs seen as JugPaths: which two are the pair, and which is the supply. Swapping water
// and air turns every move into a move that shifts as much, so a frame may also count the air.
class JugFrame {
 public:
  // Leaving out jugs of capacity 0, a frame fits up to two jugs with a tap and a drain that start
  // all empty or all full, and up to three with neither, of which all but one are empty or full.
  [[nodiscard]] static std::optional<JugFrame> of(const Jugs& jugs);
  // Two of many jugs that start empty, with a tap and a drain. The others stay empty.
  [[nodiscard]] static JugFrame of_pair(const Jugs& jugs, std::size_t first, std::size_t second);

  [[nodiscard]] const JugPaths& paths() const { return paths_; }

  // Writes the framed jugs' amounts, and leaves the other jugs' alone.
  void place(Pair pair, State& state) const;

  // The best route to a goal that names amounts. `state` has a 0 for each jug, and is scratch.
  // `by_water` requires paths().ample().
  [[nodiscard]] std::optional<Route> route(const Goal& goal, bool by_water, State& state) const;

  // Why there is no route, for a goal that jug_obstacle() lets pass.
  [[nodiscard]] std::string reason(const Goal& goal) const;

  // What a jug can hold, in all states or in those that meet `where`. Of conditions, only one kind
  // has a formula: that another jug of the pair is as it was at the start.
  [[nodiscard]] std::optional<AmountRuns> amounts(std::size_t jug, const Goal& where) const;

 private:
  // A part that no jug plays has no index and capacity 0.
  struct Part {
    std::optional<std::size_t> jug;
    Value capacity = 0;
  };

  JugFrame(Part first, Part second, Part source, Value supply, bool air);

  // From what the frame counts to water, or back.
  [[nodiscard]] Value convert(const Part& part, Value amount) const {
    return air_ ? part.capacity - amount : amount;
  }
  [[nodiscard]] std::optional<Value> wanted(const Part& part, const Goal& goal) const;

  Part first_;
  Part second_;
  Part source_;
  bool air_;
  JugPaths paths_;
};

}  // namespace decant::puzzles
