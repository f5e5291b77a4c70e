#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace decant {

// Thresholds and switches that change speed and never an answer. Tests lower them, so that small
// puzzles take the paths that are meant for large ones, and benchmarks turn each path off.
struct Tuning {
  enum class Store { automatic, hash, bitset };
  enum class Keeping { whole, two_bits, buckets };  // by falling need of memory
  enum class Expansion { automatic, by_move, by_turn, by_pile };

  bool roll = true;       // many moves, items or turns are compiled once, and not one by one
  bool roll_all = false;  // even a few moves, items or turns are not unrolled

  std::uint64_t trial_work = 2'000'000;  // operations spent on a plain search before any proof
  std::size_t narrow_level = 40;         // up to this many states take the narrow loop
  std::size_t threaded_level = 4096;     // from this many, threads are woken
  std::size_t batch = 0;                 // states expanded at once; 0 fits them to the cache
  std::uint64_t sorted_bytes = 1 << 19;  // a bitset this large hands out wide levels in order
  bool dense_keys = false;  // rank states wherever that saves keys, whether or not it pays
  Store store = Store::automatic;
  Expansion expansion = Expansion::automatic;
  std::uint64_t keys_before_regions = 1 << 15;  // then each region of keys has its own routine
  std::uint64_t runs_before_pieces = 200;  // narrow runs before a kernel is tried as linear pieces

  std::uint64_t spot_check_spacing = 4;     // keys multiply by this between checks
  std::uint64_t runs_before_pages = 400;    // and before successors are tabled a page at a time
  std::uint64_t searches_before_table = 4;  // over all keys, before a series tables all successors
  std::size_t instruction_set = 0;  // how many of the best are passed over, by the whole process
  bool skip_twin_moves = true;      // between equal slots, of two moves that do the same
  bool narrow_runs = true;          // many narrow levels are found in one scalar loop
  bool sift_levels = true;          // threads sift a middling level through their own bitsets
  std::uint64_t keys_for_each_tabled = 128;  // states on plans get a table of all keys, if so dense
  bool tentative_costs = true;  // a table of the best cost so far keeps worse ones out of the queue

  bool solve_goal = true;         // the goal is solved for its states, however it is spelt
  bool residues = true;           // sums modulo a number may show that it cannot be reached
  bool markers = true;            // a variable is seen to hold the place of an item
  bool pointed_rows = true;       // like rows are sorted though a variable points to one
  std::uint64_t image_bits = 24;  // from keys this wide, a board's mirror images are merged

  bool estimates = true;    // lower bounds prune a search for a goal
  bool depth_first = true;  // they go depth first where states seldom recur
  bool screen = true;       // and try each operator on many states at once, where that pays
  std::uint64_t keys_before_estimates = 1 << 16;  // in a plain search
  std::uint64_t keys_before_risk = 1 << 24;  // the same, where pruning may hide a fault or a clip
  std::uint64_t estimate_credit = 0;         // nanoseconds that they are given unearned
  unsigned first_table_bits = 16;            // of a pattern table's index

  Keeping keeping = Keeping::whole;  // the first that a search tries
  std::size_t bucket_bits = 22;      // a bucket's range of keys, whose bitset should stay in cache
  bool spill_all = false;            // buckets go to the work folder though memory would hold them
  bool last_levels = true;           // buckets forget the levels that are proved never to recur
  bool depth_residues = true;        // plans are read from each state's depth modulo 3
  std::size_t stretch = 1 << 18;     // keys expanded between chances to save or to exchange
  std::uint64_t save_ms = 10'000;    // between checkpoints

  // The defaults, changed by a list such as "trial_work=0,store=1". Throws InputError.
  [[nodiscard]] static Tuning parse(std::string_view settings);
  // As the environment variable DECANT_TUNING has it.
  [[nodiscard]] static const Tuning& usual();
};

}  // namespace decant
