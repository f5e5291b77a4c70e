#pragma once

#include <optional>
#include <vector>

#include "lang/cursor.hpp"
#include "lang/syntax.hpp"

namespace decant::lang {

[[nodiscard]] Expr parse_expression(Cursor& in);
[[nodiscard]] Expr parse_tuple(Cursor& in);  // one expression, or a list of several with commas
[[nodiscard]] Expr parse_range(Cursor& in);  // stops at a comparison
[[nodiscard]] Expr parse_target(Cursor& in);
[[nodiscard]] std::vector<Binder> parse_binders(Cursor& in);

// The operator of "+=" and its like.
[[nodiscard]] std::optional<Operator> update_operator(Span symbol);

}  // namespace decant::lang
