#include "goal.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text/clean.hpp"
#include "base/text/number.hpp"
#include "files.hpp"

namespace decant::cli {
namespace {

// The most that one jug or heap could hold.
Value most_in_one(const Puzzle& puzzle) {
  Value most = 0;
  if (const auto* jugs = std::get_if<Jugs>(&puzzle)) {
    for (const Value capacity : jugs->capacities) most = std::max(most, capacity);
  } else if (const auto* stones = std::get_if<Stones>(&puzzle)) {
    for (const Value heap : stones->heaps) most = std::min(most + heap, text::largest_amount);
  } else if (const auto* splits = std::get_if<Splits>(&puzzle)) {
    most = std::max(splits->total, splits->last_total);
  }
  return most;
}

// 2500 for "2,500" or "2 500", if it is no more than `most`.
std::optional<Value> as_grouped_number(std::string list, Value most) {
  std::ranges::replace(list, ' ', ',');
  std::string digits = list;
  std::erase(digits, ',');
  const std::optional<Value> number = text::to_number(digits, {0, most});
  if (!number || digits == list) return std::nullopt;
  const bool in_threes = fmt::format("{}", fmt::group_digits(*number)) == list;
  return in_threes ? number : std::nullopt;
}

}  // namespace

Goal read_goal(const Arguments& arguments, const Option& option, const Puzzle& puzzle) {
  const std::optional<std::string> typed = arguments.text(option);
  if (!typed) return {};
  Goal goal = parse_goal(puzzle, *typed, option.name);
  const std::string list = text::clean({std::string(option.name), *typed}).text;
  if (const auto number = as_grouped_number(list, most_in_one(puzzle))) {
    tell(fmt::format(
        "decant: note: {0} {1} is read as a list of amounts; write {2} if it is one number, or "
        "'[{1}]' to mean the list\n",
        option.name, list, *number));
  }
  return goal;
}

}  // namespace decant::cli
