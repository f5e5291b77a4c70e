#include "decant/table.hpp"

#include <algorithm>
#include <array>
#include <boost/container_hash/hash.hpp>
#include <cassert>
#include <cstring>

namespace decant {
namespace {

template <class Item>
Range range_of(std::span<const Item> items) {
  assert(!items.empty());
  // In lanes, which compilers vectorise.
  constexpr std::size_t lanes = 32;
  std::array<Item, lanes> least;
  least.fill(items[0]);
  std::array<Item, lanes> most = least;
  for (; items.size() >= lanes; items = items.subspan(lanes)) {
    std::array<Item, lanes> block;  // a copy, since bytes might alias the rest
    std::memcpy(block.data(), items.data(), sizeof block);
    for (std::size_t i = 0; i < lanes; ++i) {
      least[i] = block[i] < least[i] ? block[i] : least[i];
      most[i] = block[i] > most[i] ? block[i] : most[i];
    }
  }
  Range range{std::ranges::min(least), std::ranges::max(most)};
  for (const Item item : items)
    range = {std::min<Value>(range.lo, item), std::max<Value>(range.hi, item)};
  return range;
}

Table::Items narrowest(std::span<const Value> items) {
  const Range range = range_of(items);
  const auto as = [&]<class Item>(Item) { return std::vector<Item>(items.begin(), items.end()); };
  if (range.within({INT8_MIN, INT8_MAX})) return as(std::int8_t{});
  if (range.within({INT16_MIN, INT16_MAX})) return as(std::int16_t{});
  if (range.within({INT32_MIN, INT32_MAX})) return as(std::int32_t{});
  return as(Value{});
}

}  // namespace

Table::Table(std::span<const Value> items) : Table(narrowest(items)) {}

Table::Table(Items items) : items_(std::make_shared<const Items>(std::move(items))) {
  std::visit(
      [&](const auto& own) {
        size_ = own.size();
        range_ = range_of(std::span(own));
      },
      *items_);
}

std::size_t Table::hash() const {
  std::size_t hash = size_;
  for (std::size_t i = 0; i < size_; i += size_ / 64 * 2 + 1) boost::hash_combine(hash, (*this)[i]);
  return hash;
}

}  // namespace decant
