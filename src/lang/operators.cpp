#include "lang/operators.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <utility>

#include "lang/choice.hpp"
#include "lang/lists.hpp"
#include "lang/sequences.hpp"
#include "lang/tables.hpp"

namespace decant::lang {
namespace {

Datum checked(Builder& build, Op op, Op overflows, Span message, const Datum& a, const Datum& b) {
  build.check(build.test(overflows, a, b), message, {&a, &b});
  return build.apply(op, a, b);
}

void check_sign(Builder& build, Span message, const Datum& a, const Datum& b) {
  build.check(build.test(Op::lt, b, Datum::of(0)), message, {&a, &b});
}

Datum divided(Builder& build, Op op, const Datum& a, const Datum& b) {
  build.check(build.test(Op::eq, b, Datum::of(0)), "{} is divided by zero", {&a});
  if (op == Op::div && build.range(b).contains(-1)) {
    const NodeId least = build.test(Op::eq, a, Datum::of(Range{}.lo));
    build.check(build.both(least, build.test(Op::eq, b, Datum::of(-1))),
                "{} // -1 overflows 64 bits", {&a});
  }
  return build.apply(op, a, b);
}

Datum bitwise_result(Builder& build, Op op, const Datum& a, const Datum& b) {
  const bool truths = a.type == Type::boolean && b.type == Type::boolean;
  return build.apply(op, a, b, truths ? Type::boolean : Type::integer);
}

Datum range_until(Builder& build, const Datum& first, const Datum& end) {
  static_cast<void>(common_type(build, first, end, "a range cannot run from {} to {}"));
  Datum last =
      checked(build, Op::sub, Op::sub_overflows, "{} - {} overflows 64 bits", end, Datum::of(1));
  last.type = end.type;
  return make_range(build, first, last);
}

bool is_text(Builder& build, const Datum& datum) {
  if (!datum.list) return false;
  const Items items(build, datum);
  return items.extent() > 0 && items[0].is_character();
}

void check_comparable(Builder& build, const Datum& a, const Datum& b) {
  if (a.kind() != b.kind()) refuse_kinds(build, a, b, "cannot compare {} with {}");
  check_enums(build, a, b);
}

NodeId equals(Builder& build, const Datum& a, const Datum& b);

NodeId lists_equal(Builder& build, const Datum& a, const Datum& b) {
  const auto in_places = [&](const Datum& list) {
    const Datum items = spelt_out(build, list);
    return items.list->form == List::Form::filtered ? fixed_list(build, items) : items;
  };
  const Datum left = in_places(a);
  const Datum right = in_places(b);
  const Datum length = length_of(build, left);
  NodeId same = build.test(Op::eq, length, length_of(build, right));
  for (std::size_t i = 0; i < std::min(left.list->items.size(), right.list->items.size()); ++i) {
    const NodeId item = equals(build, left.list->items[i], right.list->items[i]);
    same = build.both(same, build.either(build.negation(left.list->has(i)), item));
  }
  return same;
}

NodeId equals(Builder& build, const Datum& a, const Datum& b) {
  build.spend(1);
  check_comparable(build, a, b);
  if (!a.list) return build.test(Op::eq, a, b);
  if (const auto order = order_of_tables(build, *a.list, *b.list)) {
    return build.test(Op::eq, Datum::of(*order), Datum::of(0));
  }
  const Descent deeper(build.depth, most_depth, build.place());
  return lists_equal(build, a, b);
}

// Requires Op::lt or Op::le.
NodeId precedes(Builder& build, Op op, const Datum& a, const Datum& b) {
  assert(op == Op::lt || op == Op::le);
  build.spend(1);
  check_comparable(build, a, b);
  if (!a.list) return build.test(op, a, b);
  if (const auto order = order_of_tables(build, *a.list, *b.list)) {
    return build.test(op, Datum::of(*order), Datum::of(0));
  }
  const Descent deeper(build.depth, most_depth, build.place());
  const Datum left = fixed_list(build, a);
  const Datum right = fixed_list(build, b);
  const Datum length = length_of(build, left);
  NodeId before = build.test(op, length, length_of(build, right));
  for (std::size_t i = std::min(left.list->items.size(), right.list->items.size()); i-- > 0;) {
    const Datum& x = left.list->items[i];
    const Datum& y = right.list->items[i];
    const NodeId tied = build.both(equals(build, x, y), before);
    before = build.either(precedes(build, Op::lt, x, y), tied);
  }
  return before;
}

}  // namespace

const Datum& as_number(const Builder& build, const Datum& datum) {
  if (datum.list || datum.is_character()) build.refuse("expected a number, not {}", datum.kind());
  return datum;
}

NodeId as_condition(Builder& build, const Datum& datum) {
  if (datum.list || datum.is_character()) {
    build.refuse("expected a condition, not {}; {}", datum.kind(),
                 datum.list ? "use all(), any() or len(), or compare it" : "compare it");
  }
  if (datum.is_known()) return datum.number != 0 ? true_node : false_node;
  return build.graph.truth(datum.node);
}

Datum calculate(Builder& build, Operator op, const Datum& a, const Datum& b) {
  build.spend(1);
  if (op == Operator::through) return make_range(build, a, b);
  if (op == Operator::until) return range_until(build, a, b);
  if (op == Operator::plus && a.list && b.list) return joined(build, std::array{a, b});
  if (op == Operator::plus && (is_text(build, a) || is_text(build, b))) {
    build.refuse("only text can be added to text, not {}; write str(x)", (a.list ? b : a).kind());
  }
  if (op == Operator::times && a.list) return repeated(build, a, b);
  if (op == Operator::times && b.list) return repeated(build, b, a);
  as_number(build, a);
  as_number(build, b);
  switch (op) {
    case Operator::plus:
      return checked(build, Op::add, Op::add_overflows, "{} + {} overflows 64 bits", a, b);
    case Operator::minus:
      return checked(build, Op::sub, Op::sub_overflows, "{} - {} overflows 64 bits", a, b);
    case Operator::times:
      return checked(build, Op::mul, Op::mul_overflows, "{} * {} overflows 64 bits", a, b);
    case Operator::power:
      check_sign(build, "{} ** {} has a negative exponent", a, b);
      return checked(build, Op::pow, Op::pow_overflows, "{} ** {} overflows 64 bits", a, b);
    case Operator::shift_left:
      check_sign(build, "{} << {} shifts by a negative count", a, b);
      return checked(build, Op::shl, Op::shl_overflows, "{} << {} overflows 64 bits", a, b);
    case Operator::shift_right:
      check_sign(build, "{} >> {} shifts by a negative count", a, b);
      return build.apply(Op::shr, a, b);
    case Operator::divide:
      return divided(build, Op::div, a, b);
    case Operator::modulo:
      return divided(build, Op::mod, a, b);
    case Operator::bit_and:
      return bitwise_result(build, Op::bit_and, a, b);
    case Operator::bit_or:
      return bitwise_result(build, Op::bit_or, a, b);
    default:
      return bitwise_result(build, Op::bit_xor, a, b);
  }
}

NodeId compare(Builder& build, Operator op, const Datum& a, const Datum& b) {
  // clang-format off
  switch (op) {
    case Operator::equal: return equals(build, a, b);
    case Operator::unequal: return build.negation(equals(build, a, b));
    case Operator::less: return precedes(build, Op::lt, a, b);
    case Operator::at_most: return precedes(build, Op::le, a, b);
    case Operator::greater: return precedes(build, Op::lt, b, a);
    case Operator::at_least: return precedes(build, Op::le, b, a);
    case Operator::in: return is_among(build, a, b);
    default: return build.negation(is_among(build, a, b));
  }
  // clang-format on
}

}  // namespace decant::lang
