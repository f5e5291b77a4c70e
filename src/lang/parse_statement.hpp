#pragma once

#include "lang/cursor.hpp"
#include "lang/syntax.hpp"

namespace decant::lang {

// Adds the statements between { and }.
void parse_block(Cursor& in, Block& block);

}  // namespace decant::lang
