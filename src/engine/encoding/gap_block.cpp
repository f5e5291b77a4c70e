#include <algorithm>
#include <utility>

#include "engine/encoding/block.hpp"

namespace decant {
namespace {

// The place of a gap, and then the order of the other items, as if they were pushed together. The
// place says which moves can be made, and a move changes the order only where it passes items.
class GapBlock final : public Block {
 public:
  GapBlock(std::vector<std::size_t> own_slots, Value gap, BlockPtr others)
      : Block(std::move(own_slots)), gap_(gap), others_(std::move(others)) {
    radices = others_->radices;
    radices.insert(radices.begin(), slots.size());
    for (Radix place = 1; place < slots.size(); ++place) cuts.push_back(place);
  }

  void encode(const Terms& state, const Decoded* source, Terms& digits) const override {
    const std::size_t first = digits.size();
    digits.push_back(place_in(state, source));
    const Terms closed = closed_up(state, digits.back());
    if (source == nullptr) return others_->encode(closed, nullptr, digits);
    const Decoded before{closed_up(source->state, source->digits[first]), {}, source->digits};
    others_->encode_changed(closed, &before, digits);
  }

  void decode(std::span<const Term> digits, Decoded& decoded) const override {
    others_->decode(digits.subspan(1), decoded);
    const Terms closed = decoded.state;
    for (const std::size_t slot : others_->slots) decoded.never.emplace(closed[slot].id, gap_);
    for (std::size_t i = 0; i < slots.size(); ++i) {
      const auto place = static_cast<Value>(i);
      const Term later = closed[slots[std::max<std::size_t>(i, 1) - 1]];
      const Term earlier = closed[slots[std::min(i, slots.size() - 2)]];
      decoded.state[slots[i]] =
          select(eq(digits[0], place), gap_, select(lt(digits[0], place), later, earlier));
    }
  }

 private:
  [[nodiscard]] Term place_in(const Terms& state, const Decoded* source) const {
    Term place = state[0].with(0);
    for (std::size_t i = 1; i < slots.size(); ++i) {
      const Term item = state[slots[i]];
      if (source == nullptr || !source->never.contains({item.id, gap_}))
        place = select(eq(item, gap_), static_cast<Value>(i), place);
    }
    return place;
  }

  [[nodiscard]] Terms closed_up(Terms state, Term place) const {
    for (std::size_t i = 0; i + 1 < slots.size(); ++i)
      state[slots[i]] =
          select(lt(static_cast<Value>(i), place), state[slots[i]], state[slots[i + 1]]);
    return state;
  }

  Value gap_;
  BlockPtr others_;  // over all slots but the last
};

}  // namespace

BlockPtr gap_block(const Arrangement& arrangement, Value gap) {
  std::vector<std::size_t> slots = arrangement.slots;
  std::ranges::sort(slots);  // neighbours on a board are then near each other
  Arrangement rest{{slots.begin(), slots.end() - 1}, arrangement.items};
  std::erase(rest.items, gap);
  BlockPtr others = arrangement_block(rest);
  if (!others) return nullptr;
  return std::make_unique<GapBlock>(std::move(slots), gap, std::move(others));
}

}  // namespace decant
