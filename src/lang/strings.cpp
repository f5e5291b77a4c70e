#include "lang/strings.hpp"

#include <algorithm>
#include <boost/locale/utf.hpp>
#include <utility>
#include <variant>

#include "lang/lists.hpp"
#include "lang/operators.hpp"
#include "lang/sequences.hpp"
#include "lang/tables.hpp"

namespace decant::lang {
namespace {

NodeId is_outside(Builder& build, const Datum& value, Range range) {
  const NodeId below = build.test(Op::lt, value, Datum::of(range.lo));
  return build.either(below, build.test(Op::lt, Datum::of(range.hi), value));
}

Datum digit_value(Builder& build, const Datum& digit) {
  if (!digit.is_character()) build.refuse("int() takes digits, not {}", digit.kind());
  build.check(is_outside(build, digit, {'0', '9'}),
              "int() takes a digit, not the character with the code {}", {&digit});
  return build.apply(Op::sub, digit, Datum::of('0'));
}

bool is_string(const Items& items) {
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (!items[i].is_character()) return false;
  }
  return true;
}

std::string items_text(Builder& build, const Items& items, Span separator) {
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0) text += separator;
    text += text_of(build, items[i]);
    check_table_size(build, static_cast<double>(text.size()));
  }
  return text;
}

void require_constant(Builder& build, const Datum& datum) {
  if (is_constant(build, datum)) return;
  build.refuse("text is made of what is known before the search, but this reads the state");
}

}  // namespace

Datum string_of(Builder& build, Span text) {
  namespace utf = boost::locale::utf;
  check_table_size(build, static_cast<double>(text.size()) / 4);
  std::vector<Value> codes;
  codes.reserve(text.size());
  for (const char *next = text.data(), *end = next + text.size(); next != end;) {
    const utf::code_point code = utf::utf_traits<char>::decode(next, end);
    if (code == utf::illegal || code == utf::incomplete) build.refuse("this text is not UTF-8");
    codes.push_back(code);
  }
  return list_of_numbers(build, codes, Type::character);
}

Datum datum_of(Builder& build, const Constant& constant) {
  const Descent deeper(build.depth, most_nesting, build.place());
  const auto& value = constant.value;
  if (const auto* number = std::get_if<Value>(&value)) return Datum::of(*number);
  if (const auto* truth = std::get_if<bool>(&value)) return Datum::of(Value{*truth}, Type::boolean);
  if (const auto* text = std::get_if<std::string>(&value)) return string_of(build, *text);
  if (const auto* numbers = std::get_if<std::vector<Value>>(&value)) {
    return list_of_numbers(build, *numbers, Type::integer);
  }
  // A long list is packed a part at a time, so that many short rows cost no more than few long.
  const auto& items = std::get<std::vector<Constant>>(value);
  std::vector<Datum> parts;
  for (std::size_t next = 0; next < items.size() || parts.empty();) {
    const Builder::InBulk cheap(build);
    std::vector<Datum> part;
    while (next < items.size() && part.size() < 1024)
      part.push_back(datum_of(build, items[next++]));
    const Datum list = make_list(build, std::move(part));
    parts.push_back(items.size() > 1024 ? as_table(build, list).value_or(list) : list);
  }
  return parts.size() == 1 ? parts[0] : joined(build, parts);
}

std::string text_of(Builder& build, const Datum& datum, Span separator) {
  require_constant(build, datum);
  if (!datum.list) {
    std::string text = build.type_of(datum).text(datum.number);
    build.spend(1 + text.size() / 8);
    return text;
  }
  const Descent deeper(build.depth, most_depth, build.place());
  const Items items(build, datum);
  return items_text(build, items, is_string(items) ? "" : separator);
}

Datum to_integer(Builder& build, std::span<const Datum> arguments) {
  const Datum& given = arguments[0];
  if (given.is_character()) return digit_value(build, given);
  if (!given.list) return {Type::integer, given.node, given.number, {}};
  const Datum text = fixed_list(build, given);
  std::span<const Datum> digits = text.list->items;
  const bool negative = !digits.empty() && digits[0] == Datum::of('-', Type::character);
  if (negative) digits = digits.subspan(1);
  build.check(digits.empty() ? true_node : false_node, "int() of no digits");
  Datum number = Datum::of(0);
  for (const Datum& digit : digits) {
    const Datum tens = calculate(build, Operator::times, number, Datum::of(10));
    number = calculate(build, negative ? Operator::minus : Operator::plus, tens,
                       digit_value(build, digit));
  }
  return number;
}

Datum to_code(Builder& build, std::span<const Datum> arguments) {
  const Datum& given = arguments[0];
  if (given.is_character()) return {Type::integer, given.node, given.number, {}};
  build.refuse("ord() takes a character, such as 'a', not {}", given.kind());
}

Datum to_character(Builder& build, std::span<const Datum> arguments) {
  const Datum& code = as_number(build, arguments[0]);
  const NodeId too_far = is_outside(build, code, {0, 0x10ffff});
  const NodeId surrogate = build.negation(is_outside(build, code, {0xd800, 0xdfff}));
  build.check(build.either(too_far, surrogate), "no character has the code {}", {&code});
  return {Type::character, code.node, code.number, {}};
}

Datum to_string(Builder& build, std::span<const Datum> arguments) {
  return string_of(build, text_of(build, arguments[0]));
}

Datum join_text(Builder& build, std::span<const Datum> arguments) {
  require_constant(build, arguments[0]);
  const std::string separator = arguments.size() > 1 ? text_of(build, arguments[1]) : "";
  return string_of(build, items_text(build, Items(build, arguments[0]), separator));
}

}  // namespace decant::lang
