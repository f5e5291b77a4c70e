#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <unordered_map>
#include <vector>

#include "decant/value.hpp"

namespace decant {

// Every operation is total, because a search also computes rows whose guard is false: arithmetic
// wraps, and dividing by zero or a negative shift or power gives 0. A model lists those cases as
// Faults. Truth values are 0 and 1, so the bitwise operations serve as `and`, `or` and `not`.
enum class Op : std::uint8_t {
  constant,
  input,
  add,
  sub,
  mul,
  div,  // rounds down
  mod,  // takes the divisor's sign
  pow,
  min,
  max,
  shl,
  shr,
  bit_and,
  bit_or,
  bit_xor,
  eq,
  ne,
  lt,
  le,
  add_overflows,
  sub_overflows,
  mul_overflows,
  pow_overflows,
  shl_overflows,
  popcount,  // of the absolute value
  lookup,    // a table's item; an index outside it gives the nearest end
  assume,    // its operand, which is promised to be in the node's range wherever it matters
  select,    // a ? b : c
};

// Operands always have smaller ids than their users.
enum class NodeId : std::uint32_t {};

inline constexpr NodeId false_node{0};  // the constant 0, in every graph
inline constexpr NodeId true_node{1};   // the constant 1

struct Range {
  Value lo = std::numeric_limits<Value>::min();
  Value hi = std::numeric_limits<Value>::max();

  [[nodiscard]] bool single() const { return lo == hi; }
  [[nodiscard]] bool contains(Value value) const { return lo <= value && value <= hi; }
  [[nodiscard]] bool within(Range other) const { return other.lo <= lo && hi <= other.hi; }
  // hi - lo, which always fits.
  [[nodiscard]] std::uint64_t span() const {
    return static_cast<std::uint64_t>(hi) - static_cast<std::uint64_t>(lo);
  }
  bool operator==(const Range&) const = default;
};

struct Node {
  Op op = Op::constant;
  NodeId a{};
  NodeId b{};
  NodeId c{};
  Range range;  // holds every value that the node can take

  // The number of an input, or of a lookup's table.
  [[nodiscard]] std::size_t index() const { return static_cast<std::size_t>(c); }
  bool operator==(const Node&) const = default;
};

// Expressions over numbered inputs. Equal subexpressions are one node, and whatever constants and
// ranges decide is folded as it is built, so a check that cannot fail comes back as false_node.
class Graph {
 public:
  Graph();

  NodeId constant(Value value);
  NodeId input(std::size_t index, Range range);
  NodeId binary(Op op, NodeId a, NodeId b);
  NodeId popcount(NodeId a);
  NodeId lookup(std::span<const Value> table, NodeId index);  // requires a table with items
  NodeId assume(NodeId a, Range range);
  NodeId select(NodeId condition, NodeId then, NodeId otherwise);

  // These take any number as true unless it is 0, and give 0 or 1.
  NodeId truth(NodeId a);
  NodeId negation(NodeId a);
  NodeId both(NodeId a, NodeId b);
  NodeId either(NodeId a, NodeId b);

  [[nodiscard]] const Node& operator[](NodeId id) const {
    return nodes_[static_cast<std::size_t>(id)];
  }
  [[nodiscard]] Range range(NodeId id) const { return (*this)[id].range; }
  [[nodiscard]] bool is_constant(NodeId id) const { return (*this)[id].op == Op::constant; }
  [[nodiscard]] bool is_truth(NodeId id) const { return range(id).within({0, 1}); }
  [[nodiscard]] const std::vector<Value>& table(const Node& node) const {
    return tables_[node.index()];
  }
  [[nodiscard]] std::size_t size() const { return nodes_.size(); }

 private:
  // A part of the hash spares most looks at nodes, which in a large graph miss the cache.
  struct Bucket {
    std::uint32_t hash = 0;  // 0 while it is empty
    NodeId id{};
  };

  NodeId intern(const Node& node);
  void grow_buckets();

  std::vector<Node> nodes_;
  std::vector<Bucket> buckets_;
  std::vector<std::vector<Value>> tables_;
  std::unordered_multimap<std::size_t, std::size_t> tables_by_hash_;
};

}  // namespace decant
