#include "support/random_board.hpp"

#include <fmt/format.h>

#include <array>

#include "support/rule_writer.hpp"

namespace decant {
namespace {

// In the templates, $y and $x are a row and a column.
class BoardWriter : RuleWriter {
 public:
  using RuleWriter::RuleWriter;

  RandomModel write() {
    constexpr std::array families{
        &BoardWriter::lights,   &BoardWriter::colours, &BoardWriter::walkers, &BoardWriter::sliding,
        &BoardWriter::counters, &BoardWriter::pointed, &BoardWriter::ties};
    line(fmt::format("const H = {}; const W = {}; const R = 0..<H; const C = 0..<W", rows_,
                     columns_));
    line("const Way = [[0, 1], [1, 0], [0, -1], [-1, 0]]");
    draws_['y'] = {0, rows_ - 1};
    draws_['x'] = {0, columns_ - 1};
    roll_one_in(10);
    (this->*families.at(dice_.between(0, families.size() - 1)))();
    model_.where = "true";
    return model_;
  }

 private:
  void value(std::initializer_list<std::string> texts) { model_.value = filled(dice_.pick(texts)); }

  // To end a move's body with.
  std::string cost(const std::string& uneven) {
    return dice_.one_in(5) ? "; cost " + dice_.pick({"2", "0", uneven}) : "";
  }

  void lights() {
    const bool free = dice_.one_in(6);
    line("var b[r in R, c in C]: bool" +
         (free ? ""
               : dice_.pick(
                     {" = false", " = true", " = r == c", " = r != $y", " = [r, c] != [$y, $x]"})));
    line("const Cell = [[r, c] for r in R, c in C]; def lit() = count(b[r][c] for (r, c) in Cell)");
    if (free)
      any_line({"start lit() == $k", "start lit() >= H * W - 1 - $k",
                "start lit() == 1 and not b[$y][$x]"});
    any_line(
        {"move press(r in R, c in C) { for (y, x) in Cell if abs(y - r) + abs(x - c) <= 1 { "
         "b[y][x] = not b[y][x] }" +
             cost("1 + r") + " }",
         "move pair(r in R, c in C, (y, x) in Way) { b[r][c] = not b[r][c]; b[(r + y) % H][(c + x) "
         "% W] = not b[(r + y) % H][(c + x) % W] }",
         "move jump(r in R, c in C, (y, x) in Way if [r + 2 * y, c + 2 * x] in Cell) { require "
         "b[r][c] and b[r + y][c + x] and not b[r + 2 * y][c + 2 * x]; b[r][c] = false; b[r + y][c "
         "+ x] = false; b[r + 2 * y][c + 2 * x] = true }"});
    rarely({"move odd { require lit() == H * W - $k; b[$y][$x] = false }",
            "legal not (b[$y][$x] and lit() == $k)",
            "move bad { require b[$y][$x] and 1 // (lit() - 3) > 1 }",
            "move bad { require lit() == 4 + $k and b[$y][$x]; b[0][0] = 1 // (lit() - 5) == 1 }"});
    any_line({"goal lit() == $k", "goal not any(b[r][c] for (r, c) in Cell)", "goal lit() == H * W",
              "goal lit() == 1 and b[$y][$x]", "goal b[0][0] and not b[$y][$x]"});
    value({"lit()", "lit() * 2 + b[$y][$x]"});
  }

  void colours() {
    any_line({"var b[r in R, c in C]: 0..2 = 0",
              "var b[r in R, c in C]: 0..2 = 1 if c == 0 else 2 if c == W - 1 else 0"});
    line("def all_of(v) = count(b[r][c] == v for r in R, c in C)");
    any_line(
        {"move put(r in R, c in C) { require b[r][c] == 0 and all_of(0) > H * W - 4; b[r][c] = 1 "
         "if all_of(0) % 2 == 0 else 2 }",
         "move put(r in R, c in C, v in 1..2) { require b[r][c] == 0 and all_of(v) < 2; b[r][c] = "
         "v" +
             cost("v") + " }",
         "move step(r in R, c in C, (y, x) in Way if r + y in R and c + x in C) { require b[r][c] "
         "!= 0 and b[r + y][c + x] == 0; b[r + y][c + x] = b[r][c]; b[r][c] = 0 }",
         "move row(r in R) { for c in C { b[r][c] = (b[r][c] + 1) % 3 } }; move column(c in C) { "
         "for r in R { b[r][c] = (b[r][c] + 2) % 3 } }"});
    rarely({"move odd { require b[$y][$x] == 2 and all_of(1) == $k; b[$y][$x] = 1 }",
            "legal b[$y][$x] != 2 or all_of(1) != 2"});
    any_line({"goal any(all(b[r][c] == b[0][c] != 0 for r in R) for c in C)",
              "goal all_of(0) == H * W - 1",
              "goal all(b[r][0] == 2 and b[r][W - 1] == 1 for r in R)", "goal b[$y][$x] == 2",
              "goal all_of(2) == H * W"});
    value({"all_of(0)", "all_of(1)"});
  }

  // Mirror images rename the values of slots, and like pieces are sorted as well.
  void walkers() {
    line("const K = 0..<" + dice_.pick({"2", "2", "3"}));
    any_line({"var y[k in K]: R clip = 0", "var y[k in K]: R clip = [0, H - 1, 1][k]",
              "var y[k in K]: R clip = H // 2"});
    any_line({"var x[k in K]: C clip = [0, W - 1, W // 2][k]", "var x[k in K]: C clip = W // 2",
              "var x[k in K]: C clip = $x"});
    line("var still[k in K]: bool = false");
    line("move go(k in K, (dy, dx) in " +
         dice_.pick({"Way", "[[1, 1], [1, -1], [-1, 1], [-1, -1]]", "Way[:3]"}) +
         ") { y[k] += dy; x[k] += dx; still[k] = false" +
         dice_.pick({"", "; require y[k] in R and x[k] in C"}) +
         dice_.pick({"", "; require all([y[j], x[j]] != [y[k], x[k]] for j in K if j != k)"}) +
         cost("1 + (dx > 0)") + " }");
    rarely({"legal [y[0], x[0]] != [$y, $x]", "legal not any(y[k] == $y and x[k] == $x for k in K)",
            "move off { require x[0] == 0 and y[0] == $y; x[0] = -1 }",
            "move wake { require x[0] == $x; still[1] = true }"});
    any_line({"goal all(y[k] == H - 1 for k in K)", "goal y[0] == H - 1 and x[0] == $x",
              "goal all(y[k] == $y and x[k] == $x for k in K)",
              "goal abs(x[0] - x[1]) == W - 1 and y[0] != y[1]"});
    value({"sum(y)", "sum(x)"});
  }

  void sliding() {
    line("const n = 2 * W; const first = " + (dice_.one_in(3) ? "0..<n" : shuffled(2 * columns_)));
    line("var t[i in 0..<n]: 0..<n = first[i]");
    const bool looks = dice_.one_in(3);
    line(looks ? "def z() = index(t, 0)"
               : "var gap: 0..<n = " + dice_.pick({"index(first, 0)", "index(first, 0)", "$k"}) +
                     "; def z() = gap");
    const std::string beside = "(abs(a // W - b // W) + abs(a % W - b % W) == 1)";
    any_line(
        {"move slide(d in [-1, 1, -W, W]) { let a = z(); let b = a + d; require 0 <= b < n and " +
             beside + "; " + dice_.pick({"t[a] = t[b]; t[b] = 0", "t[a], t[b] = t[b], t[a]"}) +
             (looks ? "" : "; gap = b") + cost("t[0]") + " }",
         looks ? "move swap(a, b in 0..<n if a < b and " + beside +
                     ") { require t[a] < 1 or t[b] == 0; t[a], t[b] = t[b], t[a] }"
               : "move slide(b in 0..<n) { let a = gap; require " + beside +
                     "; t[a] = t[b]; t[b] = 0; gap = b }",
         "move piece(k in 1..<n) { let a = t[0]; let b = t[k]; require " + beside +
             "; t[0] = b; t[k] = a }"});
    rarely(
        {"move cheat { require t[0] == $k and t[1] == $k and z() == 2; t[0], t[1] = t[1], t[0] }",
         "move slip { require t[0] == 3 and z() == 1; t[1], t[2] = t[2], t[1] }",
         "move turn { require z() == 3; t[0], t[1], t[2] = t[1], t[2], t[0] }",
         "move turn { t[0], t[1], t[2] = t[1], t[2], t[0] }",
         "move spin { t[0], t[1], t[2], t[3] = t[1], t[2], t[3], t[0] }",
         "move lose { require z() == 0 and t[1] > 1; t[2] = 0 }"});
    any_line({"goal t == sorted(t)", "goal all(t[i] == i for i in 1..<n)",
              "goal not any(t[i] > t[i + 1] for i in 0..<n - 1)",
              "goal sum(abs(t[i] - i) for i in 0..<n) <= $k",
              "goal count(t[i] == i for i in 0..<n) >= n - $k",
              "goal t == " + shuffled(2 * columns_), "goal all(t[i] == i for i in 2..<n)"});
    value({"z()", "t[0] + z()"});
  }

  void counters() {
    line("const m = 3 + $k; const I = 0..2");
    line("var v[i in I]: 0..<2 * m" + dice_.pick({"", " clip"}) + " = [$k, $k, $k][i]");
    for (int move = dice_.between(1, 3); move > 0; --move) {
      line(fmt::format("move m{} {{ let d = [$k - 1, $k - 1, $k * 2]; ", move) +
           dice_.pick({"for i in I { v[i] = (v[i] + d[i]) % (2 * m) }",
                       "for i in I { v[i] = (v[i] + d[i]) % m }",
                       "for i in I { v[i] += d[i] }; require all(0 <= a < 2 * m for a in v)",
                       "for i in I { v[i] += d[i] }", "v[0] = (v[0] + 2 * v[1]) % (2 * m)"}) +
           " }");
    }
    rarely({"move odd { require v[0] == $k and v[1] == $k; v[2] = $k }",
            "move odd { if v[1] == 5 and v[2] > 0 { v[2] -= 1 } }"});
    any_line({"goal v == [$k, $k, $k]", "goal sum(v) == $k", "goal v[0] == $k and v[2] == $k",
              "goal v[0] == $k or v == [$k, $k, $k]", "goal max(v) == 0",
              "goal 3 * v[0] - v[1] == $k and -2 * v[2] == -4"});
    value({"sum(v)", "v[0]"});
  }

  void pointed() {
    line("const K = 0..2; const base = " + dice_.pick({"0", "1"}));
    const std::string pointer =
        "var held: base - 1..base + 2 = " + dice_.pick({"base - 1", "base"});
    const bool first = dice_.one_in(3);
    if (first) line(pointer);
    line("var p[k in K]: 0..W + 1" +
         dice_.pick({" = 0", " = 0", " = 2", " = k", " = [0, W + 1, 2][k]", ""}));
    if (!first) line(pointer);
    any_line(
        {"move go(k in K, d in [-1, 1]) { require 0 <= p[k] + d <= W + 1; cost 0 if held == k + "
         "base else 1; p[k] += d; held = k + base }",
         "move go(k in K, d in [-1, 1]) { require 0 <= p[k] + d <= W + 1 and held != k + base; "
         "p[k] += d; held = k + base }",
         "move take(k in K) { held = k + base }; move go(d in [-1, 2]) { require held >= base and "
         "0 <= p[held - base] + d <= W + 1; p[held - base] += d }"});
    rarely({"move odd { require held == base + 1 and p[2] == $k; p[2] = 0 }",
            "move pass { require base <= held < base + 2; held += 1 }",
            "legal held != base or p[0] != 3"});
    any_line({"goal all(a == W + 1 for a in p)", "goal sum(p) == 3 + $k", "goal p[0] == 3",
              "goal max(p) == 3 and held == base + 2"});
    value({"sum(p)", "held"});
  }

  // One move runs only between equal heaps, and another nearly does the same there.
  void ties() {
    line("const I = 0..2; var h[i in I]: 0..4 = $k");
    line("move tied(i, j in I if i != j) { require h[i] <= h[j] <= h[i]; h[i] = (h[i] + 1) % 5 }");
    line("move alone(i in I) { " + dice_.pick({"", "require `h[i] $c $k`; "}) +
         dice_.pick({"h[i] = (h[i] + 1) % 5", "h[i] = (h[i] + 2) % 5"}) +
         dice_.pick({"", "; cost 3"}) + " }");
    any_line({"goal sum(h) == 4 + $k", "goal min(h) == $k and max(h) == 4"});
    value({"sum(h)", "max(h)"});
  }

  const int rows_ = dice_.between(2, 3);
  const int columns_ = dice_.between(2, 3);
};

}  // namespace

RandomModel random_board(Dice& dice) { return BoardWriter(dice).write(); }

}  // namespace decant
