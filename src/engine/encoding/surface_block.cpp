#include <algorithm>

#include "engine/encoding/block.hpp"

namespace decant {
namespace {

// A state belongs to the face of its first slot that is at an end. On a face the number is linear
// in the digits, so a move adds a multiple of what it shifts.
class SurfaceBlock final : public Block {
 public:
  SurfaceBlock(const std::vector<std::size_t>& own_slots, const std::vector<Holdings>& holdings,
               const ConservedSum* sum, const State& start)
      : Block(own_slots) {
    if (sum != nullptr) sum_ = *sum;
    // A face is smaller the larger its slot, and faces that come first are the least trimmed.
    std::stable_sort(slots.begin(), slots.end(), [&](std::size_t a, std::size_t b) {
      return radix_of(holdings[a]) > radix_of(holdings[b]);
    });
    bool inside = true;
    for (const std::size_t slot : slots) {
      holdings_.push_back(holdings[slot]);
      const Range range = holdings[slot].domain.range;
      inside = inside && range.lo < start[slot] && start[slot] < range.hi;
    }
    if (inside) inner_start_ = start;
    exact = false;
  }

  bool lay_out_faces() {
    Radix size = 0;
    for (std::size_t own = 0; own < slots.size(); ++own) {
      Face face;
      face.offset = static_cast<Value>(size);
      if (sum_) face.omitted = own == 0 ? 1 : 0;
      for (std::size_t i = 0; i < slots.size(); ++i) {
        if (radix_of(holdings_[i]) < 3) return false;
        const bool left_out = i == own || i == face.omitted;
        face.radices.push_back(left_out ? 1 : radix_of(holdings_[i]) - (i < own ? 2 : 0));
      }
      const Radix last = holdings_[own].last_index();
      const Radix area = product_of(face.radices);
      if (std::max(area, last) > word_capacity / 8 / slots.size()) return false;
      // The two sides lie a multiple of the slot's last digit apart, which keeps the number linear.
      face.weights = weights_of(face.radices);
      face.weights[own] = static_cast<Value>((area + last - 1) / last);
      face.side = face.weights[own] * static_cast<Value>(last);
      if (face.omitted) face.weights[*face.omitted] = 0;
      if (own > 0) cuts.push_back(size);
      cuts.push_back(size + face.side);
      size += face.side + area;
      faces_.push_back(std::move(face));
    }
    if (inner_start_) cuts.push_back(size);
    radices = {size + (inner_start_ ? 1 : 0)};
    return true;
  }

  void encode(const Terms& state, const Decoded* source, Terms& digits) const override {
    const Terms own = digits_of(state);
    const Terms old = source != nullptr ? digits_of(source->state) : Terms();
    Term number = own[0].with(static_cast<Value>(radices[0] - 1));
    // A move leaves one of the slots that it writes at an end, so later faces cannot be reached. A
    // constant may have been written over itself.
    const auto unwritten = [&](std::size_t i) {
      return own[i].id == old[i].id && !own[i].range().single();
    };
    std::size_t faces = faces_.size();
    while (source != nullptr && faces > 1 && unwritten(faces - 1)) --faces;
    for (std::size_t i = faces; i-- > 0;) {
      const bool kept = source != nullptr && own[i].id == old[i].id;
      const Term place =
          below(source != nullptr ? updated_sum(place_on(i, old), old, own, faces_[i].weights)
                                  : place_on(i, own),
                radices[0]);
      const Term empty = eq(own[i], 0);
      const Term full = eq(own[i], static_cast<Value>(holdings_[i].last_index()));
      if (source != nullptr && i + 1 == faces) {
        number = place;
      } else {
        number = kept ? select(empty | full, place, number)
                      : select(empty, place, select(full, place, number));
      }
    }
    digits.push_back(number);
  }

  void decode(std::span<const Term> digits, Decoded& decoded) const override {
    const Term number = digits[0];
    for (std::size_t own = 0; own < faces_.size(); ++own) {
      const Face& face = faces_[own];
      const Term far = le(face.offset + face.side, number);
      const Terms cells =
          unpack(number - select(far, face.offset + face.side, face.offset), face.radices);
      Terms state = decoded.state;
      for (std::size_t i = 0; i < slots.size(); ++i) {
        const Range range = holdings_[i].domain.range;
        state[slots[i]] = i == own ? select(far, range.hi, range.lo)
                                   : value_of(holdings_[i], cells[i] + (i < own ? 1 : 0));
      }
      if (face.omitted) {
        const std::size_t slot = slots[*face.omitted];
        Range range = holdings_[*face.omitted].domain.range;
        if (*face.omitted < own) range = {range.lo + 1, range.hi - 1};
        state[slot] = assume(remainder_of(*sum_, slot, state), range);
      }
      const Term earlier = lt(number, face.offset);
      for (const std::size_t slot : slots) {
        decoded.state[slot] =
            own == 0 ? state[slot] : select(earlier, decoded.state[slot], state[slot]);
      }
    }
    if (!inner_start_) return;
    const Term at_start = eq(number, static_cast<Value>(radices[0] - 1));
    for (const std::size_t slot : slots)
      decoded.state[slot] = select(at_start, (*inner_start_)[slot], decoded.state[slot]);
  }

 private:
  struct Face {
    Value offset = 0;
    Value side = 0;                      // from the low side to the high one
    std::optional<std::size_t> omitted;  // follows from the sum
    std::vector<Radix> radices;
    std::vector<Value> weights;
  };

  [[nodiscard]] Terms digits_of(const Terms& state) const {
    Terms digits;
    for (std::size_t i = 0; i < slots.size(); ++i)
      digits.push_back(digit_of(holdings_[i], state[slots[i]]));
    return digits;
  }

  [[nodiscard]] Term place_on(std::size_t own, const Terms& digits) const {
    const Face& face = faces_[own];
    Value first = face.offset;
    for (std::size_t i = 0; i < own; ++i) first -= face.weights[i];
    Term place = digits[0].with(first);
    for (std::size_t i = 0; i < digits.size(); ++i) place = digits[i] * face.weights[i] + place;
    return place;
  }

  std::vector<Holdings> holdings_;
  std::optional<ConservedSum> sum_;
  std::optional<State> inner_start_;  // takes the last number
  std::vector<Face> faces_;
};

}  // namespace

BlockPtr surface_block(const std::vector<std::size_t>& slots, const std::vector<Holdings>& holdings,
                       const ConservedSum* sum, const State& start) {
  if (slots.size() < (sum != nullptr ? 3 : 2) || slots.size() > 12) return nullptr;
  auto block = std::make_unique<SurfaceBlock>(slots, holdings, sum, start);
  if (!block->lay_out_faces()) return nullptr;
  return block;
}

}  // namespace decant
