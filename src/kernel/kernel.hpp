#pragma once

#include <algorithm>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "decant/options.hpp"
#include "kernel/execute.hpp"
#include "kernel/keys.hpp"
#include "kernel/recipe.hpp"

namespace decant {

// Some of a kernel's outputs, which the receiver may overwrite.
struct Batch {
  Keys keys;
  std::uint32_t* rows;  // for each, which of the given keys it came from
  const Value* costs;
};

// Runs a recipe over keys. Its two programs are compiled when they are first needed.
class Kernel {
 public:
  Kernel(Recipe recipe, unsigned workers, const Tuning& tuning);

  // Hands all outputs to receive(Batch), in no set order, and returns the flags that were raised.
  // Different workers may call at once. Requires fewer than 2^32 keys.
  template <class Receive>
  unsigned run(unsigned worker, Keys keys, Receive receive) {
    Machine& machine = this->machine(worker, keys.count > narrow_level_);
    Yielded yielded = machine.yielded;
    const auto hand_over = [&] {
      receive(
          Batch{{yielded.keys, yielded.count, recipe_.output_bytes}, yielded.rows, yielded.costs});
      yielded.count = 0;
    };
    Run run{machine.program, machine.workspace, keys.data, 0, 0};
    for (; run.first < keys.count; run.first += run.count) {
      run.count = std::min(machine.rows, keys.count - run.first);
      for (std::size_t at = 0; (at = machine.execute(run, at, yielded)) != 0;) hand_over();
    }
    if (yielded.count > 0) hand_over();
    return yielded.flags;
  }

  // Roughly the operations for one key.
  [[nodiscard]] std::size_t work() const { return recipe_.graph.size(); }

 private:
  struct Machine {
    const Program* program = nullptr;
    Execute execute = nullptr;
    std::size_t rows = 0;
    std::byte* workspace = nullptr;
    Yielded yielded;
    std::unique_ptr<std::byte[]> memory;
  };

  Machine& machine(unsigned worker, bool wide) {
    Machine& machine = machines_[2 * worker + (wide ? 1 : 0)];
    if (machine.program == nullptr) set_up(machine, wide);
    return machine;
  }
  void set_up(Machine& machine, bool wide);

  Recipe recipe_;
  std::size_t narrow_level_;
  std::size_t batch_;
  std::mutex compiling_;
  std::optional<Program> narrow_;
  std::optional<Program> wide_;
  std::vector<Machine> machines_;
};

}  // namespace decant
