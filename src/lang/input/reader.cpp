#include "lang/input/reader.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <boost/locale/utf.hpp>
#include <utility>

#include "base/text/nearest.hpp"
#include "base/text/number.hpp"
#include "base/text/quote.hpp"
#include "lang/input/scan.hpp"

namespace decant::lang {
namespace {

std::string choices(const Domain& limits, const ValueType& type) {
  constexpr std::size_t most_shown = 12;
  const auto shown = [&](Value value) {
    return type.kind == ValueType::Kind::integer ? type.text(value) : text::quote(type.text(value));
  };
  std::vector<std::string> all;
  for (const Value member : limits.members) {
    if (all.size() <= most_shown) all.push_back(shown(member));
  }
  if (all.empty() && limits.range.span() >= most_shown) {
    return fmt::format("from {} to {}", shown(limits.range.lo), shown(limits.range.hi));
  }
  for (std::uint64_t i = 0; limits.members.empty() && i <= limits.range.span(); ++i) {
    all.push_back(shown(limits.range.lo + static_cast<Value>(i)));
  }
  if (all.size() > most_shown) return fmt::format("one of {}, ...", fmt::join(all, ", "));
  if (all.size() == 1) return all[0];
  return fmt::format("{} or {}", fmt::join(all.begin(), all.end() - 1, ", "), all.back());
}

std::optional<Value> value_of(std::string_view word, const ValueType& type, bool any_case) {
  if (type.kind == ValueType::Kind::member) {
    const auto found =
        std::ranges::find(type.members, any_case ? text::lower_case(word) : std::string(word));
    return found == type.members.end() ? std::nullopt : std::optional(found - type.members.begin());
  }
  if (type.kind == ValueType::Kind::boolean && (word == "true" || word == "false"))
    return word == "true";
  return text::to_number(word);
}

}  // namespace

std::string in_case(const Stages& stages, std::uint64_t number) {
  return stages.repeat != nullptr && number > 0 ? fmt::format(" (in case {} of the input)", number)
                                                : "";
}

Reader::Reader(const Stages& stages, Tokens tokens, Manner manner)
    : stages_(stages),
      tokens_(std::move(tokens)),
      manner_(std::move(manner)),
      form_(stages, bytes_left() + 1, lenient_) {
  stages_.script.reporting([&] {
    has_head_ = goes_on_after(form_.fill_head(supply_));
    if (!has_head_) return;
    promised_ = form_.close_head();
    ending_ = stages_.repeat;
    for (const Declaration* line : stages_.head) {
      if (stages_.repeat == nullptr && line->kind == Declaration::Kind::input) ending_ = line;
    }
  });
}

bool Reader::advance() {
  if (promised_ ? number_ >= *promised_ : tokens_.at_end()) {
    const std::string_view extra = tokens_.next();
    if (extra.empty()) return false;
    throw InputError(
        tokens_.where(),
        fmt::format("{} comes after the end of the input{}", text::quote(extra),
                    ending_ != nullptr ? cited(*ending_) : "; the file declares no input"));
  }
  ++number_;
  if (stages_.repeat == nullptr) return true;
  left_before_ = bytes_left();
  try {
    return goes_on_after(form_.fill_case(supply_)) || advance();
  } catch (const Mistake& mistake) {
    throw InputError(stages_.script.sources.locate(mistake.at),
                     mistake.cause + in_case(stages_, number_));
  }
}

std::optional<Case> Reader::next() {
  if (!advance()) return std::nullopt;
  return stages_.case_in(form_.loader, number_);
}

Location Reader::where() const {
  Location all = tokens_.where();
  const std::size_t end = all.offset + all.length;
  all.offset = std::min(
      all.source->text.find_first_not_of(" \n\t", all.source->text.size() - left_before_), end);
  all.length = end - all.offset;
  return all;
}

bool Reader::goes_on_after(const Declaration* end) {
  if (end == nullptr) return true;
  if (end->kind == Declaration::Kind::valid) {
    throw InputError(
        where(),
        fmt::format("{} is not valid{}",
                    number_ > 0 ? fmt::format("case {}", number_) : "the input", cited(*end)));
  }
  ending_ = end;
  promised_ = 0;
  return false;
}

Datum Reader::read(const Field& field) {
  Datum value;
  if (field.is_array()) {
    Range all{0, 0};
    for (const Domain& limits : field.limits)
      all = {std::min(all.lo, limits.range.lo), std::max(all.hi, limits.range.hi)};
    value = field.value(form_.loader.build,
                        all.within({INT8_MIN, INT8_MAX})     ? read_items<std::int8_t>(field)
                        : all.within({INT16_MIN, INT16_MAX}) ? read_items<std::int16_t>(field)
                        : all.within({INT32_MIN, INT32_MAX}) ? read_items<std::int32_t>(field)
                                                             : read_items<Value>(field));
  } else if (field.type != Type::integer ||
             scan_numbers<Value>(tokens_, field.limits, {&value.number, 1}, 0) == 0) {
    value = Datum::of(read_item(field, 0), field.type);
  }
  if (manner_.observe) manner_.observe(field, value);
  return value;
}

template <class Item>
Table::Items Reader::read_items(const Field& field) {
  // The size may promise far more than the text holds.
  const std::size_t room =
      std::min(field.size, bytes_left() / (field.type == Type::character ? 1 : 2) + 2);
  Context::count(room / 16);
  if (Context::current() != nullptr && !Context::current()->budget.affords(room * sizeof(Item))) {
    throw Stopped{Limit::memory};
  }
  std::vector<Item> items(room);
  const std::span limits(field.limits);
  const Letters letters = field.type == Type::character ? plain_letters(limits) : Letters{};
  for (std::size_t item = 0; item < field.size; ++item) {
    if (field.type == Type::integer) item = scan_numbers<Item>(tokens_, limits, items, item);
    if (field.type == Type::character) item = scan_characters<Item>(tokens_, letters, items, item);
    if (item == field.size) break;
    const Value value = read_item(field, item);
    items[item] = static_cast<Item>(value);
  }
  return items;
}

Value Reader::read_item(const Field& field, std::size_t item) {
  const bool character = field.type == Type::character;
  std::string_view word = character ? tokens_.next_character() : tokens_.next();
  if (word.empty()) refuse_missing(field, item);
  const ValueType& type = form_.loader.build.type_of(field.type);
  const char* first = word.data();
  const std::optional<Value> value = character
                                         ? boost::locale::utf::utf_traits<char>::decode_valid(first)
                                         : value_of(word, type, lenient_);
  const Domain& limits = field.limits_of(item);
  if (value && limits.contains(*value)) return *value;
  const std::string name = field.name_of(item);
  const bool by_range = field.type == Type::integer && !(value && limits.range.contains(*value));
  const std::string cause = by_range ? text::number_mistake(word, name, limits.range)
                                     : fmt::format("{} must be {}, not {}", name,
                                                   choices(limits, type), text::quote(word));
  throw InputError(tokens_.where(), cause + (lenient_ ? "" : cited(*field.declaration)));
}

std::string Reader::cited(const Declaration& declaration) const {
  constexpr std::size_t longest = 100;
  if (lenient_) return fmt::format("; it should be: {}", manner_.usage);
  const Location place = stages_.script.sources.locate(declaration.text);
  return fmt::format("; {}:{} says {}", place.source->name, place.line(),
                     text::quote(declaration.text, longest));
}

void Reader::refuse_missing(const Field& field, std::size_t item) const {
  std::string citation = cited(*field.declaration);
  if (field.lost_blanks) citation += ", but white space is never read as a character";
  if (tokens_.where().length == 0) throw InputError("the input is empty" + citation);
  std::string which = number_ > 0 ? fmt::format(" of case {}", number_) : "";
  if (promised_) which += fmt::format(" out of {}", *promised_);
  throw InputError(tokens_.where(), fmt::format("the input ends here, and {}{} is missing{}",
                                                field.name_of(item), which, citation));
}

}  // namespace decant::lang
