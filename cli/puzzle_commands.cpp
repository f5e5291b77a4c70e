// jugs, stones and run: each reads a puzzle and its goal.
#include <boost/algorithm/string/trim.hpp>

#include "ask.hpp"
#include "base/text/clean.hpp"
#include "base/text/number.hpp"
#include "files.hpp"
#include "goal.hpp"
#include "help.hpp"
#include "options.hpp"

namespace decant::cli {
namespace {

std::vector<Value> read_amounts(const std::vector<std::string>& words, std::string_view what) {
  text::refuse_leading_zeros(std::vector<std::string_view>(words.begin(), words.end()), what);
  std::vector<Value> amounts;
  amounts.reserve(words.size());
  for (const std::string& word : words) amounts.push_back(text::parse_number(word, what));
  return amounts;
}

State read_start(const Arguments& arguments, const std::vector<Value>& capacities) {
  const auto start = arguments.text(option::start);
  if (!start) return {};
  if (*start == "full") return capacities;
  const Source list = text::clean({std::string(option::start.name), *start});
  std::vector<std::string> words = split(list.text + ',', ',');
  for (std::string& word : words) boost::trim(word);
  return read_amounts(words, "an amount in --start");
}

Splits read_splits(const Arguments& arguments) {
  if (!arguments.operands.empty()) {
    throw InputError("give either the heaps or --heaps and --total, not both");
  }
  const auto heaps =
      static_cast<std::size_t>(arguments.number(option::heaps, from_one).value_or(0));
  if (const auto totals = arguments.interval(option::stones_total, text::amounts)) {
    const std::string range = arguments.text(option::stones_total).value_or("");
    if (range.starts_with("..") || range.ends_with("..") || !arguments.has(option::hardest)) {
      throw InputError("a range of totals needs both ends and --hardest: --total 3..100 --hardest");
    }
    const auto [first, last] = *totals;
    return {heaps, first, last};
  }
  return {heaps, arguments.number(option::stones_total, text::amounts).value_or(0)};
}

}  // namespace

Exit run_jugs(const Arguments& arguments) {
  arguments.at_least_one_operand("the jugs' capacities");
  const std::vector<Value> capacities = read_amounts(arguments.operands, "a capacity");
  const bool pour_only = arguments.has(option::pour_only);
  const Puzzle puzzle = Jugs{
      .capacities = capacities,
      .start = read_start(arguments, capacities),
      .tap = !pour_only && !arguments.has(option::no_fill),
      .drain = !pour_only && !arguments.has(option::no_empty),
      .cost_water = arguments.text(option::cost) == "water",
  };
  const auto total = arguments.number(option::jugs_total, from_zero);
  return ask(arguments, puzzle,
             total ? goal::Total{*total} : read_goal(arguments, option::jugs_goal, puzzle));
}

Exit run_stones(const Arguments& arguments) {
  Puzzle puzzle;
  if (arguments.has(option::heaps)) {
    puzzle = read_splits(arguments);
  } else {
    arguments.at_least_one_operand("the heaps' sizes");
    puzzle = Stones{read_amounts(arguments.operands, "a heap")};
  }
  return ask(arguments, puzzle, read_goal(arguments, option::stones_goal, puzzle));
}

Exit run_rules(const Arguments& arguments) {
  arguments.at_least_one_operand("a rule file");
  Rules rules = read_rules(arguments.operands.front(), std::span(arguments.operands).subspan(1));
  if (const auto input = arguments.text(option::input)) rules.input = read_source(*input);
  const Puzzle puzzle = std::move(rules);
  return ask(arguments, puzzle, read_goal(arguments, option::rules_goal, puzzle));
}

}  // namespace decant::cli
