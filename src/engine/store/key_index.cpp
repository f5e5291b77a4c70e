#include "engine/store/key_index.hpp"

#include <bit>
#include "base/context.hpp"
#include "base/tuning.hpp"

namespace decant {

namespace {

std::uint32_t scrambled(std::uint32_t key) {
  return key * static_cast<std::uint32_t>(golden_ratio >> 32);
}

std::uint32_t filter_hash(Keys keys, std::size_t i) {
  return keys.bytes == 4 ? scrambled(keys.word(i)) : static_cast<std::uint32_t>(keys.hash(i) >> 32);
}

}  // namespace

void KeyIndex::enter_last() {
  if (tabled() || (size() > few + 1 && 2 * size() <= slots_.size())) return enter(size() - 1);
  const std::uint64_t share = Context::current_tuning().keys_for_each_tabled;
  if (all_keys_ > std::min<std::uint64_t>(size() * share, INT32_MAX) ||
      !budget_->affords(16 * all_keys_))
    return rebuild(size() * (size() < 1 << 16 ? 4 : 2));
  slots_ = List<std::uint64_t>(*budget_);
  filter_ = List<std::uint32_t>(*budget_);
  table_ = Buffer(*budget_, 4 * all_keys_);
  for (std::size_t number = 0; number < size(); ++number) {
    Context::heed(32);
    enter(number);
  }
}

std::size_t KeyIndex::filter(Keys keys, std::uint32_t* places) const {
  std::array<std::uint32_t, filter_block> bits;  // NOLINT(*-member-init): written before it is read
  const int shift = filter_shift_;
  if (keys.bytes == 4 && keys.count == filter_block) {
    // The same as below, in a form that compilers vectorise.
    std::memcpy(bits.data(), keys.data, sizeof bits);
    for (std::uint32_t& bit : bits) bit = scrambled(bit) >> shift;
    for (std::uint32_t i = 0; i < filter_block; ++i) places[i] = i;
  } else {
    for (std::uint32_t i = 0; i < keys.count; ++i)
      bits[places[i] = i] = filter_hash(keys, i) >> shift;
  }
  return ops_.keep({filter_.begin(), false},
                   {reinterpret_cast<std::byte*>(bits.data()), keys.count, 4}, places, true);
}

void KeyIndex::prefetch(Keys keys, std::span<const std::uint32_t> places) const {
  if (slot_bits_ < 16) return;
  const auto home = [&](std::size_t i) { return &slots_[keys.hash(i) >> (64 - slot_bits_)]; };
  for (const std::size_t i : places) __builtin_prefetch(home(i));
  for (const std::size_t i : places)
    __builtin_prefetch(keys_.keys()[std::max<std::uint64_t>(*home(i), 1) - 1]);
}

std::uint64_t& KeyIndex::slot(Keys keys, std::size_t i) const {
  std::size_t at = keys.hash(i) >> (64 - slot_bits_);
  while (slots_[at] != 0 && !keys.same(i, keys_.keys(), slots_[at] - 1)) {
    at = (at + 1) & (slots_.size() - 1);
  }
  return slots_[at];
}

void KeyIndex::enter(std::size_t number) {
  if (tabled()) {
    entry(keys_.keys(), number) = static_cast<std::uint32_t>(forgotten_ + number + 1);
    return;
  }
  slot(keys_.keys(), number) = number + 1;
  const std::uint32_t bit = filter_hash(keys_.keys(), number) >> filter_shift_;
  filter_[bit / 32] |= 1U << bit % 32;
}

void KeyIndex::rebuild(std::size_t least_slots) {
  const auto slot_bits = static_cast<int>(std::bit_width(least_slots - 1));
  const int filter_bits = std::min(slot_bits + (slot_bits < 12 ? 7 : 5), 31);
  slots_.assign(std::size_t{1} << slot_bits, 0);
  filter_.assign(std::size_t{1} << (filter_bits - 5), 0);
  filter_shift_ = 32 - filter_bits;
  slot_bits_ = slot_bits;
  for (std::size_t number = 0; number < size(); ++number) {
    Context::heed(32);
    enter(number);
  }
}

}  // namespace decant
