#include "store/key_index.hpp"

namespace decant {

KeyIndex::KeyIndex(Budget& budget, std::size_t key_bytes)
    : keys_(budget, key_bytes), slots_(budget), filter_(budget) {
  clear();
}

void KeyIndex::clear() {
  keys_.clear();
  resize(5);
}

std::size_t KeyIndex::add(Keys keys, std::size_t i) {
  if (const auto number = find(keys, i)) return *number;
  keys_.push_back(keys, i);
  if (2 * size() > slots_.size()) {
    resize(slot_bits_ + (size() < 1 << 16 ? 2 : 1));
  } else {
    enter(size() - 1);
  }
  return size() - 1;
}

std::uint64_t& KeyIndex::slot(Keys keys, std::size_t i, std::uint64_t hash) const {
  std::size_t at = hash >> (64 - slot_bits_);
  while (slots_[at] != 0 && !keys.same(i, keys_.keys(), slots_[at] - 1)) {
    at = (at + 1) & (slots_.size() - 1);
  }
  return slots_[at];
}

void KeyIndex::enter(std::size_t number) {
  const std::uint64_t hash = keys_.keys().hash(number);
  slot(keys_.keys(), number, hash) = number + 1;
  const std::uint64_t bit = hash >> (64 - slot_bits_ - filter_extra_bits);
  filter_[bit / 64] |= std::uint64_t{1} << bit % 64;
}

void KeyIndex::resize(int slot_bits) {
  slots_.assign(std::size_t{1} << slot_bits, 0);
  filter_.assign(std::size_t{1} << (slot_bits + filter_extra_bits - 6), 0);
  slot_bits_ = slot_bits;
  for (std::size_t number = 0; number < size(); ++number) enter(number);
}

}  // namespace decant
