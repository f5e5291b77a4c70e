// The eight headline workloads.
#pragma once

#include "explore.hpp"

namespace by_hand {

// With a tap all jugs start empty; without one the last starts full and is left out of the index.
template <class Set, bool Tap, u32... Capacity>
void jugs() {
  constexpr int n = sizeof...(Capacity);
  static constexpr std::array<u32, n> cap{Capacity...};
  using Amount =
      std::conditional_t<std::max({Capacity...}) < 256, std::uint8_t,
                         std::conditional_t<std::max({Capacity...}) < 65536, std::uint16_t, u32>>;
  using State = std::array<Amount, n>;
  constexpr int indexed = Tap ? n : n - 1;
  u64 size = 1;
  for (int i = 0; i < indexed; ++i) size *= cap[i] + 1;
  State start{};
  if (!Tap) start[n - 1] = cap[n - 1];
  auto index = [](const State& s) {
    u64 key = 0;
    for (int i = 0; i < indexed; ++i) key = key * (cap[i] + 1) + s[i];
    return key;
  };
  explore<Set>(size, start, index, [](const State& s, auto visit) {
#pragma GCC unroll 8
    for (int i = 0; i < n; ++i) {
      if (Tap) {
        State t = s;
        if (s[i] != cap[i]) t[i] = cap[i], visit(t);
        if (s[i] != 0) t[i] = 0, visit(t);
      }
#pragma GCC unroll 8
      for (int j = 0; j < n; ++j) {
        const u32 poured = std::min<u32>(s[i], cap[j] - s[j]);
        if (i == j || poured == 0) continue;
        State t = s;
        t[i] -= poured, t[j] += poured;
        visit(t);
      }
    }
  });
}

// Four heaps, kept sorted; the largest follows from the total.
template <u32 A, u32 B, u32 C, u32 D>
void stones() {
  using State = std::array<std::uint16_t, 4>;
  constexpr u64 total = A + B + C + D, na = total / 4 + 1, nb = total / 3 + 1, nc = total / 2 + 1;
  auto index = [](const State& s) { return (s[0] * nb + s[1]) * nc + s[2]; };
  explore<Bitset>(na * nb * nc, State{A, B, C, D}, index, [](const State& s, auto visit) {
#pragma GCC unroll 4
    for (int i = 0; i < 4; ++i)
#pragma GCC unroll 4
      for (int j = i + 1; j < 4; ++j) {
        if (s[i] == s[j]) continue;
        State t = s;
        t[j] -= t[i], t[i] *= 2;
        auto order = [&](int x, int y) {
          const auto low = std::min(t[x], t[y]), high = std::max(t[x], t[y]);
          t[x] = low, t[y] = high;
        };
        order(0, 1), order(2, 3), order(0, 2), order(1, 3), order(1, 2);
        visit(t);
      }
  });
}

// Four pegs, two bits a disc.
template <int Discs>
void hanoi() {
  constexpr u32 low_bits = 0x55555555u >> (32 - 2 * Discs);
  explore<Bitset>(
      u64{1} << 2 * Discs, u32{0}, [](u32 s) { return s; },
      [](u32 s, auto visit) {
        int top[4];
        for (u32 peg = 0; peg < 4; ++peg) {
          const u32 differs = s ^ low_bits * peg;
          top[peg] = std::countr_zero(~(differs | differs >> 1) & low_bits);
        }
        for (u32 a = 0; a < 4; ++a)
          for (u32 b = a + 1; b < 4; ++b)
            if (const int disc = std::min(top[a], top[b]); disc < 32) visit(s ^ (a ^ b) << disc);
      });
}

// Permutations are held four bits an element.
template <int N>
u64 lehmer_rank(u64 permutation) {
  u64 rank = 0;
  u32 used = 0;
#pragma GCC unroll 16
  for (int i = 0; i < N - 1; ++i) {
    const u32 value = permutation >> 4 * i & 15;
    rank = rank * (N - i) + value - std::popcount(used & ((1u << value) - 1));
    used |= 1u << value;
  }
  return rank;
}

constexpr u64 factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }
constexpr u64 identity(int n) { return 0xfedcba9876543210 & ((u64{1} << 4 * n) - 1); }

template <int N>
void pancakes() {
  explore<Bitset>(factorial(N), identity(N), lehmer_rank<N>, [](u64 s, auto visit) {
    u64 flipped = s & 15;
#pragma GCC unroll 16
    for (int k = 2; k <= N; ++k) {
      flipped = flipped << 4 | (s >> 4 * (k - 1) & 15);
      visit((s >> 4 * k << 4 * k) | flipped);
    }
  });
}

// The gap is tile 0 and starts in a corner; its cell is kept in the top four bits.
template <int Rows, int Columns>
void tiles() {
  constexpr int n = Rows * Columns;
  explore<Bitset>(factorial(n), identity(n), lehmer_rank<n>, [](u64 s, auto visit) {
    const int gap = s >> 60;
    auto slide = [&](u64 cell) {
      const u64 tile = s >> 4 * cell & 15;
      visit(((s << 4 >> 4) ^ tile << 4 * cell ^ tile << 4 * gap) | cell << 60);
    };
    if (gap >= Columns) slide(gap - Columns);
    if (gap < n - Columns) slide(gap + Columns);
    if (gap % Columns != 0) slide(gap - 1);
    if (gap % Columns != Columns - 1) slide(gap + 1);
  });
}

}  // namespace by_hand
