#pragma once

#include <cstdint>
#include <initializer_list>
#include <random>
#include <string>

namespace decant {

// Seeded choices that are the same with every standard library.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : bits_(seed) {}

  int between(int lo, int hi) { return lo + static_cast<int>(bits_() % (hi - lo + 1)); }
  bool one_in(int cases) { return between(1, cases) == 1; }

  template <class T = std::string>
  T pick(std::initializer_list<std::type_identity_t<T>> options) {
    return options.begin()[bits_() % options.size()];
  }

 private:
  std::mt19937_64 bits_;
};

}  // namespace decant
