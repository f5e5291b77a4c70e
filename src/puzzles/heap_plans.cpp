#include "puzzles/heap_plans.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>
#include <utility>

#include "puzzles/number_theory.hpp"

namespace decant::puzzles {
namespace {

class Player {
 public:
  Player(State heaps, bool equal_pair) : heaps_(std::move(heaps)), equal_pair_(equal_pair) {}

  // The smaller of the two doubles.
  void play_pair(std::size_t one, std::size_t other) {
    const HeapMove move =
        heaps_[one] <= heaps_[other] ? HeapMove{one, other} : HeapMove{other, one};
    play(move, equal_pair_, heaps_);
    moves_.push_back(move);
  }

  [[nodiscard]] const State& heaps() const { return heaps_; }
  [[nodiscard]] std::vector<HeapMove> take_moves() { return std::move(moves_); }

 private:
  State heaps_;
  bool equal_pair_;
  std::vector<HeapMove> moves_;
};

// The least heap that the test accepts, or heaps.size().
template <class Test>
std::size_t least_heap(const State& heaps, Test accepts) {
  std::size_t least = heaps.size();
  for (std::size_t i = 0; i < heaps.size(); ++i) {
    if (accepts(heaps[i]) && (least == heaps.size() || heaps[i] < heaps[least])) least = i;
  }
  return least;
}

Value mean_of(const State& heaps) { return static_cast<Value>(sum_of(heaps) / heaps.size()); }

int twos_in(Value number) { return std::countr_zero(static_cast<std::uint64_t>(number)); }

}  // namespace

// The odd part of the gcd never changes, so "odd, after dividing by the gcd" is a test of one bit.
std::vector<HeapMove> equalising_plan(State heaps) {
  constexpr Value largest_doubled = std::numeric_limits<Value>::max() / 2;
  const Value mean = mean_of(heaps);
  if (mean == 0) return {};
  Player player(std::move(heaps), false);
  const State& now = player.heaps();
  for (int bit = 0; bit < twos_in(mean); ++bit) {
    const auto is_odd = [&](Value heap) { return (heap >> bit & 1) == 1; };
    for (std::size_t odd = least_heap(now, is_odd); odd < now.size();
         odd = least_heap(now, is_odd)) {
      const Value size = now[odd];
      std::size_t other = least_heap(now, [&](Value heap) { return is_odd(heap) && heap != size; });
      if (other == now.size() || size > largest_doubled) {
        // A move with an even heap leaves another odd heap, and a smaller one if this is huge.
        other = least_heap(now, [&](Value heap) { return heap != size && heap - size != size; });
      }
      player.play_pair(odd, other);
    }
  }
  return player.take_moves();
}

std::uint64_t equalising_lower_bound(const State& heaps) {
  const Value mean = mean_of(heaps);
  if (mean == 0) return 0;
  std::uint64_t doublings = 0;
  for (const Value heap : heaps) {
    doublings += std::bit_width(static_cast<std::uint64_t>((mean - 1) / heap));
  }
  return std::max<std::uint64_t>(doublings, twos_in(mean / gcd_of(heaps)));
}

std::vector<HeapMove> emptying_plan(State heaps) {
  std::vector<std::size_t> used(heaps.size());
  std::iota(used.begin(), used.end(), 0);
  Player player(std::move(heaps), true);
  const State& now = player.heaps();
  while (true) {
    std::stable_sort(used.begin(), used.end(),
                     [&](std::size_t i, std::size_t j) { return now[i] < now[j]; });
    used.resize(std::min<std::size_t>(used.size(), 3));
    const Value least = now[used[0]];
    if (least == 0) return player.take_moves();
    if (used.size() == 3) {
      // Take the nearest multiple of the least heap from the second, one binary digit a move.
      Value times = (now[used[1]] + (least - 1) / 2) / least;
      for (; times > 1; times /= 2) player.play_pair(used[0], used[times % 2 == 1 ? 1 : 2]);
    }
    player.play_pair(used[0], used[1]);
  }
}

}  // namespace decant::puzzles
