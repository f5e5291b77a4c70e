#include "lang/lexer.hpp"

#include <algorithm>
#include <array>
#include <boost/locale/utf.hpp>
#include <charconv>
#include <limits>

#include "base/text/nearest.hpp"
#include "base/text/quote.hpp"

namespace decant::lang {
namespace {

// Longer ones first.
constexpr std::array<Span, 41> symbols{
    "..<", "//=", "**=", "<<=", ">>=", "..", "//", "**", "<<", ">>", "==", "!=", "<=", ">=",
    "+=",  "-=",  "*=",  "%=",  "&=",  "|=", "^=", "(",  ")",  "[",  "]",  "{",  "}",  ",",
    ";",   ":",   "=",   "<",   ">",   "+",  "-",  "*",  "%",  "&",  "|",  "^",  "~"};
constexpr Span triple_quote = R"(""")";
constexpr Span openers = "([{";
constexpr Span closers = ")]}";

// What other languages and word processors write.
constexpr std::array<std::pair<Span, Span>, 21> foreign_symbols{{
    {"&&", "write 'and'"},
    {"||", "write 'or'"},
    {"...", "write a..b for a range, or a..<b to leave out its end"},
    {"..=", "a..b includes its end"},
    {".", "an enum's member stands alone, and a function is called as f(list)"},
    {"/*", "a comment starts with '#'"},
    {"/=", "values are whole numbers, so write '//=', which rounds down"},
    {"/", "values are whole numbers, so write '//', which rounds down"},
    {"!", "write 'not'"},
    {"?", "write 'a if condition else b'"},
    {"‘", "write a straight quote, '"},
    {"’", "write a straight quote, '"},
    {"“", "write a straight quote, \""},
    {"”", "write a straight quote, \""},
    {"−", "write '-'"},
    {"–", "write '-'"},
    {"×", "write '*'"},
    {"≤", "write '<='"},
    {"≥", "write '>='"},
    {"≠", "write '!='"},
    {"…", "write '..'"},
}};

bool is_digit(char32_t code) { return '0' <= code && code <= '9'; }

// Beyond ASCII, all but the blocks of punctuation and symbols.
bool is_word_character(char32_t code) {
  const auto in = [&](char32_t first, char32_t last) { return first <= code && code <= last; };
  if (code < 0xc0) return in('a', 'z') || in('A', 'Z') || code == '_' || is_digit(code);
  return code != U'×' && code != U'÷' && !in(0x2000, 0x2bff) && !in(0x3000, 0x3004) &&
         !in(0xff00, 0xff20);
}

char32_t take_character(Span& text) {
  const char* next = text.data();
  const char32_t code = boost::locale::utf::utf_traits<char>::decode_valid(next);
  text.remove_prefix(next - text.data());
  return code;
}

Span first_character(Span text) {
  Span rest = text;
  take_character(rest);
  return text.substr(0, text.size() - rest.size());
}

Span leading_word(Span text) {
  std::size_t length = 0;
  for (Span rest = text; !rest.empty() && is_word_character(take_character(rest));) {
    length = text.size() - rest.size();
  }
  return text.substr(0, length);
}

Span leading_number(Span text) {
  const Span digits = leading_word(text);
  const Span rest = text.substr(digits.size());
  if (rest.starts_with('.') && !rest.starts_with("..")) {
    const Span all = from_to(digits, leading_word(rest.substr(1)));
    refuse(all, "{} is not a whole number, and values are whole numbers", text::quote(all));
  }
  return digits;
}

Span leading_quotation(Span text) {
  std::size_t at = 1;
  for (bool escaped = false; at < text.size() && text[at] != '\n'; ++at) {
    if (text[at] == text[0] && !escaped) return text.substr(0, at + 1);
    escaped = text[at] == '\\' && !escaped;
  }
  refuse(text.substr(0, at), "the closing {} is missing", text[0]);
}

Span leading_lines(Span text) {
  const std::size_t end = text.find(triple_quote, triple_quote.size());
  if (end == Span::npos) refuse(text.substr(0, 3), "the closing {} is missing", triple_quote);
  return text.substr(0, end + triple_quote.size());
}

Span leading_symbol(Span text) {
  const auto leads = [&](Span symbol) { return symbol[0] == text[0] && text.starts_with(symbol); };
  const auto* const known = std::find_if(symbols.begin(), symbols.end(), leads);
  const std::size_t length = known == symbols.end() ? 0 : known->size();
  for (const auto& [symbol, advice] : foreign_symbols) {
    if (symbol.size() > length && leads(symbol)) {
      refuse(text.substr(0, symbol.size()), "there is no '{}' in rules; {}", symbol, advice);
    }
  }
  if (length > 0) return text.substr(0, length);
  const Span character = first_character(text);
  refuse(character, "unexpected character {} (U+{:04X})", text::quote(character),
         static_cast<std::uint32_t>(take_character(text)));
}

Token leading_token(Span text, Span before) {
  using Kind = Token::Kind;
  if (before == "answer" && text[0] == '.' && !text.starts_with("..")) {
    return {Kind::symbol, 0, text.substr(0, 1)};
  }
  if (text[0] == '\n') return {Kind::line_break, 0, text.substr(0, 1)};
  if (text[0] == '\'') return {Kind::character, 0, leading_quotation(text)};
  if (text.starts_with(triple_quote)) return {Kind::lines, 0, leading_lines(text)};
  if (text[0] == '"') return {Kind::string, 0, leading_quotation(text)};
  if (is_digit(text[0])) return {Kind::number, 0, leading_number(text)};
  if (const Span word = leading_word(text); !word.empty()) return {Kind::word, 0, word};
  return {Kind::symbol, 0, leading_symbol(text)};
}

std::size_t leading_blanks(Span text) {
  if (text[0] == '#') return std::min(text.find('\n'), text.size());
  if (text[0] == '\\') {  // joins two lines, even with blanks after it
    const std::size_t end = text.find_first_not_of(" \t", 1);
    if (end != Span::npos && text[end] == '\n') return end + 1;
  }
  return text[0] == ' ' || text[0] == '\t' || text[0] == '\f' ? 1 : 0;
}

[[noreturn]] void refuse_unclosed(Span opener) {
  refuse(opener, "this '{}' has no matching '{}'", opener, closers[openers.find(opener)]);
}

// `open` holds the tokens of the brackets that the last one stands in.
void match_bracket(std::vector<Token>& tokens, std::vector<std::size_t>& open) {
  const Span symbol = tokens.back().text;
  if (openers.find(symbol[0]) != Span::npos) open.push_back(tokens.size() - 1);
  const std::size_t kind = closers.find(symbol[0]);
  if (kind == Span::npos) return;
  const auto matches = [&](std::size_t token) { return tokens[token].text[0] == openers[kind]; };
  if (std::none_of(open.rbegin(), open.rend(), matches)) {
    refuse(symbol, "this '{}' has no matching '{}'", symbol, openers[kind]);
  }
  if (!matches(open.back())) refuse_unclosed(tokens[open.back()].text);
  tokens[open.back()].closer = static_cast<std::uint32_t>(tokens.size() - 1);
  open.pop_back();
}

}  // namespace

std::vector<Token> tokenize(Span text) {
  std::vector<Token> tokens;
  std::vector<std::size_t> open;
  while (!text.empty()) {
    if (const std::size_t blanks = leading_blanks(text); blanks > 0) {
      text.remove_prefix(blanks);
      continue;
    }
    const Token token = leading_token(text, tokens.empty() ? "" : tokens.back().text);
    text.remove_prefix(token.text.size());
    const bool bracketed = !open.empty() && tokens[open.back()].text != "{";
    if (token.kind == Token::Kind::line_break && bracketed) continue;
    tokens.push_back(token);
    if (token.kind == Token::Kind::symbol) match_bracket(tokens, open);
  }
  if (!open.empty()) refuse_unclosed(tokens[open.back()].text);
  tokens.push_back({Token::Kind::end, 0, text});
  return tokens;
}

Value number_of(Span digits, bool negative) {
  const std::string prefix = text::lower_case(digits.substr(0, 2));
  const int base = prefix == "0x" ? 16 : prefix == "0o" ? 8 : prefix == "0b" ? 2 : 10;
  std::string plain = negative ? "-" : "";
  plain += digits.substr(base == 10 ? 0 : 2);
  std::erase(plain, '_');

  Value value = 0;
  const char* const end = plain.data() + plain.size();
  const auto [stop, error] = std::from_chars(plain.data(), end, value, base);
  if (stop != end || error == std::errc::invalid_argument || digits.ends_with('_')) {
    refuse(digits, "{} is not a whole number, such as 12, 1_000, 0xff or 0b101",
           text::quote(digits));
  }
  if (error != std::errc{}) {
    refuse(digits, "{} does not fit in 64 bits; the largest value is {}", text::quote(digits),
           std::numeric_limits<Value>::max());
  }
  return value;
}

std::u32string characters_of(Span quoted) {
  constexpr Span escapes = "\\'\"nt";
  constexpr Span meanings = "\\'\"\n\t";
  std::u32string characters;
  for (Span rest = quoted.substr(1, quoted.size() - 2); !rest.empty();) {
    const Span backslash = rest.substr(0, 1);
    characters.push_back(take_character(rest));
    if (backslash != "\\") continue;
    const std::size_t escape = escapes.find(rest[0]);
    if (escape == Span::npos) {
      refuse(from_to(backslash, first_character(rest)),
             R"(unknown escape; there are \\, \', \", \n and \t)");
    }
    characters.back() = meanings[escape];
    rest.remove_prefix(1);
  }
  return characters;
}

}  // namespace decant::lang
