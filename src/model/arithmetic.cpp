#include "model/arithmetic.hpp"

namespace decant {
namespace {

// For operations that take their extremes at the corners.
Range at_corners(Op op, Range a, Range b) {
  const auto [lo, hi] = std::minmax(
      {apply(op, a.lo, b.lo), apply(op, a.lo, b.hi), apply(op, a.hi, b.lo), apply(op, a.hi, b.hi)});
  return {lo, hi};
}

bool may_overflow(Op check, Range a, Range b) { return at_corners(check, a, b).hi != 0; }

Range unless_overflow(Op op, Op check, Range a, Range b) {
  return may_overflow(check, a, b) ? Range{} : at_corners(op, a, b);
}

// Sums are most of any graph, and need only two corners.
Range sum_range(Op op, Range a, Range b) {
  Range range;
  const bool wraps = op == Op::add ? __builtin_add_overflow(a.lo, b.lo, &range.lo) ||
                                         __builtin_add_overflow(a.hi, b.hi, &range.hi)
                                   : __builtin_sub_overflow(a.lo, b.hi, &range.lo) ||
                                         __builtin_sub_overflow(a.hi, b.lo, &range.hi);
  return wraps ? Range{} : range;
}

Range decided(bool always, bool never) { return {Value{always}, Value{!never}}; }

Range quotient(Range a, Range b) {
  if (b.lo > 0) return at_corners(Op::div, a, b);
  if (a.lo == Range{}.lo) return {};
  if (a.lo >= 0 && b.lo >= 0) return {0, a.hi};
  const auto most = static_cast<Value>(std::max(magnitude(a.lo), magnitude(a.hi)));
  return {-most, most};
}

Range remainder_range(Range a, Range b) {
  Range range{b.lo < 0 ? b.lo + 1 : 0, b.hi > 0 ? b.hi - 1 : 0};
  if (a.lo >= 0) range.hi = std::min(range.hi, a.hi);
  return range;
}

Range power(Range a, Range b) {
  if (may_overflow(Op::pow_overflows, a, b)) return {};
  const Range ends = at_corners(Op::pow, a, b);
  if (ends.lo == Range{}.lo) return {};
  const Value most = std::max({Value{1}, ends.hi, -ends.lo});
  return {a.lo < 0 ? -most : 0, most};
}

Range shifted(Op op, Range a, Range b) {
  if (b.hi < 0) return {0, 0};
  const Range bits{std::max<Value>(b.lo, 0), b.hi};
  const Range range =
      op == Op::shl ? unless_overflow(op, Op::shl_overflows, a, bits) : at_corners(op, a, bits);
  return b.lo < 0 ? hull(range, {0, 0}) : range;
}

Range bitwise(Op op, Range a, Range b) {
  if (op == Op::bit_and && (a.lo >= 0 || b.lo >= 0)) {
    return {0, std::min(a.lo >= 0 ? a.hi : b.hi, b.lo >= 0 ? b.hi : a.hi)};
  }
  const Range all = hull(a, b);
  const auto bits = std::bit_width(static_cast<std::uint64_t>(std::max(all.hi, ~all.lo)));
  const auto ones = static_cast<Value>((std::uint64_t{1} << bits) - 1);
  if (all.lo < 0) return {~ones, ones};
  return {op == Op::bit_or ? std::max(a.lo, b.lo) : 0, ones};
}

}  // namespace

Range apply(Op op, Range a, Range b) {
  if (a.single() && b.single()) {
    const Value value = apply(op, a.lo, b.lo);
    return {value, value};
  }
  const bool apart = a.hi < b.lo || b.hi < a.lo;
  // clang-format off
  switch (op) {
    case Op::add: case Op::sub: return sum_range(op, a, b);
    case Op::mul: return unless_overflow(op, Op::mul_overflows, a, b);
    case Op::div: return quotient(a, b);
    case Op::mod: return remainder_range(a, b);
    case Op::pow: return power(a, b);
    case Op::min: case Op::max: return {apply(op, a.lo, b.lo), apply(op, a.hi, b.hi)};
    case Op::shl: case Op::shr: return shifted(op, a, b);
    case Op::bit_and: case Op::bit_or: case Op::bit_xor: return bitwise(op, a, b);
    case Op::eq: return decided(false, apart);
    case Op::ne: return decided(apart, false);
    case Op::lt: return decided(a.hi < b.lo, a.lo >= b.hi);
    case Op::le: return decided(a.hi <= b.lo, a.lo > b.hi);
    case Op::popcount:
      return {0, static_cast<Value>(std::bit_width(magnitude(a.lo) | magnitude(a.hi)))};
    default: return decided(false, !may_overflow(op, a, b));
  }
  // clang-format on
}

}  // namespace decant
