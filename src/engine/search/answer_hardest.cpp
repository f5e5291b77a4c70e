// Needs no predecessors: in round n, the unsolved states with a successor that is no longer
// unsolved are those n moves from a goal.
#include "engine/search/breadth_first.hpp"
#include "engine/search/fingerprint.hpp"
#include "engine/search/forward.hpp"
#include "engine/search/questions.hpp"
#include "engine/space/starts.hpp"

namespace decant {
namespace {

// Meets every fault and clip that a start leads to.
BreadthFirst walk_everywhere(StateSpace& space, GoalTest& goal, Answer& answer) {
  const bool may_fail = space.system.goal.fails != false_node;
  BreadthFirst walk(
      space, start_keys(space).keys(), [may_fail](Keys, auto) { return !may_fail; },
      BreadthFirst::Need::every_state);
  do {
    if (may_fail) walk.read_level([&](Keys keys) { static_cast<void>(goal.any(keys)); });
  } while (walk.advance());
  answer.clipped = walk.clipped();
  return walk;
}

class HardestSearch {
 public:
  HardestSearch(StateSpace& space, Answer& answer)
      : space_(space), answer_(answer), unsolved_(space.new_set()) {
    for (unsigned worker = 0; worker < space.context.workers(); ++worker) {
      scratch_.push_back({space.new_list(), {}});
    }
  }

  // Makes every state that a start leads to unsolved.
  void gather() {
    const System& system = space_.moves.system;
    const Radix size = space_.encoding.size();
    // With no fault to find, it is quicker to take all keys than to find out which are reached.
    if (space_.encoding.exact() && !system.may_fail() && !system.may_clip() &&
        system.start.fails == false_node && system.goal.fails == false_node &&
        system.legal.node == true_node && start_combinations(space_) >= size / 16) {
      unsolved_.expect(size);
      if (BitSet* const bits = unsolved_.bits()) {
        // In parts, since a large set takes seconds, and limits are heeded between them.
        space_.context.run_tasks(bits->parts(), false, 16 * part_words,
                                 [&](unsigned, std::size_t part) { bits->fill(part); });
        tally.keys = left_ = size;
        has_all_keys_ = true;
        return;
      }
    }
    BreadthFirst walk = walk_everywhere(space_, goal_, answer_);
    tally.keys = left_ = walk.keys_seen();
    unsolved_ = std::move(walk.seen());
  }

  void solve_all() {
    tally.in_bitset = unsolved_.bits() != nullptr;
    // Memory decides which keys were gathered, and rounds over other keys would not add up.
    if (space_.storage != nullptr && space_.storage->folder != nullptr)
      rounds_.emplace(space_.context, space_.key_bytes, space_.storage->folder,
                      fingerprint(space_.encoding, has_all_keys_ ? 0 : 1));
    std::optional<KeySet> hardest;
    for (std::uint64_t moves = 0; left_ > 0; ++moves) {
      KeySet solved = space_.new_set();
      if (tally.in_bitset) solved.expect(space_.encoding.size());
      const std::uint64_t count = play_round(moves, solved);
      if (count == 0) break;
      unsolved_.subtract(solved);
      left_ -= count;
      const auto all = static_cast<double>(tally.keys);
      space_.context.progress = {moves, tally.keys - left_, 0, 0,
                                 1 - static_cast<double>(left_) / all};
      if (!least_start(solved, true)) continue;
      answer_.moves = moves;
      hardest = std::move(solved);
    }
    if (hardest) answer_.start = least_start(*hardest, false);
    std::uint64_t unsolvable = 0;
    for (std::size_t part = 0; left_ > 0 && part < unsolved_.parts(); ++part)
      unsolvable += space_.count_states(starts_in(unsolved_, part));
    answer_.unsolvable = Natural::of(unsolvable);
  }

  Tally tally;

 private:
  struct Scratch {
    KeyList keys;
    std::vector<std::uint8_t> solved;
  };

  // A round that an earlier run saved is only read.
  std::uint64_t play_round(std::uint64_t moves, KeySet& solved) {
    if (rounds_ && moves < rounds_->levels()) {
      rounds_->read(moves, [&](Keys keys) { solved.insert(keys, false); });
      return rounds_->size(moves);
    }
    const std::uint64_t count = find_solved(moves, solved);
    if (!rounds_) return count;
    KeyList& keys = scratch_[0].keys;
    for (std::size_t part = 0; part < solved.parts(); ++part) {
      keys.clear();
      solved.read(part, keys);
      rounds_->add(keys.keys());
    }
    rounds_->close_level(false);
    return count;
  }

  std::uint64_t find_solved(std::uint64_t moves, KeySet& solved) {
    KeyList& sample = scratch_[0].keys;
    sample.clear();
    for (std::size_t part = 0; sample.empty(); ++part) unsolved_.read(part, sample);
    Kernel& kernel =
        moves == 0 ? goal_.kernel() : space_.moves.checked_kernel(Successors::links, sample.keys());
    const bool shared = space_.context.threaded(left_);
    const std::size_t parts = unsolved_.parts();
    // Parts of a bitset share no word. Either set may be a hash table where memory is short.
    const bool apart = unsolved_.bits() != nullptr && solved.bits() != nullptr;
    std::atomic<std::uint64_t> count = 0;
    space_.context.run_tasks(parts, shared, (left_ / parts + 64) * kernel.work(),
                             [&](unsigned worker, std::size_t part) {
                               Scratch& own = scratch_[worker];
                               own.keys.clear();
                               unsolved_.read(part, own.keys);
                               Keys keys = own.keys.keys();
                               own.solved.assign(keys.count, 0);
                               kernel.run(worker, keys, [&](Batch& batch) {
                                 if (moves > 0) unsolved_.keep_outside(batch.keys, batch.rows);
                                 for (std::size_t i = 0; i < batch.keys.count; ++i)
                                   own.solved[batch.rows[i]] = 1;
                               });
                               keys.keep_marked(own.solved.data());
                               count += keys.count;
                               solved.insert(keys, shared && !apart);
                             });
    return count;
  }

  // The keys last until the next call.
  Keys starts_in(const KeySet& set, std::size_t part) {
    KeyList& keys = scratch_[0].keys;
    keys.clear();
    starts_.clear();
    set.read(part, keys);
    collect(space_.context, *start_filter_, keys.keys(), starts_);
    return starts_.keys();
  }

  // With `any`, stops at the first start that it finds.
  std::optional<State> least_start(const KeySet& set, bool any) {
    std::optional<State> least;
    for (std::size_t part = 0; part < set.parts() && !(any && least); ++part) {
      Keys starts = starts_in(set, part);
      if (any) starts.count = std::min<std::size_t>(starts.count, 1);
      const std::optional<State> own = space_.least_state(starts);
      if (own && (!least || *own < *least)) least = own;
    }
    return least ? std::optional(as_written(space_, *least)) : std::nullopt;
  }

  StateSpace& space_;
  Answer& answer_;
  KeySet unsolved_;
  GoalTest goal_{space_};
  std::unique_ptr<Kernel> start_filter_ = start_filter(space_);
  KeyList starts_ = space_.new_list();
  bool has_all_keys_ = false;  // and not only those that are reached
  std::uint64_t left_ = 0;
  std::vector<Scratch> scratch_;
  std::optional<LevelLog> rounds_;
};

// One start needs only the search for its goal, but faults and clips further off count too.
Tally hardest_of_one(StateSpace& space, Answer& answer) {
  const System& system = space.system;
  GoalTest goal(space);
  if (system.may_fail() || system.may_clip() || system.goal.fails != false_node)
    walk_everywhere(space, goal, answer);
  const KeyList starts = start_keys(space);
  const Reach reach = fewest_moves(space, goal, starts.keys(), std::nullopt, nullptr);
  answer.unsolvable = Natural::of(reach.end == Reach::End::goal ? 0 : starts.size());
  if (reach.end == Reach::End::goal) {
    answer.moves = static_cast<std::uint64_t>(reach.cost);
    answer.start = as_written(space, State(space.system.starts.size()));
  }
  return {reach.keys_seen, reach.in_bitset};
}

Tally hardest_of_all(StateSpace& space, Answer& answer) {
  HardestSearch search(space, answer);
  search.gather();
  search.solve_all();
  return search.tally;
}

}  // namespace

Tally answer_hardest(StateSpace& space, const Question& question, Answer& answer) {
  const Tally tally =
      space.system.has_one_start() ? hardest_of_one(space, answer) : hardest_of_all(space, answer);
  answer.weighted = is_weighted(space.moves.model);
  if (!answer.moves && start_keys(space, 1).empty()) {
    answer.unsolvable.reset();
    answer_no_start(answer);
  } else if (!answer.moves) {
    answer.result = Result::impossible;
    answer.reason =
        "no start can reach the goal: all " + std::to_string(tally.keys) + " states were tried";
  } else if (question.depth && answer.moves > question.depth) {
    answer.moves.reset();
    answer.start.reset();
    answer.unsolvable.reset();
    answer_too_deep(*question.depth, answer);
  }
  return tally;
}

}  // namespace decant
