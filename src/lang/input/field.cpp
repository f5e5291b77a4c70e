#include "lang/input/field.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "base/text/number.hpp"
#include "lang/variables.hpp"

namespace decant::lang {
namespace {

// If each index counts from 0 whatever the others are, and the limits read only the last.
std::optional<std::vector<std::size_t>> plain_extents(Unroller& unroller,
                                                      const Declaration& declaration) {
  std::vector<std::size_t> extents;
  for (const Binder& binder : declaration.binders) {
    if (binder.names.empty() || binder.unpacks || reads_locals(binder.source, binder.first_local)) {
      return std::nullopt;
    }
    const Datum indices = unroller.constant(binder.source, "an array's size");
    if (!indices.list || indices.list->form != List::Form::range) return std::nullopt;
    const Datum& first = indices.list->items[0];
    if (first.number != 0 || first.is_character()) return std::nullopt;
    extents.insert(extents.end(), binder.names.size(), Items(unroller.build, indices).extent());
  }
  if (extents.size() > most_nesting) return std::nullopt;
  if (extents.empty()) return extents;
  const Binder& last = declaration.binders.back();
  if (reads_locals(*declaration.domain, last.first_local + last.names.size() - 1))
    return std::nullopt;
  return extents;
}

void add_limits(Unroller& unroller, Field& field, std::size_t most) {
  const Declaration& declaration = *field.declaration;
  const Binder* const last = field.is_array() ? &declaration.binders.back() : nullptr;
  const std::size_t locals = last != nullptr ? last->first_local + last->names.size() : 0;
  const bool by_index = locals > 0 && reads_locals(*declaration.domain, locals);
  const std::size_t count =
      std::min(field.size, by_index ? std::min(field.extents.back(), most) : 1);
  std::optional<Datum> sample;
  for (std::size_t item = 0; item < count; ++item) {
    const Builder::InBulk cheap(unroller.build);
    if (by_index) unroller.cell(unroller.local(locals - 1)) = Datum::of(static_cast<Value>(item));
    std::optional<Domain> limits = domain_of(unroller, declaration, sample);
    if (!limits)
      unroller.build.refuse("no value of {} is within these limits", field.name_of(item));
    unroller.build.spend_in_bulk(limits->members.size());
    field.limits.push_back(std::move(*limits));
  }
  if (sample) field.type = sample->type;
}

// An input that was made with white space for a character could not be read back.
void drop_blanks(Field& field) {
  for (Domain& limits : field.limits) {
    if (limits.range.lo > ' ') continue;
    if (limits.range.hi <= ' ') {
      refuse(field.declaration->name, "white space is never read as a character");
    }
    std::erase_if(limits.members, [](Value code) { return code <= ' '; });
    limits.range.lo = limits.members.empty() ? '!' : limits.members.front();
    field.lost_blanks = true;
  }
}

void add_rows(const Shape& shape, std::vector<std::size_t>& rows) {
  if (!shape.items.empty() && !shape.items[0].list) return rows.push_back(shape.items.size());
  for (const Shape& item : shape.items) add_rows(item, rows);
}

Datum empty_array(Builder& build, std::span<const std::size_t> extents) {
  check_length(build, static_cast<double>(extents[0]));
  if (extents[0] == 0) return make_list(build, {});
  return make_list(build, std::vector(extents[0], empty_array(build, extents.subspan(1))));
}

}  // namespace

std::string Field::name_of(std::size_t item) const {
  const std::string name(declaration->name);
  if (shape) return slot_names({{name, {}, *shape}})[item];
  std::string indices;
  for (std::size_t axis = extents.size(); axis-- > 0; item /= extents[axis]) {
    indices.insert(0, fmt::format("[{}]", item % extents[axis]));
  }
  return name + indices;
}

std::vector<std::size_t> Field::rows() const {
  std::vector<std::size_t> lengths;
  if (shape) {
    add_rows(*shape, lengths);
  } else if (size > 0) {
    const std::size_t length = extents.empty() ? 1 : extents.back();
    lengths.assign(size / length, length);
  }
  return lengths;
}

Datum Field::value(Builder& build, Table::Items items) const {
  assert(std::visit([](const auto& all) { return all.size(); }, items) == size);
  if (!is_array()) return Datum::of(Table(std::move(items))[0], type);
  const Builder::InBulk cheap(build.at(declaration->name));
  if (shape) {
    const auto widened = [](const auto& all) { return std::vector<Value>(all.begin(), all.end()); };
    return filled(build, *shape, std::visit(widened, items), type);
  }
  if (size == 0) return empty_array(build, extents);
  return array_of(build, Table(std::move(items)), extents, type);
}

Field field_of(Unroller& unroller, const Declaration& declaration, std::size_t most, bool lenient) {
  unroller.enter(declaration);
  Field field{&declaration};
  if (auto extents = plain_extents(unroller, declaration)) {
    field.extents = std::move(*extents);
    for (const std::size_t extent : field.extents) {
      if (__builtin_mul_overflow(field.size, extent, &field.size)) field.size = SIZE_MAX;
    }
    if (lenient && declaration.domain->kind == Expr::Kind::arithmetic) {
      field.limits = {{text::amounts, {}}};
    } else {
      add_limits(unroller, field, most);
    }
  } else {
    std::vector<Slot> slots;
    Array array = add_slots(unroller, declaration, slots);
    field.type = array.type;
    field.shape = std::move(array.shape);
    field.size = slots.size();
    for (Slot& slot : slots) field.limits.push_back(std::move(slot.domain));
  }
  if (field.type == Type::character) drop_blanks(field);
  return field;
}

}  // namespace decant::lang
