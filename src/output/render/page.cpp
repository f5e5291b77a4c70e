#include "output/render/page.hpp"

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>

#include "base/context.hpp"
#include "base/text/quote.hpp"

namespace decant::render {

void Page::write(std::string_view text, Ink ink) {
  constexpr std::array<std::string_view, 6> codes{"",           "\x1b[1m",    "\x1b[2m",
                                                  "\x1b[1;32m", "\x1b[1;31m", "\x1b[1;33m"};
  constexpr std::size_t piece = 1 << 16;
  const bool inked = colour_ && ink != Ink::plain;
  if (inked) buffer_ += codes[static_cast<std::size_t>(ink)];
  buffer_ += text;
  if (inked) buffer_ += "\x1b[0m";
  if (buffer_.size() < piece) return;
  flush();
  Context::count(piece / 4);
}

void Page::line(std::string_view text, Ink ink) {
  write(text, ink);
  buffer_ += '\n';
}

void Page::flush() {
  if (!buffer_.empty()) (*sink_)(buffer_);
  buffer_.clear();
}

std::size_t width_of(std::string_view text) {
  const bool ascii = std::all_of(text.begin(), text.end(), [](char c) { return (c & 0x80) == 0; });
  if (ascii) return text.size();
  // fmt pads by display width, so the padding tells it.
  return 2 * text.size() - (fmt::formatted_size("{:{}}", text, 2 * text.size()) - text.size());
}

std::string one_line(std::string_view bytes) {
  std::string shown = text::printable(bytes);
  if (std::ranges::none_of(shown, [](char byte) { return byte == '\n' || byte == '\t'; }))
    return shown;
  boost::replace_all(shown, "\n", "\\n");
  boost::replace_all(shown, "\t", "\\t");
  return shown;
}

std::string move_text(std::string name) {
  std::ranges::replace(name, '\t', ' ');
  return one_line(name);
}

std::string value_text(const ValueType& type, Value value) {
  if (type.kind == ValueType::Kind::integer) return type.text(value);
  const std::string bytes = type.text(value);
  std::string shown = one_line(bytes);
  const bool invisible =
      type.kind == ValueType::Kind::character && (bytes == " " || shown != bytes);
  return invisible ? "'" + shown + "'" : shown;
}

}  // namespace decant::render
