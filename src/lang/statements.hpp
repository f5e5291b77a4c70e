#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "lang/unroller.hpp"

namespace decant::lang {

// Values by the number of their cell.
using Changes = std::map<std::size_t, Datum>;

// Runs a move's body, and returns what it leaves in the globals that it assigns to. They are then
// as they were before.
[[nodiscard]] Changes run_body(Unroller& unroller, const Block& body);

}  // namespace decant::lang
