#include <algorithm>

#include "engine/encoding/block.hpp"

namespace decant {
namespace {

// Distinct items, by their Lehmer code: for each slot, how many later items are smaller.
class PermutationBlock final : public Block {
 public:
  explicit PermutationBlock(const Arrangement& arrangement)
      : Block(arrangement.slots), items_{Domain::of(arrangement.items)} {
    for (Radix radix = slots.size(); radix > 1; --radix) radices.push_back(radix);
  }

  // Only the digits from the first changed slot to the last can change.
  void encode(const Terms& state, const Decoded* source, Terms& digits) const override {
    Terms places;
    for (const std::size_t slot : slots) places.push_back(digit_of(items_, state[slot]));
    const auto kept = [&](std::size_t i) {
      return source != nullptr && state[slots[i]].id == source->state[slots[i]].id;
    };
    std::size_t first = 0;
    std::size_t end = slots.size();
    while (first < end && kept(first)) ++first;
    while (first < end && kept(end - 1)) --end;
    for (std::size_t i = 0; i < radices.size(); ++i) {
      const bool anew = source == nullptr || (first <= i && i < end);
      digits.push_back(anew ? code_of(places, i) : source->digits[digits.size()]);
    }
  }

  void decode(std::span<const Term> digits, Decoded& decoded) const override {
    Terms places(digits.begin(), digits.end());
    places.push_back(digits[0].with(0));
    for (std::size_t i = places.size() - 1; i-- > 0;) {
      const Term bound = places[i] - 1;
      for (std::size_t j = i + 1; j < places.size(); ++j) {
        places[j] = places[j] + lt(bound, places[j]);
      }
    }
    for (std::size_t i = 0; i < places.size(); ++i) {
      decoded.state[slots[i]] = value_of(items_, below(places[i], places.size()));
    }
  }

 private:
  // The smaller items that do not come later come earlier, so the shorter side will do. It is
  // counted from its far end, which moves have in common.
  [[nodiscard]] static Term code_of(const Terms& places, std::size_t i) {
    const std::size_t later = places.size() - 1 - i;
    Term smaller = places[i].with(0);
    for (std::size_t j = 0; j < std::min(i, later); ++j)
      smaller = smaller + lt(places[i < later ? j : places.size() - 1 - j], places[i]);
    return below(i < later ? places[i] - smaller : smaller, later + 1);
  }

  Holdings items_;
};

}  // namespace

BlockPtr arrangement_block(const Arrangement& arrangement) {
  const auto& items = arrangement.items;
  if (items.size() > 64) return nullptr;
  if (arrangement.gap) return gap_block(arrangement, *arrangement.gap);
  if (std::adjacent_find(items.begin(), items.end()) != items.end()) {
    return multiset_block(arrangement);
  }
  return std::make_unique<PermutationBlock>(arrangement);
}

}  // namespace decant
