#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "decant/value.hpp"

namespace decant {

// How values are printed.
struct ValueType {
  enum class Kind { integer, boolean, character, member };

  Kind kind = Kind::integer;
  std::vector<std::string> members;  // an enum's names, by number

  // 7, true, x (a code point, as UTF-8) or toad.
  [[nodiscard]] std::string text(Value value) const;
};

// One slot, or a list of shapes, which may be ragged.
struct Shape {
  bool list = false;
  std::size_t slot = 0;
  std::vector<Shape> items;
};

struct Variable {
  std::string name;
  ValueType type;
  Shape shape;
};

// Names the slots of a state. Variables take consecutive slots, in order, row by row.
using Layout = std::vector<Variable>;

// "x = 3, v = [0, 5]".
[[nodiscard]] std::string describe(const Layout& layout, std::span<const Value> state);

// "x" or "t[1][2]" for each slot.
[[nodiscard]] std::vector<std::string> slot_names(const Layout& layout);

}  // namespace decant
