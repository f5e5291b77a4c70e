// Loading, proving and compiling large rules takes seconds and hundreds of megabytes, in code that
// knows nothing of limits. It counts its steps here, so that whoever does know can look in.
#pragma once

#include <cstddef>
#include <functional>

namespace decant {

// While it lives, `look` is called after every so many steps on this thread, and may throw.
class Pacer {
 public:
  explicit Pacer(std::function<void()> look);
  Pacer(const Pacer&) = delete;
  Pacer& operator=(const Pacer&) = delete;
  ~Pacer();

  // A step is about the work of visiting one node. Large steps are announced before they are taken.
  static void count(std::size_t steps) {
    steps_since_look += steps;
    if (steps_since_look >= steps_between_looks) look();
  }

 private:
  static void look();

  static constexpr std::size_t steps_between_looks = 1 << 14;
  static inline thread_local std::size_t steps_since_look = 0;
  static inline thread_local Pacer* innermost = nullptr;

  std::function<void()> look_;
  Pacer* outer_;
};

}  // namespace decant
