#pragma once

#include <vector>

#include "lang/syntax.hpp"

namespace decant::lang {

[[nodiscard]] std::vector<Declaration> parse_file(Span text);

// "n=13", as a param.
[[nodiscard]] Declaration parse_setting(Span text);

// A text that is one expression, which may span lines.
[[nodiscard]] Declaration parse_question(Declaration::Kind kind, Span text);

}  // namespace decant::lang
