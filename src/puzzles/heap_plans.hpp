// Plans for heaps of any size. They need not be shortest. docs/mathematics.md has the proofs.
#pragma once

#include <cstdint>
#include <vector>

#include "decant/value.hpp"
#include "puzzles/stones.hpp"

namespace decant::puzzles {

// All of these require that heap_obstacle() finds nothing for their goal.

// At most 2 * floor(n / 2) * k moves, where sum / gcd = n * 2^k, and a few more wherever a heap
// would otherwise outgrow 64 bits.
[[nodiscard]] std::vector<HeapMove> equalising_plan(State heaps);
// No plan makes the heaps equal in fewer moves.
[[nodiscard]] std::uint64_t equalising_lower_bound(const State& heaps);

// Works on the three smallest heaps, in at most bits(least heap) * bits(their sum) moves. With two
// heaps, it is the only plan.
[[nodiscard]] std::vector<HeapMove> emptying_plan(State heaps);

}  // namespace decant::puzzles
