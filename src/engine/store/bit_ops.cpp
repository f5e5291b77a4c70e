// Highway compiles this file once for each instruction set.
#include "engine/store/bit_ops.hpp"

#include <array>
#include <bit>

#include "base/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/store/bit_ops.cpp"
#include <hwy/foreach_target.h>

#include "base/compact-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace decant::HWY_NAMESPACE {
namespace {

constexpr std::size_t probe_block = 64;

HWY_INLINE std::uint32_t word_of(const Bits& bits, std::uint64_t key) {
  return __atomic_load_n(bits.words + key / 32, __ATOMIC_RELAXED);
}

// Loads the words of a block of keys in a loop that nothing holds up, so that cache misses overlap.
// Gather instructions are no faster, and with the microcode against Downfall they take twice as
// long.
template <class Key>
HWY_INLINE void load_words(const Bits& bits, const Key* keys, std::size_t left,
                           std::uint32_t* words) {
  constexpr std::size_t ahead = 96;
  if (bits.scattered && left >= probe_block + ahead) {
#pragma GCC unroll 8
    for (std::size_t i = 0; i < probe_block; ++i) {
      __builtin_prefetch(bits.words + keys[i + ahead] / 32, 0, 2);
      words[i] = word_of(bits, keys[i]);
    }
    return;
  }
#pragma GCC unroll 16
  for (std::size_t i = 0; i < probe_block; ++i) words[i] = word_of(bits, keys[i]);
}

template <class Key>
HWY_INLINE std::size_t keep_by_bit(const Bits bits, Key* keys, std::size_t count,
                                   std::uint32_t* tags, bool wanted) {
  std::size_t kept = 0;
  const auto keep_one = [&](std::size_t i, std::uint32_t word) HWY_ATTR {
    const Key key = keys[kept] = keys[i];
    if (tags != nullptr) tags[kept] = tags[i];
    kept += (word >> key % 32 & 1U) == (wanted ? 1U : 0U);
  };
  std::size_t first = 0;
  // A block's words are tested only after the next block's are loaded, since a vector that is read
  // right after its lanes were stored has to wait for them.
  HWY_ALIGN std::uint32_t loaded[2][probe_block];
  if (count >= probe_block) load_words(bits, keys, count, loaded[0]);
  for (; first + probe_block <= count; first += probe_block) {
    const std::uint32_t* const words = loaded[first / probe_block % 2];
    if (const std::size_t next = first + probe_block; next + probe_block <= count)
      load_words(bits, keys + next, count - next, loaded[next / probe_block % 2]);
    if constexpr (sizeof(Key) == 4 && HWY_TARGET <= HWY_AVX2) {
      const Vectors<Key> d;
      for (std::size_t i = 0; i < probe_block; i += hn::Lanes(d)) {
        const auto key = hn::LoadU(d, keys + first + i);
        const auto bit =
            hn::And(hn::Shr(hn::Load(d, words + i), hn::And(key, hn::Set(d, 31))), hn::Set(d, 1));
        const std::uint64_t chosen = bits_of(d, hn::Eq(bit, hn::Set(d, wanted ? 1 : 0)));
        store_chosen(d, key, chosen, keys + kept);
        if (tags != nullptr) store_chosen(d, hn::LoadU(d, tags + first + i), chosen, tags + kept);
        kept += std::popcount(chosen);
      }
    } else {
      for (std::size_t i = 0; i < probe_block; ++i) keep_one(first + i, words[i]);
    }
  }
  for (; first < count; ++first) keep_one(first, word_of(bits, keys[first]));
  return kept;
}

template <class Key>
HWY_INLINE std::size_t set_bits(std::uint32_t* words, const Key* keys, std::size_t count,
                                bool shared, Key* out) {
  std::size_t kept = 0;
  if (shared) {
    for (std::size_t i = 0; i < count; ++i) {
      const Key key = out[kept] = keys[i];
      const std::uint32_t bit = 1U << key % 32;
      kept += (__atomic_fetch_or(words + key / 32, bit, __ATOMIC_RELAXED) & bit) == 0;
    }
    return kept;
  }
  for (std::size_t i = 0; i < count; ++i) {
    const Key key = out[kept] = keys[i];
    const std::uint32_t word = words[key / 32];
    words[key / 32] = word | 1U << key % 32;
    kept += ~word >> key % 32 & 1U;
  }
  return kept;
}

HWY_NOINLINE std::size_t keep_keys(Bits bits, const Keys& keys, std::uint32_t* tags, bool wanted) {
  return keys.bytes == 4 ? keep_by_bit(bits, reinterpret_cast<std::uint32_t*>(keys.data),
                                       keys.count, tags, wanted)
                         : keep_by_bit(bits, reinterpret_cast<std::uint64_t*>(keys.data),
                                       keys.count, tags, wanted);
}

// Most successors are old, and reading is much cheaper than writing. Slice by slice, reading also
// drops what an earlier move of the same batch has just added.
template <class Key>
HWY_INLINE std::size_t insert_slices(Bits bits, const Keys& keys, bool shared) {
  const std::size_t slice = bits.scattered || bits.streams ? keys.count : 4 * probe_block;
  Key* const all = reinterpret_cast<Key*>(keys.data);
  std::size_t kept = 0;
  for (std::size_t first = 0; first < keys.count; first += slice) {
    const Keys part = keys.part(first, std::min(slice, keys.count - first));
    const std::size_t count =
        shared || part.count >= probe_block ? keep_keys(bits, part, nullptr, false) : part.count;
    kept += set_bits(bits.words, all + first, count, shared, all + kept);
  }
  return kept;
}

std::size_t insert_keys(Bits bits, const Keys& keys, bool shared) {
  return keys.bytes == 4 ? insert_slices<std::uint32_t>(bits, keys, shared)
                         : insert_slices<std::uint64_t>(bits, keys, shared);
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
  // has no branch, and the others write vectors or four keys whatever a word holds.
  std::array<std::uint16_t, part_words> filled;
  std::size_t count = 0;
  std::size_t keys = 0;
  for (std::size_t at = 0; at < words.size(); ++at) {
    filled[count] = static_cast<std::uint16_t>(at);
    count += words[at] != 0;
    keys += std::popcount(words[at]);
  }
  Key* next = out;
  if (sizeof(Key) == 4 && HWY_TARGET <= HWY_AVX2 && keys > 2 * count) {
    const Vectors<Key> d;
    for (const std::size_t at : std::span(filled).first(count)) {
      const auto first = hn::Add(hn::Iota(d, 0), hn::Set(d, static_cast<Key>(base + 64 * at)));
      next = append_chosen(words[at], next, [&](auto, std::size_t i) HWY_ATTR {
        return hn::Add(first, hn::Set(d, static_cast<Key>(i)));
      });
    }
    return keys;
  }
  for (const std::size_t at : std::span(filled).first(count)) {
    std::uint64_t word = words[at];
    const auto first = static_cast<Key>(base + 64 * at);
    Key* to = next;
    next += std::popcount(word);
    do {
      for (int i = 0; i < 4; ++i, word &= word - 1) *to++ = first + std::countr_zero(word);
    } while (word != 0);
  }
  return keys;
}

std::size_t list_keys(std::span<const std::uint64_t> words, std::uint64_t base, Keys out) {
  return out.bytes == 4 ? list_bits(words, base, reinterpret_cast<std::uint32_t*>(out.data))
                        : list_bits(words, base, reinterpret_cast<std::uint64_t*>(out.data));
}

std::size_t sums_below(const Value* a, const Value* b, std::size_t count, Value limit,
                       std::uint32_t base, std::uint32_t* out) {
  const Vectors<Value> d;
  std::uint32_t* next = out;
  std::size_t first = 0;
  for (; first + 64 <= count; first += 64) {
    std::uint64_t bits = 0;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < 64; i += hn::Lanes(d))
      bits |= bits_of(d, hn::Lt(hn::Add(hn::LoadU(d, a + first + i), hn::LoadU(d, b + first + i)),
                                hn::Set(d, limit)))
              << i;
    for (; bits != 0; bits &= bits - 1) *next++ = base + first + std::countr_zero(bits);
  }
  for (; first < count; ++first) {
    *next = base + first;
    next += a[first] + b[first] < limit ? 1 : 0;
  }
  return next - out;
}

}  // namespace

BitOps own_bit_ops() { return {keep_keys, insert_keys, merge_copies, list_keys, sums_below}; }

}  // namespace decant::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace decant {

BitOps bit_ops() { return DECANT_DISPATCH(own_bit_ops)(); }

}  // namespace decant
#endif
