// Recursive functions fill in a node that the caller provides, which keeps their frames small.
#include "lang/parse_expression.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/text/nearest.hpp"
#include "base/text/quote.hpp"

namespace decant::lang {
namespace {

// clang-format off
enum Precedence : int {
  or_level, and_level, not_level, comparison_level, range_level, bit_or_level, bit_xor_level,
  bit_and_level, shift_level, sum_level, product_level, prefix_level, power_level,
};
// clang-format on

struct Infix {
  Span text;
  Operator op;
  int level;
};

constexpr std::array<Infix, 23> infixes{{
    {"or", Operator::logical_or, or_level},     {"and", Operator::logical_and, and_level},
    {"==", Operator::equal, comparison_level},  {"!=", Operator::unequal, comparison_level},
    {"<", Operator::less, comparison_level},    {"<=", Operator::at_most, comparison_level},
    {">", Operator::greater, comparison_level}, {">=", Operator::at_least, comparison_level},
    {"in", Operator::in, comparison_level},     {"not", Operator::not_in, comparison_level},
    {"..", Operator::through, range_level},     {"..<", Operator::until, range_level},
    {"|", Operator::bit_or, bit_or_level},      {"^", Operator::bit_xor, bit_xor_level},
    {"&", Operator::bit_and, bit_and_level},    {"<<", Operator::shift_left, shift_level},
    {">>", Operator::shift_right, shift_level}, {"+", Operator::plus, sum_level},
    {"-", Operator::minus, sum_level},          {"*", Operator::times, product_level},
    {"//", Operator::divide, product_level},    {"%", Operator::modulo, product_level},
    {"**", Operator::power, power_level},
}};

const Infix* find_infix(Span text) {
  const auto* const found = std::find_if(infixes.begin(), infixes.end(),
                                         [&](const Infix& infix) { return infix.text == text; });
  return found == infixes.end() ? nullptr : found;
}

Expr::Kind chain_kind(int level) {
  if (level == or_level) return Expr::Kind::disjunction;
  if (level == and_level) return Expr::Kind::conjunction;
  return level == comparison_level ? Expr::Kind::comparison : Expr::Kind::arithmetic;
}

// Makes the node the first operand of a new one in its place.
[[gnu::noinline]] void wrap(Expr& node, Expr::Kind kind) {
  Expr outer{kind, node.at};
  outer.operands.reserve(2);
  outer.operands.push_back(std::move(node));
  node = std::move(outer);
}

[[gnu::noinline]] void unwrap(Expr& node) {
  Expr inner = std::move(node.operands.front());
  node = std::move(inner);
}

void read_expression(Cursor& in, Expr& out);
void read_operators(Cursor& in, Expr& out, int lowest);

void read_binders(Cursor& in, std::vector<Binder>& binders) {
  do {
    Binder& binder = binders.emplace_back();
    binder.unpacks = in.accept("(");
    binder.names = in.names();
    if (binder.unpacks) in.expect(")");
    in.expect("in");
    read_operators(in, binder.source, range_level);
    while (in.accept("if")) read_operators(in, binders.emplace_back().source, or_level);
  } while (in.accept("for") || (in.accept(",") && !in.at(")") && !in.at("]")));
}

// Reads a list or a generator, with its brackets. Returns whether it has a comma.
bool read_items(Cursor& in, Expr& out, Span closer) {
  const Descent nested = in.nest();
  const Span opener = in.take();
  out.kind = Expr::Kind::list;
  bool comma = false;
  while (!in.at(closer)) {
    read_expression(in, out.operands.emplace_back());
    if (!comma && in.accept("for")) {
      out.kind = closer == "]" ? Expr::Kind::comprehension : Expr::Kind::generator;
      read_binders(in, out.binders);
      break;
    }
    if (in.at(closer)) break;
    if (!in.accept(",")) in.expected(closer == "]" ? "',' or ']'" : "',' or ')'");
    comma = true;
  }
  in.expect(closer);
  out.at = in.since(opener);
  return comma;
}

[[gnu::noinline]] void read_leaf(Cursor& in, Expr& out) {
  const Token token = in.peek();
  if (token.kind == Token::Kind::number) {
    out.number = number_of(token.text, false);
  } else if (token.kind == Token::Kind::word) {
    out.number = Value{token.text == "true" || token.text == "True"};
    const bool truth = out.number == 1 || token.text == "false" || token.text == "False";
    out.kind = truth ? Expr::Kind::boolean : Expr::Kind::name;
  } else if (token.kind == Token::Kind::character || token.kind == Token::Kind::string) {
    const std::u32string characters = characters_of(token.text);
    out.kind = token.kind == Token::Kind::string ? Expr::Kind::string : Expr::Kind::character;
    if (out.kind == Expr::Kind::character && characters.size() != 1) {
      refuse(token.text, "single quotes hold one character; write a string in double quotes");
    }
    out.number = characters[0];
  } else if (token.kind == Token::Kind::lines) {
    out.kind = Expr::Kind::lines;
  } else {
    in.expected("a value");
  }
  out.at = out.word = in.take();
}

[[gnu::noinline]] void read_answer(Cursor& in, Expr& out) {
  // In the order of Member.
  static const std::vector<std::string> members{"solved", "moves",  "cost",  "count",  "plan",
                                                "path",   "states", "depth", "values", "case"};
  const Span first = in.take();
  in.take();
  const Span word = in.name();
  const auto found = std::find(members.begin(), members.end(), word);
  if (found == members.end()) {
    const std::string advice = text::did_you_mean(word, members);
    refuse(word, "an answer has no {}{}", text::quote(word),
           advice.empty() ? fmt::format("; it has {}", fmt::join(members, ", ")) : advice);
  }
  const std::size_t most = word == "values" ? 2 : word == "path" ? 1 : 0;
  if (in.at("(")) {
    if (most == 0) refuse(in.peek().text, "answer.{} needs no ( )", word);
    read_items(in, out, ")");
  }
  if (most > 0 &&
      (out.kind != Expr::Kind::list || out.operands.empty() || out.operands.size() > most)) {
    refuse(in.since(first), "write answer.{}(x){}, where x is an expression of the state", word,
           most == 2 ? " or answer.values(x, condition)" : "");
  }
  out.kind = Expr::Kind::answer;
  out.number = found - members.begin();
  out.word = word;
  out.at = in.since(first);
}

void read_atom(Cursor& in, Expr& out) {
  if (in.peek(1).text == ".") {
    read_answer(in, out);
  } else if (in.at("[")) {
    read_items(in, out, "]");
  } else if (in.at("(")) {
    const bool comma = read_items(in, out, ")");
    const Span at = out.at;
    if (!comma && out.kind == Expr::Kind::list && out.operands.size() == 1) unwrap(out);
    out.at = at;
  } else if (in.at(Token::Kind::word) && in.peek(1).text == "(") {
    const Span word = in.take();
    read_items(in, out, ")");
    if (out.kind == Expr::Kind::generator) wrap(out, Expr::Kind::call);
    out.kind = Expr::Kind::call;
    out.word = word;
    out.at = in.since(word);
  } else {
    read_leaf(in, out);
  }
}

// Reads from the colon on, with the first bound in `out`.
[[gnu::noinline]] void read_slice(Cursor& in, Expr& out) {
  wrap(out, Expr::Kind::slice);
  Expr& end = out.operands.emplace_back();
  end.at = in.take();
  end.number = Range{}.hi;
  if (!in.at("]") && !in.at(":")) read_expression(in, end = {});
  if (in.at(":")) refuse(in.peek().text, "a slice has no step; write reversed(a) for a[::-1]");
  out.at = in.since(out.at);
}

void read_indices(Cursor& in, Expr& out) {
  if (in.at("[")) wrap(out, Expr::Kind::index);
  while (in.at("[")) {
    const Descent nested = in.nest();
    in.take();
    Expr& index = out.operands.emplace_back();
    index.at = in.peek().text;
    if (!in.at(":")) read_expression(in, index);
    if (in.at(":")) read_slice(in, index);
    in.expect("]");
    out.at = in.since(out.at);
  }
}

void read_operand(Cursor& in, Expr& out) {
  const Span first = in.peek().text;
  if (first == "-" && in.peek(1).kind == Token::Kind::number && in.peek(2).text != "**") {
    in.take();
    out.number = number_of(in.take(), true);
    out.at = in.since(first);
  } else if (first == "not" || first == "-" || first == "+" || first == "~") {
    const Descent nested = in.nest();
    const Operator op = first == "not" ? Operator::logical_not
                        : first == "~" ? Operator::invert
                                       : find_infix(first)->op;
    out.kind = Expr::Kind::prefix;
    out.signs.push_back({op, in.take()});
    read_operators(in, out.operands.emplace_back(), first == "not" ? not_level : prefix_level);
    out.at = in.since(first);
  } else {
    read_atom(in, out);
    read_indices(in, out);
  }
}

void read_operators(Cursor& in, Expr& out, int lowest) {
  const Descent deeper = in.descend();
  read_operand(in, out);
  for (bool chained = false;; chained = true) {
    const Infix* const infix = find_infix(in.peek().text);
    if (infix == nullptr || infix->level < lowest) return;
    if (!chained || out.kind != chain_kind(infix->level)) wrap(out, chain_kind(infix->level));
    const Span sign = in.take();
    if (infix->op == Operator::not_in) in.expect("in");
    out.signs.push_back({infix->op, in.since(sign)});
    read_operators(in, out.operands.emplace_back(),
                   infix->op == Operator::power ? prefix_level : infix->level + 1);
    out.at = in.since(out.at);
  }
}

void read_expression(Cursor& in, Expr& out) {
  read_operators(in, out, or_level);
  if (in.at("if")) wrap(out, Expr::Kind::conditional);
  while (in.accept("if")) {
    read_operators(in, out.operands.emplace_back(), or_level);
    in.expect("else");
    read_operators(in, out.operands.emplace_back(), or_level);
    out.at = in.since(out.at);
  }
}

}  // namespace

Expr parse_expression(Cursor& in) {
  Expr expr;
  read_expression(in, expr);
  return expr;
}

Expr parse_tuple(Cursor& in) {
  Expr expr = parse_expression(in);
  if (in.at(",")) wrap(expr, Expr::Kind::list);
  while (in.accept(",")) {
    if (in.at_separator()) break;
    read_expression(in, expr.operands.emplace_back());
    expr.at = in.since(expr.at);
  }
  return expr;
}

Expr parse_range(Cursor& in) {
  Expr expr;
  read_operators(in, expr, range_level);
  return expr;
}

Expr parse_target(Cursor& in) {
  const Span name = in.name();
  Expr target{Expr::Kind::name, name, name};
  read_indices(in, target);
  return target;
}

std::vector<Binder> parse_binders(Cursor& in) {
  std::vector<Binder> binders;
  read_binders(in, binders);
  return binders;
}

std::optional<Operator> update_operator(Span symbol) {
  if (!symbol.ends_with('=')) return std::nullopt;
  const Infix* const infix = find_infix(symbol.substr(0, symbol.size() - 1));
  if (infix == nullptr || infix->level <= range_level) return std::nullopt;
  return infix->op;
}

}  // namespace decant::lang
