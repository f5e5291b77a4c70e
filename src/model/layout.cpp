#include "decant/layout.hpp"

#include <fmt/format.h>

#include <boost/locale/utf.hpp>
#include <iterator>

namespace decant {
namespace {

std::string shape_text(const Shape& shape, const ValueType& type, std::span<const Value> state) {
  if (!shape.list) return type.text(state[shape.slot]);
  std::string text = "[";
  for (const Shape& item : shape.items) {
    if (text.size() > 1) text += ", ";
    text += shape_text(item, type, state);
  }
  return text + "]";
}

void name_slots(const Shape& shape, const std::string& name, std::vector<std::string>& names) {
  if (!shape.list) names.push_back(name);
  for (std::size_t i = 0; i < shape.items.size(); ++i) {
    name_slots(shape.items[i], fmt::format("{}[{}]", name, i), names);
  }
}

}  // namespace

std::string ValueType::text(Value value) const {
  namespace utf = boost::locale::utf;
  const auto code = static_cast<utf::code_point>(value);
  if (kind == Kind::boolean && (value == 0 || value == 1)) return value == 1 ? "true" : "false";
  if (kind == Kind::member && value == code && code < members.size()) return members[code];
  if (kind != Kind::character || value != code || !utf::is_valid_codepoint(code)) {
    return std::to_string(value);
  }
  std::string bytes;
  utf::utf_traits<char>::encode(code, std::back_inserter(bytes));
  return bytes;
}

std::string describe(const Layout& layout, std::span<const Value> state) {
  std::string text;
  for (const Variable& variable : layout) {
    if (!text.empty()) text += ", ";
    text += variable.name + " = " + shape_text(variable.shape, variable.type, state);
  }
  return text;
}

std::vector<std::string> slot_names(const Layout& layout) {
  std::vector<std::string> names;
  for (const Variable& variable : layout) name_slots(variable.shape, variable.name, names);
  return names;
}

}  // namespace decant
