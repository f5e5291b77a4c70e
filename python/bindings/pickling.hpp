#pragma once

#include "bindings.hpp"

namespace decant::python {

// Adds __getstate__ and __setstate__. Defined for SharedPuzzle, Rules, Reply, Record and Progress.
template <class Bound>
nb::class_<Bound> picklable(nb::class_<Bound> type);

}  // namespace decant::python
