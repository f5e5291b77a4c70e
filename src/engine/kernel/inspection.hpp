#pragma once

#include <span>
#include <utility>
#include <vector>

#include "engine/encoding/encoding.hpp"
#include "engine/kernel/recipe.hpp"
#include "engine/proof/system.hpp"

namespace decant {

// A move in terms of the key.
struct KeyMove {
  Term enabled;
  Term cost;
  NodeId attempted;
  std::vector<std::pair<std::size_t, Term>> updates;
  std::vector<SlotValue> overwritten;
};

// A recipe over decoded states that the caller fills in.
class Inspection {
 public:
  Inspection(const System& system, const Encoding& encoding, Range region = {});
  Inspection(const Inspection&) = delete;
  Inspection& operator=(const Inspection&) = delete;
  ~Inspection() = default;

  // The system's nodes, as nodes of the recipe.
  [[nodiscard]] Terms import(std::span<const NodeId> nodes);
  [[nodiscard]] Term import(NodeId node) { return import({&node, 1})[0]; }
  // Those of the moves that may be enabled. Their faults and clips become the recipe's.
  [[nodiscard]] std::vector<KeyMove> import_moves(std::span<const Transition* const> moves);

  // Yields the words, as keys of `bytes`, where `when` holds.
  void yield(Term when, const Terms& words, std::size_t bytes);
  [[nodiscard]] Yield yield_of(const KeyMove& move) const;  // its successor

  Recipe recipe;
  Decoded decoded;

 private:
  const System* system_;
  const Encoding* encoding_;
};

}  // namespace decant
