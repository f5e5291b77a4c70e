// Highway compiles this file once for each instruction set.
#include "store/bit_ops.hpp"

#include <array>
#include <bit>

#include "kernel/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "store/bit_ops.cpp"
#include <hwy/foreach_target.h>

#include "kernel/compact-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace decant::HWY_NAMESPACE {
namespace {

template <class Key>
HWY_INLINE std::size_t keep_by_bit(const std::uint32_t* bits, Key* keys, std::size_t count,
                                   std::uint32_t* tags, bool wanted) {
  std::size_t kept = 0;
  std::size_t i = 0;
#if HWY_TARGET <= HWY_AVX2
  // A gather may see a word from before another thread's insert. Such a key is looked at again.
  if constexpr (sizeof(Key) == 4) {
    const Vectors<std::uint32_t> d;
    const hn::RebindToSigned<decltype(d)> di;
    const auto one = hn::Set(d, 1);
    const auto target = hn::Set(d, wanted ? 1 : 0);
    for (; i + hn::Lanes(d) <= count; i += hn::Lanes(d)) {
      const auto key = hn::LoadU(d, keys + i);
      const auto word = hn::GatherIndex(d, bits, hn::BitCast(di, hn::ShiftRight<5>(key)));
      const auto bit = hn::And(hn::Shr(word, hn::And(key, hn::Set(d, 31))), one);
      const std::uint64_t chosen = bits_of(d, hn::Eq(bit, target));
      store_chosen(d, key, chosen, keys + kept);
      if (tags != nullptr) store_chosen(d, hn::LoadU(d, tags + i), chosen, tags + kept);
      kept += std::popcount(chosen);
    }
  }
#endif
  constexpr std::size_t ahead = 24;
  for (; i < count; ++i) {
    if (sizeof(Key) == 8 && i + ahead < count) __builtin_prefetch(bits + keys[i + ahead] / 32);
    const Key key = keys[kept] = keys[i];
    if (tags != nullptr) tags[kept] = tags[i];
    kept +=
        (__atomic_load_n(bits + key / 32, __ATOMIC_RELAXED) >> key % 32 & 1U) == (wanted ? 1U : 0U);
  }
  return kept;
}

template <class Key>
HWY_INLINE std::size_t insert_bits(std::uint32_t* bits, Key* keys, std::size_t count, bool shared) {
  // Most successors are old, and reading is much cheaper than writing.
  if (shared || count > 32) count = keep_by_bit(bits, keys, count, nullptr, false);
  std::size_t kept = 0;
  if (shared) {
    for (std::size_t i = 0; i < count; ++i) {
      const Key key = keys[kept] = keys[i];
      const std::uint32_t bit = 1U << key % 32;
      kept += (__atomic_fetch_or(bits + key / 32, bit, __ATOMIC_RELAXED) & bit) == 0;
    }
    return kept;
  }
  for (std::size_t i = 0; i < count; ++i) {
    const Key key = keys[kept] = keys[i];
    const std::uint32_t word = bits[key / 32];
    bits[key / 32] = word | 1U << key % 32;
    kept += ~word >> key % 32 & 1U;
  }
  return kept;
}

std::size_t keep_keys(const std::uint32_t* bits, const Keys& keys, std::uint32_t* tags,
                      bool wanted) {
  return keys.bytes == 4 ? keep_by_bit(bits, reinterpret_cast<std::uint32_t*>(keys.data),
                                       keys.count, tags, wanted)
                         : keep_by_bit(bits, reinterpret_cast<std::uint64_t*>(keys.data),
                                       keys.count, tags, wanted);
}

std::size_t insert_keys(std::uint32_t* bits, const Keys& keys, bool shared) {
  return keys.bytes == 4
             ? insert_bits(bits, reinterpret_cast<std::uint32_t*>(keys.data), keys.count, shared)
             : insert_bits(bits, reinterpret_cast<std::uint64_t*>(keys.data), keys.count, shared);
}

std::size_t merge_copies(std::span<std::uint64_t* const> copies, std::uint64_t* old,
                         std::size_t first, std::size_t last, std::uint64_t* fresh) {
  const Vectors<std::uint64_t> d;
  std::size_t count = 0;
  for (std::size_t at = first; at < last; at += hn::Lanes(d), fresh += hn::Lanes(d)) {
    auto all = hn::Zero(d);
    for (const std::uint64_t* const copy : copies) all = hn::Or(all, hn::LoadU(d, copy + at));
    const auto added = hn::AndNot(hn::LoadU(d, old + at), all);
    hn::StoreU(added, d, fresh);
    if (hn::AllTrue(d, hn::Eq(added, hn::Zero(d)))) continue;
    hn::StoreU(all, d, old + at);
    if (copies.size() > 1) {
      for (std::uint64_t* const copy : copies) hn::StoreU(all, d, copy + at);
    }
    for (std::size_t lane = 0; lane < hn::Lanes(d); ++lane) count += std::popcount(fresh[lane]);
  }
  return count;
}

template <class Key>
HWY_INLINE std::size_t list_bits(std::span<const std::uint64_t> words, std::uint64_t base,
                                 Key* out) {
  // Neither which words are empty nor how many bits one has can be predicted, so the first loop
  // has no branch and the second writes four keys whatever the word holds.
  std::array<std::uint16_t, part_words> filled;
  std::size_t count = 0;
  for (std::size_t at = 0; at < words.size(); ++at) {
    filled[count] = static_cast<std::uint16_t>(at);
    count += words[at] != 0;
  }
  Key* next = out;
  for (const std::size_t at : std::span(filled).first(count)) {
    std::uint64_t word = words[at];
    const auto first = static_cast<Key>(base + 64 * at);
    Key* to = next;
    next += std::popcount(word);
    do {
      for (int i = 0; i < 4; ++i, word &= word - 1) *to++ = first + std::countr_zero(word);
    } while (word != 0);
  }
  return next - out;
}

std::size_t list_keys(std::span<const std::uint64_t> words, std::uint64_t base, Keys out) {
  return out.bytes == 4 ? list_bits(words, base, reinterpret_cast<std::uint32_t*>(out.data))
                        : list_bits(words, base, reinterpret_cast<std::uint64_t*>(out.data));
}

}  // namespace

BitOps own_bit_ops() { return {keep_keys, insert_keys, merge_copies, list_keys}; }

}  // namespace decant::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace decant {

BitOps bit_ops() { return DECANT_DISPATCH(own_bit_ops)(); }

}  // namespace decant
#endif
