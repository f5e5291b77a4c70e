#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <optional>
#include <string>
#include <vector>

#include "base/text/clean.hpp"
#include "base/text/nearest.hpp"
#include "base/text/number.hpp"
#include "base/text/quote.hpp"
#include "decant/question.hpp"
#include "puzzles/vessels.hpp"

namespace decant {
namespace {

using Words = std::vector<std::string_view>;

Words split(std::string_view line, std::string_view separators) {
  Words words;
  while (!line.empty()) {
    const std::size_t end = std::min(line.find_first_of(separators), line.size());
    if (end > 0) words.push_back(line.substr(0, end));
    line.remove_prefix(std::min(end + 1, line.size()));
  }
  return words;
}

// Numbers that are too large or have a fraction count too, so that the message can name them.
bool looks_like_amount(std::string_view word) {
  if (word == "_") return true;
  if (word.starts_with('-') || word.starts_with('+')) word.remove_prefix(1);
  return !word.empty() && word.front() != '.' && word.find("..") == std::string_view::npos &&
         word.find_first_not_of("0123456789.") == std::string_view::npos;
}

// A letter that follows a digit belongs to a number, as in 0xff.
bool names_something(std::string_view line) {
  const Words words = split(line, " \t\n,()[]+-*/%<>=!&|^~.");
  return std::any_of(words.begin(), words.end(),
                     [](std::string_view word) { return word[0] < '0' || word[0] > '9'; });
}

// Reads "A == 4 and C == 0", which formulas can answer once it is a pattern.
std::optional<goal::Pattern> named_amounts(const std::string& line, std::size_t jugs) {
  const std::string spaced = boost::replace_all_copy(line, "==", " == ");
  const Words words = split(spaced, " \t");
  if (words.size() % 4 != 3) return std::nullopt;
  goal::Pattern pattern{std::vector<std::optional<Value>>(jugs)};
  for (std::size_t at = 0; at < words.size(); at += 4) {
    const std::optional<std::size_t> jug = puzzles::vessel_index(words[at], jugs);
    const std::optional<Value> amount = text::to_number(words[at + 2], text::amounts);
    if (!jug || !amount || pattern.amounts[*jug] || words[at + 1] != "==" ||
        (at > 0 && words[at - 1] != "and")) {
      return std::nullopt;
    }
    pattern.amounts[*jug] = amount;
  }
  return pattern;
}

}  // namespace

Goal parse_goal(const Puzzle& puzzle, std::string_view text, std::string_view option) {
  const std::string line = text::clean({std::string(option), std::string(text)}).text;
  const bool vessels =
      !std::holds_alternative<Rules>(puzzle) && !std::holds_alternative<Model>(puzzle);
  const Words words = split(line, " \t\n,()[]");
  if (split(line, " \t\n,").empty()) {
    throw InputError(fmt::format(
        "{} is empty; give an amount such as 4, a list such as 3,_ or a condition", option));
  }
  if (!words.empty() && std::all_of(words.begin(), words.end(), looks_like_amount)) {
    const std::size_t commas = std::count(line.begin(), line.end(), ',');
    if (commas >= words.size()) {
      throw InputError(fmt::format("{} {} has a gap; write _ for any amount, as in 3,_", option,
                                   text::quote(line)));
    }
    const std::string what = fmt::format("an amount in {}", option);
    text::refuse_leading_zeros(words, what);
    const Range range = vessels ? Range{0} : Range{};
    goal::Pattern pattern;
    for (const std::string_view word : words) {
      auto& amount = pattern.amounts.emplace_back();
      if (word != "_") amount = text::parse_number(word, what, range);
    }
    if (words.size() > 1 || !pattern.amounts[0]) return pattern;
    return goal::Amount{*pattern.amounts[0]};
  }
  if (!names_something(line)) {
    throw InputError(
        fmt::format("{} {} is neither amounts in plain digits, such as 1000 or 3,_, nor a "
                    "condition on the state",
                    option, text::quote(line)));
  }
  if (vessels && words.size() == 1) {
    if (text::lower_case(words[0]) == "equal") return goal::Equal{};
    if (text::lower_case(words[0]) == "empty") return goal::Empty{};
  }
  if (const auto* jugs = std::get_if<Jugs>(&puzzle)) {
    if (auto pattern = named_amounts(line, jugs->capacities.size())) return *pattern;
  }
  return goal::Condition{line};
}

}  // namespace decant
