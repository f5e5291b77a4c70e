#pragma once

#include <optional>

#include "engine/plan/layers.hpp"
#include "engine/plan/path_counts.hpp"
#include "engine/store/key_index.hpp"

namespace decant {

// What is known of a state on a cheapest plan.
struct Mark {
  Cost cost = 0;            // from the start
  std::uint64_t moves = 0;  // the fewest that are left
};

// The states that lie on some cheapest plan, numbered from the goal backwards. Its edges are the
// moves between them whose costs fit, and are not stored.
struct ShortestPathDag {
  struct Entry {
    std::size_t layer;
    std::uint64_t moves;
  };

  ShortestPathDag(Budget& budget, const Layers& own_layers, std::size_t key_bytes,
                  std::uint64_t all_keys, bool counting)
      : layers(own_layers), index(budget, key_bytes, all_keys), entries(budget) {
    if (counting) counts.emplace(budget);
  }

  [[nodiscard]] std::size_t size() const { return entries.size(); }
  [[nodiscard]] Cost cost(std::size_t number) const { return layers.cost(entries[number].layer); }

  [[nodiscard]] std::optional<Mark> find(Keys keys, std::size_t i) const {
    const std::optional<std::size_t> number = index.find(keys, i);
    return number ? std::optional(Mark{cost(*number), entries[*number].moves}) : std::nullopt;
  }

  // Adds the key if it is new, with no way on yet, and returns its number.
  std::size_t add(Keys keys, std::size_t i, std::size_t layer) {
    const std::size_t number = index.add(keys, i);
    if (number == size()) entries.push_back({layer, UINT64_MAX});
    return number;
  }

  void prefetch(std::size_t number) const {
    __builtin_prefetch(&entries[number]);
    if (counts) counts->prefetch(number);
  }

  // Forgets the first so many states, and numbers the rest from 0.
  void drop_front(std::size_t count) {
    index.drop_front(count);
    entries.drop_front(count);
    if (counts) counts->drop_front(count);
  }

  const Layers& layers;
  KeyIndex index;
  List<Entry> entries;
  std::optional<PathCounts> counts;  // of the cheapest plans from each state on
};

// A move on a cheapest plan, between rows of a layer or numbers in the DAG.
struct Link {
  std::size_t from;
  std::size_t to;
};

}  // namespace decant
