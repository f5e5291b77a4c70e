#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "engine/encoding/digits.hpp"
#include "engine/proof/invariants.hpp"

namespace decant {

// Beyond this many bits of key, no machine's memory makes a bitset the better store.
inline constexpr double bitset_bits = 38;

// A state as expressions of its key.
struct Decoded {
  Terms state;
  Terms words;
  Terms digits;
  Term valid;                    // whether the key is that of a state, where the encoding has gaps
  std::vector<Terms> ascending;  // nodes that are known to be in this order
  std::set<std::pair<NodeId, Value>> never;  // nodes, and values that they are known not to take
  // Under each of the symmetry's, with the key that it would have alone.
  std::vector<Decoded> images;
};

// Turns some of a state's slots into digits of its key, and back.
class Block {
 public:
  explicit Block(std::vector<std::size_t> own_slots) : slots(std::move(own_slots)) {}
  Block(const Block&) = delete;
  Block& operator=(const Block&) = delete;
  virtual ~Block() = default;

  // Appends the digits. `source` is the state before a move, or null for a start.
  virtual void encode(const Terms& state, const Decoded* source, Terms& digits) const = 0;
  // The same, but it takes the source's digits if its slots are as they were.
  void encode_changed(const Terms& state, const Decoded* source, Terms& digits) const;
  virtual void decode(std::span<const Term> digits, Decoded& decoded) const = 0;

  [[nodiscard]] bool unchanged(const Terms& state, const Decoded& source) const {
    return std::all_of(slots.begin(), slots.end(),
                       [&](std::size_t slot) { return state[slot].id == source.state[slot].id; });
  }

  std::vector<std::size_t> slots;
  std::vector<Radix> radices;
  // Where the first digit says much about the moves: the values at which that changes, ascending.
  std::vector<Radix> cuts;
  bool exact = true;  // all digits below their radices make a state
};

using BlockPtr = std::unique_ptr<Block>;

// One slot as it is.
[[nodiscard]] BlockPtr slot_block(std::size_t slot, const Holdings& holdings);

// The rank among all orders of the items. Null where there are too many.
[[nodiscard]] BlockPtr arrangement_block(const Arrangement& arrangement);

[[nodiscard]] BlockPtr multiset_block(const Arrangement& arrangement);  // if some are equal
[[nodiscard]] BlockPtr gap_block(const Arrangement& arrangement,
                                 Value gap);  // if moves look for it

// The number by which a row is sorted, given the holdings of each of its slots.
[[nodiscard]] Term row_code(const std::vector<std::size_t>& row,
                            const std::vector<Holdings>& columns, const Terms& state);

// Interchangeable rows, in ascending order. A `total` of single slots saves the largest. With
// `ranked`, sorted states are numbered without gaps, where the tables for that are small.
[[nodiscard]] BlockPtr sorted_block(const RowGroup& group, const std::vector<Holdings>& holdings,
                                    std::optional<Value> total, bool ranked);

// Only states in which one of the slots is at an end, and the start. `sum`, if given, must be over
// these slots, with factors of 1 or -1. Null where the numbers are too large.
[[nodiscard]] BlockPtr surface_block(const std::vector<std::size_t>& slots,
                                     const std::vector<Holdings>& holdings, const ConservedSum* sum,
                                     const State& start);

// The slot's value as the others and the total fix it. Requires its factor to be 1 or -1.
[[nodiscard]] Term remainder_of(const ConservedSum& sum, std::size_t slot, const Terms& state);

}  // namespace decant
