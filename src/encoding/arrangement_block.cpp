#include <algorithm>

#include "encoding/block.hpp"

namespace decant {
namespace {

// Distinct items, by their Lehmer code: for each slot, how many later items are smaller.
class PermutationBlock final : public Block {
 public:
  explicit PermutationBlock(const Arrangement& arrangement)
      : Block(arrangement.slots), items_{Domain::of(arrangement.items)} {
    for (Radix radix = slots.size(); radix > 1; --radix) radices.push_back(radix);
  }

  void encode(const Terms& state, const Decoded* /*source*/, Terms& digits) const override {
    Terms places;
    for (const std::size_t slot : slots) places.push_back(digit_of(items_, state[slot]));
    const std::size_t size = places.size();
    for (std::size_t i = 0; i + 1 < size; ++i) {
      // The smaller items that do not come later come earlier, so the shorter side will do.
      const bool earlier = 2 * i < size - 1;
      Term smaller = places[i].with(0);
      for (std::size_t j = earlier ? 0 : i + 1; j < (earlier ? i : size); ++j) {
        smaller = smaller + lt(places[j], places[i]);
      }
      digits.push_back(below(earlier ? places[i] - smaller : smaller, radices[i]));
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
  Holdings items_;
};

// Items with repeats, in lexicographic order. A "stock" numbers how many of each kind are left.
class MultisetBlock final : public Block {
 public:
  using Block::Block;

  static BlockPtr make(const Arrangement& arrangement) {
    auto block = std::make_unique<MultisetBlock>(arrangement.slots);
    block->kinds_ = {Domain::of(arrangement.items)};
    std::vector<Radix> choices;
    for (std::uint64_t kind = 0; kind <= block->kinds_.last_index(); ++kind) {
      const auto& items = arrangement.items;
      choices.push_back(1 + std::count(items.begin(), items.end(), block->kinds_.at(kind)));
    }
    if (product_of(choices) > (1 << 18) / choices.size() || !block->tabulate(choices))
      return nullptr;
    return block;
  }

  void encode(const Terms& state, const Decoded* /*source*/, Terms& digits) const override {
    Term stock = state[slots[0]].with(full_stock());
    Term rank = stock.with(0);
    for (const std::size_t slot : slots) {
      const Term kind = digit_of(kinds_, state[slot]);
      if (slot != slots.back()) rank = rank + look_up(before_, stock + kind);
      stock = without(stock, kind);
    }
    digits.push_back(below(rank, radices[0]));
  }

  void decode(std::span<const Term> digits, Decoded& decoded) const override {
    Term rank = digits[0];
    Term stock = rank.with(full_stock());
    for (const std::size_t slot : slots) {
      Term kind = rank.with(0);
      Term passed = kind;
      for (Value next = 1; next < kinds(); ++next) {
        const Term before = look_up(before_, stock + next);
        kind = select(lt(rank, before), kind, next);
        passed = select(lt(rank, before), passed, before);
      }
      decoded.state[slot] = value_of(kinds_, below(kind, kinds()));
      rank = below(rank - passed, radices[0]);
      stock = without(stock, kind);
    }
  }

 private:
  [[nodiscard]] Value kinds() const { return static_cast<Value>(strides_.size()); }
  [[nodiscard]] Value full_stock() const { return static_cast<Value>(before_.size()) - kinds(); }

  // Stocks are kept multiplied by the number of kinds, as rows of `before_`.
  [[nodiscard]] Term without(Term stock, Term kind) const {
    Term taken = stock.with(strides_[0] * kinds());
    for (Value other = 1; other < kinds(); ++other) {
      taken = select(eq(kind, other), strides_[other] * kinds(), taken);
    }
    return below(stock - taken, before_.size());
  }

  bool tabulate(const std::vector<Radix>& choices) {
    strides_ = weights_of(choices);
    std::vector<Value> orders(product_of(choices));
    for (std::size_t stock = 0; stock < orders.size(); ++stock) {
      for (std::size_t kind = 0; kind < choices.size(); ++kind) {
        before_.push_back(orders[stock]);
        if (stock / strides_[kind] % choices[kind] == 0) continue;
        const Value more = orders[stock - strides_[kind]];
        if (__builtin_add_overflow(orders[stock], more, &orders[stock])) return false;
      }
      if (stock == 0) orders[0] = 1;
    }
    radices = {static_cast<Radix>(orders.back())};
    return true;
  }

  Holdings kinds_;
  std::vector<Value> strides_;
  std::vector<Value> before_;  // by stock and kind: the orders that begin with a smaller kind
};

}  // namespace

BlockPtr arrangement_block(const Arrangement& arrangement) {
  const auto& items = arrangement.items;
  if (items.size() > 64) return nullptr;
  if (std::adjacent_find(items.begin(), items.end()) != items.end()) {
    return MultisetBlock::make(arrangement);
  }
  return std::make_unique<PermutationBlock>(arrangement);
}

}  // namespace decant
