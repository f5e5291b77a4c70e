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

#include "base/compact-inl.hpp"
#include "engine/kernel/execute.hpp"

HWY_BEFORE_NAMESPACE();
namespace decant::HWY_NAMESPACE {

template <class T>
using NarrowVector = hn::CappedTag<T, narrow_bytes / sizeof(T)>;

template <class T>
HWY_INLINE T* column_at(std::byte* workspace, std::uint32_t offset) {
  return reinterpret_cast<T*>(workspace + offset);
}

// A tail call, which saves a return and a call for each instruction. Where the compiler does not
// make it one, the jumps in a routine bound the depth.
HWY_INLINE const Instruction* go_on(const Instruction* in, std::byte* workspace, std::size_t count,
                                    Run& run) {
  return in[1].handler(in + 1, workspace, count, run);
}

// The condition of an emit, a raise or a jump_unless: that operand a is above the constant c.
template <class T, bool Narrow>
class RowTest {
 public:
  HWY_INLINE RowTest(const Instruction* in, std::byte* workspace)
      : column_(column_at<T>(workspace, in->operands[0])),
        bound_(column_at<T>(workspace, in->operands[2])),
        stride_(in->strides[0] != 0 ? 1 : 0) {}

  // A bit for each of the 64 rows from `first` that is below `count` and passes.
  HWY_INLINE std::uint64_t operator()(std::size_t first, std::size_t count) const {
    if constexpr (Narrow) {
      const NarrowVector<T> d;
      return bits_of(d, hn::Gt(hn::Load(d, column_), hn::Load(d, bound_))) & ((1U << count) - 1);
    }
    const Vectors<T> d;
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < 64; i += hn::Lanes(d)) {
      bits |= bits_of(d, hn::Gt(hn::Load(d, column_ + first * stride_ + i), hn::Load(d, bound_)))
              << i;
    }
    return count - first >= 64 ? bits : bits & ((std::uint64_t{1} << (count - first)) - 1);
  }

 private:
  const T* column_;
  const T* bound_;
  std::size_t stride_;  // a constant has bytes for lanes, and so 64 of them
};

// The slow way, for any shape of output.
template <class Word, class Cost>
HWY_INLINE void copy_rows(Run& run, const YieldColumns& yield, std::size_t first,
                          std::uint64_t bits) {
  std::byte* const workspace = run.workspace;
  const bool short_words = run.routine->output_bytes == 4;
  const std::span<const std::uint32_t> words = yield.words;
  std::size_t at = run.yielded;
  for (; bits != 0; bits &= bits - 1, ++at) {
    const std::size_t row = first + std::countr_zero(bits);
    if (short_words) {
      reinterpret_cast<std::int32_t*>(run.outputs)[at] =
          static_cast<std::int32_t>(column_at<Word>(workspace, words[0])[row]);
    } else {
      Value* to = reinterpret_cast<Value*>(run.outputs) + at * words.size();
      for (const std::uint32_t word : words) *to++ = column_at<Word>(workspace, word)[row];
    }
    if (run.rows != nullptr) run.rows[at] = static_cast<std::uint32_t>(run.first + row);
    if (run.costs == nullptr) continue;
    run.costs[at] =
        yield.fixed_cost ? *yield.fixed_cost : column_at<Cost>(workspace, yield.cost)[row];
  }
  run.yielded = at;
}

HWY_INLINE const Instruction* after_emit(const Instruction* in, std::byte* workspace,
                                         std::size_t count, Run& run) {
  if (run.yielded < run.enough) return go_on(in, workspace, count, run);
  run.resume = in + 1;
  return nullptr;
}

template <class Condition, class Word>
const Instruction* emit_wide(const Instruction* in, std::byte* workspace, std::size_t count,
                             Run& run) {
  const YieldColumns& yield = run.routine->yields[in->number];
  const RowTest<Condition, false> passing(in, workspace);
  if (yield.words.size() > 1) {
    for (std::size_t first = 0; first < count; first += 64) {
      copy_rows<Word, Value>(run, yield, first, passing(first, count));
    }
    return after_emit(in, workspace, count, run);
  }
  const Word* const word = column_at<Word>(workspace, yield.words[0]);
  const Word* const addend = column_at<Word>(workspace, in->operands[3]);
  const std::size_t stride = in->strides[3] != 0 ? 1 : 0;
  Word* const outputs = reinterpret_cast<Word*>(run.outputs);
  std::uint32_t* const rows = run.rows;
  Value* const costs = yield.fixed_cost ? nullptr : run.costs;
  std::size_t at = run.yielded;
  for (std::size_t first = 0; first < count; first += 64) {
    const std::uint64_t bits = passing(first, count);
    if (bits == 0) continue;
    append_chosen(bits, outputs + at, [&](auto d, std::size_t i) HWY_ATTR {
      return hn::Add(hn::Load(d, word + first + i), hn::Load(d, addend + (first + i) * stride));
    });
    if (costs != nullptr) {
      const Value* const cost = column_at<Value>(workspace, yield.cost) + first;
      append_chosen(bits, costs + at,
                    [&](auto d, std::size_t i) HWY_ATTR { return hn::Load(d, cost + i); });
    }
    if (rows != nullptr) {
      const auto base = static_cast<std::uint32_t>(run.first + first);
      append_chosen(bits, rows + at, [&](auto d, std::size_t i) HWY_ATTR {
        return hn::Add(hn::Iota(d, 0), hn::Set(d, static_cast<std::uint32_t>(base + i)));
      });
    }
    at += std::popcount(bits);
  }
  if (yield.fixed_cost && run.costs != nullptr)
    std::fill(run.costs + run.yielded, run.costs + at, *yield.fixed_cost);
  run.yielded = at;
  return after_emit(in, workspace, count, run);
}

// `Bare` is for one word of the lanes' own size, with no rows or costs.
template <class T, bool Bare>
const Instruction* emit_narrow(const Instruction* in, std::byte* workspace, std::size_t count,
                               Run& run) {
  const std::uint64_t bits = RowTest<T, true>(in, workspace)(0, count);
  if constexpr (Bare) {
    const NarrowVector<T> d;
    const std::size_t at = run.yielded;
    store_chosen(d, hn::Load(d, column_at<T>(workspace, in->operands[1])), bits,
                 reinterpret_cast<T*>(run.outputs) + at);
    run.yielded = at + std::popcount(bits);
  } else {
    copy_rows<T, T>(run, run.routine->yields[in->number], 0, bits);
  }
  return after_emit(in, workspace, count, run);
}

}  // namespace decant::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
