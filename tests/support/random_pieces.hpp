#pragma once

#include "support/random_model.hpp"

namespace decant {

// A small puzzle that estimates are made for, or that just misses: its moves are irregular, and
// never fail or clip.
[[nodiscard]] RandomModel random_pieces(Dice& dice);

}  // namespace decant
