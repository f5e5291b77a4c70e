#pragma once

#include <string>
#include <variant>
#include <vector>

#include "arguments.hpp"

namespace decant::cli {

// A command to run, or else the text that --help or --version asks for. Throws InputError.
[[nodiscard]] std::variant<Arguments, std::string> parse(std::vector<std::string> words);

}  // namespace decant::cli
