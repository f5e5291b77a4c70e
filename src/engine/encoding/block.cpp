#include "engine/encoding/block.hpp"
#include <cassert>

namespace decant {
namespace {

class SlotBlock final : public Block {
 public:
  SlotBlock(std::size_t slot, Holdings holdings) : Block({slot}), holdings_(std::move(holdings)) {
    radices = {radix_of(holdings_)};
  }

  void encode(const Terms& state, const Decoded* /*source*/, Terms& digits) const override {
    digits.push_back(digit_of(holdings_, state[slots[0]]));
  }
  void decode(std::span<const Term> digits, Decoded& decoded) const override {
    decoded.state[slots[0]] = value_of(holdings_, digits[0]);
  }

 private:
  Holdings holdings_;
};

// A slot with more values than a word of a key holds.
class HalvesBlock final : public Block {
 public:
  explicit HalvesBlock(std::size_t slot) : Block({slot}) { radices = {half, half}; }

  void encode(const Terms& state, const Decoded* /*source*/, Terms& digits) const override {
    digits.insert(digits.end(), {state[slots[0]] / half + half / 2, state[slots[0]] % half});
  }
  void decode(std::span<const Term> digits, Decoded& decoded) const override {
    decoded.state[slots[0]] = (digits[0] - half / 2) * half + digits[1];
  }

 private:
  static constexpr Value half = Value{1} << 32;
};

}  // namespace

void Block::encode_changed(const Terms& state, const Decoded* source, Terms& digits) const {
  if (source == nullptr || !unchanged(state, *source)) return encode(state, source, digits);
  const auto old = std::span(source->digits).subspan(digits.size(), radices.size());
  digits.insert(digits.end(), old.begin(), old.end());
}

BlockPtr slot_block(std::size_t slot, const Holdings& holdings) {
  if (radix_of(holdings) <= word_capacity) return std::make_unique<SlotBlock>(slot, holdings);
  auto halves = std::make_unique<HalvesBlock>(slot);
  halves->exact = false;
  return halves;
}

Term remainder_of(const ConservedSum& sum, std::size_t slot, const Terms& state) {
  Term rest;
  Value sign = 1;
  for (const auto& [other, factor] : sum.parts) {
    if (other == slot) {
      sign = factor;
      assert(factor == 1 || factor == -1);
    } else {
      rest = rest.graph == nullptr ? state[other] * factor : state[other] * factor + rest;
    }
  }
  return sign == 1 ? sum.total - rest : rest - sum.total;
}

}  // namespace decant
