// What the operators mean: as in Python, but with a fault where 64 bits do not hold the result.
#pragma once

#include "lang/builder.hpp"
#include "lang/syntax.hpp"

namespace decant::lang {

// Refuses a list or a character.
const Datum& as_number(const Builder& build, const Datum& datum);
[[nodiscard]] NodeId as_condition(Builder& build, const Datum& datum);

// Arithmetic, ranges, and + and * on lists.
[[nodiscard]] Datum calculate(Builder& build, Operator op, const Datum& a, const Datum& b);

// Comparisons, `in` and `not in`.
[[nodiscard]] NodeId compare(Builder& build, Operator op, const Datum& a, const Datum& b);

}  // namespace decant::lang
