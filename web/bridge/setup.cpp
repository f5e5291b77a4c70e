#include "setup.hpp"

#include <map>
#include <string>
#include <vector>

#include "base/text/clean.hpp"
#include "base/text/number.hpp"
#include "base/text/option.hpp"
#include "decant/solve.hpp"
#include "fields.hpp"
#include "model/vessel_name.hpp"

namespace decant::web {
namespace {

using emscripten::val;

std::vector<std::string> read_words(const val& list) {
  return emscripten::vecFromJSArray<std::string>(list);
}

template <class Read>
auto in_field(const std::string& id, const Read& read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw FieldError(id, error);
  }
}

// `what` is followed by the vessel's name in an error.
State read_amounts(const val& list, const std::string& column, const std::string& what) {
  State amounts;
  for (const std::string& word : read_words(list)) {
    const std::string name = what + vessel_name(amounts.size());
    amounts.push_back(in_field(column + "-" + std::to_string(amounts.size()), [&] {
      if (word.empty()) throw InputError(name + " is missing; give a whole number, or remove it");
      return text::parse_number(text::clean({name, word}).text, name);
    }));
  }
  return amounts;
}

Goal read_goal(const Puzzle& puzzle, const val& field, std::string_view option) {
  const auto words = field.as<std::string>();
  return words.empty() ? Goal{} : parse_goal(puzzle, words, text::option(option));
}

}  // namespace

Puzzle read_puzzle(const val& setup) {
  const auto kind = setup["kind"].as<std::string>();
  if (kind == "stones") return Stones{read_amounts(setup["sizes"], "size", "the size of heap ")};
  if (kind == "rules") {
    Rules rules{{std::string(rules_name), setup["rules"].as<std::string>()},
                read_words(setup["params"])};
    const auto input = setup["input"].as<std::string>();
    if (!input.empty()) rules.input = {text::option("--input"), input};
    return rules;
  }
  Jugs jugs{read_amounts(setup["sizes"], "size", "the capacity of jug "),
            read_amounts(setup["start"], "start", "the start of jug "), setup["tap"].as<bool>(),
            setup["drain"].as<bool>(), setup["leastWater"].as<bool>()};
  in_field("start", [&] { validate(jugs, {Ask::explore}); });
  return jugs;
}

Question read_question(const Puzzle& puzzle, const val& setup) {
  const std::map<std::string, Ask> asks{
      {"plan", Ask::plan},       {"print", Ask::plan},  // when its first case is played
      {"count", Ask::count},     {"hardest", Ask::hardest},
      {"explore", Ask::explore}, {"values", Ask::values}};
  const auto ask = setup["ask"].as<std::string>();
  Question question{asks.at(ask)};
  // A goal that is not sought is passed over, unless it decides the moves and states of heaps.
  const bool seeks_goal = ask != "explore" && ask != "values" && ask != "print";
  if (seeks_goal || std::holds_alternative<Stones>(puzzle))
    question.goal = read_goal(puzzle, setup["goal"], "--goal");
  question.values = setup["values"].as<std::string>();
  question.where = read_goal(puzzle, setup["where"], "--where");
  return question;
}

State read_state(const val& state) {
  State values;
  for (const std::string& word : read_words(state)) {
    values.push_back(text::parse_number(word, "a value", {}));
  }
  return values;
}

}  // namespace decant::web
