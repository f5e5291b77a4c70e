#pragma once

#include <compare>
#include <concepts>

#include "decant/graph.hpp"

namespace decant {

// A node together with its graph, so that expressions can be written with operators:
// `min(a, capacity - b)`. It is valid until the graph is moved or destroyed.
struct Term {
  Graph* graph = nullptr;
  NodeId id{};

  operator NodeId() const { return id; }  // NOLINT(google-explicit-constructor)
  // These would compare node numbers, and let std::min do so. Use lt(), le() and min().
  friend void operator<=>(Term, Term) = delete;

  [[nodiscard]] Range range() const { return graph->range(id); }
  [[nodiscard]] Term with(Term other) const { return {graph, other.id}; }
  [[nodiscard]] Term with(Value value) const { return {graph, graph->constant(value)}; }
};

template <class T>
concept TermOrNumber = std::same_as<T, Term> || std::integral<T>;

template <class A, class B>
concept Operands = TermOrNumber<A> && TermOrNumber<B> && !(std::integral<A> && std::integral<B>);

template <class A, class B>
requires Operands<A, B> Term combine(Op op, A a, B b) {
  Term any;
  if constexpr (std::same_as<A, Term>) {
    any = a;
  } else {
    any = b;
  }
  const NodeId left = any.with(a);
  return {any.graph, any.graph->binary(op, left, any.with(b))};
}

#define DECANT_TERM_FUNCTION(name, op) \
  template <class A, class B>          \
  requires Operands<A, B> Term name(A a, B b) { return combine(Op::op, a, b); }
DECANT_TERM_FUNCTION(operator+, add)
DECANT_TERM_FUNCTION(operator-, sub)
DECANT_TERM_FUNCTION(operator*, mul)
DECANT_TERM_FUNCTION(operator/, div)
DECANT_TERM_FUNCTION(operator%, mod)
DECANT_TERM_FUNCTION(operator&, bit_and)
DECANT_TERM_FUNCTION(operator|, bit_or)
DECANT_TERM_FUNCTION(min, min)
DECANT_TERM_FUNCTION(max, max)
DECANT_TERM_FUNCTION(eq, eq)
DECANT_TERM_FUNCTION(ne, ne)
DECANT_TERM_FUNCTION(lt, lt)
DECANT_TERM_FUNCTION(le, le)
#undef DECANT_TERM_FUNCTION

inline Term operator!(Term a) { return {a.graph, a.graph->negation(a)}; }
inline Term assume(Term a, Range range) { return {a.graph, a.graph->assume(a, range)}; }

inline Term select(Term condition, TermOrNumber auto then, TermOrNumber auto otherwise) {
  const NodeId first = condition.with(then);
  return {condition.graph, condition.graph->select(condition, first, condition.with(otherwise))};
}

}  // namespace decant
