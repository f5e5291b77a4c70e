#include "lang/variables.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/text/quote.hpp"
#include "lang/binders.hpp"
#include "lang/choice.hpp"

namespace decant::lang {
namespace {

class VariableMaker {
 public:
  VariableMaker(Unroller& unroller, const Declaration& declaration, std::vector<Slot>& slots)
      : unroller_(unroller), build_(unroller.build), declaration_(declaration), slots_(slots) {}

  Array make() {
    const std::span<const Binder> binders = declaration_.binders;
    std::size_t dimensions = 0;
    for (const Binder& binder : binders) dimensions += binder.names.size();
    if (dimensions > most_nesting) Descent::refuse_depth(most_nesting, declaration_.name);
    if (declaration_.unordered && dimensions != 1) {
      refuse(*declaration_.unordered, "only a one-dimensional array can be unordered");
    }
    shape_.list = dimensions > 0;
    // Rows are made first, so that a triangle keeps one that has no slots.
    for (std::size_t outer = 1; outer < binders.size() && !binders[outer].names.empty(); ++outer) {
      for_each_index(binders.first(outer), [&] { shape_at_index(false); });
    }
    for_each_index(binders, [&] { add_slot(); });
    return {std::move(shape_), sample_ ? sample_->type : Type::integer};
  }

 private:
  template <class Action>
  void for_each_index(std::span<const Binder> binders, const Action& action) {
    previous_.clear();
    const Visit visit = [&](NodeId present) {
      index_.clear();
      for (const Binder& binder : binders) {
        for (std::size_t i = 0; i < binder.names.size(); ++i) {
          const Datum& index = unroller_.cell(unroller_.local(binder.first_local + i));
          build_.at(binder.source.at).spend(2);
          if (index.list || index.is_character()) {
            build_.refuse("an index is a number, not {}; count with i in 0..<len(...)",
                          index.kind());
          }
          if (!index.is_known()) refuse_reading();
          index_.emplace_back(index.number, binder.source.at);
        }
      }
      if (present != true_node) refuse_reading();
      action();
      previous_.clear();
      for (const auto& part : index_) previous_.push_back(part.first);
      return true;
    };
    build_.attempt([&] { for_each(unroller_, binders, visit); });
    if (build_.has_faults()) refuse_reading();
  }

  [[noreturn]] void refuse_reading() const {
    refuse(declaration_.name,
           "the indices of {} must be known before the search, but read the state",
           text::quote(declaration_.name));
  }

  Shape& shape_at_index(bool is_slot) {
    Shape* shape = &shape_;
    bool onward = previous_.empty();
    for (std::size_t axis = 0; axis < index_.size(); ++axis) {
      const auto [index, at] = index_[axis];
      const auto next = static_cast<Value>(shape->items.size());
      const bool last = axis + 1 == index_.size();
      if (index < 0 || index > next || (last && index < next) ||
          (!onward && index < previous_[axis])) {
        refuse(at, "indices must count 0, 1, 2, ..., but {} comes where {} should", index, next);
      }
      onward = onward || index > previous_[axis];
      if (index == next) shape->items.push_back({!(last && is_slot), 0, {}});
      shape = &shape->items[index];
    }
    return *shape;
  }

  [[nodiscard]] std::string slot_name() const {
    std::string name(declaration_.name);
    for (const auto& part : index_) name += fmt::format("[{}]", part.first);
    return name;
  }

  void add_slot() {
    if (declaration_.kind == Declaration::Kind::input) {
      check_length(build_, static_cast<double>(slots_.size() + 1));
    } else if (slots_.size() == most_slots) {
      refuse(declaration_.name, "the variables have more than {} slots, which is the limit",
             most_slots);
    }
    shape_at_index(true).slot = slots_.size();
    std::optional<Domain> domain = domain_of(unroller_, declaration_, sample_);
    if (!domain) build_.refuse("the domain of {} is empty", slot_name());
    Slot slot{std::move(*domain), std::nullopt, declaration_.clip,
              build_.locate(declaration_.name)};
    if (declaration_.value) slot.start = start(*declaration_.value, slot.domain);
    slots_.push_back(std::move(slot));
  }

  Value start(const Expr& expr, const Domain& domain) {
    const Datum start = unroller_.constant(expr, "a starting value");
    if (start.list && !index_.empty()) {
      build_.refuse(
          "this is the value of one slot, so it cannot be a list; index it, as in "
          "var a[i in 0..1]: 0..9 = [3, 5][i]");
    }
    static_cast<void>(common_type(build_, start, *sample_, "{} cannot stand in place of {}"));
    if (domain.contains(start.number)) return start.number;
    const ValueType& type = build_.type_of(*sample_);
    const std::string bounds = type.text(domain.range.lo) + ".." + type.text(domain.range.hi);
    build_.refuse("{} starts at {}, outside its domain{}", slot_name(),
                  text::printable(type.text(start.number)),
                  domain.members.empty() ? " " + text::printable(bounds) : "");
  }

  Unroller& unroller_;
  Builder& build_;
  const Declaration& declaration_;
  std::vector<Slot>& slots_;
  Shape shape_;
  std::optional<Datum> sample_;  // has the type that covers all domains so far
  std::vector<std::pair<Value, Span>> index_;
  std::vector<Value> previous_;
};

template <class OfSlot>
Datum in_shape(Builder& build, const Shape& shape, const OfSlot& of_slot) {
  if (!shape.list) return of_slot(shape.slot);
  std::vector<Datum> items;
  items.reserve(shape.items.size());
  for (const Shape& item : shape.items) items.push_back(in_shape(build, item, of_slot));
  return make_list(build, std::move(items));
}

}  // namespace

std::optional<Domain> domain_of(Unroller& unroller, const Declaration& declaration,
                                std::optional<Datum>& sample) {
  Builder& build = unroller.build;
  const Datum domain = unroller.constant(*declaration.domain, "a domain");
  if (!domain.list) {
    build.refuse("a domain is a range such as 0..9, or a list, not {}", domain.kind());
  }
  const bool range = domain.list->form == List::Form::range;
  const Datum listed = range ? domain : spelt_out(build, domain);
  const std::vector<Datum>& items = listed.list->items;
  for (const Datum& item : items) {
    if (item.list) build.refuse("a domain holds no lists or words; use an array or an enum");
    if (!sample) sample = item;
    sample->type = common_type(build, *sample, item, "a variable cannot hold both {} and {}");
  }
  if (items.empty() || (range && items[0].number > items[1].number)) return std::nullopt;
  build.spend(items.size());
  if (range) return Domain{{items[0].number, items[1].number}, {}};
  std::vector<Value> values;
  values.reserve(items.size());
  for (const Datum& item : items) values.push_back(item.number);
  return Domain::of(std::move(values));
}

Array add_slots(Unroller& unroller, const Declaration& declaration, std::vector<Slot>& slots) {
  return VariableMaker(unroller, declaration, slots).make();
}

Datum add_variable(Unroller& unroller, const Declaration& declaration, Model& model) {
  Builder& build = unroller.build;
  const std::size_t first_slot = model.slots.size();
  Array array = add_slots(unroller, declaration, model.slots);
  if (declaration.unordered) {
    Unordered& group = model.unordered.emplace_back();
    group.where = build.locate(*declaration.unordered);
    for (std::size_t slot = first_slot; slot < model.slots.size(); ++slot)
      group.slots.push_back(slot);
  }
  const ValueType& printed = build.type_of(array.type);
  for (const std::string& member : printed.members) build.spend(1 + member.size() / 32);
  Datum value = read_slots(build, model, array.shape, array.type);
  model.layout.push_back({std::string(declaration.name), printed, std::move(array.shape)});
  return value;
}

Datum filled(Builder& build, const Shape& shape, std::span<const Value> values, Type type) {
  return in_shape(build, shape, [&](std::size_t slot) { return Datum::of(values[slot], type); });
}

Datum read_slots(Builder& build, Model& model, const Shape& shape, Type type) {
  return in_shape(build, shape,
                  [&](std::size_t slot) { return build.datum(model.slot(slot), type); });
}

}  // namespace decant::lang
