#include "puzzles/number_theory.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

namespace decant::puzzles {
namespace {

std::optional<Value> naive_first_hit(Value step, Value modulus, Value lo, Value hi) {
  for (Value j = 0; j < modulus; ++j) {
    if (lo <= j * step % modulus && j * step % modulus <= hi) return j;
  }
  return std::nullopt;
}

TEST(NumberTheory, FirstHitMatchesTryingEachMultiple) {
  for (Value modulus = 1; modulus <= 24; ++modulus) {
    for (Value step = 0; step <= modulus; ++step) {
      for (Value range = 0; range < modulus * modulus; ++range) {
        const Value lo = range / modulus;
        const Value hi = range % modulus;
        ASSERT_EQ(first_hit(step, modulus, lo, hi), naive_first_hit(step, modulus, lo, hi))
            << step << " mod " << modulus << " in " << lo << ".." << hi;
      }
    }
  }
}

TEST(NumberTheory, BezoutGivesTheLeastInverse) {
  for (Value modulus = 1; modulus <= 60; ++modulus) {
    for (Value a = 0; a <= modulus; ++a) {
      const Value divisor = std::gcd(a, modulus);
      const Bezout found = bezout(a, modulus);
      ASSERT_EQ(found.gcd, divisor);
      ASSERT_EQ(found.inverse % (modulus / divisor),
                naive_first_hit(a, modulus, divisor % modulus, divisor % modulus));
    }
  }
}

TEST(NumberTheory, SortedTermsMatchSorting) {
  for (Value modulus = 1; modulus <= 30; ++modulus) {
    for (Value step = 0; step < modulus; ++step) {
      for (Value first = 0; first < modulus; ++first) {
        std::vector<Value> terms;
        for (Value length = 0; length <= modulus / std::gcd(step, modulus); ++length) {
          const puzzles::Run run{first, step, modulus, length};
          ASSERT_EQ(sorted_terms({&run, 1}), terms);
          terms.push_back((first + length * step) % modulus);
          std::sort(terms.begin(), terms.end());
        }
      }
    }
  }
}

TEST(NumberTheory, WideNumbersKeepAllTheirDigits) {
  const std::vector<Value> amounts(20, 1'000'000'000'000'000'000);
  EXPECT_EQ(to_natural(sum_of(amounts)).digits, "20000000000000000000");
}

}  // namespace
}  // namespace decant::puzzles
