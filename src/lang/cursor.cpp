#include "lang/cursor.hpp"

#include <cassert>

#include "base/text/nearest.hpp"
#include "base/text/quote.hpp"

namespace decant::lang {
namespace {

Span advice_for(Span wanted, const Token& found) {
  const bool broken_off = wanted == "a value" && found.kind == Token::Kind::line_break;
  if (broken_off || found.text == "and" || found.text == "or")
    return "; an expression may span lines inside ( )";
  if (wanted == "a value" && found.text == "{") return "; a list is written in [ ]";
  if (wanted == "'{'" && found.text == ":") return "; a block is written in { }";
  if (wanted == "']'" && found.text == ",") return "; write a[i][j] for two indices";
  if (wanted == "':'" && found.text == "=") return "; a variable needs a domain: var x: 0..9 = 0";
  if (wanted == "':'" && found.text == "[") return "; write var a[i in 0..2, j in 0..2]";
  if (found.text == "//") return "; a comment starts with '#'";
  const bool after_value = wanted != "a value" && wanted != "a name" && wanted != "'('";
  return after_value && found.text == "=" ? "; to compare, write '=='" : "";
}

}  // namespace

bool Cursor::at_separator() const {
  return at(Token::Kind::line_break) || at(Token::Kind::end) || at(";") || at("}");
}

Span Cursor::take() {
  assert(!at(Token::Kind::end));
  return tokens_[next_++].text;
}

bool Cursor::accept(Span text) {
  if (!at(text)) return false;
  take();
  return true;
}

void Cursor::skip_line_breaks() {
  while (at(Token::Kind::line_break)) take();
}

void Cursor::skip_separators() {
  while (at(Token::Kind::line_break) || at(";")) take();
}

void Cursor::expect_separator() const {
  if (!at_separator()) expected("the end of the line");
}

void Cursor::expect(Span symbol) {
  if (!accept(symbol)) expected(fmt::format("'{}'", symbol));
}

Span Cursor::name() {
  if (!at(Token::Kind::word)) expected("a name");
  return take();
}

std::vector<Span> Cursor::names() {
  std::vector<Span> names{name()};
  while (accept(",") && !at(")")) names.push_back(name());
  return names;
}

void Cursor::expected(Span what, const std::vector<std::string>& keywords) const {
  const std::string found = at(Token::Kind::end)          ? "the end of the text"
                            : at(Token::Kind::line_break) ? "the end of the line"
                                                          : text::quote(peek().text);
  const std::string meant = at(Token::Kind::word) ? text::did_you_mean(peek().text, keywords) : "";
  refuse(peek().text, "expected {}, not {}{}", what, found,
         meant.empty() ? advice_for(what, peek()) : Span(meant));
}

}  // namespace decant::lang
