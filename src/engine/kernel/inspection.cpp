#include "engine/kernel/inspection.hpp"

#include <map>

#include "model/walk.hpp"

namespace decant {
namespace {

// Decides the comparisons that decoding knows the outcome of.
std::vector<NodeId> with_known_outcomes(Graph& graph, const Decoded& decoded,
                                        std::vector<NodeId> roots) {
  const std::vector<Terms>& groups = decoded.ascending;
  std::map<NodeId, std::pair<std::size_t, std::size_t>> places;  // the group, and a rising number
  for (std::size_t group = 0; group < groups.size(); ++group) {
    for (const Term value : groups[group]) {
      if (!value.range().single()) places.try_emplace(value.id, group, places.size());
    }
  }
  if (places.empty() && decoded.never.empty()) return roots;
  const auto ascend = [&](NodeId first, NodeId second) {
    const auto a = places.find(first);
    const auto b = places.find(second);
    return a != places.end() && b != places.end() && a->second.first == b->second.first &&
           a->second < b->second;
  };
  return rewrite(graph, roots, graph, [&](NodeId, NodeId id) {
    const Node& node = graph[id];
    if ((node.op == Op::eq || node.op == Op::ne) && graph.is_constant(node.b) &&
        decoded.never.contains({node.a, graph.range(node.b).lo}))
      return node.op == Op::eq ? false_node : true_node;
    if (node.op == Op::lt && ascend(node.b, node.a)) return false_node;
    return node.op == Op::le && ascend(node.a, node.b) ? true_node : id;
  });
}

}  // namespace

Inspection::Inspection(const System& system, const Encoding& encoding, Range region)
    : decoded(encoding.decode(recipe.graph, region)), system_(&system), encoding_(&encoding) {
  recipe.key_bytes = encoding.key_bytes();
}

Terms Inspection::import(std::span<const NodeId> nodes) {
  const std::vector<NodeId> state(decoded.state.begin(), decoded.state.end());
  Terms terms;
  terms.reserve(nodes.size());
  for (const NodeId id : substitute(system_->graph, nodes, recipe.graph, state))
    terms.push_back({&recipe.graph, id});
  return terms;
}

std::vector<KeyMove> Inspection::import_moves(std::span<const Transition* const> moves) {
  std::vector<NodeId> nodes;
  for (const Transition* move : moves) {
    nodes.insert(nodes.end(),
                 {move->enabled, move->cost, move->attempted, move->fails, move->clips});
    for (const Update& update : move->updates) nodes.push_back(update.value);
  }
  const Terms imported = import(nodes);
  nodes = with_known_outcomes(recipe.graph, decoded, {imported.begin(), imported.end()});
  auto next = nodes.begin();
  const auto take = [&] { return Term{&recipe.graph, *next++}; };
  std::vector<KeyMove> found;
  for (const Transition* transition : moves) {
    KeyMove move{take(), take(), take()};
    recipe.fails = recipe.graph.either(recipe.fails, take());
    recipe.clips = recipe.graph.either(recipe.clips, take());
    for (const Update& update : transition->updates) move.updates.emplace_back(update.slot, take());
    if (move.enabled == false_node || (move.updates.empty() && !recipe.with_costs)) continue;
    move.overwritten = system_->overwritten(*transition);
    found.push_back(std::move(move));
  }
  return found;
}

void Inspection::yield(Term when, const Terms& words, std::size_t bytes) {
  recipe.output_bytes = bytes;
  recipe.yields.push_back({when, {words.begin(), words.end()}});
}

Yield Inspection::yield_of(const KeyMove& move) const {
  Terms state = decoded.state;
  for (const auto& [slot, value] : move.updates) state[slot] = value;
  const Terms words = encoding_->encode(state, &decoded, move.overwritten);
  return {
      move.enabled, {words.begin(), words.end()}, recipe.with_costs ? move.cost.id : false_node};
}

}  // namespace decant
