#pragma once

#include <exception>
#include <functional>
#include <string_view>

#include "arguments.hpp"
#include "decant/options.hpp"
#include "unlocked.hpp"

namespace decant::python {

// One call into the library, which runs without the GIL. It takes the GIL back now and then for
// callbacks and signal handlers, and stops if one of them raises.
class Call {
 public:
  explicit Call(const nb::dict& keywords);
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call() = default;

  // Returns work(options), or raises what stopped it.
  template <class Work>
  auto run(const Work& work) {
    auto result = [&] {
      const Unlocked unlocked;
      unlocked_ = &unlocked;
      return work(options_);
    }();
    if (raised_) std::rethrow_exception(raised_);
    return result;
  }

 private:
  void set(std::string_view name, nb::handle value);
  bool report(const Progress& progress);

  Options options_;
  const Unlocked* unlocked_ = nullptr;  // during run()
  nb::handle progress_;                 // the keywords keep it alive
  std::exception_ptr raised_;
};

// For loading and drawing, which take no options but must heed Ctrl-C and the machine's memory.
void run_interruptibly(const std::function<void()>& work);

}  // namespace decant::python
