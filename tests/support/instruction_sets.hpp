#pragma once

#include <gtest/gtest.h>

#include "kernel/targets.hpp"
// After the choice of targets.
#include <hwy/targets.h>

namespace decant::test {

// Calls test() with each instruction set that the kernel has and this machine can run.
template <class Test>
void for_each_instruction_set(Test test) {
  hwy::SetSupportedTargetsForTest(0);
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    test();
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace decant::test
