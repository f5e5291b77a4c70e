// The three founding problems, each as a judge's input and as a puzzle.
#include <decant/decant.hpp>
#include <iostream>

int main() try {
  std::cout << decant::judge_answer("boj-2251", {"input", "8 9 10"}).output
            << decant::judge_answer("boj-14867", {"input", "3 7 3 2"}).output
            << decant::judge_answer("boj-12886", {"input", "10 15 35"}).output;

  const decant::Options search{.formulas = false};
  const decant::Jugs closed{{8, 9, 10}, {0, 0, 10}, false, false};
  const decant::Question values{
      .ask = decant::Ask::values, .values = "C", .where = decant::goal::Condition{"A == 0"}};
  const decant::Question plan{.goal = decant::goal::Pattern{{3, 2}}};
  const decant::Answer equal = decant::solve(decant::Stones{{10, 15, 35}}, {}, search);
  std::cout << decant::to_text(closed, values, decant::solve(closed, values, search))
            << decant::solve(decant::Jugs{{3, 7}}, plan, search).moves.value() << '\n'
            << (equal.result == decant::Result::solved) << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
