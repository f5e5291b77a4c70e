#pragma once

#include <chrono>
#include <optional>

#include "decant/options.hpp"

namespace decant {

// Lets a series of searches act as one: they share the time limit, and report progress together.
class SharedLimits {
 public:
  using Seconds = std::chrono::duration<double>;

  // The options must outlive this, and are read anew at each check.
  explicit SharedLimits(const Options& options);
  SharedLimits(const SharedLimits&) = delete;
  SharedLimits& operator=(const SharedLimits&) = delete;
  ~SharedLimits() = default;

  // Call this between searches, of which many are too short to report by themselves. The next
  // search takes the whole job from `done` to `then`, both in 0..1.
  [[nodiscard]] std::optional<Limit> check(double done, double then);

  // For the next search.
  [[nodiscard]] const Options& options() const { return inner_; }

  [[nodiscard]] Seconds elapsed() const { return std::chrono::steady_clock::now() - began_; }

 private:
  bool report(Progress progress);

  const Options* outer_;
  Options inner_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  Seconds reported_{0};
  Progress latest_;
  double done_ = 0;
  double then_ = 0;
  bool interrupted_ = false;
};

}  // namespace decant
