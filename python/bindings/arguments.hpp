// From Python's values to the library's.
#pragma once

#include <nanobind/nanobind.h>

#include <string>
#include <string_view>
#include <vector>

#include "base/text/number.hpp"
#include "decant/puzzle.hpp"
#include "decant/question.hpp"

namespace decant::python {

namespace nb = nanobind;

// From str or bytes.
[[nodiscard]] std::string to_bytes(nb::handle text);
// What str() gives for any value.
[[nodiscard]] std::string as_written(nb::handle value);

[[nodiscard]] inline bool is_true(nb::handle value) { return static_cast<bool>(nb::bool_(value)); }
// Whether the value is `word`. If not, it must be `other`.
[[nodiscard]] bool is_word(nb::handle value, std::string_view what, std::string_view word,
                           std::string_view other);

[[nodiscard]] Value to_value(nb::handle number, std::string_view what, Range range = text::amounts);
[[nodiscard]] std::vector<Value> to_amounts(nb::handle numbers, std::string_view what);

// None, an amount, a sequence with None for any amount, or text as on the command line.
[[nodiscard]] Goal to_goal(const Puzzle& puzzle, nb::handle goal, std::string_view option);

// From a number, a truth, a string, or any iterable of these.
[[nodiscard]] Constant to_constant(nb::handle value, std::string_view what, std::size_t depth = 0);

}  // namespace decant::python
