#pragma once

#include <fmt/format.h>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/text/counted.hpp"
#include "decant/render.hpp"

namespace decant::render {

enum class Ink { plain, bold, faint, good, bad, warning };

// Gathers small pieces of output and hands them to a sink in large ones.
class Page {
 public:
  explicit Page(const Sink& sink, bool colour = false) : sink_(&sink), colour_(colour) {}

  void write(std::string_view text, Ink ink = Ink::plain);
  void line(std::string_view text = {}, Ink ink = Ink::plain);
  void spaces(std::size_t count) { buffer_.append(count, ' '); }

  template <typename... Arguments>
  void print(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    write(fmt::format(format, std::forward<Arguments>(arguments)...));
  }

  // Must come last. A destructor could not pass on what the sink throws.
  void flush();

 private:
  const Sink* sink_;
  bool colour_;
  std::string buffer_;
};

using text::counted;

// Columns on a terminal, where some scripts take two a character.
[[nodiscard]] std::size_t width_of(std::string_view text);

// As text::printable, with line feeds and tabs spelt out too, since they would break a table.
[[nodiscard]] std::string one_line(std::string_view bytes);

// On one line, where a tab is a space so that a printed plan can still be checked.
[[nodiscard]] std::string move_text(std::string name);

// As ValueType::text, but on one line, and with a character in quotes if it cannot be seen.
[[nodiscard]] std::string value_text(const ValueType& type, Value value);

}  // namespace decant::render
