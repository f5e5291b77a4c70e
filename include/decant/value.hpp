#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace decant {

using Value = std::int64_t;

// One value for each slot of a model: a jug, a heap, a variable or a cell of an array.
using State = std::vector<Value>;

// A whole number of any size, in decimal.
struct Natural {
  std::string digits = "0";

  static Natural of(std::uint64_t number) { return {std::to_string(number)}; }
  bool operator==(const Natural&) const = default;
};

}  // namespace decant
