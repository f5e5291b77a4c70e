#include "lang/parse_statement.hpp"

#include "lang/parse_expression.hpp"

namespace decant::lang {
namespace {

// Tells `cost[i] = 2` from `cost [1, 2][i]`.
bool at_assignment(const Cursor& in) {
  if (in.at("(")) return in.peek(in.past_brackets(0)).text == "=";
  if (!in.at(Token::Kind::word)) return false;
  std::size_t ahead = 1;
  while (in.peek(ahead).text == "[") ahead = in.past_brackets(ahead);
  const Span next = in.peek(ahead).text;
  return next == "=" || next == "," || update_operator(next);
}

[[gnu::noinline]] void read_assignment(Cursor& in, Statement& out) {
  const bool bracketed = in.accept("(");
  do {
    out.targets.push_back(parse_target(in));
  } while (in.accept(",") && !in.at(bracketed ? ")" : "="));
  if (bracketed) in.expect(")");
  out.sign.at = in.peek().text;
  const auto op = update_operator(out.sign.at);
  if (op && out.targets.size() == 1) {
    out.kind = Statement::Kind::update;
    out.sign.op = *op;
    in.take();
  } else {
    out.kind = Statement::Kind::assign;
    in.expect("=");
  }
  out.values.push_back(parse_tuple(in));
}

[[gnu::noinline]] void read_keyword_statement(Cursor& in, Statement& out) {
  if (in.accept("let")) {
    const bool bracketed = in.accept("(");
    for (const Span name : in.names()) out.targets.push_back({Expr::Kind::name, name, name});
    if (bracketed) in.expect(")");
    in.expect("=");
    out.values.push_back(parse_tuple(in));
  } else if (in.at("require") || in.at("cost")) {
    out.kind = in.take() == "cost" ? Statement::Kind::cost : Statement::Kind::require;
    out.values.push_back(parse_expression(in));
  } else if (in.at(Token::Kind::word) && in.peek(1).text == "==") {
    refuse(in.peek(1).text, "to assign, write '='; for a condition, put 'require' first");
  } else if (const Span sign = in.peek(1).text;
             (sign == "+" || sign == "-") && sign == in.peek(2).text) {
    refuse(from_to(sign, in.peek(2).text), "there is no '{0}{0}'; write '{0}= 1'", sign);
  } else if (in.at("break") || in.at("continue")) {
    out.kind = in.take() == "break" ? Statement::Kind::leave_loop : Statement::Kind::leave_turn;
  } else if (in.at("const") || in.at("var")) {
    refuse(in.peek().text, "inside a move, a name is declared with 'let'");
  } else if (in.at("return")) {
    refuse(in.peek().text,
           "there is no 'return'; 'if' skips statements, and 'require' abandons the move");
  } else {
    in.expected("an assignment, 'let', 'require', 'cost', 'for', 'while' or 'if'",
                {"let", "require", "cost", "for", "while", "break", "continue"});
  }
}

// Takes an `elif` or an `else if`, which may stand on a later line, but stops before an `else`.
bool accept_else_if(Cursor& in) {
  in.skip_line_breaks();
  if (at_assignment(in)) return false;
  if (in.at("else") && in.peek(1).text == "if")
    in.take();
  else if (!in.at("elif"))
    return false;
  in.take();
  return true;
}

[[gnu::noinline]] void read_condition(Cursor& in, Statement& out) {
  out.values.push_back(parse_expression(in));
}

}  // namespace

void parse_block(Cursor& in, Block& block) {
  const Descent nested = in.nest();
  const Descent deeper = in.descend();
  in.skip_line_breaks();
  in.expect("{");
  for (in.skip_separators(); !in.accept("}"); in.skip_separators()) {
    Statement& statement = block.emplace_back();
    statement.sign.at = in.peek().text;
    if (at_assignment(in)) {
      read_assignment(in, statement);
    } else if (in.accept("for")) {
      statement.kind = Statement::Kind::for_loop;
      statement.binders = parse_binders(in);
      parse_block(in, statement.blocks.emplace_back());
    } else if (in.accept("while")) {
      statement.kind = Statement::Kind::while_loop;
      read_condition(in, statement);
      parse_block(in, statement.blocks.emplace_back());
    } else if (in.accept("if")) {
      statement.kind = Statement::Kind::branch;
      do {
        read_condition(in, statement);
        parse_block(in, statement.blocks.emplace_back());
      } while (accept_else_if(in));
      if (!at_assignment(in) && in.accept("else")) parse_block(in, statement.blocks.emplace_back());
    } else {
      read_keyword_statement(in, statement);
    }
    if (statement.blocks.empty()) in.expect_separator();
  }
}

}  // namespace decant::lang
