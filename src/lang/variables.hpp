#pragma once

#include "decant/model.hpp"
#include "lang/unroller.hpp"

namespace decant::lang {

// Adds the variable's slots and its part of the layout. Returns its value in the state.
[[nodiscard]] Datum add_variable(Unroller& unroller, const Declaration& declaration, Model& model);

[[nodiscard]] Datum read_slots(Builder& build, Model& model, const Shape& shape, Type type);

}  // namespace decant::lang
