#include "lang/input/draft.hpp"

#include <algorithm>
#include <utility>

namespace decant::lang {

Entry::Entry(const Field& field, std::vector<Value> items)
    : declaration(field.declaration),
      type(field.type),
      extents(field.shape ? std::vector{field.size} : field.extents),
      values(std::move(items)) {}

void Entry::resize(const Field& field, std::size_t cut) {
  Entry sized(field, {});
  if (sized.extents == extents) return;
  sized.values.assign(field.size, undrawn);
  for (std::size_t item = 0; item < field.size && sized.extents.size() == extents.size(); ++item) {
    std::size_t old = 0;
    std::size_t stride = 1;
    for (std::size_t axis = extents.size(), rest = item; axis-- > 0; stride *= extents[axis]) {
      const std::size_t extent = sized.extents[axis];
      std::size_t index = std::exchange(rest, rest / extent) % extent;
      if (extent < extents[axis] && index >= cut) index += extents[axis] - extent;
      old += index < extents[axis] ? index * stride : values.size();
    }
    if (old < values.size()) sized.values[item] = values[old];
  }
  *this = std::move(sized);
}

Draft read_draft(const Stages& stages, Source input, std::string_view usage) {
  Part part;
  const auto keep = [&](const Field& field, const Datum& value) {
    add_numbers(value, part.emplace_back(field, std::vector<Value>()).values);
  };
  Draft draft{.text = input.text};
  Reader reader(stages, Tokens(text::clean(std::move(input))), {usage, keep});
  draft.head = std::exchange(part, {});
  while (reader.advance()) {
    if (stages.repeat != nullptr) draft.cases.push_back(std::exchange(part, {}));
  }
  return draft;
}

void write_part(const Builder& build, std::span<const Field* const> fields, const Part& part,
                std::string& text) {
  std::string_view before;  // the next value
  bool after_letter = false;
  const std::size_t length = text.size();
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const Field& field = *fields[i];
    const bool letters = field.type == Type::character;
    const bool letter = letters && !field.is_array();
    if (text.size() > length)
      before = field.declaration->begins_line ? "\n" : letter && after_letter ? "" : " ";
    after_letter = letter;
    // A judge writes truth as a number.
    const ValueType& type = build.type_of(field.type == Type::boolean ? Type::integer : field.type);
    const Value* value = part[i].values.data();
    for (const std::size_t row : field.rows()) {
      for (std::size_t item = 0; item < row; ++item) {
        text += std::exchange(before, letters ? "" : " ");
        text += type.text(*value++);
      }
      before = "\n";
    }
  }
  if (text.size() > length) text += '\n';
}

}  // namespace decant::lang
