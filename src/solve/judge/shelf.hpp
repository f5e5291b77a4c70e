#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include "decant/judge.hpp"

namespace decant::judge {

// A file of problems/, which the build puts into the library.
struct Shelved {
  JudgeProblem about;  // from its comments
  std::string_view text;
};

// Their names and texts, as cmake/shelf_files.cpp.in has them.
[[nodiscard]] std::vector<std::pair<std::string_view, std::string_view>> shelf_files();

[[nodiscard]] const std::vector<Shelved>& shelf();

}  // namespace decant::judge
