#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "lang/lexer.hpp"
#include "lang/limits.hpp"

namespace decant::lang {

// A parser's place among the tokens.
class Cursor {
 public:
  explicit Cursor(std::vector<Token> tokens) : tokens_(std::move(tokens)) {}

  [[nodiscard]] const Token& peek(std::size_t ahead = 0) const {
    return tokens_[std::min(next_ + ahead, tokens_.size() - 1)];
  }
  [[nodiscard]] bool at(Span text) const { return peek().text == text; }
  [[nodiscard]] bool at(Token::Kind kind) const { return peek().kind == kind; }
  // Whether a statement or a declaration may end here.
  [[nodiscard]] bool at_separator() const;
  // How far ahead the token after a pair of brackets is, given how far its first one is.
  [[nodiscard]] std::size_t past_brackets(std::size_t ahead) const {
    return peek(ahead).closer + 1 - next_;
  }
  // From `first` to the last token taken.
  [[nodiscard]] Span since(Span first) const { return from_to(first, tokens_[next_ - 1].text); }

  Span take();  // requires a token before the end
  bool accept(Span text);
  void skip_line_breaks();
  void skip_separators();  // semicolons too
  void expect(Span symbol);
  void expect_separator() const;
  Span name();
  std::vector<Span> names();  // one or more, with commas between

  // "expected <what>, not <the next token>", with advice for common slips or a misspelt keyword.
  [[noreturn]] void expected(Span what, const std::vector<std::string>& keywords = {}) const;

  [[nodiscard]] Descent nest() { return {nesting_, most_nesting, peek().text}; }
  [[nodiscard]] Descent descend() { return {depth_, most_depth, peek().text}; }

 private:
  std::vector<Token> tokens_;
  std::size_t next_ = 0;
  std::size_t nesting_ = 0;
  std::size_t depth_ = 0;
};

}  // namespace decant::lang
