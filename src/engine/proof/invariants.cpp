#include "engine/proof/invariants.hpp"

namespace decant {

bool Invariants::admit(std::span<const Value> state) const {
  for (std::size_t slot = 0; slot < state.size(); ++slot) {
    if (!holdings[slot].contains(state[slot])) return false;
  }
  for (const ConservedSum& sum : sums) {
    __int128 total = 0;
    for (const auto& [slot, factor] : sum.parts) {
      if (__builtin_add_overflow(total, __int128{factor} * state[slot], &total)) return false;
    }
    if (total != sum.total) return false;
  }
  for (const Remainder& remainder : remainders) {
    if (remainder.residue.at(state) != remainder.value) return false;
  }
  if (marker && std::ranges::none_of(marker->places, [&](const Marker::Place& place) {
        return state[place.slot] == marker->item &&
               std::ranges::equal(marker->pointers, place.pointing, {},
                                  [&](std::size_t slot) { return state[slot]; });
      })) {
    return false;
  }
  return std::ranges::all_of(arrangements, [&](const Arrangement& arrangement) {
    State held;
    for (const std::size_t slot : arrangement.slots) held.push_back(state[slot]);
    std::ranges::sort(held);
    return held == arrangement.items;
  });
}

__int128 Residue::at(std::span<const Value> state) const {
  __int128 total = 0;
  for (const auto& [measure, factor] : parts) {
    const auto& slots = measure.slots;
    Value number = state[slots[0]];
    if (measure.kind != Measure::Kind::value)
      number = measure.kind == Measure::Kind::holds && number == measure.item ? 1 : 0;
    for (std::size_t later = 1; later < slots.size(); ++later) {
      for (std::size_t i = 0; i < later; ++i)
        number += state[slots[i]] > state[slots[later]] ? 1 : 0;
    }
    total += __int128{factor} * number;
  }
  return modulus == 0 ? total : (total % modulus + modulus) % modulus;
}

}  // namespace decant
