#include "support/random_model.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "support/rule_writer.hpp"

namespace decant {
namespace {

// Every family declares an array v, indexed by I. $i is an index, and $v a value of its domain.
class Writer : RuleWriter {
 public:
  using RuleWriter::RuleWriter;

  // Gives up on most of the puzzles that have hardly any states.
  std::optional<RandomModel> write() {
    constexpr std::array families{&Writer::anything, &Writer::heaps,      &Writer::rows,
                                  &Writer::pegs,     &Writer::conserving, &Writer::rearranging,
                                  &Writer::tiles,    &Writer::reversible, &Writer::jugs,
                                  &Writer::looping,  &Writer::slicing};
    roll_one_in(4);
    size_ = dice_.between(2, 4);
    (this->*families.at(dice_.between(0, families.size() - 1)))();
    if (dice_.one_in(3)) spoil();
    if (dice_.one_in(6)) line("legal " + symmetric_condition() + " or " + symmetric_condition());
    if (dice_.one_in(8)) widen();
    if (dice_.one_in(12)) add_fault();
    if (dice_.one_in(10)) line("var idle: 0..5 = $k");
    const Model model = model_.load(false);
    const std::vector<State> states = walk(model);
    if (states.size() < 5 && !dice_.one_in(8)) return std::nullopt;
    add_questions(model.layout, states.back());
    if (dice_.one_in(2)) add_estimate(states);
    return model_;
  }

 private:
  // `start` is an expression of i, or else all values or some of them are starts.
  void declare(int lo, int hi, const std::string& start, const std::string& marks = "") {
    draws_['i'] = {0, size_ - 1};
    draws_['v'] = {lo, hi};
    line(fmt::format("const I = 0..<{}; const lo = {}; const hi = {}", size_, lo, hi));
    const bool free = size_ <= 4 && hi - lo <= 5 && dice_.one_in(6);
    line(fmt::format("var v[i in I]: lo..hi{}{}", marks, free ? "" : " = " + start));
    if (free)
      line("start " + dice_.pick({"sum(v) == $v + $v", "max(v) - min(v) == 1",
                                  "count(a == lo for a in v) >= len(v) - 1"}));
  }

  std::string any_start() {
    if (dice_.one_in(3)) return "$v";
    std::string list = "[$v";
    for (int i = 1; i < size_; ++i) list += ", $v";
    return list + "][i]";
  }

  // `slot` is what a cost may depend on.
  void move(const std::string& binders, const std::string& body, const std::string& slot = "v[i]") {
    std::string cost;
    if (weighted_ && !dice_.one_in(4)) {
      cost = "; cost " + dice_.pick({"$k", "$k", "0", "abs(" + slot + ")", slot + " $c $v",
                                     "1000 * $k + 1", "10 ** 18 * $k"});
    }
    line(fmt::format("move m{}({}) {{ {}{} }}", moves_++, binders, body, cost));
  }

  template <class Write>
  void a_few(Write write) {
    for (int left = dice_.between(1, 3); left > 0; --left) write();
  }

  std::string number(int depth) {
    if (depth == 0) return dice_.pick({"v[$i]", "v[$i]", "x", "$k"});
    std::string a = number(depth - 1);
    const std::string b = number(depth - 1);
    switch (dice_.between(0, 7)) {
      case 0:
        return dice_.pick({"min(", "max("}) + a + ", " + b + ")";
      case 1:
        return "(" + a + " if " + number(0) + " $c $v else " + b + ")";
      case 2:
        return dice_.pick({"v", "[$k, $v, 9, $k]"}) + "[" + a + " % len(I)]";
      case 3:
        return "(" + a +
               dice_.pick({" // 2)", " % 3)", " >> 1)", " << $k)", " ** 2)", " * 100)", " * 70000)",
                           " * 2 ** 33)", " // -3)"});
      case 4:
        return dice_.pick({"abs(", "popcount(", "~(", "-("}) + a + ")";
      default:
        return "(" + a + dice_.pick({" + ", " - ", " * ", " & ", " | ", " ^ ", " $c "}) + b + ")";
    }
  }

  void anything() {
    size_ = dice_.between(1, 3);
    const int lo = dice_.between(-3, 1);
    declare(lo, lo + dice_.between(1, 4), any_start(), dice_.pick({"", " clip"}));
    line("const X = " +
         dice_.pick({"0..3", "[-4, 0, 1, 7]", "[0, 100, 200, 40000]", "[0, -2 ** 40, 5, 6]"}));
    line("var x: X" + dice_.pick({" clip = 0", " = 0", " = 0", ""}));
    for (int left = dice_.between(2, 4); left > 0; --left) {
      std::string body =
          dice_.one_in(2) ? "require " + number(dice_.between(0, 1)) + " $c $v; " : "";
      const std::string value = number(dice_.between(0, 2));
      body += dice_.pick({"v[i] = lo + " + value + " % (hi - lo + 1)", "x = X[" + value + " % 4]",
                          "v[i] = min(v[i] + 1, hi)", "v[x % len(I)] = $v", "v[i] = " + value,
                          "if " + value + " $c $v { v[i] = $v } else { x = X[$k] }",
                          "x += $k; require x in X"});
      move("i in I", body);
    }
    exact_ = false;
  }

  void heaps() {
    unordered_ = dice_.one_in(3);
    const int lo = dice_.pick<int>({0, 0, 0, -2, 1});
    declare(lo, lo + dice_.between(2, 7), any_start(), unordered_ ? " clip unordered" : " clip");
    a_few([&] {
      move("i, j in I if i != j",
           dice_.pick({"require `v[i] < v[j]`; v[j] -= v[i]; v[i] *= 2",
                       "require `v[i] <= v[j]`; v[j] -= v[i]; v[i] *= 2",
                       "require `v[i] > lo` and `v[j] < hi`; v[i] -= 1; v[j] += 1",
                       "v[i] = lo + (v[i] + v[j] + $k) % (hi - lo + 1)",
                       "require `v[i] $c v[j]`; v[i] += 1", "v[i] = $v",
                       "require `v[i] == v[j]` and `v[i] > lo`; v[i] -= 1; v[j] += 1",
                       "require `v[i] <= v[j]` and `v[j] <= v[i]`; v[i] += 1",
                       "require `v[i] $c v[j]` and `v[j] $c v[i]`; v[j] = max(v[j] - 1, lo)",
                       "while `v[i] < v[j]` { v[i] += 1; v[j] -= 1 }",
                       "v[i], v[j] = v[j], max(v[i] - 1, lo)",
                       "require `v[i] == max(v)`; v[i] = (v[i] + v[j]) // 2"}));
    });
  }

  void rows() {
    size_ = dice_.between(2, 3);
    declare(0, dice_.between(1, 2), any_start());
    line("var w[i in I, l in 0..1]: 0..1 = " + dice_.pick({"0", "l", "i == l", "(i + l) % 2"}));
    const std::string pour =
        "require `v[i] > 0` and `v[j] < hi`; v[i] -= 1; v[j] += 1; w[j][v[j] - 1] = w[i][v[i]]; "
        "w[i][v[i]] = 0";
    a_few([&] {
      move("i, j in I if i != j",
           dice_.pick({"w[i], w[j] = w[j], w[i]", "w[i][0], w[j][1] = w[j][1], w[i][0]",
                       "require `w[i][0] $c w[j][1]`; v[i] = (v[i] + 1) % (hi + 1)",
                       "w[i][v[j] % 2] ^= 1", "require w[i] $c w[j]; w[i][1] = 1 - w[j][0]",
                       "v[i], w[j][0] = w[j][0], v[i] % 2", pour}));
    });
  }

  // The values are interchangeable, and not the slots.
  void pegs() {
    declare(0, dice_.between(2, 3), dice_.pick({"0", any_start()}));
    move("i in I, to in lo..hi",
         "require to != v[i] and " +
             dice_.pick({"all(v[e] != v[i] and v[e] != to for e in 0..<i)",
                         "all(v[e] != v[i] and v[e] != to for e in 0..<i)", "to not in v",
                         "(i == 0 or v[i - 1] != to)", "abs(to - v[i]) == 1"}) +
             "; v[i] = to");
  }

  void conserving() {
    const int lo = dice_.between(-2, 1);
    declare(lo, lo + dice_.between(2, 8), any_start(), dice_.pick({"", " clip"}));
    a_few([&] {
      move("i, j in I if " + dice_.pick({"i != j", "j == (i + 1) % len(I)", "i < j"}),
           dice_.pick({"let d = min(v[i] - lo, hi - v[j]); v[i] -= d; v[j] += d",
                       "let d = min(v[i] - lo, hi - v[j], 1 + $k); v[i] -= d; v[j] += d",
                       "require `v[i] > lo`; v[i] -= 1; v[j] += 1",
                       "v[i] -= j + 1; v[j] += i + 1; require `v[i] >= lo` and `v[j] <= hi`",
                       "if v[i] > lo and v[j] < hi { v[i] -= 1; v[j] += 1 }",
                       "require `v[i] > lo`; v[i] -= 1; v[j] = min(v[j] + 1, hi)",
                       "v[i], v[j] = (v[i] + v[j]) // 2, (v[i] + v[j] + $k % 2) // 2"}));
    });
    if (dice_.one_in(4)) leak();
  }

  // A move breaks the sum, and `legal` turns its successors away, or else has a fault on them.
  void leak() {
    const std::string off = "(sum(v) - all)";
    const Model model = model_.load(false);
    Value all = 0;
    for (const Slot& slot : model.slots) all += slot.start.value_or(draws_['v'].first + 1);
    line(fmt::format("const all = {}; var leaked: 0..1 = 0; var coin: 0..1 = 0", all));
    line("move toss { coin = 1 - coin }");
    line("move leak(i in I) { require `v[i] < hi`; leaked = coin; v[i] += coin }");
    line("legal " +
         dice_.pick({"10 // (1 - " + off + ") >= 0", "[1][" + off + "]", "1 << -" + off,
                     "10 // (2 - " + off + ") >= 0"}) +
         " and leaked == 0");
  }

  void looping() {
    const std::string halving =
        "let n = 0; let x = v[i] * 1000 + 1; while x > 1 { x //= 2 + $k; n += 1 }; "
        "v[j] = n % (hi + 1)";
    const std::string levelling =
        "let a = 0; while a < len(I) { while `v[a] > v[j]` { v[a] -= 1 + $k % 2 }; a += 1 }; "
        "v[i] += 1";
    const std::string nested =
        "let n = 0; while n < v[i] { n += 1; let m = n; while m % 3 != 0 { m += 1; "
        "if `m == v[j]` { break }; v[j] = (v[j] + m) % (hi + 1) } }";
    declare(0, dice_.between(2, 6), any_start(), " clip");
    a_few([&] {
      move(
          "i, j in I if i != j",
          dice_.pick(
              {"while `v[i] < hi` and v[i] + 1 not in v { v[i] += 1 }",
               "while `v[i] > lo` and `v[j] < hi` { v[i] -= 1; v[j] += 1 }",
               "while v[j] != 0 { v[i], v[j] = v[j], v[i] % v[j] }; v[j] = $v",
               "while true { v[i] += 1; if `v[i] >= v[j]` { break }; require `v[i] != $v` }",
               "let a = i; while `v[a] > $v` { v[a] -= 1; a += 1 }; v[j] = $v", halving,
               "for a in I { if `v[a] == $v` { continue }; if `v[a] > v[j]` { break }; v[a] += 1 }",
               "for a in v[i]..v[j] { if a == $v { continue }; v[i] = (v[i] + a) % (hi + 1) }",
               levelling, nested, "v[i] = (v[i] + 1) % (hi + 1)"}));
    });
  }

  void slicing() {
    size_ = dice_.between(3, 5);
    declare(0, size_ - 1, arrangement());
    line("const T = [(a * a + $k) % len(I) for a in 0..<200]; const S = \"31402\"");
    a_few([&] {
      move("i in I",
           dice_.pick({"v = reversed(v[:i + 1]) + v[i + 1:]", "v = v[i:] + v[:i]",
                       "v = v[:i] + sorted(v[i:])", "require i in v; v[index(v, i)] = $v",
                       "v[index(v, $v)] = i", "v[i] = T[v[i] * 40 + i]",
                       "v[i] = int(S[v[i]]) % len(I)", "v[i] = index(T, T[v[i] + i]) % len(I)",
                       "v[i] = (ord(chr(v[i] + 97)) + i) % len(I)"}));
    });
    exact_ = false;
  }

  std::string arrangement() {
    return dice_.pick({"i", "i", "hi - i", "i // 2", "i % 2", "min(i, 2)", any_start()});
  }

  void rearranging() {
    size_ = dice_.between(3, 5);
    declare(0, size_ - 1, arrangement());
    a_few([&] {
      move("i in " + dice_.pick({"I", "[$i]", "[$i, $i]", "1..hi"}),
           dice_.pick({"for a in 0..<(i + 1) // 2 { v[a], v[i - a] = v[i - a], v[a] }",
                       "v[0], v[i] = v[i], v[0]", "v = [v[(a + i) % len(I)] for a in I]",
                       "v[0], v[1], v[2] = v[1], v[2], v[0]",
                       "require `v[i] $c v[i // 2]`; v[i], v[i // 2] = v[i // 2], v[i]",
                       "let a = v[i]; v[i], v[a] = v[a], v[i]",
                       "if v[0] $c $v { v[1], v[i] = v[i], v[1] }"}));
    });
  }

  void tiles() {
    size_ = dice_.between(3, 6);
    declare(0, size_ - 1, arrangement());
    move("i, j in I if " +
             dice_.pick({"abs(i - j) in [1, 2]", "abs(i - j) in [1, 3]",
                         "j == (i + 1) % len(I) or j == i - 2", "abs(i - j) in [1, hi]"}),
         dice_.pick({"require `v[i] == 0`", "require `v[i] == 0`", "require `v[i] == 0`",
                     "require `v[i] <= 1`"}) +
             "; v[i] = v[j]; v[j] = 0");
  }

  void reversible() {
    declare(0, dice_.between(1, 4), any_start(), " clip");
    a_few([&] {
      move("i in I, d in " + dice_.pick({"[1, -1]", "[1, -1]", "[1, -1]", "[1, -2]", "[1]"}),
           dice_.pick({"v[i] = (v[i] + d) % (hi + 1)", "v[i] += d",
                       "require v[i] + d in lo..hi; v[i] += d", "v[i] = hi - v[i]",
                       "for a in I if abs(a - i) <= 1 { v[a] = (v[a] + d) % (hi + 1) }",
                       "require `v[(i + 1) % len(I)] $c $v`; v[i] = (v[i] + d) % (hi + 1)",
                       "require `v[i] $c $v`; v[i] = (v[i] + d) % (hi + 1)",
                       "require v[i] + d in lo..hi and (d > 0 or v[i] & $k); v[i] += d",
                       "v[i] = (v[i] + d * v[(i + 1) % len(I)]) % (hi + 1)"}));
    });
  }

  void jugs() {
    draws_['i'] = {0, size_ - 1};
    draws_['v'] = {0, 20 / size_};
    const int unit = dice_.pick<int>({1, 1, 1, 2, 3, 1000});
    line(fmt::format(
        "const I = 0..<{}; const lo = 0; const cap = [{} * c for c in [$v, $v, $v, $v]]", size_,
        unit));
    line("const hi = min(cap)");
    line("var v[i in I]: 0..cap[i] = " +
         dice_.pick({"0", "cap[i] if i == 0 else 0", "cap[i] // 2", "min(cap[i], $k)"}));
    if (!dice_.one_in(4)) move("i in I", "v[i] = cap[i]");
    if (!dice_.one_in(4)) move("i in I", dice_.pick({"v[i] = 0", "require `v[i] > 0`; v[i] = 0"}));
    move("i, j in I if i != j", "let d = min(v[i], cap[j] - v[j]); v[i] -= d; v[j] += d");
  }

  // One detail that breaks a symmetry, a sum, an arrangement or reversibility.
  void spoil() {
    exact_ = false;
    line(dice_.pick({"move odd { require `v[$i] $c $v`; v[$i] = lo }",
                     "move odd { require `v[0] == $v` and `v[$i] == $v`; v[$i] = hi }",
                     "move odd { v[$i] = min(v[$i], hi) }",
                     "move odd { require `v[0] > lo`; v[0] -= 1; cost 1 + $k % 2 }",
                     "legal v[$i] != $v or v[$i] != $v", "start v[0] $c v[$i] or v[$i] > lo"}));
  }

  // A key of more than 64 bits, with few states.
  void widen() {
    line("const big = " + dice_.pick({"2 ** 31", "10 ** 12", "2 ** 62 - 1"}) +
         "; var z[i in 0..2]: -big..big = big // (i + 1) - $k");
    line("move wide { require " + symmetric_condition() + "; " +
         dice_.pick(
             {"z = [z[1], z[2], z[0]]", "z = [-a for a in z]", "z = [a // 2 ** 22 for a in z]"}) +
         " }");
  }

  void add_fault() {
    exact_ = false;
    line(dice_.pick({"move risk(i in I) { require 6 // (v[i] - $v) > 9 }",
                     "move risk { require [1, 0, 1][v[$i]] }",
                     "move risk { require `v[0] > lo` and 3 // ((v[0] > lo) & $k) }",
                     "move risk { cost v[$i] - $k }",
                     "move risk(i in I) { require `v[i] == $v`; v[i] += 5 }",
                     "legal 6 % (sum(v) - $v) < 9", "move risk { require v[$i] * 2 ** 62 < 0 }"}));
  }

  std::string symmetric_condition() {
    return dice_.pick({"$v in v", "sum(v) $c $v + $v", "max(v) - min(v) $c $k",
                       "all(a == $v for a in v)", "count(a == $v for a in v) == 2",
                       "all(a == b for a, b in v)"});
  }

  // Of the distance to the walk's end. It is often too high, and sometimes in just one state.
  void add_estimate(const std::vector<State>& walk) {
    const auto v_in = [&](const State& state) {
      return fmt::format("[{}]", fmt::join(state.begin(), state.begin() + size_, ", "));
    };
    line("const last = " + v_in(walk.back()));
    std::string estimate = dice_.pick(
        {"count(v[i] != last[i] for i in I)", "count(v[i] != last[i] for i in I) - 1",
         "(count(v[i] != last[i] for i in I) + 1) // 2", "int(v[$i] != last[0])", "int(v != last)",
         "int(v[0] != last[0])", "int(v[0] != last[0] or v[1] != last[1])", "0",
         "sum(abs(v[i] - last[i]) for i in I)", "abs(v[0] - last[0]) // ($k + 1)",
         "count(v[i] - v[i - 1] != last[i] - last[i - 1] for i in I if i > 0)"});
    const State& rare = walk[dice_.between(0, static_cast<int>(walk.size()) - 1)];
    if (dice_.one_in(3)) {
      estimate += dice_.one_in(2)
                      ? " + (2 + $k) * (v == " + v_in(rare) + ")"
                      : fmt::format(" + (2 + $k) * (v[0] == {} and v[1] == {})", rare[0], rare[1]);
    }
    line("estimate " + estimate);
  }

  // Most goals are where a walk ends, so that they are some way off and can be reached.
  void add_questions(const Layout& layout, State end) {
    const bool symmetric = dice_.one_in(3) || (unordered_ && !dice_.one_in(6));
    if (dice_.one_in(8)) std::swap(end[0], end[size_ - 1]);
    if (symmetric && dice_.one_in(4)) {
      line("goal " + symmetric_condition());
    } else if (symmetric) {
      line(fmt::format(
          "goal all(count(a == k for a in v) == count(a == k for a in [{0}]) for k in [{0}])",
          fmt::join(end.begin(), end.begin() + size_, ", ")));
    } else if (dice_.one_in(4)) {
      line("goal " + dice_.pick({fmt::format("v[0] == {}", end[0]), "v[0] == $v and v[$i] $c $v",
                                 "6 // (v[$i] - $v) == $k", "all(a == hi for a in v)"}));
    } else {
      line("goal " + exact_goal(layout, end));
    }
    model_.value =
        filled(symmetric ? dice_.pick({"sum(v)", "max(v)"})
                         : dice_.pick({"v[$i]", "v[0] * 10 - v[$i]", "9 // (v[$i] - $v)"}));
    model_.where = filled(dice_.pick({"true", symmetric ? symmetric_condition() : "v[$i] $c $v"}));
    model_.provably_unordered = exact_ && symmetric;
  }

  const bool weighted_ = dice_.one_in(4);
  int size_ = 0;
  int moves_ = 0;
  bool unordered_ = false;
  bool exact_ = true;  // nothing so far tells the slots of v apart on purpose
};

}  // namespace

RandomModel random_model(Dice& dice) {
  while (true) {
    if (auto model = Writer(dice).write()) return *model;
  }
}

}  // namespace decant
