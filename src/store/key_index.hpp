#pragma once

#include <cstdint>
#include <optional>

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
    const std::uint64_t hash = keys.hash(i);
    if (!may_hold(hash)) return std::nullopt;
    const std::uint64_t entry = slot(keys, i, hash);
    return entry == 0 ? std::nullopt : std::optional<std::size_t>(entry - 1);
  }

  // Calls found(i, number) for each of the keys that is here.
  template <class Found>
  void find_all(Keys keys, Found found) const {
    const auto scan = [&](Keys sized) {
      for (std::size_t i = 0; i < sized.count; ++i) {
        if (!may_hold(sized.hash(i))) [[likely]]
          continue;
        if (const auto number = find(keys, i)) found(i, *number);
      }
    };
    // With the size a constant, the loop is a few instructions.
    keys.bytes == 4 ? scan({keys.data, keys.count, 4}) : scan(keys);
  }

  [[nodiscard]] Keys keys() const { return keys_.keys(); }
  [[nodiscard]] std::size_t size() const { return keys_.size(); }

 private:
  static constexpr int filter_extra_bits = 5;

  [[nodiscard]] bool may_hold(std::uint64_t hash) const {
    const std::uint64_t bit = hash >> (64 - slot_bits_ - filter_extra_bits);
    return (filter_[bit / 64] >> bit % 64 & 1) != 0;
  }
  [[nodiscard]] std::uint64_t& slot(Keys keys, std::size_t i, std::uint64_t hash) const;
  void enter(std::size_t number);
  void resize(int slot_bits);

  KeyList keys_;
  List<std::uint64_t> slots_;  // a key's number plus 1
  List<std::uint64_t> filter_;
  int slot_bits_ = 0;
};

}  // namespace decant
