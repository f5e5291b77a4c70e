// Packs the chosen lanes of a vector to its front. Compiled once for each instruction set.
#if defined(DECANT_BASE_COMPACT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef DECANT_BASE_COMPACT_INL
#undef DECANT_BASE_COMPACT_INL
#else
#define DECANT_BASE_COMPACT_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <bit>
#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace decant::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Vectors are capped at the size of a constant in a workspace.
template <class T>
using Vectors = hn::CappedTag<T, 64 / sizeof(T)>;

template <class D>
HWY_INLINE std::uint64_t bits_of(D d, hn::Mask<D> mask) {
  std::uint64_t bits = 0;
  hn::StoreMaskBits(d, mask, reinterpret_cast<std::uint8_t*>(&bits));
  return bits;
}

// For each choice of 8 lanes, the chosen ones' numbers.
inline constexpr auto chosen_lanes = [] {
  std::array<std::array<std::uint8_t, 8>, 256> table{};
  for (unsigned bits = 0; bits < table.size(); ++bits) {
    for (unsigned lane = 0, count = 0; lane < 8; ++lane) {
      if ((bits >> lane & 1U) != 0) table[bits][count++] = static_cast<std::uint8_t>(lane);
    }
  }
  return table;
}();

// Writes a whole vector, with the lanes whose bit is set at the front. Higher bits are ignored.
// Highway 1.0's own Compress rebuilds its table on each call wherever it needs one, and its
// CompressStore uses an instruction that is very slow on Zen 4.
template <class D>
HWY_INLINE void store_chosen(D d, hn::Vec<D> lanes, std::uint64_t bits, hn::TFromD<D>* out) {
#if HWY_TARGET <= HWY_AVX3
  if constexpr (sizeof(hn::TFromD<D>) == 4) {
    const auto mask = hn::LoadMaskBits(d, reinterpret_cast<const std::uint8_t*>(&bits));
    hn::StoreU(hn::Compress(lanes, mask), d, out);
    return;
  }
#endif
#if HWY_TARGET <= HWY_AVX2
  const hn::Rebind<std::uint8_t, D> bytes;
  const auto* const chosen = chosen_lanes[bits & ((1U << hn::Lanes(d)) - 1) & 0xffU].data();
  auto order = hn::PromoteTo(hn::Rebind<std::uint32_t, D>(), hn::LoadU(bytes, chosen));
  if constexpr (sizeof(hn::TFromD<D>) == 4) {
    hn::StoreU(hn::TableLookupLanes(lanes, hn::IndicesFromVec(d, order)), d, out);
  } else {
    const auto wide_order = hn::PromoteTo(hn::RebindToUnsigned<D>(), order);
    hn::StoreU(hn::TableLookupLanes(lanes, hn::IndicesFromVec(d, wide_order)), d, out);
  }
#else
  HWY_ALIGN hn::TFromD<D> each[64 / sizeof(hn::TFromD<D>)];
  hn::Store(lanes, d, each);
  for (std::size_t lane = 0; lane < hn::Lanes(d); ++lane) {
    *out = each[lane];
    out += bits >> lane & 1U;
  }
#endif
}

// Appends load(d, i) for i = 0, lanes, ... 63, where `bits` say so, and returns the end. May write
// a vector past that.
template <class T, class Load>
HWY_INLINE T* append_chosen(std::uint64_t bits, T* out, Load load) {
  const Vectors<T> d;
  if (~bits == 0) {
    for (std::size_t i = 0; i < 64; i += hn::Lanes(d)) hn::StoreU(load(d, i), d, out + i);
    return out + 64;
  }
  const std::uint64_t one_vector = (std::uint64_t{1} << hn::Lanes(d)) - 1;
#pragma GCC unroll 8
  for (std::size_t i = 0; i < 64; i += hn::Lanes(d)) {
    store_chosen(d, load(d, i), bits >> i, out);
    out += std::popcount(bits >> i & one_vector);
  }
  return out;
}

}  // namespace decant::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
