#include "engine/encoding/encoding.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/context.hpp"
#include "engine/encoding/orbits.hpp"
#include "model/arithmetic.hpp"

namespace decant {
namespace {

std::vector<std::size_t> word_ends_of(std::span<const Radix> radices) {
  std::vector<std::size_t> ends;
  std::size_t begin = 0;
  for (std::size_t i = 0; i < radices.size(); ++i) {
    if (product_of(radices.subspan(begin, i + 1 - begin)) > word_capacity)
      ends.push_back(begin = i);
  }
  ends.push_back(radices.size());
  return ends;
}

Term value_by(const Remainder& remainder, Range range, const Terms& state) {
  const Value modulus = remainder.residue.modulus;
  Term rest = state[0].with(remainder.value - range.lo);
  for (const auto& [measure, factor] : remainder.residue.parts) {
    if (measure.slots[0] != remainder.slot)
      rest = state[measure.slots[0]] * (modulus - factor) + rest;
  }
  return assume(rest % modulus + range.lo, range);
}

void find_pointers(const Marker& marker, Terms& state) {
  for (std::size_t i = 0; i < marker.pointers.size(); ++i) {
    Term& pointer = state[marker.pointers[i]];
    for (const auto& [pointing, slot] : marker.places)
      pointer = select(eq(state[slot], marker.item), pointing[i], pointer);
  }
}

}  // namespace

Encoding::Encoding(Invariants invariants, Aim aim)
    : invariants_(std::move(invariants)), aim_(aim), blocks_(choose_blocks(invariants_, aim)) {
  for (const BlockPtr& block : blocks_.list) {
    radices_.insert(radices_.end(), block->radices.begin(), block->radices.end());
  }
  if (radices_.empty()) radices_.push_back(1);
  word_ends_ = word_ends_of(radices_);

  // Where keys will be hashed, gaps cost nothing, and shifts decode faster than divisions.
  const bool plain = aim == Aim::plain || (aim == Aim::small && blocks_.bits() > 21);
  const bool hashed = plain || (aim == Aim::fast && blocks_.bits() > bitset_bits);
  std::vector<Radix> rounded = radices_;
  for (Radix& radix : rounded) radix = std::bit_ceil(radix);
  if (plain || (hashed && word_ends_of(rounded).size() == words())) {
    radices_ = std::move(rounded);
    word_ends_ = word_ends_of(radices_);
  }

  const auto& sums = savings().sums;
  exact_ =
      !hashed && !invariants_.marker && invariants_.remainders.empty() &&
      !invariants_.symmetry.renames() && sums.size() == invariants_.sums.size() &&
      savings().arrangements.size() == invariants_.arrangements.size() &&
      std::none_of(sums.begin(), sums.end(), [](auto& sum) { return sum.dropped.has_value(); }) &&
      std::all_of(blocks_.list.begin(), blocks_.list.end(),
                  [](auto& block) { return block->exact; });
}

std::vector<Range> Encoding::regions() const {
  if (words() > 1 || blocks_.list.empty() || blocks_.list[0]->cuts.empty()) return {};
  std::vector<Range> regions{{0, static_cast<Value>(size() - 1)}};
  for (const Radix cut : blocks_.list[0]->cuts) {
    const auto first = static_cast<Value>(size() / radices_[0] * cut);
    regions.push_back({first, std::exchange(regions.back().hi, first - 1)});
  }
  return regions;
}

Decoded Encoding::decode(Graph& graph, Range region) const {
  Decoded decoded;
  decoded.valid = {&graph, true_node};
  std::size_t begin = 0;
  for (const std::size_t end : word_ends_) {
    const auto own = std::span(radices_).subspan(begin, end - begin);
    const Range range = overlap(region, {0, static_cast<Value>(product_of(own) - 1)});
    decoded.words.push_back({&graph, graph.input(decoded.words.size(), range)});
    const Terms digits = unpack(decoded.words.back(), own);
    decoded.digits.insert(decoded.digits.end(), digits.begin(), digits.end());
    begin = end;
  }

  for (const Holdings& holdings : invariants_.holdings) {
    decoded.state.push_back(decoded.valid.with(holdings.at(0)));
  }
  std::span<Term> digits = decoded.digits;
  for (const BlockPtr& block : blocks_.list) {
    const std::size_t count = block->radices.size();
    for (std::size_t i = 0; i < count; ++i) digits[i] = below(digits[i], block->radices[i]);
    block->decode(digits.first(count), decoded);
    digits = digits.subspan(count);
  }
  for (const auto& [sum, dropped] : savings().sums) {
    if (!dropped) continue;
    const Domain& domain = invariants_.holdings[*dropped].domain;
    const Term value = remainder_of(sum, *dropped, decoded.state);
    decoded.valid = decoded.valid & domain.contains(value);
    decoded.state[*dropped] = assume(value, domain.range);
  }
  for (std::size_t left = invariants_.remainders.size(); left > 0; --left) {
    const Remainder& own = invariants_.remainders[left - 1];
    decoded.state[own.slot] =
        value_by(own, invariants_.holdings[own.slot].domain.range, decoded.state);
  }
  if (invariants_.marker) find_pointers(*invariants_.marker, decoded.state);
  for (const Image& image : invariants_.symmetry.images)
    decoded.images.push_back(
        encode_alone(under(image, invariants_.holdings, decoded.state), nullptr, {}));
  return decoded;
}

Terms Encoding::digits_knowing(const Decoded& source, std::span<const SlotValue> known) const {
  if (known.empty()) return source.digits;
  Terms state = source.state;
  for (const auto& [slot, value] : known) state[slot] = state[slot].with(value);
  Terms digits;
  for (const BlockPtr& block : blocks_.list) {
    if (block->slots.size() == 1 && !block->unchanged(state, source)) {
      block->encode(state, nullptr, digits);
    } else {
      const auto own = std::span(source.digits).subspan(digits.size(), block->radices.size());
      digits.insert(digits.end(), own.begin(), own.end());
    }
  }
  return digits;
}

// The image of a successor is one move on from the image of its source, so its key is as cheap.
Terms Encoding::encode(const Terms& state, const Decoded* source,
                       std::span<const SlotValue> known) const {
  Terms least = encode_alone(state, source, known).words;
  const Symmetry& symmetry = invariants_.symmetry;
  for (std::size_t i = 0; i < symmetry.images.size(); ++i) {
    const Image& image = symmetry.images[i];
    // What is known of a source does not hold of its image once labels there are renamed.
    const bool knows = symmetry.renamed_slots().empty();
    least = lesser_key(least, encode_alone(under(image, invariants_.holdings, state),
                                           source != nullptr ? &source->images[i] : nullptr,
                                           knows ? under(image, known) : std::vector<SlotValue>())
                                  .words);
  }
  return least;
}

Decoded Encoding::encode_alone(Terms state, const Decoded* source,
                               std::span<const SlotValue> known) const {
  Context::count(state.size() / 8);
  rename_values(invariants_, state);
  Terms digits;
  digits.reserve(radices_.size());
  for (const BlockPtr& block : blocks_.list) block->encode_changed(state, source, digits);
  if (digits.empty()) return {state, {state[0].with(0)}};

  const Terms old_digits = source != nullptr ? digits_knowing(*source, known) : Terms();
  Terms words;
  std::size_t begin = 0;
  for (const std::size_t end : word_ends_) {
    const auto radices = std::span(radices_).subspan(begin, end - begin);
    const auto own = std::span(digits).subspan(begin, end - begin);
    words.push_back(source == nullptr
                        ? pack(own, radices)
                        : repack(source->words[words.size()],
                                 std::span(old_digits).subspan(begin, own.size()), own, radices));
    begin = end;
  }
  return {std::move(state), std::move(words), std::move(digits)};
}

}  // namespace decant
