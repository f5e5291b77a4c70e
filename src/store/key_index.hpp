#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "store/bit_ops.hpp"
#include "store/buffer.hpp"

namespace decant {

// Numbers keys in the order in which they are added. Made for lookups that nearly all miss: a
// sparse filter of bits answers most of them.
class KeyIndex {
 public:
  KeyIndex(Budget& budget, std::size_t key_bytes);

  // Adds key i if it is new, and returns its number.
  std::size_t add(Keys keys, std::size_t i);
  void clear();

  [[nodiscard]] std::optional<std::size_t> find(Keys keys, std::size_t i) const {
    const std::uint64_t entry = slot(keys, i);
    return entry == 0 ? std::nullopt : std::optional<std::size_t>(entry - 1);
  }

  // Calls found(i, number) for each of the keys that is here.
  template <class Found>
  void find_all(const Keys& keys, Found found) const {
    std::array<std::uint32_t, filter_block>
        likely;  // NOLINT(*-member-init): written before it is read
    for (std::size_t first = 0; first < keys.count; first += filter_block) {
      const std::size_t count =
          filter(keys.part(first, std::min(filter_block, keys.count - first)), likely.data());
      for (const std::size_t i : std::span(likely).first(count)) {
        if (const auto number = find(keys, first + i)) found(first + i, *number);
      }
    }
  }

  [[nodiscard]] Keys keys() const { return keys_.keys(); }
  [[nodiscard]] std::size_t size() const { return keys_.size(); }

 private:
  static constexpr std::size_t filter_block = 512;

  // Writes the places of the keys that may be here, and returns how many there are.
  std::size_t filter(Keys keys, std::uint32_t* places) const;
  [[nodiscard]] std::uint64_t& slot(Keys keys, std::size_t i) const;
  void enter(std::size_t number);
  void resize(int slot_bits);

  KeyList keys_;
  List<std::uint64_t> slots_;  // a key's number plus 1
  List<std::uint32_t> filter_;
  BitOps ops_ = bit_ops();
  int filter_shift_ = 0;
  int slot_bits_ = 0;
};

}  // namespace decant
