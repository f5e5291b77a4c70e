#include "judge/brute_force.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <set>
#include <sstream>
#include <unordered_map>
#include <utility>

namespace decant::brute {
namespace {

using Number = std::int64_t;
using Costs = std::vector<std::pair<Numbers, Number>>;  // of states, the cheapest first
using Test = std::function<bool(const Numbers&)>;

struct Vessels {
  Numbers capacities;
  Numbers start;
  bool fill = true;
  bool empty = true;
  bool by_water = false;
  Test banned = [](const Numbers&) { return false; };
};

Vessels tap(const Numbers& capacities) { return {capacities, Numbers(capacities.size(), 0)}; }
Vessels closed(const Numbers& capacities, const Numbers& start) {
  return {capacities, start, false, false};
}

// From and to are jugs, or -1 for the tap and the drain. Gives the water shifted.
Number shift(const Numbers& capacities, Numbers& state, int from, int to) {
  const Number plenty = Number{1} << 40;
  const Number water =
      std::min(from < 0 ? plenty : state[from], to < 0 ? plenty : capacities[to] - state[to]);
  if (from >= 0) state[from] -= water;
  if (to >= 0) state[to] += water;
  return water;
}

Costs reach(const Vessels& rules) {
  const int jugs = static_cast<int>(rules.start.size());
  std::unordered_map<Number, Number> offered;  // the least cost so far, by a state's number
  const auto offer_for = [&](const Numbers& state) -> Number& {
    Number number = 0;
    for (int jug = 0; jug < jugs; ++jug) number = number * (rules.capacities[jug] + 1) + state[jug];
    return offered.try_emplace(number, INT64_MAX).first->second;
  };
  offer_for(rules.start) = 0;
  Costs costs;
  Numbers next;
  for (std::multimap<Number, Numbers> queue = {{0, rules.start}}; !queue.empty();
       queue.erase(queue.begin())) {
    const auto& [cost, state] = *queue.begin();
    if (rules.banned(state) || offer_for(state) < cost) continue;
    costs.emplace_back(state, cost);
    for (int from = rules.fill ? -1 : 0; from < jugs; ++from) {
      for (int to = rules.empty ? -1 : 0; to < jugs; ++to) {
        if (from == to) continue;
        next = state;
        const Number water = shift(rules.capacities, next, from, to);
        if (water == 0) continue;
        const Number total = cost + (rules.by_water ? water : 1);
        if (Number& best = offer_for(next); total < best) queue.emplace(best = total, next);
      }
    }
  }
  return costs;
}

Number least(const Costs& costs, const Test& goal) {
  for (const auto& [state, cost] : costs) {
    if (goal(state)) return cost;
  }
  return -1;
}

Test some_holds(Number amount, int jugs = 1) {
  return
      [=](const Numbers& state) { return std::count(state.begin(), state.end(), amount) >= jugs; };
}
Test first_holds(Number amount) {
  return [=](const Numbers& state) { return state[0] == amount; };
}
Test exactly(const Numbers& amounts) {
  return [=](const Numbers& state) { return state == amounts; };
}

std::string number_or(Number number, const char* refusal) {
  return number < 0 ? refusal : std::to_string(number);
}

std::string amounts_in_c(const Numbers& query) {
  std::set<Number> amounts;
  for (const auto& [state, cost] : reach(closed(query, {0, 0, query[2]}))) {
    if (state[0] == 0) amounts.insert(state[2]);
  }
  std::string line;
  for (const Number amount : amounts) line += (line.empty() ? "" : " ") + std::to_string(amount);
  return line;
}

std::string heaps_equal(const Numbers& start) {
  using Heaps = std::array<Number, 3>;
  const Number side = start[0] + start[1] + start[2] + 1;
  std::string seen(side * side, 0);  // by the least heap and the greatest
  for (std::vector<Heaps> stack = {{start[0], start[1], start[2]}}; !stack.empty();) {
    const auto [a, b, c] = stack.back();
    stack.pop_back();
    const Number low = std::min({a, b, c});
    const Number high = std::max({a, b, c});
    const Number middle = a + b + c - low - high;
    if (low == high) return "1";
    if (std::exchange(seen[low * side + high], 1) != 0) continue;
    stack.push_back({2 * low, high - low, middle});
    if (low < middle) stack.push_back({2 * low, middle - low, high});
    if (middle < high) stack.push_back({2 * middle, high - middle, low});
  }
  return "0";
}

std::string pails(const Numbers& query) {
  Number best = query[3];
  for (const auto& [state, moves] : reach(tap({query[0], query[1]}))) {
    if (moves <= query[2]) best = std::min(best, std::abs(state[0] + state[1] - query[3]));
  }
  return std::to_string(best);
}

std::string least_poured(const Numbers& query) {
  Vessels rules = closed({query[0], query[1], query[2]}, {0, 0, query[2]});
  rules.by_water = true;
  const Costs costs = reach(rules);
  Number amount = query[3];
  while (least(costs, some_holds(amount)) < 0) --amount;
  return std::to_string(least(costs, some_holds(amount))) + " " + std::to_string(amount);
}

std::string gasoline(const Numbers& query) {
  std::set<Number> totals;
  for (const auto& [cans, cost] : reach({query, {0, 0, 0}, true, false})) {
    totals.insert({cans[0], cans[1], cans[2], cans[0] + cans[1], cans[0] + cans[2],
                   cans[1] + cans[2], cans[0] + cans[1] + cans[2]});
  }
  return std::to_string(totals.size() - 1);
}

Number moves_to_targets(const Numbers& pairs, bool with_tap) {
  Numbers capacities;
  Numbers targets;
  for (std::size_t i = 0; i < pairs.size(); ++i)
    (i % 2 == 0 ? capacities : targets).push_back(pairs[i]);
  const Vessels rules = with_tap ? tap(capacities) : Vessels{capacities, capacities, false, true};
  return least(reach(rules), exactly(targets));
}

std::string two_jug_answer(std::string_view problem, const Numbers& query) {
  Vessels rules = tap({query[0], query[1]});
  rules.by_water = problem == "cses-3213";
  const Costs costs = reach(rules);
  const Number target = query[2];
  if (problem == "boj-14867") return number_or(least(costs, exactly({target, query[3]})), "-1");
  if (problem == "cses-3213") return number_or(least(costs, first_holds(target)), "-1");
  if (problem == "cses-3214") return least(costs, first_holds(target)) < 0 ? "NO" : "YES";
  if (problem == "leetcode-365") {
    const Test total = [=](const Numbers& state) { return state[0] + state[1] == target; };
    return least(costs, total) < 0 ? "false" : "true";
  }
  const Number moves = least(costs, some_holds(target));
  if (problem == "hackerrank-die-hard-3") return moves < 0 ? "NO" : "YES";
  return number_or(moves, problem == "poj-3414" ? "impossible" : "-1");
}

bool doubling_works(Numbers boxes, std::istream& lines) {
  const auto filled = [&] { return boxes.size() - std::count(boxes.begin(), boxes.end(), 0); };
  Number count = 0;
  lines >> count;
  if (count == -1) return filled() < 2;
  for (std::size_t i = 0, j = 0; lines >> i >> j; --count) {
    if (i == j || boxes.at(i - 1) > boxes.at(j - 1)) return false;
    boxes[j - 1] -= boxes[i - 1];
    boxes[i - 1] *= 2;
  }
  return count == 0 && filled() == 2;
}

}  // namespace

std::string answer(std::string_view problem, const Numbers& query) {
  if (problem == "boj-2251" || problem == "usaco-milk3") return amounts_in_c(query);
  if (problem == "boj-12886") return heaps_equal(query);
  if (problem == "usaco-pails") return pails(query);
  if (problem == "uva-10603") return least_poured(query);
  if (problem == "timus-1437") return gasoline(query);
  if (problem == "oi-mokra-robota") return number_or(moves_to_targets(query, false), "NIE");
  if (problem == "przelewanka") return number_or(moves_to_targets(query, true), "-1");
  if (problem == "hdu-1495") {
    const Costs costs = reach(closed(query, {query[0], 0, 0}));
    return number_or(query[0] % 2 == 0 ? least(costs, some_holds(query[0] / 2, 2)) : -1, "NO");
  }
  if (problem == "euler-758") {
    const Vessels rules =
        closed({query[0], query[1], query[0] + query[1]}, {query[0], query[1], 0});
    return number_or(least(reach(rules), some_holds(1)), "none");
  }
  return two_jug_answer(problem, query);
}

std::vector<std::string> two_bucket_answers(const Numbers& query) {
  const Number first = query[3];
  Vessels rules = tap({query[0], query[1]});
  rules.start[first] = query[first];
  rules.banned = [&](const Numbers& state) {
    return state[first] == 0 && state[1 - first] == query[1 - first];
  };
  const Costs costs = reach(rules);
  const Number best = least(costs, some_holds(query[2]));
  if (best < 0) return {"impossible\n"};
  std::vector<std::string> answers;
  for (const auto& [state, moves] : costs) {
    for (const int bucket : {0, 1}) {
      if (moves != best || state[bucket] != query[2]) continue;
      answers.push_back(std::to_string(best + 1) + (bucket == 0 ? " one " : " two ") +
                        std::to_string(state[1 - bucket]) + "\n");
    }
  }
  return answers;
}

bool plan_works(std::string_view problem, const Numbers& query, const std::string& output) {
  static const std::map<std::string_view, std::vector<std::string>> spellings = {
      {"uva-571", {"fill A", "fill B", "empty A", "empty B", "pour A B", "pour B A"}},
      {"poj-3414", {"FILL(1)", "FILL(2)", "DROP(1)", "DROP(2)", "POUR(1,2)", "POUR(2,1)"}},
      {"cses-3213", {"FILL A", "FILL B", "EMPTY A", "EMPTY B", "MOVE A B", "MOVE B A"}}};
  const std::vector<std::pair<int, int>> flows = {{-1, 0}, {-1, 1}, {0, -1},
                                                  {1, -1}, {0, 1},  {1, 0}};
  std::istringstream lines(output);
  if (problem == "cf-341e") return doubling_works(query, lines);

  const std::vector<std::string>& words = spellings.at(problem);
  std::string head;
  if (problem != "uva-571") std::getline(lines, head);
  Numbers state = {0, 0};
  Number moves = 0;
  Number water = 0;
  std::string line;
  for (; std::getline(lines, line) && line != "success"; ++moves) {
    const auto [from, to] = flows.at(std::find(words.begin(), words.end(), line) - words.begin());
    const Number shifted = shift(query, state, from, to);
    if (shifted == 0) return false;
    water += shifted;
  }
  if (problem == "uva-571") return line == "success" && state[1] == query[2];
  if (problem == "poj-3414") return head == std::to_string(moves) && some_holds(query[2])(state);
  return head == std::to_string(moves) + " " + std::to_string(water) && state[0] == query[2];
}

}  // namespace decant::brute
