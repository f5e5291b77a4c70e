#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>

#include "decant/answer.hpp"

namespace decant {

struct Progress {
  std::uint64_t depth = 0;
  std::uint64_t states = 0;
  std::uint64_t bytes = 0;
  double seconds = 0;
  std::optional<double> done;  // 0 to 1, where the end is known
};

// Thresholds that change speed and never an answer. Tests lower them, so that small puzzles take
// the paths that are meant for large ones.
struct Tuning {
  enum class Store { automatic, hash, bitset };
  enum class Expansion { automatic, by_move, by_turn, by_pile };

  std::uint64_t trial_work = 2'000'000;  // operations spent on a plain search before any proof
  std::size_t narrow_level = 40;         // up to this many states take the narrow loop
  std::size_t threaded_level = 4096;     // from this many, threads are woken
  std::size_t batch = 0;                 // states expanded at once; 0 fits them to the cache
  std::uint64_t sorted_bytes = 1 << 19;  // a bitset this large hands out wide levels in order
  bool dense_keys = false;  // rank states wherever that saves keys, whether or not it pays
  Store store = Store::automatic;
  Expansion expansion = Expansion::automatic;
  std::uint64_t runs_before_pieces = 200;  // narrow runs before a kernel is tried as linear pieces
};

struct Options {
  unsigned threads = 0;                               // 0: the cores that the process may use
  std::optional<std::uint64_t> memory;                // bytes; by default most of what is available
  std::optional<std::chrono::duration<double>> time;  // by default no limit
  bool formulas = true;
  bool reduce = true;
  bool explain = false;

  // Called on the calling thread, about every 50 ms of a search. Returning false stops the search
  // with Limit::interrupt.
  std::function<bool(const Progress&)> progress;
  // Called as a sweep finds each record.
  std::function<void(const Record&)> record;

  Tuning tuning;
};

}  // namespace decant
