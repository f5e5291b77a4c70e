// Lists of known values in rows of equal length, held as one narrow array.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "lang/builder.hpp"

namespace decant::lang {

// A shorter list is quicker to use with its items spelt out.
inline constexpr std::size_t long_list = 128;

// Collects numbers in the narrowest type that holds them.
class TableMaker {
 public:
  explicit TableMaker(Builder& build) : build_(&build) {}

  void add(std::span<const Value> numbers);
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] Table take() { return Table(std::move(items_)); }  // requires a number
  // The list of all the numbers, in items of the given extents.
  [[nodiscard]] Datum take_list(std::span<const std::size_t> item_extents, Type type);

 private:
  Builder* build_;
  Table::Items items_;
  std::size_t size_ = 0;
};

// Refuses a table that would be too large, before it is made.
void check_table_size(Builder& build, double numbers);

// Requires as many numbers as the extents hold. A table if they are many.
[[nodiscard]] Datum array_of(Builder& build, Table numbers, std::vector<std::size_t> extents,
                             Type type);

// A table if it is long.
[[nodiscard]] Datum list_of_numbers(Builder& build, std::span<const Value> numbers, Type type);

// The list in Form::table, if it can be.
[[nodiscard]] std::optional<Datum> as_table(Builder& build, const Datum& list);

// The items of all the lists, so many times over, if they make a long table.
[[nodiscard]] std::optional<Datum> joined_table(Builder& build, std::span<const Datum> lists,
                                                Value times = 1);

// An item or a row of a table. Requires indices that have been checked.
[[nodiscard]] Datum table_item(Builder& build, const List& table, std::span<const Datum> indices);

// The order of two known tables, or rows of them, whose items are of one type and shape: negative
// if the first is less. None for any other lists.
[[nodiscard]] std::optional<int> order_of_tables(Builder& build, const List& a, const List& b);

// Adds all that a known value holds, row by row. Of a range, only its ends.
void add_numbers(const Datum& value, std::vector<Value>& numbers);

struct Numbers {
  std::vector<Value> values;
  Type type;
};

// The items of a long list of known values that are no lists.
[[nodiscard]] std::optional<Numbers> long_numbers(Builder& build, const Datum& list);

}  // namespace decant::lang
