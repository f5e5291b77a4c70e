#include "lang/parser.hpp"

#include <boost/locale/encoding_utf.hpp>
#include <span>
#include <string>
#include <utility>

#include "base/text/quote.hpp"
#include "lang/parse_expression.hpp"
#include "lang/parse_statement.hpp"

namespace decant::lang {
namespace {

void read_members(Cursor& in, Declaration& out) {
  in.skip_line_breaks();
  in.expect("{");
  in.skip_line_breaks();
  do {
    out.names.push_back(in.name());
    if (!in.at(Token::Kind::line_break) && !in.at(",") && !in.at("}")) in.expected("',' or '}'");
    in.skip_line_breaks();
    in.accept(",");
    in.skip_line_breaks();
  } while (!in.accept("}"));
}

void read_axes(Cursor& in, Declaration& out) {
  if (!in.accept("[")) return;
  if (in.peek(1).text == "]" || in.at(Token::Kind::number)) {
    refuse(in.peek().text, "an array names its index, as in {} a[i in 0..<3]: 0..9",
           out.kind == Declaration::Kind::input ? "input" : "var");
  }
  out.binders = parse_binders(in);
  in.expect("]");
}

// Statements write 10^9, which would make a limit of 3.
void refuse_caret_as_power(const Expr& limits) {
  for_each_part(limits, [](const Expr& part) {
    for (std::size_t i = 0; i < part.signs.size(); ++i) {
      const Expr& base = part.operands[i];
      if (part.signs[i].op == Operator::bit_xor && base.kind == Expr::Kind::number &&
          (base.number == 2 || base.number == 10)) {
        refuse(part.signs[i].at, "'^' is exclusive or; write '**' for a power");
      }
    }
    return true;
  });
}

// One declaration for each name.
void read_inputs(Cursor& in, std::vector<Declaration>& all) {
  constexpr std::size_t most_names = 1000;
  const Span keyword = in.take();
  const std::size_t first = all.size();
  do {
    if (all.size() - first == most_names) {
      refuse(keyword, "an input declares at most {} names; use an array", most_names);
    }
    read_axes(in, all.emplace_back(Declaration{Declaration::Kind::input, in.name()}));
  } while (in.accept(","));
  if (!in.accept(":")) in.expected("':' and the limits, as in input n: 1..100");
  const Expr limits = parse_expression(in);
  refuse_caret_as_power(limits);
  if (in.at(",")) {
    refuse(in.peek().text, "other limits need another 'input', as in input n: 1..9; input m: 0..n");
  }
  if (limits.at.size() * (all.size() - first) > most_bytes) {
    refuse(limits.at, "these limits are too long for so many names; make them a const");
  }
  for (Declaration& input : std::span(all).subspan(first)) {
    input.domain = limits;
    input.text = in.since(keyword);
    input.begins_line = false;
  }
}

void read_variable(Cursor& in, Declaration& out) {
  read_axes(in, out);
  in.expect(":");
  out.domain = parse_range(in);
  out.clip = in.accept("clip");
  if (in.at("unordered")) out.unordered = in.take();
  out.clip = out.clip || in.accept("clip");
  if (in.at(Token::Kind::word)) {
    in.expected("'clip', 'unordered' or '='", {"clip", "unordered"});
  }
  if (in.accept("=")) out.value = parse_expression(in);
  if (in.at("clip") || in.at("unordered")) {
    refuse(in.peek().text, "'{}' goes before the '='", in.peek().text);
  }
}

std::string label_of(Span quoted) {
  std::string label = boost::locale::conv::utf_to_utf<char>(characters_of(quoted));
  const bool padded = label.empty() || label.starts_with(' ') || label.ends_with(' ');
  if (padded || label.find_first_of("\n\t") != Span::npos || text::printable(label) != label) {
    refuse(quoted, "a move's name is one line of text, with no blank at either end");
  }
  return label;
}

void read_move(Cursor& in, Declaration& out) {
  const bool quoted = in.at(Token::Kind::string);
  if (in.at(Token::Kind::number) || in.at(Token::Kind::character) || in.peek(1).text == "-") {
    refuse(in.peek().text, R"(a move's name that is not one word goes in quotes: move "go left")");
  }
  out.name = quoted ? in.take() : in.name();
  out.label = quoted ? label_of(out.name) : std::string(out.name);
  if (in.accept("(")) {
    if (!in.at(")")) out.binders = parse_binders(in);
    for (Binder& binder : out.binders) binder.of_move = true;
    in.expect(")");
  }
  parse_block(in, out.body);
}

void read_line(Cursor& in, Declaration& out) {
  using Kind = Declaration::Kind;
  if (out.kind == Kind::stop) in.expect("if");
  if (out.kind == Kind::print) {
    out.value = Expr{Expr::Kind::list, out.name};
    if (in.at_separator()) return;
    do {
      out.value->operands.push_back(parse_expression(in));
    } while (in.accept(","));
  } else if (out.kind != Kind::repeat || !in.at_separator()) {
    out.value = parse_expression(in);
  }
}

Declaration read_declaration(Cursor& in) {
  // In the order of Declaration::Kind.
  static const std::vector<std::string> keywords{
      "param", "const", "enum",     "def",  "var",   "input",  "move", "goal",
      "legal", "start", "estimate", "show", "valid", "repeat", "stop", "print"};
  using Kind = Declaration::Kind;
  const auto keyword = std::find(keywords.begin(), keywords.end(), in.peek().text);
  if (keyword == keywords.end() || *keyword == "input") {
    if (in.at(Token::Kind::word) && in.peek(1).text == "=") {
      refuse(in.peek().text, "a name is declared with 'const', 'param' or 'var' before it");
    }
    in.expected("a declaration, such as const, var, move, goal, input or print", keywords);
  }
  Declaration out{static_cast<Kind>(keyword - keywords.begin()), in.take()};
  if (out.kind >= Kind::goal) {
    read_line(in, out);
    return out;
  }
  if (out.kind != Kind::move) out.name = in.name();
  if (out.kind == Kind::enumeration) {
    read_members(in, out);
  } else if (out.kind == Kind::variable) {
    read_variable(in, out);
  } else if (out.kind == Kind::move) {
    read_move(in, out);
  } else {
    if (out.kind == Kind::def) {
      in.expect("(");
      if (!in.at(")")) out.names = in.names();
      in.expect(")");
    }
    in.expect("=");
    out.value = parse_tuple(in);
  }
  return out;
}

Cursor one_line(Span text) {
  std::vector<Token> tokens = tokenize(text);
  std::erase_if(tokens, [](const Token& token) { return token.kind == Token::Kind::line_break; });
  return Cursor(std::move(tokens));
}

void expect_end(const Cursor& in) {
  if (!in.at(Token::Kind::end)) in.expected("the end of the expression");
}

}  // namespace

std::vector<Declaration> parse_file(Span text) {
  Cursor in(tokenize(text));
  std::vector<Declaration> declarations;
  bool new_line = true;  // since the last input
  for (in.skip_separators(); !in.at(Token::Kind::end); in.skip_separators()) {
    const Span first = in.peek().text;
    if (first == "input" && in.peek(1).text != "=") {
      const std::size_t before = declarations.size();
      read_inputs(in, declarations);
      declarations[before].begins_line = std::exchange(new_line, false);
    } else {
      declarations.push_back(read_declaration(in));
      declarations.back().text = in.since(first);
    }
    in.expect_separator();
    while (in.accept(";")) {
    }
    new_line = new_line || in.at(Token::Kind::line_break);
  }
  return declarations;
}

Declaration parse_setting(Span text) {
  Cursor in = one_line(text);
  if (!in.at(Token::Kind::word) || in.peek(1).text != "=") {
    refuse(text, "a parameter is set as NAME=VALUE, such as n=13 or 'cap=[3, 5, 8]'");
  }
  Declaration setting{Declaration::Kind::param, in.take()};
  in.take();
  setting.value = parse_tuple(in);
  expect_end(in);
  return setting;
}

Declaration parse_question(Declaration::Kind kind, Span text) {
  Cursor in = one_line(text);
  Declaration question{kind, text};
  question.value = parse_expression(in);
  expect_end(in);
  return question;
}

}  // namespace decant::lang
