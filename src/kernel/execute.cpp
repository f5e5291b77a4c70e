// The interpreter. Highway compiles this file once for each instruction set.
#include "kernel/execute.hpp"

#include <cstring>

#include "kernel/targets.hpp"
#include "model/arithmetic.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/execute.cpp"
#include <hwy/foreach_target.h>

#include "kernel/emit-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace decant::HWY_NAMESPACE {
namespace {

// One instruction over the rows of a run: over whole columns, or over one vector if `Narrow`.
template <class T, bool Narrow>
class Lanes {
 public:
  HWY_INLINE Lanes(const Run& run, const Instruction& in) : run_(run), in_(in) {}

  // Returns false for the instructions that steer the program, which it leaves alone.
  HWY_INLINE bool compute() const {
    // clang-format off
#define DECANT_LANES(expression) \
  each_vector([&]([[maybe_unused]] V a, [[maybe_unused]] V b, [[maybe_unused]] V c, \
                  [[maybe_unused]] V e) HWY_ATTR { return (expression); }); \
  return true
    const V one = hn::Set(d, 1);
    switch (in_.opcode) {
      case Opcode::load: load(); return true;
      case Opcode::convert: convert(); return true;
      case Opcode::scalar: each_row(); return true;
      case Opcode::fill: DECANT_LANES(a);
      case Opcode::add: DECANT_LANES(hn::Add(a, b));
      case Opcode::sub: DECANT_LANES(hn::Sub(a, b));
      case Opcode::mul: DECANT_LANES(product(a, b));
      case Opcode::mul_add: DECANT_LANES(hn::Add(product(a, b), c));
      case Opcode::min: DECANT_LANES(hn::Min(a, b));
      case Opcode::max: DECANT_LANES(hn::Max(a, b));
      case Opcode::bit_and: DECANT_LANES(hn::And(a, b));
      case Opcode::bit_or: DECANT_LANES(hn::Or(a, b));
      case Opcode::bit_xor: DECANT_LANES(hn::Xor(a, b));
      case Opcode::eq: DECANT_LANES(hn::IfThenElseZero(hn::Eq(a, b), one));
      case Opcode::ne: DECANT_LANES(hn::IfThenZeroElse(hn::Eq(a, b), one));
      case Opcode::lt: DECANT_LANES(hn::IfThenElseZero(hn::Lt(a, b), one));
      case Opcode::le: DECANT_LANES(hn::IfThenZeroElse(hn::Lt(b, a), one));
      case Opcode::add_lt: DECANT_LANES(hn::Add(c, hn::IfThenElseZero(hn::Lt(a, b), one)));
      case Opcode::select: DECANT_LANES(hn::IfThenElse(hn::Eq(a, hn::Zero(d)), c, b));
      case Opcode::select_eq: DECANT_LANES(hn::IfThenElse(hn::Eq(a, b), c, e));
      case Opcode::select_lt: DECANT_LANES(hn::IfThenElse(hn::Lt(a, b), c, e));
      case Opcode::shift_down: DECANT_LANES(hn::ShiftRightSame(a, in_.detail));
      case Opcode::shl: DECANT_LANES(shifted<true>(a, b));
      case Opcode::shr: DECANT_LANES(shifted<false>(a, b));
      case Opcode::popcount: DECANT_LANES(hn::BitCast(d, hn::PopulationCount(hn::BitCast(du, a))));
      case Opcode::divide: DECANT_LANES(quotient(a));
      case Opcode::lookup: case Opcode::lookup_bytes: DECANT_LANES(looked_up(a, b));
      default: return false;
    }
#undef DECANT_LANES
    // clang-format on
  }

  [[nodiscard]] HWY_INLINE bool any() const {
    if constexpr (Narrow) {
      const auto bits = bits_of(d, hn::Ne(hn::Load(d, operand(0)), hn::Zero(d)));
      return (bits & ((1U << run_.count) - 1)) != 0;
    }
    for (std::size_t first = 0; first < run_.count; first += 64) {
      if (true_rows<T>(run_, in_, first) != 0) return true;
    }
    return false;
  }

  HWY_INLINE void emit(Yielded& yielded) const {
    if constexpr (Narrow) {
      emit_narrow<T>(run_, in_, yielded);
    } else if (run_.program->output_bytes == 4) {
      emit_wide<T, std::int32_t>(run_, in_, yielded);
    } else {
      emit_wide<T, Value>(run_, in_, yielded);
    }
  }

  HWY_INLINE void next_turn() const {
    T* const turn = operand(0);
    const V next = hn::Set(d, static_cast<T>(turn[0] + 1));
    for (std::size_t row = 0; row < run_.count; row += hn::Lanes(d)) hn::Store(next, d, turn + row);
  }

 private:
  using D = hn::CappedTag<T, (Narrow ? narrow_bytes : vector_bytes) / sizeof(T)>;
  using V = hn::Vec<D>;
  static constexpr D d{};
  static constexpr hn::RebindToUnsigned<D> du{};
  static constexpr bool one_lane = HWY_TARGET == HWY_SCALAR;

  [[nodiscard]] HWY_INLINE T* operand(int i) const { return column_at<T>(run_, in_.operands[i]); }
  [[nodiscard]] HWY_INLINE std::size_t stride(int i) const { return ~in_.constants >> i & 1; }

  // Loads of operands that the function ignores are optimised away.
  template <class Function>
  HWY_INLINE void each_vector(Function function) const {
    const T *a = operand(0), *b = operand(1), *c = operand(2), *e = operand(3);
    T* out = column_at<T>(run_, in_.out);
    if constexpr (Narrow) {
      hn::Store(function(hn::Load(d, a), hn::Load(d, b), hn::Load(d, c), hn::Load(d, e)), d, out);
    } else {
      const std::size_t lanes = hn::Lanes(d);
      const std::size_t da = stride(0) * lanes, db = stride(1) * lanes;
      const std::size_t dc = stride(2) * lanes, de = stride(3) * lanes;
      for (const T* const end = out + run_.count; out < end; out += 2 * lanes) {
        const V first = function(hn::Load(d, a), hn::Load(d, b), hn::Load(d, c), hn::Load(d, e));
        const V second = function(hn::Load(d, a + da), hn::Load(d, b + db), hn::Load(d, c + dc),
                                  hn::Load(d, e + de));
        hn::Store(first, d, out);
        hn::Store(second, d, out + lanes);
        a += 2 * da, b += 2 * db, c += 2 * dc, e += 2 * de;
      }
    }
  }

  HWY_NOINLINE void each_row() const {
    const T *a = operand(0), *b = operand(1);
    T* const out = column_at<T>(run_, in_.out);
    const auto op = static_cast<Op>(in_.detail);
    for (std::size_t row = 0; row < run_.count; ++row, a += stride(0), b += stride(1)) {
      out[row] = static_cast<T>(apply(op, *a, *b));
    }
  }

  HWY_INLINE void load() const {
    const std::size_t bytes = run_.program->key_bytes;
    const std::byte* const keys = run_.keys + run_.first * bytes;
    T* const out = column_at<T>(run_, in_.out);
    if (!Narrow && bytes == sizeof(T)) {
      std::memcpy(out, keys, run_.count * bytes);
      return;
    }
    for (std::size_t row = 0; row < std::min(run_.count, Narrow ? hn::Lanes(d) : run_.count);
         ++row) {
      out[row] = static_cast<T>(
          bytes == 4 ? reinterpret_cast<const std::int32_t*>(keys)[row]
                     : reinterpret_cast<const Value*>(keys + row * bytes)[in_.number]);
    }
  }

  // Compilers vectorise this well, for every pair of sizes.
  template <class From>
  HWY_NOINLINE static void convert_from(const From* HWY_RESTRICT from, T* HWY_RESTRICT out,
                                        std::size_t rows) {
    for (std::size_t first = 0; first < rows; first += 64) {
      for (std::size_t row = first; row < first + 64; ++row) out[row] = static_cast<T>(from[row]);
    }
  }

  HWY_INLINE void convert() const {
    if constexpr (!Narrow) {
      T* const out = column_at<T>(run_, in_.out);
      const std::uint32_t from = in_.operands[0];
      if (in_.detail == 1) convert_from(column_at<std::int8_t>(run_, from), out, run_.count);
      if (in_.detail == 2) convert_from(column_at<std::int16_t>(run_, from), out, run_.count);
      if (in_.detail == 4) convert_from(column_at<std::int32_t>(run_, from), out, run_.count);
      if (in_.detail == 8) convert_from(column_at<std::int64_t>(run_, from), out, run_.count);
    }
  }

  HWY_INLINE static V product(V a, V b) {
    if constexpr (one_lane) {
      return hn::Set(d, static_cast<T>(apply(Op::mul, hn::GetLane(a), hn::GetLane(b))));
    } else if constexpr (sizeof(T) == 1) {
      const hn::Repartition<std::uint16_t, D> pairs;
      const auto low_bytes = hn::Set(pairs, 0xff);
      const auto x = hn::BitCast(pairs, a);
      const auto y = hn::BitCast(pairs, b);
      const auto high = hn::Mul(hn::ShiftRight<8>(x), hn::AndNot(low_bytes, y));
      return hn::BitCast(d, hn::Or(hn::And(hn::Mul(x, y), low_bytes), high));
    } else {
      return hn::BitCast(d, hn::Mul(hn::BitCast(du, a), hn::BitCast(du, b)));
    }
  }

  template <bool Up>
  HWY_INLINE static V shifted(V a, V bits) {
    if constexpr (sizeof(T) < 4) {
      return a;  // never selected
    } else if constexpr (HWY_ARCH_WASM && sizeof(T) == 8) {  // where Highway 1.0 has no Shr
      const auto lane = [&](std::size_t i) {
        const T value = hn::ExtractLane(a, i);
        const int by = static_cast<int>(hn::ExtractLane(bits, i) & 63);
        return Up ? value << by : value >> by;
      };
      return hn::InsertLane(hn::Set(d, lane(0)), 1, lane(1));
    } else {
      bits = hn::And(bits, hn::Set(d, 8 * sizeof(T) - 1));
      return Up ? hn::Shl(a, bits) : hn::Shr(a, bits);
    }
  }

  [[nodiscard]] HWY_INLINE V quotient(V a) const {
    if constexpr (sizeof(T) == 1 || sizeof(T) == 8) {
      return a;  // never selected
    } else if constexpr (one_lane) {
      const auto wide = std::uint64_t{hn::GetLane(hn::BitCast(du, a))} * in_.number;
      return hn::Set(d, static_cast<T>(wide >> (8 * sizeof(T) + in_.detail)));
    } else if constexpr (sizeof(T) == 2) {
      const auto high = hn::MulHigh(hn::BitCast(du, a), hn::Set(du, in_.number));
      return hn::BitCast(d, hn::ShiftRightSame(high, in_.detail));
    } else {
      const hn::Repartition<std::uint64_t, D> pairs;
      const auto factor = hn::Set(du, in_.number);
      const auto odd_lanes = hn::BitCast(du, hn::ShiftRight<32>(hn::BitCast(pairs, a)));
      const auto even =
          hn::BitCast(du, hn::ShiftRight<32>(hn::MulEven(hn::BitCast(du, a), factor)));
      const auto odd = hn::BitCast(du, hn::MulEven(odd_lanes, factor));
      return hn::BitCast(d, hn::ShiftRightSame(hn::OddEven(odd, even), in_.detail));
    }
  }

  [[nodiscard]] HWY_INLINE V looked_up(V index, V last) const {
    const auto* const table = reinterpret_cast<const T*>(&run_.program->tables[in_.number]);
    index = hn::Min(hn::Max(index, hn::Zero(d)), last);
    if constexpr (one_lane) {
      return hn::Set(d, table[hn::GetLane(index)]);
    } else if constexpr (sizeof(T) == 1) {
      return hn::TableLookupBytes(hn::LoadDup128(d, table), index);
    } else if constexpr (sizeof(T) == 2) {
      return index;  // never selected
    } else {
      return hn::GatherIndex(d, table, index);
    }
  }

  const Run& run_;
  const Instruction& in_;
};

enum class Flow { go_on, pause, stop };

template <class T, bool Narrow>
HWY_INLINE Flow step(const Run& run, const Instruction*& next, Yielded& yielded) {
  const Instruction& in = *next++;
  const Lanes<T, Narrow> lanes(run, in);
  if (lanes.compute()) return Flow::go_on;
  if (in.opcode == Opcode::emit) {
    lanes.emit(yielded);
    return yielded.count < yielded.enough ? Flow::go_on : Flow::pause;
  }
  if (in.opcode == Opcode::stop) return Flow::stop;
  if (in.opcode == Opcode::leave_unless) return lanes.any() ? Flow::go_on : Flow::stop;
  if (in.opcode == Opcode::raise && lanes.any()) yielded.flags |= 1U << in.number;
  if (in.opcode == Opcode::next_turn) lanes.next_turn();
  if (in.opcode == Opcode::jump) next = &run.program->code[in.number];
  return Flow::go_on;
}

template <class T>
std::size_t execute_narrow(const Run& given, std::size_t at, Yielded& yielded) {
  const Run run = given;  // a copy, which stores to the workspace cannot be taken to change
  const Instruction* next = &run.program->code[at];
  Flow flow = Flow::go_on;
  while (flow == Flow::go_on) flow = step<T, true>(run, next, yielded);
  return flow == Flow::stop ? 0 : next - run.program->code.data();
}

std::size_t execute_wide(const Run& given, std::size_t at, Yielded& yielded) {
  const Run run = given;
  const Instruction* next = &run.program->code[at];
  Flow flow = Flow::go_on;
  while (flow == Flow::go_on) {
    if (next->lane == 1) {
      flow = step<std::int8_t, false>(run, next, yielded);
    } else if (next->lane == 2) {
      flow = step<std::int16_t, false>(run, next, yielded);
    } else if (next->lane == 4) {
      flow = step<std::int32_t, false>(run, next, yielded);
    } else {
      flow = step<std::int64_t, false>(run, next, yielded);
    }
  }
  return flow == Flow::stop ? 0 : next - run.program->code.data();
}

}  // namespace

Executors own_executors() {
  const std::size_t lanes = hn::Lanes(hn::CappedTag<std::int64_t, narrow_bytes / 8>());
  return {execute_wide, execute_narrow<std::int32_t>, execute_narrow<std::int64_t>,
          hn::Lanes(hn::CappedTag<std::int32_t, narrow_bytes / 4>()), lanes};
}

}  // namespace decant::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace decant {

HWY_EXPORT(own_executors);
Executors executors() { return HWY_DYNAMIC_DISPATCH(own_executors)(); }

}  // namespace decant
#endif
