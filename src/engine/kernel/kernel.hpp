#pragma once

#include <cstddef>
#include <functional>

#include "base/keys.hpp"

namespace decant {

class AffinePieces;

inline constexpr unsigned failed_flag = 1;
inline constexpr unsigned clipped_flag = 2;

// Works out something for each key of a batch: its successors, whether it is a goal, a value.
class Kernel {
 public:
  using Receiver = std::function<void(Batch&)>;

  Kernel() = default;
  Kernel(const Kernel&) = delete;
  Kernel& operator=(const Kernel&) = delete;
  virtual ~Kernel() = default;

  // Hands over all outputs, and returns the flags that were raised. Only the outputs of a single
  // yield keep the order of their keys. Different workers may call at once. Requires fewer than
  // 2^32 keys, with a vector of readable memory after them, as a KeyList has.
  virtual unsigned run(unsigned worker, Keys keys, const Receiver& receive) = 0;

  // Roughly the operations for one key.
  [[nodiscard]] virtual std::size_t work() const = 0;

  // Compiles for many keys now, so that it happens on this thread and not on whichever comes first.
  virtual void warm_up() {}

  // The kernel that long batches take for such a key, which is therefore the one to check.
  [[nodiscard]] virtual Kernel& serving(Keys /*key*/) { return *this; }

  // Null until they have been asked for often, and if they do not suit. For worker 0 alone.
  [[nodiscard]] virtual AffinePieces* pieces() { return nullptr; }
};

}  // namespace decant
