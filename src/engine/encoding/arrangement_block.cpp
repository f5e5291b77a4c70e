#include <algorithm>

#include "engine/encoding/block.hpp"

namespace decant {
namespace {

// Distinct items, by their Lehmer code: for each, how many later items are smaller. A gap is left
// out of the code, and its place comes first: the place says which moves can be made, and a move
// then changes only the digits of the items that it passes.
class PermutationBlock final : public Block {
 public:
  explicit PermutationBlock(const Arrangement& arrangement)
      : Block(arrangement.slots), gap_(arrangement.gap) {
    std::vector<Value> items = arrangement.items;
    if (gap_) {
      std::erase(items, *gap_);
      std::ranges::sort(slots);  // neighbours on a board are then near each other
      radices.push_back(slots.size());
      for (Radix place = 1; place < slots.size(); ++place) cuts.push_back(place);
    }
    items_ = {Domain::of(items)};
    for (Radix radix = items.size(); radix > 1; --radix) radices.push_back(radix);
  }

  void encode(const Terms& state, const Decoded* source, Terms& digits) const override {
    if (gap_) digits.push_back(gap_place(state));
    const Terms places = in_order(state);
    const std::size_t size = places.size();
    std::size_t first = 0;
    std::size_t end = size;
    if (source != nullptr) {
      const Terms old = in_order(source->state);
      while (first < size && places[first].id == old[first].id) ++first;
      while (end > first && places[end - 1].id == old[end - 1].id) --end;
    }
    for (std::size_t i = 0; i + 1 < size; ++i)
      digits.push_back(first <= i && i < end ? code_of(places, i) : source->digits[digits.size()]);
  }

  void decode(std::span<const Term> digits, Decoded& decoded) const override {
    Terms places(digits.begin() + (gap_ ? 1 : 0), digits.end());
    places.push_back(digits[0].with(0));
    for (std::size_t i = places.size() - 1; i-- > 0;) {
      const Term bound = places[i] - 1;
      for (std::size_t j = i + 1; j < places.size(); ++j) {
        places[j] = places[j] + lt(bound, places[j]);
      }
    }
    const auto item = [&](std::size_t i) {
      return value_of(items_, below(places[i], places.size()));
    };
    for (std::size_t i = 0; i < slots.size(); ++i) {
      Term& value = decoded.state[slots[i]];
      value = item(std::min(i, places.size() - 1));
      if (!gap_) continue;
      if (i > 0) value = select(lt(digits[0], static_cast<Value>(i)), item(i - 1), value);
      value = select(eq(digits[0], static_cast<Value>(i)), *gap_, value);
    }
  }

 private:
  [[nodiscard]] Term gap_place(const Terms& state) const {
    Term place = state[0].with(0);
    for (std::size_t i = 1; i < slots.size(); ++i)
      place = select(eq(state[slots[i]], *gap_), static_cast<Value>(i), place);
    return place;
  }

  // For each item but the gap, its place among them when they are sorted.
  [[nodiscard]] Terms in_order(const Terms& state) const {
    const Term gap = gap_ ? gap_place(state) : Term();
    Terms places;
    for (std::size_t i = 0; i + (gap_ ? 1 : 0) < slots.size(); ++i) {
      const Term own = state[slots[i]];
      places.push_back(digit_of(
          items_, gap_ ? select(lt(static_cast<Value>(i), gap), own, state[slots[i + 1]]) : own));
    }
    return places;
  }

  // The smaller items that do not come later come earlier, so the shorter side will do. It is
  // counted from its far end, which moves have in common.
  [[nodiscard]] static Term code_of(const Terms& places, std::size_t i) {
    const std::size_t later = places.size() - 1 - i;
    Term smaller = places[i].with(0);
    for (std::size_t j = 0; j < std::min(i, later); ++j)
      smaller = smaller + lt(places[i < later ? j : places.size() - 1 - j], places[i]);
    return below(i < later ? places[i] - smaller : smaller, later + 1);
  }

  std::optional<Value> gap_;
  Holdings items_;
};

}  // namespace

BlockPtr arrangement_block(const Arrangement& arrangement) {
  const auto& items = arrangement.items;
  if (items.size() > 64) return nullptr;
  if (std::adjacent_find(items.begin(), items.end()) != items.end()) {
    return multiset_block(arrangement);
  }
  return std::make_unique<PermutationBlock>(arrangement);
}

}  // namespace decant
