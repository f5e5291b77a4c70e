// A rule file as a test. Each comment of the form
//
//   # run discs=3 --count => moves 5; count 2
//
// asks a question as the command line would, and lists some of summary()'s keys with their values.
// For `error`, the rest of the line is a part of the message.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "decant/answer.hpp"
#include "decant/model.hpp"
#include "decant/question.hpp"

namespace decant::expectations {

using Solver = std::function<Answer(const Model&, const Question&)>;
using Summary = std::map<std::string, std::string>;

// What the solver answers or throws, as text.
[[nodiscard]] Summary summary(const std::function<Answer()>& solve);

[[nodiscard]] std::string file_text(const std::string& path);
[[nodiscard]] std::vector<std::string> rule_files(const std::string& folder);

// Fails the current test unless the text has such comments and meets them all.
void check(const Source& rules, const Solver& solver);

}  // namespace decant::expectations
