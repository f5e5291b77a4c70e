// The only file that includes CLI11, which is slow to compile.
#include "parse.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <map>
#include <utility>

#include "base/text/nearest.hpp"
#include "base/text/number.hpp"
#include "base/text/quote.hpp"
#include "decant/error.hpp"
#include "help.hpp"

namespace decant::cli {
namespace {

constexpr std::string_view version_text = "decant " DECANT_VERSION "\n";

const Command* find_command(std::string_view name) {
  for (const Command& command : commands()) {
    if (command.name == name) return &command;
  }
  return nullptr;
}

[[noreturn]] void refuse_command(const std::string& word) {
  std::vector<std::string> names;
  for (const Command& command : commands()) names.emplace_back(command.name);
  std::string hint = text::did_you_mean(word, names);
  if (word.ends_with(".dec")) hint = "; a rule file is solved with 'decant run FILE'";
  if (hint.empty()) hint = fmt::format("; the commands are {}", fmt::join(names, ", "));
  throw InputError(fmt::format("{} is not a command{}", text::quote(word), hint));
}

[[noreturn]] void refuse_option(const Command& command, const std::string& word) {
  std::vector<std::string> names{"--help"};
  for (const Option* option : command.options()) names.emplace_back(option->name);
  const std::string name = word.substr(0, word.find('='));
  std::string hint = text::did_you_mean(name, names);
  if (hint.empty()) hint = fmt::format("; 'decant {} --help' lists its options", command.name);
  if (command.run == run_rules) hint += "\nA param of the file is set as NAME=VALUE.";
  if (command.run == run_stress) hint += "\nYour program's own arguments go after '--'.";
  throw InputError(fmt::format("{} has no option {}{}", command.name, text::quote(name), hint));
}

[[noreturn]] void refuse_missing_value(const Option& option) {
  std::string help(option.help);
  std::replace(help.begin(), help.end(), '\n', ' ');
  throw InputError(
      fmt::format("{0} needs a value\n  {0} {1}: {2}", option.name, option.value, help));
}

// "-" and "-5" are operands.
bool looks_like_option(std::string_view word) {
  return word.size() > 1 && word[0] == '-' && word.find_first_of("0123456789.") != 1;
}

// Mistakes that CLI11 would name badly. After "--goal=" it would take the next word.
void check_spelling(const Option& option, const std::vector<std::string>& words) {
  const std::string with_value = fmt::format("{}=", option.name);
  for (const std::string& word : words) {
    if (option.value.empty()) {
      if (word.starts_with(with_value))
        throw InputError(fmt::format("{} takes no value", option.name));
    } else if (word == with_value || (word == option.name && &word == &words.back())) {
      refuse_missing_value(option);
    }
  }
}

bool looks_like_param(std::string_view word) {
  return word.find('=') != std::string_view::npos && word.find_first_of("=!<>") > 0;
}

// In "jugs 3 5 --goal 3 2" the 2 is not meant as a third jug, nor is the == in "--goal A == 4".
void check_one_value(const Option& option, const std::vector<std::string>& words,
                     const Arguments& arguments) {
  const auto named = std::find(words.begin(), words.end(), option.name);
  if (option.value.empty() || words.end() - named < 3) return;
  const auto next = named + 2;
  const auto run = std::find_if(next, words.end(), looks_like_option) - next;
  if (run == 0 || std::cmp_greater_equal(run, arguments.operands.size())) return;
  if (text::to_number(*next, from_zero)) {
    throw InputError(fmt::format(
        "{} takes one word, so {} after {} is ambiguous; write a list as 3,2 and a range as 3..7, "
        "and keep the puzzle's own numbers together",
        option.name, text::quote(*next), text::quote(named[1])));
  }
  const bool operand = *next == arguments.operands.front() || looks_like_param(*next);
  if (operand || arguments.command->run == run_stress) return;
  throw InputError(
      fmt::format("{} takes one word, but {} follows {}; put quotes around a value with spaces",
                  option.name, text::quote(*next), text::quote(named[1])));
}

void declare_options(const Command& command, CLI::App& app) {
  std::map<const Option*, CLI::Option*> declared;
  for (const Option* option : command.options()) {
    const std::string name(option->name);
    CLI::Option* added =
        option->value.empty() ? app.add_flag(name) : app.add_option(name)->take_all();
    if (option->closed) {
      added->check(CLI::IsMember(split(option->choices, ' ')));
    }
    declared[option] = added;
  }
  for (const std::vector<const Option*>& rivals : rival_options()) {
    for (const Option* one : rivals) {
      for (const Option* other : rivals) {
        if (one == other || !declared.contains(one) || !declared.contains(other)) continue;
        declared[one]->excludes(declared[other]);
      }
    }
  }
  for (const auto& [option, needed] : dependent_options()) {
    if (declared.contains(option)) declared[option]->needs(declared.at(needed));
  }
}

std::variant<Arguments, std::string> parse_command(const Command& command,
                                                   const std::vector<std::string>& words) {
  CLI::App app;
  app.allow_extras();
  declare_options(command, app);
  for (const Option* option : command.options()) check_spelling(*option, words);
  try {
    app.parse(std::vector<std::string>(words.rbegin(), words.rend()));  // as CLI11 wants them
  } catch (const CLI::CallForHelp&) {
    return command_help(command);
  } catch (const CLI::ParseError& error) {
    throw InputError(
        fmt::format("{}; see 'decant {} --help'", text::printable(error.what()), command.name));
  }

  Arguments arguments{.command = &command, .operands = app.remaining()};
  for (const std::string& operand : arguments.operands) {
    if (looks_like_option(operand)) refuse_option(command, operand);
  }
  for (const Option* option : command.options()) {
    const std::vector<std::string>& values = app.get_option(std::string(option->name))->results();
    if (values.empty()) continue;
    if (!option->value.empty() && values.size() > 1) {
      throw InputError(fmt::format("{} is given twice, as {} and {}; give it once", option->name,
                                   text::quote(values[0]), text::quote(values[1])));
    }
    if (values[0].starts_with("--")) refuse_missing_value(*option);
    check_one_value(*option, words, arguments);
    arguments.given[option] = values[0];
  }
  return arguments;
}

}  // namespace

std::variant<Arguments, std::string> parse(std::vector<std::string> words) {
  // What follows "--" is passed on untouched.
  const auto dashes = std::find(words.begin(), words.end(), "--");
  std::vector<std::string> trailing(dashes + (dashes == words.end() ? 0 : 1), words.end());
  words.erase(dashes, words.end());

  if (std::find(words.begin(), words.end(), "--version") != words.end()) {
    return std::string(version_text);
  }
  if (words.empty()) throw InputError("a command is needed\n\n" + program_help());
  if (words.front() == "help") words.front() = "--help";

  // Options may come before the command.
  const auto named = looks_like_option(words.front())
                         ? std::find_if(words.begin(), words.end(), find_command)
                         : words.begin();
  if (named == words.end() && (words.front() == "--help" || words.front() == "-h")) {
    return program_help();
  }
  const Command* command = named == words.end() ? nullptr : find_command(*named);
  if (command == nullptr) refuse_command(words.front());
  words.erase(named);

  auto parsed = parse_command(*command, words);
  if (auto* arguments = std::get_if<Arguments>(&parsed)) {
    auto& target = command->run == run_stress ? arguments->trailing : arguments->operands;
    target.insert(target.end(), trailing.begin(), trailing.end());
  }
  return parsed;
}

}  // namespace decant::cli
