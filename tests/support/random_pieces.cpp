#include "support/random_pieces.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "support/rule_writer.hpp"

namespace decant {
namespace {

// Every family declares an array v of n slots. $i is an index, and $v a value of its domain. In a
// move, a, b, c and d are different indices.
class PieceWriter : RuleWriter {
 public:
  using RuleWriter::RuleWriter;

  RandomModel write() {
    constexpr std::array families{&PieceWriter::dials,  &PieceWriter::shuffles,
                                  &PieceWriter::twists, &PieceWriter::places,
                                  &PieceWriter::crowd,  &PieceWriter::stack};
    roll_one_in(10);
    (this->*families.at(dice_.between(0, families.size() - 1)))();
    const Model model = model_.load(false);
    add_goal(model.layout, walk(model).back());
    model_.value = "v[0]";
    model_.where = "true";
    return model_;
  }

 private:
  void declare(int size, int greatest, const std::string& start) {
    size_ = size;
    draws_['i'] = {0, size - 1};
    draws_['v'] = {0, greatest};
    line(fmt::format("const n = {}; const I = 0..<n; const m = {}", size, greatest + 1));
    line("var v[i in I]: 0..<m = " + start);
  }

  void move(const std::string& body) {
    const std::string indices = shuffled(size_);
    line(fmt::format("move m{} {{ let a, b, c, d = {}[:4]; {}{} }}", moves_++, indices, body,
                     weighted_ ? "; cost $k" : ""));
  }

  std::string guard() {
    if (dice_.one_in(25)) return loop_guard_ + "; ";
    return dice_.pick({"", "", "require `v[a] $c $v`; ", "require `v[$i] != $v`; "});
  }

  void guarded_moves(int least, std::initializer_list<std::string> bodies) {
    for (int left = dice_.between(least, 2 * least); left > 0; --left) {
      const std::string condition = guard();
      move(condition + dice_.pick(bodies));
    }
  }

  void dials() {
    declare(4, dice_.between(2, 4), "[$v, $v, $v, $v][i]");
    guarded_moves(5, {"v[a] = (v[a] + 1) % m", "v[a] = (v[a] + $k) % m", "v[a] = $v",
                      "v[a] = [$v, $v, $v, $v, $v][v[a]]"});
    if (dice_.one_in(2))
      move(dice_.pick({"v[a] = (v[a] + 1) % m; v[b] = (v[b] + 1) % m", "v[a] = v[b]"}));
  }

  void shuffles() {
    const int size = dice_.between(4, 6);
    declare(size, size - 1, dice_.pick({"i", "i", "max(i - 1, 0)", "min(i, 3)"}));
    guarded_moves(3, {"v[a], v[b] = v[b], v[a]", "v[a], v[b], v[c] = v[b], v[c], v[a]"});
    rarely({"move lose { require v[$i] == $v; v[$i] = $v }"});
  }

  void twists() {
    declare(4, 3, "i");
    line("var o[i in I]: 0..1 = 0");
    guarded_moves(2, {"v[a], v[b], o[a], o[b] = v[b], v[a], o[b], 1 - o[a]",
                      "v[a], v[b], v[c], o[a], o[b], o[c] = v[b], v[c], v[a], o[b], o[c], o[a]"});
    if (dice_.one_in(2))
      move("v[a], v[b], v[c], o[a], o[b], o[c] = v[b], v[c], v[a], o[c], o[a], o[b]");
  }

  // Each slot is where one piece is, and the first is the gap.
  void places() {
    const int size = dice_.between(4, 5);
    declare(size, size - 1, "i");
    line(
        "move slide(k in 1..<n) { require abs(v[k] - v[0]) in [1, 2 + $k % 2]; v[k], v[0] = v[0], "
        "v[k] }");
    rarely({"move drop(k in 1..<n) { require v[0] == 1 and v[k] == 0; v[k] = $v }",
            "move jump { require v[0] == $v; v[0] = $v }"});
  }

  // A walker carries things that are all alike.
  void crowd() {
    declare(dice_.between(5, 7), 1, dice_.pick({"i < 2", "i < 3", "i % 2", "i > 1"}));
    line("var at: 0..2 = 0; move walk(to in 0..2) { require to == (at + 1) % 3; at = to }");
    const std::string hop = "require at == $k % 3 and v[a] == 1 and v[b] == 0; v[a] = 0; v[b] = 1";
    for (int left = dice_.between(8, 16); left > 0; --left)
      move(hop + dice_.pick({"", "", "; require v[c] == $v", "; at = $k % 3"}));
    if (dice_.one_in(2)) return;
    const std::string odd = dice_.pick(
        {hop + "; require v[c] == 1 and v[d] == 0; v[c] = 0; v[d] = 1",
         "require at == 0 and v[a] == 0; v[a] = 1", "require at == 0 and v[a] == 1; v[a] = 0"});
    for (int left = dice_.between(1, 12); left > 0; --left) move(odd);
  }

  // Its estimate counts gaps, as the screen likes.
  void stack() {
    const int size = dice_.between(5, 6);
    declare(size, size - 1, shuffled(size) + "[i]");
    // With only a few flips, none may raise the estimate by just 1.
    line("move flip(k in " + dice_.pick({"2..n", "[2, n - 1, n]"}) + ") { " +
         dice_.pick({"", "", "", "require k != 2 or v[0] != $v; ",
                     "if k == 2 { " + loop_guard_ + " }; "}) +
         "v = reversed(v[:k]) + v[k:] }");
    line("def gap(x, y) = abs(x - y) > 1" +
         dice_.pick({"", " and x + y != 2 + $k", " and x * y != 0"}));
    line("estimate count(gap(v[i], v[i + 1]) for i in 0..<n - 1)" +
         dice_.pick({"", "", " + (v[n - 1] != n - 1)", " + (v[$i] == $v)", " - 1"}));
    sorts_ = true;
  }

  void add_goal(const Layout& layout, const State& end) {
    if (sorts_) return line("goal v == I");
    line(fmt::format("const last = [{}]", fmt::join(end.begin(), end.begin() + size_, ", ")));
    // The count has too many cases for boxes.
    any_line({"goal " + exact_goal(layout, end), "goal v == last", "goal v[1:] == last[1:]",
              "goal all(v[i] == last[i] for i in I if last[i] > 0)",
              "var z[i in 0..11]: 0..1 = 0; goal v[3] == last[3] and sum(z) == v[0] - last[0]"});
  }

  // No operator stands for it exactly.
  const std::string loop_guard_ = "let r = v[$i]; while r > 1 { r -= 2 }; require r == 0";
  const bool weighted_ = dice_.one_in(8);
  int size_ = 0;
  int moves_ = 0;
  bool sorts_ = false;
};

}  // namespace

RandomModel random_pieces(Dice& dice) { return PieceWriter(dice).write(); }

}  // namespace decant
