#pragma once

#include <mutex>

#include "search/space.hpp"

namespace decant {

// Walks outwards from some keys, one level at a time.
class BreadthFirst {
 public:
  BreadthFirst(Space& space, Keys starts);

  // Moves on to the next level, or returns false and stays if there is none. Throws InputError if a
  // move fails in this level.
  bool advance();
  // Whether advance() would find anything, a fault included.
  [[nodiscard]] bool can_advance();

  [[nodiscard]] Keys level() const { return level_.keys(); }
  [[nodiscard]] std::uint64_t depth() const { return depth_; }
  [[nodiscard]] std::uint64_t keys_seen() const { return keys_seen_; }
  [[nodiscard]] bool clipped() const { return clipped_; }
  [[nodiscard]] KeySet& seen() { return seen_; }

 private:
  bool advance_as_found();
  bool advance_in_order(BitSet& bits);
  void heed(unsigned flags);

  Space* space_;
  KeySet seen_;
  KeyList level_;
  KeyList next_;
  std::mutex appending_;
  std::uint64_t wide_level_ = UINT64_MAX;
  std::uint64_t depth_ = 0;
  std::uint64_t keys_seen_ = 0;
  bool clipped_ = false;
};

}  // namespace decant
