// Copies the rows that a yield is enabled in out of the columns. Compiled once for each
// instruction set.
#if defined(DECANT_KERNEL_EMIT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef DECANT_KERNEL_EMIT_INL
#undef DECANT_KERNEL_EMIT_INL
#else
#define DECANT_KERNEL_EMIT_INL
#endif

#include <algorithm>
#include <bit>

#include "kernel/compact-inl.hpp"
#include "kernel/execute.hpp"

HWY_BEFORE_NAMESPACE();
namespace decant::HWY_NAMESPACE {

template <class T>
HWY_INLINE T* column_at(const Run& run, std::uint32_t offset) {
  return reinterpret_cast<T*>(run.workspace + offset);
}

// A bit for each of the 64 rows from `first` that exists and in which the condition holds.
template <class T>
HWY_INLINE std::uint64_t true_rows(const Run& run, const Instruction& in, std::size_t first) {
  const std::uint64_t existing =
      ~std::uint64_t{0} >> (64 - std::min<std::size_t>(run.count - first, 64));
  if (in.constants != 0) return existing;
  const Vectors<T> d;
  const T* const condition = column_at<T>(run, in.operands[0]) + first;
  std::uint64_t bits = 0;
  for (std::size_t i = 0; i < 64; i += hn::Lanes(d)) {
    bits |= bits_of(d, hn::Ne(hn::Load(d, condition + i), hn::Zero(d))) << i;
  }
  return bits & existing;
}

// Writes one row to the next free place, without counting it.
template <class Word, class Cost>
HWY_INLINE void copy_row(const Run& run, const YieldColumns& yield, std::size_t row, Yielded& out) {
  if (run.program->output_bytes == 4) {
    reinterpret_cast<std::int32_t*>(out.keys)[out.count] =
        static_cast<std::int32_t>(column_at<Word>(run, yield.words[0])[row]);
  } else {
    Value* to = reinterpret_cast<Value*>(out.keys) + out.count * yield.words.size();
    for (const std::uint32_t word : yield.words) *to++ = column_at<Word>(run, word)[row];
  }
  if (out.rows != nullptr) out.rows[out.count] = static_cast<std::uint32_t>(run.first + row);
  if (out.costs != nullptr) out.costs[out.count] = column_at<Cost>(run, yield.cost)[row];
}

// Appends load(d, i) for i = 0, lanes, ... 63, where `bits` say so.
template <class T, class Load>
HWY_INLINE void append_chosen(std::uint64_t bits, T* out, Load load) {
  const Vectors<T> d;
  const std::uint64_t one_vector = (std::uint64_t{1} << hn::Lanes(d)) - 1;
  for (std::size_t i = 0; i < 64; i += hn::Lanes(d)) {
    store_chosen(d, load(d, i), bits >> i, out);
    out += std::popcount(bits >> i & one_vector);
  }
}

template <class T>
HWY_INLINE void append_column(const T* column, std::uint64_t bits, T* out) {
  append_chosen(bits, out, [&](auto d, std::size_t i) HWY_ATTR { return hn::Load(d, column + i); });
}

template <class Condition, class Word>
HWY_NOINLINE void emit_wide(const Run& run, const Instruction& in, Yielded& yielded) {
  const YieldColumns& yield = run.program->yields[in.number];
  const Word* const word = column_at<Word>(run, yield.words[0]);
  Yielded out = yielded;
  for (std::size_t first = 0; first < run.count; first += 64) {
    std::uint64_t bits = true_rows<Condition>(run, in, first);
    if (bits == 0) continue;
    if (yield.words.size() > 1) {
      for (; bits != 0; bits &= bits - 1, ++out.count) {
        copy_row<Word, Value>(run, yield, first + std::countr_zero(bits), out);
      }
      continue;
    }
    append_column(word + first, bits, reinterpret_cast<Word*>(out.keys) + out.count);
    if (out.costs != nullptr) {
      append_column(column_at<Value>(run, yield.cost) + first, bits, out.costs + out.count);
    }
    if (out.rows != nullptr) {
      append_chosen(bits, out.rows + out.count, [&](auto d, std::size_t i) HWY_ATTR {
        return hn::Add(hn::Iota(d, 0),
                       hn::Set(d, static_cast<std::uint32_t>(run.first + first + i)));
      });
    }
    out.count += std::popcount(bits);
  }
  yielded.count = out.count;
}

template <class T>
HWY_INLINE void emit_narrow(const Run& run, const Instruction& in, Yielded& out) {
  const YieldColumns& yield = run.program->yields[in.number];
  const T* const condition = column_at<T>(run, in.operands[0]);
  if (run.program->output_bytes == sizeof(T) && out.rows == nullptr && out.costs == nullptr) {
    const hn::CappedTag<T, narrow_bytes / sizeof(T)> d;
    const std::uint64_t bits =
        bits_of(d, hn::Ne(hn::Load(d, condition), hn::Zero(d))) & ((1U << run.count) - 1);
    store_chosen(d, hn::Load(d, column_at<T>(run, yield.words[0])), bits,
                 reinterpret_cast<T*>(out.keys) + out.count);
    out.count += std::popcount(bits);
    return;
  }
  for (std::size_t row = 0; row < run.count; ++row) {
    copy_row<T, T>(run, yield, row, out);
    out.count += condition[row] != 0 ? 1 : 0;
  }
}

}  // namespace decant::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
