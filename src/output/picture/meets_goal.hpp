#pragma once

#include "decant/error.hpp"
#include "model/replay.hpp"

namespace decant::picture {

// A picture also shows states beyond the goal, where the goal's expression may fail without that
// being an error of the answer. Such a state is no goal.
[[nodiscard]] inline bool meets_goal(Replay& replay, const State& state) {
  try {
    return replay.is_goal(state);
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace decant::picture
