#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "engine/store/bit_ops.hpp"
#include "engine/store/buffer.hpp"

namespace decant {

// Numbers keys in the order in which they are added. Made for lookups that nearly all miss: a
// sparse filter of bits answers most of them. A few keys are just compared one by one.
class KeyIndex {
 public:
  // With `all_keys`, which keys are below, an index that has a good part of them becomes a plain
  // table. Then no key may be added again once it is forgotten.
  KeyIndex(Budget& budget, std::size_t key_bytes, std::uint64_t all_keys = UINT64_MAX)
      : budget_(&budget),
        all_keys_(all_keys),
        keys_(budget, key_bytes),
        slots_(budget),
        filter_(budget),
        table_(budget) {}

  // Adds key i if it is new, and returns its number.
  std::size_t add(const Keys& keys, std::size_t i) {
    if (const auto number = find(keys, i)) return *number;
    keys_.push_back(keys, i);
    if (size() > few || tabled()) enter_last();
    return size() - 1;
  }
  // Forgets the first so many keys, and numbers the rest from 0.
  void drop_front(std::size_t count) {
    keys_.drop_front(count);
    if (tabled()) {
      forgotten_ += count;
    } else if (size() > few) {
      rebuild(2 * size());
    }
  }
  void clear() { drop_front(size()); }

  [[nodiscard]] std::optional<std::size_t> find(Keys keys, std::size_t i) const {
    if (tabled()) {
      if (entry(keys, i) <= forgotten_) return std::nullopt;
      return entry(keys, i) - forgotten_ - 1;
    }
    if (size() <= few) {
      const std::size_t number = keys_.keys().next(0, keys, i);
      return number < size() ? std::optional(number) : std::nullopt;
    }
    const std::uint64_t held = slot(keys, i);
    return held == 0 ? std::nullopt : std::optional<std::size_t>(held - 1);
  }

  // Calls found(i, number) for each of the keys that is here.
  template <class Found>
  void find_all(const Keys& keys, Found found) const {
    if (tabled()) {
      for (std::size_t i = 0; i < keys.count; ++i) {
        if (i + ahead < keys.count) __builtin_prefetch(&entry(keys, i + ahead));
        if (entry(keys, i) > forgotten_) found(i, entry(keys, i) - forgotten_ - 1);
      }
      return;
    }
    if (size() <= few) {
      const Keys own = keys_.keys();
      for (std::size_t number = 0; number < own.count; ++number) {
        for (std::size_t i = keys.next(0, own, number); i < keys.count;
             i = keys.next(i + 1, own, number))
          found(i, number);
      }
      return;
    }
    // NOLINTNEXTLINE(*-member-init): written before it is read
    std::array<std::uint32_t, filter_block> likely;
    for (std::size_t first = 0; first < keys.count; first += filter_block) {
      const std::size_t count =
          filter(keys.part(first, std::min(filter_block, keys.count - first)), likely.data());
      prefetch(keys.part(first, keys.count - first), std::span(likely).first(count));
      for (const std::size_t i : std::span(likely).first(count)) {
        if (const auto number = find(keys, first + i)) found(first + i, *number);
      }
    }
  }

  [[nodiscard]] Keys keys() const { return keys_.keys(); }
  [[nodiscard]] std::size_t size() const { return keys_.size(); }

 private:
  static constexpr std::size_t filter_block = 512;
  static constexpr std::size_t few = 4;
  static constexpr std::size_t ahead = 32;

  [[nodiscard]] bool tabled() const { return table_.size() > 0; }
  [[nodiscard]] std::uint32_t& entry(const Keys& keys, std::size_t i) const {
    return table_.data<std::uint32_t>()[keys.word(i)];
  }
  // Writes the places of the keys that may be here, and returns how many there are.
  std::size_t filter(Keys keys, std::uint32_t* places) const;
  // In a large index, has the keys at these places found without a wait for memory.
  void prefetch(Keys keys, std::span<const std::uint32_t> places) const;
  [[nodiscard]] std::uint64_t& slot(Keys keys, std::size_t i) const;
  void enter(std::size_t number);
  void enter_last();
  void rebuild(std::size_t least_slots);

  Budget* budget_;
  std::uint64_t all_keys_;
  KeyList keys_;
  // These two are kept up only for more than a few keys.
  List<std::uint64_t> slots_;  // a key's number plus 1
  List<std::uint32_t> filter_;
  Buffer table_;  // in their place: for each key, 1 + how many were added before it
  std::size_t forgotten_ = 0;
  BitOps ops_ = bit_ops();
  int filter_shift_ = 0;
  int slot_bits_ = 0;
};

}  // namespace decant
