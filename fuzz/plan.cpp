// Reads arbitrary bytes as a plan. The first byte picks the puzzle.
#include <cstdint>
#include <cstdlib>
#include <string>
#include <utility>
#include <vector>

#include "decant/solve.hpp"

namespace {

using namespace decant;

constexpr const char* mixed_rules = R"(
enum Side { near, far }
var boat: Side
var lit[i in 0..<2]: bool = false
var mark: "a#' [" = 'a'
var x: -3..3 clip = 0
move cross(s in Side) { require boat != s; boat = s; cost 2 }
move flip(pair in subsets(0..<2)) { for i in pair { lit[i] = not lit[i] } }
move write(c in "a#' [") { mark = c }
move step(n in [-1, 1, 1]) { x += n }
move Step { x = 3 }
move start { x = 0 }
legal x != -2
goal x == 2 and boat == far
)";

struct Asked {
  Puzzle puzzle;
  Goal goal;
  std::uint64_t least_cost;
};

Asked asked(Puzzle puzzle, Goal goal) {
  const Answer best = solve(puzzle, {.goal = goal});
  return {std::move(puzzle), std::move(goal), std::stoull(best.cost.value().digits)};
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const std::vector<Asked> puzzles{
      asked(Jugs{{3, 5}}, goal::Amount{2}),
      asked(Jugs{{2, 3, 5}, {0, 0, 5}, false, false, true}, goal::Amount{1}),
      asked(Stones{{1, 2, 3}}, {}),
      asked(Splits{2, 4}, goal::Empty{}),
      asked(build_model(Rules{{"mixed.dec", mixed_rules}}), {}),
  };
  if (size == 0) return 0;
  const auto& [puzzle, goal, least_cost] = puzzles[data[0] % puzzles.size()];
  try {
    const Answer answer =
        solve(puzzle, {.ask = Ask::check, .goal = goal, .plan = {"plan", {data + 1, data + size}}});
    const Verdict verdict = answer.verdict.value();
    if (!verdict.valid) {
      if (answer.reason.empty()) std::abort();
      return 0;
    }
    const std::uint64_t cost = std::stoull(answer.cost.value().digits);
    if (cost < least_cost || verdict.shortest != (cost == least_cost)) std::abort();
  } catch (const InputError& error) {
    if (error.cause().empty()) std::abort();
  }
  return 0;
}
