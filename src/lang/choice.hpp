// One of several values, where the state decides which. Lists are chosen item by item.
#pragma once

#include <span>

#include "lang/builder.hpp"

namespace decant::lang {

// Each {} in the complaint stands for the kind of one of them.
[[noreturn]] void refuse_kinds(const Builder& build, const Datum& a, const Datum& b,
                               fmt::format_string<Span, Span> complaint);

// The type that covers both. Refuses them unless both are characters or both numbers.
[[nodiscard]] Type common_type(Builder& build, const Datum& a, const Datum& b,
                               fmt::format_string<Span, Span> complaint);

[[nodiscard]] Datum choose(Builder& build, NodeId condition, const Datum& then,
                           const Datum& otherwise);

// The option whose number, counted from `first`, is the index. Any of them where there is none.
[[nodiscard]] Datum pick(Builder& build, NodeId index, Value first, std::span<const Datum> options);

// Graph::lookup, paid for.
[[nodiscard]] Datum look_up(Builder& build, std::span<const Value> table, NodeId index, Type type);

}  // namespace decant::lang
