// Breadth-first searches as a strong competitive programmer would write them for one instance:
// sizes known at compile time, packed states, a bitset wherever one fits, a single thread.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <boost/unordered/unordered_flat_set.hpp>
#include <cstdint>
#include <cstdio>
#include <type_traits>
#include <vector>

namespace by_hand {

using u32 = std::uint32_t;
using u64 = std::uint64_t;

struct Bitset {
  std::vector<u64> words;
  explicit Bitset(u64 size) : words(size / 64 + 1) {}
  bool insert(u64 index) {
    u64& word = words[index / 64];
    const u64 bit = u64{1} << index % 64;
    if (word & bit) return false;
    word |= bit;
    return true;
  }
};

struct HashSet {
  boost::unordered_flat_set<u64> keys;
  explicit HashSet(u64) {}
  bool insert(u64 key) { return keys.insert(key).second; }
};

// Prints "STATES DEPTH": how many states can be reached, and how far away the farthest is.
template <class Set, class State, class Index, class Expand>
void explore(u64 size, State start, Index index, Expand expand) {
  Set seen(size);
  std::vector<State> level{start}, next;
  seen.insert(index(start));
  u64 states = 0, levels = 0;
  for (; !level.empty(); level.swap(next), next.clear(), ++levels) {
    states += level.size();
    for (const State& state : level)
      expand(state, [&](const State& to) {
        if (seen.insert(index(to))) next.push_back(to);
      });
  }
  std::printf("%lu %lu\n", states, levels - 1);
}

}  // namespace by_hand
