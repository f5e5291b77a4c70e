#include "model/walk.hpp"

#include <algorithm>
#include <bit>
#include <set>

#include "base/context.hpp"

namespace decant {
namespace {

// With no `inputs`, inputs stay as they are.
template <class Change>
std::vector<NodeId> rebuild(const Graph& from, std::span<const NodeId> roots, Graph& to,
                            std::span<const NodeId> inputs, const Change& change) {
  thread_local std::vector<NodeId> images;
  if (images.size() < from.size()) images.resize(from.size() * 2);
  const auto image = [&](NodeId id) { return images[index_of(id)]; };
  const auto copy = [&](NodeId id) {
    Node node = from[id];
    if (node.op == Op::input && !inputs.empty()) return inputs[node.index()];
    bool same = &from == &to;
    for_each_operand(node, [&](NodeId& operand) {
      same = same && image(operand) == operand;
      operand = image(operand);
    });
    if (same) return id;
    return node.op == Op::lookup ? to.lookup(from.table(node), node.a) : to.copy(node);
  };
  for (const NodeId id : needed_by(from, roots)) images[index_of(id)] = change(id, copy(id));
  std::vector<NodeId> results(roots.size());
  std::transform(roots.begin(), roots.end(), results.begin(), image);
  return results;
}

}  // namespace

std::vector<NodeId> needed_by(const Graph& graph, std::span<const NodeId> roots) {
  // The marks outlive the call, so that a walk costs what it visits and not the graph's size.
  thread_local std::vector<std::uint8_t> marked;
  if (marked.size() < graph.size()) marked.resize(graph.size() * 2);
  std::vector<NodeId> found;
  found.reserve(64);
  const auto visit = [&](NodeId id) {
    if (marked[index_of(id)] != 0) return;
    found.push_back(id);
    marked[index_of(id)] = 1;
  };
  const auto unmark = [&] {
    for (const NodeId id : found) marked[index_of(id)] = 0;
  };
  try {
    for (const NodeId root : roots) visit(root);
    for (std::size_t next = 0; next < found.size();) for_each_operand(graph[found[next++]], visit);
  } catch (...) {
    unmark();
    throw;
  }
  if (found.size() * 16 < graph.size()) {
    std::sort(found.begin(), found.end());
  } else {
    for (std::uint32_t id = 0, at = 0; at < found.size(); at += marked[id++])
      found[at] = NodeId{id};
  }
  unmark();
  Context::count(found.size());
  return found;
}

std::vector<std::size_t> inputs_of(const Graph& graph, std::span<const NodeId> roots) {
  std::vector<std::size_t> inputs;
  for (const NodeId id : needed_by(graph, roots)) {
    if (graph[id].op == Op::input) inputs.push_back(graph[id].index());
  }
  std::sort(inputs.begin(), inputs.end());
  inputs.erase(std::unique(inputs.begin(), inputs.end()), inputs.end());
  return inputs;
}

std::vector<NodeId> flatten(const Graph& graph, Op op, NodeId root) {
  // Shared operands can make a nest exponentially larger than its graph.
  constexpr std::size_t most_parts = 1 << 16;
  std::vector<NodeId> parts;
  std::vector<NodeId> pending{root};
  while (!pending.empty()) {
    const NodeId id = pending.back();
    pending.pop_back();
    const bool logical = op == Op::bit_and || op == Op::bit_or;
    const bool opens = graph[id].op == op &&
                       (!logical || (graph.is_truth(graph[id].a) && graph.is_truth(graph[id].b)));
    if (opens && parts.size() < most_parts) {
      pending.insert(pending.end(), {graph[id].b, graph[id].a});
    } else {
      parts.push_back(id);
    }
  }
  Context::count(parts.size() / 4);
  return parts;
}

std::vector<NodeId> substitute(const Graph& from, std::span<const NodeId> roots, Graph& to,
                               std::span<const NodeId> inputs) {
  return rebuild(from, roots, to, inputs, [](NodeId, NodeId copy) { return copy; });
}

std::vector<NodeId> rewrite(const Graph& from, std::span<const NodeId> roots, Graph& to,
                            const std::function<NodeId(NodeId, NodeId)>& change) {
  return rebuild(from, roots, to, {}, change);
}

bool has_loop(const Graph& graph, std::span<const NodeId> roots) {
  return std::ranges::any_of(needed_by(graph, roots),
                             [&](NodeId id) { return graph[id].op == Op::loop; });
}

LoopParts loop_parts(const Graph& graph, const Node& loop) {
  const unsigned own = std::bit_floor(graph[loop.b].loops);
  std::set<NodeId> seen;
  std::vector<NodeId> pending{loop.a, loop.b};
  while (!pending.empty()) {
    const NodeId id = pending.back();
    pending.pop_back();
    if (!seen.insert(id).second || graph[id].loops < own) continue;
    for_each_operand(graph[id], [&](NodeId operand) { pending.push_back(operand); });
  }
  Context::count(seen.size());
  LoopParts parts;
  for (const NodeId id : seen) {
    const Node& node = graph[id];
    const bool computed = node.op != Op::carried && node.op != Op::carry && node.op != Op::pair;
    if (computed && node.loops < 2 * own)
      (node.loops < own ? parts.outside : parts.body).push_back(id);
  }
  return parts;
}

}  // namespace decant
