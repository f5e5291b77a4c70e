// Answers made by hand, so that rendering is tested apart from solving.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "decant/render.hpp"

namespace decant::samples {

inline Layout named_slots(const std::vector<std::string>& names) {
  Layout layout;
  for (const std::string& name : names) layout.push_back({name, {}, {.slot = layout.size()}});
  return layout;
}

inline Answer planned(Layout layout, State start, const std::vector<Step>& steps) {
  Answer answer{.layout = std::move(layout), .moves = steps.size()};
  answer.cost = Natural::of(steps.size());
  answer.plans.push_back({std::move(start), steps.size(), steps.size(),
                          [steps](std::uint64_t number) { return steps.at(number - 1); }});
  return answer;
}

inline Answer two_pours() {
  return planned(named_slots({"A", "B"}), {0, 0}, {{"fill B", {0, 5}}, {"pour B A", {3, 2}}});
}

// One variable counts the steps.
inline Answer counting(std::uint64_t moves) {
  Answer answer{.layout = named_slots({"x"}), .moves = moves};
  answer.plans.push_back({{0}, moves, moves, [](std::uint64_t number) {
                            return Step{"up", {static_cast<Value>(number)}};
                          }});
  return answer;
}

// A variable of every type, one of them a ragged array.
inline Answer typed() {
  using Kind = ValueType::Kind;
  const auto list = [](std::vector<Shape> items) { return Shape{true, 0, std::move(items)}; };
  const Layout layout{
      {"on", {Kind::boolean}, {.slot = 0}},
      {"pet", {Kind::member, {"cat", "toad"}}, {.slot = 1}},
      {"c", {Kind::character}, {.slot = 2}},
      {"t", {}, list({list({}), list({{.slot = 3}, {.slot = 4}})})},
  };
  return planned(layout, {0, 0, U'물', 1, 2}, {{"go(\"x\")", {1, 1, 0x1b, -10, 2}}});
}

}  // namespace decant::samples
