#include "decant/graph.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <optional>
#include <utility>

#include "base/context.hpp"
#include "model/arithmetic.hpp"
#include "model/walk.hpp"

namespace decant {
namespace {

// Never 0.
std::uint32_t hash_node(const Node& node) {
  constexpr std::uint64_t odd = 0x9e3779b97f4a7c15;
  const std::uint64_t operands = std::uint64_t{index_of(node.a)} << 32 | index_of(node.b);
  const std::uint64_t rest = std::uint64_t{index_of(node.c)} << 8 | static_cast<unsigned>(node.op);
  std::uint64_t hash = (operands * odd + rest) * odd + static_cast<std::uint64_t>(node.range.lo);
  hash = (hash ^ hash >> 32) * odd;
  return static_cast<std::uint32_t>(hash >> 32) | 1U << 31;
}

std::optional<NodeId> with_itself(Op op, NodeId a) {
  if (op == Op::min || op == Op::max || op == Op::bit_and || op == Op::bit_or) return a;
  if (op == Op::eq || op == Op::le) return true_node;
  if (op == Op::ne || op == Op::lt || op == Op::sub || op == Op::bit_xor) return false_node;
  return std::nullopt;
}

std::optional<NodeId> opposite(Graph& graph, const Node& node) {
  if (node.op == Op::eq) return graph.binary(Op::ne, node.a, node.b);
  if (node.op == Op::ne) return graph.binary(Op::eq, node.a, node.b);
  if (node.op == Op::lt) return graph.binary(Op::le, node.b, node.a);
  if (node.op == Op::le) return graph.binary(Op::lt, node.b, node.a);
  if (node.op == Op::bit_xor && node.b == true_node) return node.a;
  return std::nullopt;
}

std::optional<NodeId> with_constant(Graph& graph, Op op, NodeId a, Value b) {
  const Node left = graph[a];
  const bool truth = graph.is_truth(a);
  if (op == Op::sub) return graph.binary(Op::add, a, graph.constant(apply(Op::sub, 0, b)));
  if (b == 0 && (op == Op::add || op == Op::bit_or || op == Op::bit_xor)) return a;
  if (b == 0 && (op == Op::shl || op == Op::shr)) return a;
  if (b == 1 && (op == Op::mul || op == Op::div || op == Op::pow)) return a;
  if (b == 1 && op == Op::bit_and && truth) return a;
  if (b == 1 && op == Op::bit_xor) return opposite(graph, left);
  if (b > 0 && op == Op::mod && left.range.within({0, b - 1})) return a;
  if (truth && (op == Op::eq || op == Op::ne)) {
    return (op == Op::eq) == (b == 1) ? a : graph.binary(Op::bit_xor, a, true_node);
  }
  if (left.op == op && is_associative(op) && graph.is_constant(left.b)) {
    return graph.binary(op, left.a, graph.constant(apply(op, graph.range(left.b).lo, b)));
  }
  if ((op == Op::eq || op == Op::ne) && left.op == Op::add && graph.is_constant(left.b)) {
    return graph.binary(op, left.a, graph.constant(apply(Op::sub, b, graph.range(left.b).lo)));
  }
  return std::nullopt;
}

std::optional<NodeId> simplified(Graph& graph, Op op, NodeId a, NodeId b) {
  if (a == b) return with_itself(op, a);
  if (op == Op::min || op == Op::max) {
    if (graph.range(a).hi <= graph.range(b).lo) return op == Op::min ? a : b;
    if (graph.range(b).hi <= graph.range(a).lo) return op == Op::min ? b : a;
  }
  if (graph.is_constant(b)) return with_constant(graph, op, a, graph.range(b).lo);
  if (op == Op::sub && a == true_node && graph.is_truth(b)) return graph.negation(b);
  return std::nullopt;
}

}  // namespace

Graph::Graph() : buckets_(64) {
  nodes_.reserve(buckets_.size() / 2);
  constant(0);
  constant(1);
}

NodeId Graph::intern(Op op, NodeId a, NodeId b, NodeId c, Range range) {
  if (op != Op::constant && range.single()) return constant(range.lo);
  Context::count(1);
  Node node{op, op == Op::argument, 0, a, b, c, range};
  if (op == Op::carried) node.loops = 1U << node.index() % most_loop_depth;
  for_each_operand(node, [&](NodeId operand) {
    node.reads_argument = node.reads_argument || (*this)[operand].reads_argument;
    node.loops |= (*this)[operand].loops;
  });
  if (op == Op::loop) node.loops &= std::bit_floor((*this)[b].loops) - 1U;
  if (op == Op::result) node.loops = (*this)[a].loops;
  const std::uint32_t hash = hash_node(node);
  const std::size_t mask = buckets_.size() - 1;
  std::size_t at = hash & mask;
  for (; buckets_[at].hash != 0; at = (at + 1) & mask) {
    if (buckets_[at].hash == hash && (*this)[buckets_[at].id] == node) return buckets_[at].id;
  }
  const auto id = static_cast<NodeId>(nodes_.size());
  nodes_.push_back(node);
  buckets_[at] = {hash, id};
  if (nodes_.size() * 8 > buckets_.size() * 5) grow_buckets();
  return id;
}

void Graph::grow_buckets() {
  std::vector<Bucket> larger(buckets_.size() * (buckets_.size() < 1 << 16 ? 4 : 2));
  const std::size_t mask = larger.size() - 1;
  for (const Bucket bucket : buckets_) {
    if (bucket.hash == 0) continue;
    std::size_t at = bucket.hash & mask;
    while (larger[at].hash != 0) at = (at + 1) & mask;
    larger[at] = bucket;
  }
  buckets_ = std::move(larger);
}

NodeId Graph::constant(Value value) { return intern(Op::constant, {}, {}, {}, {value, value}); }

NodeId Graph::input(std::size_t index, Range range) {
  return intern(Op::input, {}, {}, static_cast<NodeId>(index), range);
}

NodeId Graph::binary(Op op, NodeId a, NodeId b) {
  if (is_commutative(op) && std::pair(is_constant(b), b) < std::pair(is_constant(a), a)) {
    std::swap(a, b);
  }
  const Range result = apply(op, range(a), range(b));
  if (result.single()) return constant(result.lo);
  if (const auto simpler = simplified(*this, op, a, b)) return *simpler;
  return intern(op, a, b, {}, result);
}

NodeId Graph::popcount(NodeId a) {
  if (is_truth(a)) return a;
  return intern(Op::popcount, a, {}, {}, apply(Op::popcount, range(a), Range{0, 0}));
}

NodeId Graph::lookup(const Table& table, NodeId index) {
  const auto last = static_cast<Value>(table.size()) - 1;
  const Value from = std::clamp<Value>(range(index).lo, 0, last);
  const Value to = std::clamp<Value>(range(index).hi, 0, last);
  Range items = table.range();
  if (to - from < std::min<Value>(last, 1024)) {
    items = {table[from], table[from]};
    for (Value i = from + 1; i <= to; ++i) items = hull(items, {table[i], table[i]});
    Context::count((to - from) / 16);
  }
  if (items.single()) return constant(items.lo);

  const std::size_t hash = table.hash();
  auto [known, end] = tables_by_hash_.equal_range(hash);
  for (; known != end && table != tables_[known->second]; ++known)
    Context::count(table.size() / 64);
  if (known == end) {
    tables_.push_back(table);
    known = tables_by_hash_.emplace(hash, tables_.size() - 1);
  }
  return intern(Op::lookup, index, {}, static_cast<NodeId>(known->second), items);
}

NodeId Graph::assume(NodeId a, Range range) {
  const Node node = (*this)[a];
  if (node.range.within(range)) return a;
  const Range common = overlap(node.range, range);
  if (common.lo > common.hi) return constant(range.lo);
  return intern(Op::assume, node.op == Op::assume ? node.a : a, {}, {}, common);
}

NodeId Graph::select(NodeId condition, NodeId then, NodeId otherwise) {
  condition = truth(condition);
  if (is_constant(condition)) return condition == true_node ? then : otherwise;
  if (const Node& node = (*this)[then]; node.op == Op::select && node.a == condition) then = node.b;
  if (const Node& node = (*this)[otherwise]; node.op == Op::select && node.a == condition) {
    otherwise = node.c;
  }
  if (then == otherwise) return then;
  if (is_truth(then) && is_truth(otherwise)) {
    if (otherwise == false_node) return both(condition, then);
    if (otherwise == true_node) return either(negation(condition), then);
    if (then == false_node) return both(negation(condition), otherwise);
    if (then == true_node) return either(condition, otherwise);
  }
  return intern(Op::select, condition, then, otherwise, hull(range(then), range(otherwise)));
}

NodeId Graph::argument(Value count) { return intern(Op::argument, {}, {}, {}, {0, count - 1}); }

NodeId Graph::carried(std::size_t depth, std::size_t number, Range range) {
  assert(depth < most_loop_depth);
  return intern(Op::carried, {}, {}, static_cast<NodeId>(number * most_loop_depth + depth), range);
}

NodeId Graph::loop(NodeId condition, std::span<const Carry> carries) {
  std::optional<NodeId> all;
  for (const auto& [carried, first, next] : carries) {
    if (is_constant(carried)) continue;
    const NodeId carry = intern(Op::carry, carried, first, next, {});
    all = all ? intern(Op::pair, *all, carry, {}, {}) : carry;
  }
  if (!all) return select(condition, constant(most_turns + 1), false_node);
  return intern(Op::loop, truth(condition), *all, {}, {0, most_turns + 1});
}

NodeId Graph::result(NodeId loop, NodeId carried) {
  return intern(Op::result, loop, carried, {}, range(carried));
}

std::vector<Carry> Graph::carries(const Node& loop) const {
  std::vector<Carry> all;
  for (const Node* rest = &(*this)[loop.b];; rest = &(*this)[rest->a]) {
    const Node& carry = rest->op == Op::pair ? (*this)[rest->b] : *rest;
    all.push_back({carry.a, carry.b, carry.c});
    if (rest->op != Op::pair) return all;
  }
}

NodeId Graph::copy(const Node& node) {
  if (is_binary(node.op)) return binary(node.op, node.a, node.b);
  if (node.op == Op::popcount) return popcount(node.a);
  if (node.op == Op::assume) return assume(node.a, node.range);
  if (node.op == Op::select) return select(node.a, node.b, node.c);
  assert(node.op != Op::lookup);
  return intern(node.op, node.a, node.b, node.c, node.range);
}

NodeId Graph::truth(NodeId a) { return is_truth(a) ? a : binary(Op::ne, a, false_node); }
NodeId Graph::negation(NodeId a) { return binary(Op::eq, a, false_node); }

NodeId Graph::both(NodeId a, NodeId b) {
  a = truth(a);
  return binary(Op::bit_and, a, truth(b));
}

NodeId Graph::either(NodeId a, NodeId b) {
  a = truth(a);
  return binary(Op::bit_or, a, truth(b));
}

}  // namespace decant
