#include "arguments.hpp"

#include <fmt/format.h>

#include <utility>

#include "base/text/quote.hpp"

namespace decant::python {
namespace {

bool is_text(nb::handle value) {
  return nb::isinstance<nb::str>(value) || nb::isinstance<nb::bytes>(value);
}

// A dict would give its keys, and drop its values without a word.
void refuse_dict(nb::handle items, std::string_view what) {
  if (nb::isinstance<nb::dict>(items)) {
    throw InputError(fmt::format("{} cannot come from a dict; give a list", what));
  }
}

}  // namespace

std::string to_bytes(nb::handle text) {
  if (!is_text(text)) {
    throw nb::type_error(
        ("expected str or bytes, not " + std::string(nb::inst_name(text).c_str())).c_str());
  }
  // A lone surrogate becomes bytes that the library then refuses, with their place.
  const auto bytes = nb::borrow<nb::bytes>(nb::isinstance<nb::str>(text)
                                               ? text.attr("encode")("utf-8", "surrogatepass")
                                               : nb::borrow(text));
  return {bytes.c_str(), bytes.size()};
}

std::string as_written(nb::handle value) { return to_bytes(nb::str(value)); }

bool is_word(nb::handle value, std::string_view what, std::string_view word,
             std::string_view other) {
  const std::string given = as_written(value);
  if (given == word || given == other) return given == word;
  throw InputError(
      fmt::format("{} must be '{}' or '{}', not {}", what, word, other, text::quote(given)));
}

Value to_value(nb::handle number, std::string_view what, Range range) {
  Value value = 0;
  if (nb::isinstance<nb::int_>(number) && nb::try_cast(number, value) && range.contains(value)) {
    return value;
  }
  // NumPy's integers come this way too.
  return text::parse_number(as_written(number), what, range);
}

std::vector<Value> to_amounts(nb::handle numbers, std::string_view what) {
  refuse_dict(numbers, what);
  std::vector<Value> amounts;
  for (const nb::handle number : numbers) amounts.push_back(to_value(number, what));
  return amounts;
}

Goal to_goal(const Puzzle& puzzle, nb::handle goal, std::string_view option) {
  if (goal.is_none()) return {};
  if (is_text(goal)) return parse_goal(puzzle, to_bytes(goal), option);
  const std::string what = "an amount in " + std::string(option);
  if (!nb::isinstance<nb::sequence>(goal)) return goal::Amount{to_value(goal, what, {})};
  goal::Pattern pattern;
  for (const nb::handle item : goal) {
    auto& amount = pattern.amounts.emplace_back();
    if (!item.is_none()) amount = to_value(item, what, {});
  }
  return pattern;
}

Constant to_constant(nb::handle value, std::string_view what, std::size_t depth) {
  if (nb::isinstance<nb::bool_>(value)) return {nb::cast<bool>(value)};
  if (nb::isinstance<nb::int_>(value)) return {to_value(value, what, {})};
  if (nb::isinstance<nb::str>(value)) return {to_bytes(value)};
  if (!nb::isinstance<nb::iterable>(value)) {
    // NumPy's truths are neither bool nor int.
    const std::string word = as_written(value);
    if (word == "True" || word == "False") return {word == "True"};
    return {to_value(value, what, {})};
  }
  refuse_dict(value, what);
  constexpr std::size_t deepest = 1000;
  if (depth == deepest) throw InputError(std::string(what) + " is nested too deeply");
  std::vector<Value> numbers;  // for as long as there is nothing else
  std::vector<Constant> items;
  for (const nb::handle part : value) {
    if (PyErr_CheckSignals() != 0) throw nb::python_error();  // an iterator may have no end
    Constant item = to_constant(part, what, depth + 1);
    if (const Value* number = std::get_if<Value>(&item.value); number != nullptr && items.empty()) {
      numbers.push_back(*number);
      continue;
    }
    for (const Value number : std::exchange(numbers, {})) items.push_back({number});
    items.push_back(std::move(item));
  }
  return items.empty() ? Constant{std::move(numbers)} : Constant{std::move(items)};
}

}  // namespace decant::python
