#pragma once

#include <cstddef>
#include <cstdint>

#include "kernel/program.hpp"

namespace decant {

// What a kernel has yielded so far. The arrays have room for a whole run past `enough`.
struct Yielded {
  std::byte* keys = nullptr;
  std::uint32_t* rows = nullptr;  // if wanted: which of the given keys each came from
  Value* costs = nullptr;         // if wanted
  std::size_t count = 0;
  std::size_t enough = 0;
  unsigned flags = 0;
};

inline constexpr unsigned failed_flag = 1;
inline constexpr unsigned clipped_flag = 2;

struct Run {
  const Program* program;
  std::byte* workspace;
  const std::byte* keys;  // all the given keys
  std::size_t first;      // this run's share of them
  std::size_t count;
};

// Runs from instruction `at` until there are enough yields, and returns where to go on; at the end
// of the program, 0.
using Execute = std::size_t (*)(const Run& run, std::size_t at, Yielded& yielded);

// For the best instruction set that this machine has.
struct Executors {
  Execute wide;
  Execute narrow_32;
  Execute narrow_64;
  std::size_t lanes_32;  // keys in one run of each narrow loop
  std::size_t lanes_64;
};
[[nodiscard]] Executors executors();

}  // namespace decant
