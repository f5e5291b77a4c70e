// What can be proved about the states that a model reaches. Each fact holds at every start and is
// kept by every move; where a proof fails, the fact is left out.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "decant/model.hpp"

namespace decant {

// What one slot can hold.
struct Holdings {
  Domain domain;
  Value step = 1;  // a whole range is held only at this distance, from end to end

  // One less than the number of values, so that it always fits.
  [[nodiscard]] std::uint64_t last_index() const {
    return domain.members.empty() ? domain.range.span() / step : domain.members.size() - 1;
  }
  [[nodiscard]] Value at(std::uint64_t index) const {
    if (!domain.members.empty()) return domain.members[index];
    return static_cast<Value>(domain.range.lo + index * step);
  }
  [[nodiscard]] bool contains(Value value) const {
    return domain.contains(value) && Range{domain.range.lo, value}.span() % step == 0;
  }
};

struct SlotValue {
  std::size_t slot;
  Value value;
};

struct ConservedSum {
  struct Part {
    std::size_t slot;
    Value factor;
  };
  std::vector<Part> parts;
  Value total = 0;
};

// Rows of slots that can be put in any order. A row may be a single slot.
struct RowGroup {
  std::vector<std::vector<std::size_t>> rows;
  bool declared = false;  // unordered: its orders are one state, and not just alike

  // A slot that may hold a row's label, which then goes with the row. Groups may share one.
  struct Pointer {
    std::size_t slot;
    std::vector<Value> labels;  // by row, and ascending
  };
  std::optional<Pointer> pointer;
};

// Values that can be renamed among themselves, in all of these slots at once.
struct LabelGroup {
  std::vector<std::size_t> slots;
  std::vector<Value> labels;  // ascending
};

// One symmetry of a board, such as a rotation, a mirror image or an exchange of colours.
struct Image {
  struct Source {
    std::size_t slot;
    std::vector<std::pair<Value, Value>> renamed;  // all its values, ascending; none if they stay
  };
  std::vector<Source> sources;  // where each slot takes its value from
};

// No two groups share a slot, but for a pointer.
struct Symmetry {
  std::vector<RowGroup> row_groups;
  std::vector<LabelGroup> label_groups;
  bool keeps_goal = true;
  // A small group but for its identity. It maps the groups above onto each other, and keeps the
  // starts up to them, so no finder of invariants needs to know of it.
  std::vector<Image> images;

  // Whether it takes more than sorting to find a state's representative.
  [[nodiscard]] bool renames() const { return !renamed_slots().empty() || !images.empty(); }

  // Those in which the groups put one value for another.
  [[nodiscard]] std::vector<std::size_t> renamed_slots() const {
    std::vector<std::size_t> slots;
    for (const RowGroup& group : row_groups) {
      if (group.pointer) slots.push_back(group.pointer->slot);
    }
    for (const LabelGroup& group : label_groups)
      slots.insert(slots.end(), group.slots.begin(), group.slots.end());
    return slots;
  }

  // Whether some key stands for several states.
  [[nodiscard]] bool merges_states() const {
    return renames() ||
           std::ranges::any_of(row_groups, [](const RowGroup& group) { return !group.declared; });
  }

  // The most states that an orbit can have, or else 2^100. It is less where states are counted.
  [[nodiscard]] __int128 order() const {
    __int128 order = images.size() + 1;
    const auto permute = [&](std::size_t items) {
      for (; items > 1; --items) order = std::min(order * items, __int128{1} << 100);
    };
    for (const RowGroup& group : row_groups) permute(group.declared ? 1 : group.rows.size());
    for (const LabelGroup& group : label_groups) permute(group.labels.size());
    return order;
  }

  [[nodiscard]] std::vector<bool> covered(std::size_t slots) const {
    std::vector<bool> marks(slots);
    for (const RowGroup& group : row_groups) {
      for (const auto& row : group.rows) {
        for (const std::size_t slot : row) marks[slot] = true;
      }
    }
    for (const std::size_t slot : renamed_slots()) marks[slot] = true;
    return marks;
  }
};

// Slots among which moves only rearrange the same items.
struct Arrangement {
  // Those that fewer moves write come first, so that ranks change little.
  std::vector<std::size_t> slots;
  std::vector<Value> items;  // ascending
  std::optional<Value> gap;  // an item like no other that moves look for; any would be right
};

// Slots that say where in an arrangement an item is, like the place of a sliding puzzle's gap.
struct Marker {
  struct Place {
    State pointing;  // the pointers' values
    std::size_t slot;
  };
  std::vector<std::size_t> pointers;  // none where the moves look for the item
  Value item = 0;                     // no other item equals it
  std::vector<Place> places;          // no two have one slot, or point alike
};

// A number that can be read off a state.
struct Measure {
  enum class Kind {
    value,       // of the one slot
    holds,       // 1 if the one slot holds the item, or else 0
    inversions,  // pairs of the slots that are in descending order
  };
  Kind kind = Kind::value;
  std::vector<std::size_t> slots;
  Value item = 0;
};

// A weighted sum of measures whose remainder no move changes.
struct Residue {
  struct Part {
    Measure measure;
    Value factor;
  };
  std::vector<Part> parts;
  Value modulus = 0;  // 0 where the sum itself is kept

  [[nodiscard]] __int128 at(std::span<const Value> state) const;
};

// A residue of slots' values that tells what one of them holds.
struct Remainder {
  Residue residue;
  Value value = 0;       // at the start
  std::size_t slot = 0;  // its factor is 1, and no two of its values have one remainder
};

// All of these hold for every image of a reachable state under the symmetry, too.
struct Invariants {
  std::vector<Holdings> holdings;
  Symmetry symmetry;
  std::vector<ConservedSum> sums;
  std::vector<Arrangement> arrangements;
  // Every move leaves some slot at an end of its holdings. The one start, given here, need not be.
  std::optional<State> surface_start;
  bool reversible = false;  // every move can be undone by one move
  std::optional<Marker> marker;
  // Unless 0, what every move adds to the total of all slots. No state then recurs at another
  // depth.
  Value total_step = 0;
  // None has the slot of an earlier one, or any slot of a sum, an arrangement or the marker.
  std::vector<Remainder> remainders;

  // Whether the state has the holdings, sums, arrangements, marker and remainders.
  [[nodiscard]] bool admit(std::span<const Value> state) const;
};

}  // namespace decant
