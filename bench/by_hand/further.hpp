// Puzzles that are not among the examples, and searches with costs and with wide keys.
#pragma once

#include <boost/container_hash/hash.hpp>
#include <queue>
#include <string_view>

#include "classic.hpp"

namespace by_hand {

// A bit for each hole of a rectangular board, with the hole next to the corner empty.
template <int Rows, int Columns>
void solitaire() {
  constexpr int holes = Rows * Columns;
  constexpr u32 board = (u64{1} << holes) - 1;
  u32 across = 0;  // holes with two more to their right
  for (int hole = 0; hole < holes; ++hole) across |= u32{hole % Columns < Columns - 2} << hole;
  explore<Bitset>(
      u64{1} << holes, board ^ 2, [](u32 s) { return s; },
      [&](u32 s, auto visit) {
        const auto jump = [&](int step, u32 lines) {
          for (u32 open = s >> step & (s ^ s >> 2 * step) & lines; open != 0; open &= open - 1) {
            visit(s ^ (open & -open) * (1 | 1U << step | 1U << 2 * step));
          }
        };
        jump(1, across);
        jump(Columns, board >> 2 * Columns);
      });
}

// White knights on the first row and black ones on the last, as two masks of cells.
template <int Rows, int Columns>
void knights() {
  constexpr int cells = Rows * Columns;
  std::array<u32, cells> jumps{};
  for (int a = 0; a < cells; ++a) {
    for (int b = 0; b < cells; ++b) {
      jumps[a] |= u32{std::abs((a / Columns - b / Columns) * (a % Columns - b % Columns)) == 2}
                  << b;
    }
  }
  constexpr u64 row = (1U << Columns) - 1;
  explore<HashSet>(
      0, row | row << (32 + cells - Columns), [](u64 s) { return s; },
      [&](u64 s, auto visit) {
        const auto taken = static_cast<u32>(s | s >> 32);
        for (u64 left = s; left != 0; left &= left - 1) {
          const int from = std::countr_zero(left);
          for (u32 to = jumps[from % 32] & ~taken; to != 0; to &= to - 1) {
            visit(s ^ u64{1} << from ^ u64{to & -to} << (from & 32));
          }
        }
      });
}

// Two registers that add, multiply and exchange, modulo a prime.
template <u32 Modulus>
void registers() {
  using State = std::array<u32, 2>;
  const auto index = [](const State& s) { return s[0] * Modulus + s[1]; };
  explore<Bitset>(u64{Modulus} * Modulus, State{1, 2}, index, [](const State& s, auto visit) {
    visit({(s[0] + s[1]) % Modulus, s[1]});
    visit({s[0] * s[1] % Modulus, s[1]});
    visit({s[1], s[0]});
  });
}

// Dijkstra's search with a binary heap and a full table. Prints the least water that has to be
// moved to reach the goal.
template <std::size_t N>
void least_water(std::array<u32, N> cap, std::array<u32, N> goal) {
  std::array<u32, N + 1> stride{1};
  u32 wanted = 0;
  for (std::size_t i = 0; i < N; ++i)
    stride[i + 1] = stride[i] * (cap[i] + 1), wanted += goal[i] * stride[i];
  std::vector<u32> best(stride[N], ~0U);
  std::priority_queue<u64, std::vector<u64>, std::greater<>> queue;
  queue.push(best[0] = 0);
  for (; static_cast<u32>(queue.top()) != wanted;) {
    const auto key = static_cast<u32>(queue.top());
    const auto cost = static_cast<u32>(queue.top() >> 32);
    queue.pop();
    if (cost > best[key]) continue;
    const auto relax = [&](u32 to, u32 water) {
      if (cost + water < best[to]) queue.push(u64{best[to] = cost + water} << 32 | to);
    };
    std::array<u32, N> held{};
    for (u32 i = 0, rest = key; i < N; rest /= cap[i++] + 1) held[i] = rest % (cap[i] + 1);
    for (std::size_t i = 0; i < N; ++i) {
      relax(key + (cap[i] - held[i]) * stride[i], cap[i] - held[i]);
      relax(key - held[i] * stride[i], held[i]);
      for (std::size_t j = 0; j < N; ++j) {
        const u32 poured = i == j ? 0 : std::min(held[i], cap[j] - held[j]);
        relax(key + poured * (stride[j] - stride[i]), poured);
      }
    }
  }
  std::printf("%u\n", best[wanted]);
}

// People who take 1, 2, ... minutes cross a bridge with one torch, alone or in pairs. Prints the
// least time, by Dijkstra's search again.
template <int People>
void bridge() {
  constexpr u32 torch = 1U << People;
  std::vector<u32> best(2 * torch, ~0U);
  std::priority_queue<u64, std::vector<u64>, std::greater<>> queue;
  queue.push(best[0] = 0);
  for (; static_cast<u32>(queue.top()) != 2 * torch - 1;) {
    const auto key = static_cast<u32>(queue.top());
    const auto cost = static_cast<u32>(queue.top() >> 32);
    queue.pop();
    if (cost > best[key]) continue;
    const u32 beside = ((key & torch) != 0 ? key : ~key) & (torch - 1);
    for (u32 quicker = beside; quicker != 0; quicker &= quicker - 1) {
      for (u32 slower = quicker; slower != 0; slower &= slower - 1) {
        const u32 to = key ^ torch ^ ((quicker & -quicker) | (slower & -slower));
        const u32 then = cost + std::countr_zero(slower) + 1;
        if (then < best[to]) queue.push(u64{best[to] = then} << 32 | to);
      }
    }
  }
  std::printf("%u\n", best[2 * torch - 1]);
}

// Tubes of four layers, four bits each from the bottom up, kept sorted. Prints the fewest pours.
template <std::size_t N>
void water_sort(std::array<std::string_view, N> written) {
  using State = std::array<std::uint16_t, N>;
  State start{};
  for (std::size_t i = 0; i < N; ++i) {
    for (int layer = 0; layer < 4; ++layer) {
      if (written[i][layer] != '.') start[i] |= (written[i][layer] - 'A' + 1) << 4 * layer;
    }
  }
  std::sort(start.begin(), start.end());
  boost::unordered_flat_set<State, boost::hash<State>> seen{start};
  std::vector<State> level{start};
  const auto height = [](u32 tube) { return (static_cast<int>(std::bit_width(tube)) + 3) / 4; };
  for (int moves = 0; !level.empty(); ++moves) {
    std::vector<State> next;
    for (const State& s : level) {
      if (std::all_of(s.begin(), s.end(), [](u32 tube) { return tube == tube % 16 * 0x1111; })) {
        std::printf("%d\n", moves);
        return;
      }
      for (std::size_t a = 0; a < N; ++a) {
        const u32 colour = s[a] == 0 ? 0 : s[a] >> 4 * (height(s[a]) - 1);
        for (std::size_t b = 0; b < N && colour != 0; ++b) {
          int from = height(s[a]);
          int to = height(s[b]);
          if (a == b || to == 4 || (to > 0 && u32{s[b]} >> 4 * (to - 1) != colour)) continue;
          State t = s;
          while (from > 0 && to < 4 && u32{t[a]} >> 4 * (from - 1) == colour) {
            t[a] ^= colour << 4 * --from;
            t[b] |= colour << 4 * to++;
          }
          std::sort(t.begin(), t.end());
          if (seen.insert(t).second) next.push_back(t);
        }
      }
    }
    level.swap(next);
  }
}

}  // namespace by_hand
