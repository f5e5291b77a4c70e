// What the tests of solve() share: small puzzles, and second opinions on answers.
#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <random>
#include <string>
#include <vector>

#include "decant/solve.hpp"

namespace decant::twins {

inline constexpr Value huge = 1'000'000'000'000'000'000;

[[nodiscard]] inline Value between(std::mt19937_64& random, Value lo, Value hi) {
  return std::uniform_int_distribution<Value>(lo, hi)(random);
}

// Each list of `count` numbers in 0..largest. It stops at a test's first failure.
void for_each_list(std::size_t count, Value largest,
                   const std::function<void(const State&)>& visit);

[[nodiscard]] Jugs poured(std::vector<Value> capacities, State start);
[[nodiscard]] Goal random_goal(std::mt19937_64& random, const std::vector<Value>& capacities);

// For messages.
[[nodiscard]] std::string shown(const Puzzle& puzzle, const Question& question);

// Whether the steps first..last follow from each other on the puzzle's model.
[[nodiscard]] testing::AssertionResult steps_are_legal(const Puzzle& puzzle,
                                                       const Question& question, const Plan& plan,
                                                       Steps steps);

// Whether solve() says the same as a search, and any plan that it gives is legal, has the cost that
// it claims and ends at the goal. With `method`, also whether that is how it was answered.
[[nodiscard]] testing::AssertionResult matches_search(
    const Puzzle& puzzle, const Question& question, std::optional<Method> method = Method::formula);

}  // namespace decant::twins
