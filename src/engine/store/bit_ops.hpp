// The inner loops of a bitset, for the best instruction set that this machine has.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "base/keys.hpp"

namespace decant {

struct Bits {
  std::uint32_t* words;
  bool scattered;        // probes are likely to miss all caches
  bool streams = false;  // they come from a wide level in order, and few are new
};

struct BitOps {
  // Keeps the keys whose bit equals `wanted`, and their tags if there are any. Returns how many.
  std::size_t (*keep)(Bits bits, const Keys& keys, std::uint32_t* tags, bool wanted);

  // Sets the keys' bits, and keeps those that were not set. With `shared`, others may do so too.
  std::size_t (*insert)(Bits bits, const Keys& keys, bool shared);

  // For the words first..last of the copies: makes each their union, and makes `old` that too.
  // Writes what `old` lacked to `fresh`, and returns how many bits that is.
  std::size_t (*merge)(std::span<std::uint64_t* const> copies, std::uint64_t* old,
                       std::size_t first, std::size_t last, std::uint64_t* fresh);

  // Writes base + the number of each set bit, ascending, and may write 64 bytes past them.
  std::size_t (*list)(std::span<const std::uint64_t> words, std::uint64_t base, Keys out);
  // Writes base + i wherever a[i] + b[i] < limit, and returns how many those are. Made for few.
  std::size_t (*sums_below)(const Value* a, const Value* b, std::size_t count, Value limit,
                            std::uint32_t base, std::uint32_t* out);
};

// Sizes of bitsets and of `merge` ranges are multiples of this many words.
inline constexpr std::size_t word_granule = 8;
// `merge` and `list` take at most so many words.
inline constexpr std::size_t part_words = 256;

[[nodiscard]] BitOps bit_ops();

}  // namespace decant
