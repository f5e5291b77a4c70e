#pragma once

#include <functional>
#include <memory>
#include <span>

#include "engine/plan/layers.hpp"
#include "engine/search/narrow_run.hpp"
#include "engine/space/state_space.hpp"
#include "engine/store/level_log.hpp"
#include "engine/store/state_store.hpp"
#include "engine/store/storage.hpp"

namespace decant {

class TwoBitStore;

// Walks outwards from some keys, one level at a time. A plain walk has them all in one set. A long
// one follows the space's Storage: it may begin where a saved one stopped, and a rank reads only
// its share.
class BreadthFirst {
 public:
  // Is offered many narrow levels at once, as their keys and where each ends. Returns true if it
  // has dealt with them, and the walk need not stop at each.
  using Shortcut = std::function<bool(Keys keys, std::span<const std::size_t> ends)>;

  // What the caller will want of the walk.
  enum class Need {
    plain,
    every_state,  // seen(); the walk may still be saved
    every_level,  // trace_back(), unless the walk is plain
    last_level,
  };

  // With a shortcut, a plain walk may find narrow levels, and have them in seen(), before they are
  // reached. The long walks of one question must differ in `need` or `side`.
  BreadthFirst(StateSpace& space, Keys starts, Shortcut shortcut = {}, Need need = Need::plain,
               unsigned side = 0);

  // Moves on to the next level, or returns false and stays if there is none. Throws InputError if a
  // move fails in this level.
  bool advance();
  // Whether advance() would find anything, a fault included. It ends the walk.
  [[nodiscard]] bool can_advance();

  // Calls visit(Keys) for each part of the level.
  template <class Visit>
  void read_level(const Visit& visit) {
    if (!is_plain()) return read_long_level(std::cref(visit));
    narrow_level_.empty() ? store_->read_level(std::cref(visit)) : visit(narrow_level_);
  }
  [[nodiscard]] std::uint64_t level_size() const { return level_size_; }
  // Requires a plain walk, and the key to be in no earlier level.
  [[nodiscard]] bool level_holds(Keys key) const {
    return narrow_level_.empty() ? store_->seen()->contains(key)
                                 : narrow_level_.next(0, key, 0) < level_size_;
  }

  // Tells the context that this level is done with. Its states count as they are expanded.
  void report_progress() const {
    space_->context.progress.depth = depth_;
    space_->context.progress.states = std::max<std::uint64_t>(keys_seen_ - level_size_, 1);
  }

  [[nodiscard]] std::uint64_t depth() const { return depth_; }
  [[nodiscard]] std::uint64_t keys_seen() const { return keys_seen_; }
  [[nodiscard]] bool clipped() const { return clipped_; }
  [[nodiscard]] bool is_plain() const { return storage_ == nullptr; }
  [[nodiscard]] bool in_bitset() const {
    return store_->seen() != nullptr && store_->seen()->bits() != nullptr;
  }
  // Requires a plain walk, or Need::every_state.
  [[nodiscard]] KeySet& seen() { return *store_->seen(); }

  // Replaces the list by the keys of this level that the other walk has seen lately.
  void find_common(BreadthFirst& other, KeyList& common);

  // Gives every rank the whole of what each has made of its share.
  [[nodiscard]] std::uint64_t sum(std::uint64_t own) const {
    return is_plain() ? own : storage_->sum(own);
  }
  void pool(KeyList& own) const {
    if (!is_plain()) storage_->pool(own);
  }

  // What the caller has made of the levels so far is saved with them, as words.
  [[nodiscard]] bool is_saved() const { return !is_plain() && storage_->folder != nullptr; }
  void note(std::span<const std::uint64_t> words);
  // In parts, of which all but the last have an even number of words.
  void read_notes(const std::function<void(std::span<const std::uint64_t>)>& visit);
  // Whether an earlier run was done with this level, and had begun to advance.
  [[nodiscard]] bool midway() const;

  // These keys of this level, and then the keys of each earlier level that lead to them. It ends
  // the walk.
  [[nodiscard]] Layers trace_back(Keys last);

 private:
  void find_run();
  std::uint64_t expand();
  void heed(unsigned flags);

  void begin_long_walk(Keys starts, Need need, unsigned side);
  void make_store(Need need, std::uint64_t depths);
  void resume(std::uint64_t depths);
  void read_long_level(const KeyVisitor& visit);
  // Gives the store the successors of some of the level's keys, a stretch at a time.
  void feed(std::uint64_t first, std::uint64_t last,
            const std::function<void(Keys, unsigned flags, std::uint64_t done)>& after);
  std::uint64_t close_piece();
  std::uint64_t expand_in_stretches();
  bool probe_beyond();
  void find_leading(std::uint64_t depth, Keys next, KeyList& found);

  StateSpace* space_;
  Storage* storage_ = nullptr;
  std::unique_ptr<StateStore> store_;
  std::unique_ptr<LevelLog> log_;
  TwoBitStore* with_depths_ = nullptr;  // the store, if it knows depths modulo 3
  std::size_t stretch_ = 1;
  double closing_seconds_ = 0;
  Shortcut shortcut_;
  NarrowRun run_;
  Keys narrow_level_;  // the level, if it is in the run and not in the store
  std::uint64_t level_size_ = 0;
  std::uint64_t depth_ = 0;
  std::uint64_t keys_seen_ = 0;
  bool clipped_ = false;
};

}  // namespace decant
