#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "engine/encoding/choose_blocks.hpp"
#include "engine/proof/invariants.hpp"

namespace decant {

// How a state becomes a key: one decision about canonical form, dropped slots, ranking and packing.
// States of one orbit get the same key, which decodes to one of them; all others
// get different keys. It is written once, as expressions, for the kernel and for single states.
class Encoding {
 public:
  Encoding(Invariants invariants, Aim aim);

  [[nodiscard]] const Invariants& invariants() const { return invariants_; }
  [[nodiscard]] Aim aim() const { return aim_; }
  [[nodiscard]] const Savings& savings() const { return blocks_.savings; }

  [[nodiscard]] std::size_t words() const { return word_ends_.size(); }
  // Keys are below this. Saturates above word_capacity, where they take several words.
  [[nodiscard]] Radix size() const { return product_of(radices_); }
  [[nodiscard]] double bits() const { return blocks_.bits(); }
  // 4, or 8 for each word.
  [[nodiscard]] std::size_t key_bytes() const { return size() <= Radix{1} << 31 ? 4 : 8 * words(); }
  // Whether every key below size() is that of a state that keeps all invariants.
  [[nodiscard]] bool exact() const { return exact_; }

  // Ranges that cover all keys, in each of which the moves are much simpler. Often there are none.
  [[nodiscard]] std::vector<Range> regions() const;

  // Input i of the graph is word i of the key. `valid` does not cover arrangements and surfaces.
  // What a region's keys have in common becomes constant.
  [[nodiscard]] Decoded decode(Graph& graph, Range region = {}) const;
  // Requires a state that keeps the invariants. With a `source`, it must be one move on from there.
  // What is `known` of the source makes a move's change of the key cheaper, and often a constant.
  [[nodiscard]] Terms encode(const Terms& state, const Decoded* source = nullptr,
                             std::span<const SlotValue> known = {}) const;

 private:
  // Without regard to the images.
  [[nodiscard]] Decoded encode_alone(Terms state, const Decoded* source,
                                     std::span<const SlotValue> known) const;
  [[nodiscard]] Terms digits_knowing(const Decoded& source, std::span<const SlotValue> known) const;

  Invariants invariants_;
  Aim aim_;
  Blocks blocks_;
  std::vector<Radix> radices_;
  std::vector<std::size_t> word_ends_;
  bool exact_ = false;
};

}  // namespace decant
