#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "lang/tables.hpp"
#include "lang/unroller.hpp"

namespace decant::lang {

// What an `input` declaration asks for, given the inputs above it.
struct Field {
  const Declaration* declaration = nullptr;
  Type type = Type::integer;
  std::size_t size = 1;              // items
  std::vector<std::size_t> extents;  // of an array with rows of equal length
  std::optional<Shape> shape;        // of any other array
  std::vector<Domain> limits;        // which the items go through, again and again
  bool lost_blanks = false;          // from its limits, since the reader passes over them

  [[nodiscard]] bool is_array() const { return !declaration->binders.empty(); }
  [[nodiscard]] const Domain& limits_of(std::size_t item) const {
    return limits[item % limits.size()];
  }
  // "n" or "g[1][2]".
  [[nodiscard]] std::string name_of(std::size_t item) const;
  // The lengths of the runs of its last index.
  [[nodiscard]] std::vector<std::size_t> rows() const;
  // Requires `size` items.
  [[nodiscard]] Datum value(Builder& build, Table::Items items) const;
};

// Only the first `most` items get the right limits, which spares work on a false promise. With
// `lenient`, a range of numbers stands for any amount.
[[nodiscard]] Field field_of(Unroller& unroller, const Declaration& declaration, std::size_t most,
                             bool lenient);

}  // namespace decant::lang
