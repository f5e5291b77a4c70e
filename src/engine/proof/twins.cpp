#include "engine/proof/twins.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "model/walk.hpp"

namespace decant {
namespace {

// Two slots of a group that are equal in every sorted state that enables a move.
struct Tie {
  std::size_t earlier;
  std::size_t later;
  const RowGroup* group;
};

std::optional<Tie> forced_tie(const Graph& graph, NodeId enabled, const Symmetry& symmetry) {
  for (const NodeId part : flatten(graph, Op::bit_and, enabled)) {
    const Node& node = graph[part];
    if (node.op != Op::le || graph[node.a].op != Op::input || graph[node.b].op != Op::input)
      continue;
    for (const RowGroup& group : symmetry.row_groups) {
      if (group.pointer) continue;
      const auto place = [&](NodeId slot) {
        return std::ranges::find(group.rows, std::vector{graph[slot].index()});
      };
      if (place(node.b) < place(node.a) && place(node.a) != group.rows.end())
        return Tie{graph[node.b].index(), graph[node.a].index(), &group};
    }
  }
  return std::nullopt;
}

// The move's condition and the state after it, where the tie holds. Equal lists mean equal orbits,
// whatever the finder thought.
std::vector<NodeId> effect(const System& system, Graph& graph, const Transition& move,
                           const Tie& tie) {
  std::vector<NodeId> before = system.state;
  before[tie.later] = before[tie.earlier];
  std::vector<NodeId> nodes = system.after(move);
  nodes.push_back(move.enabled);
  nodes = substitute(graph, nodes, graph, before);
  std::vector<NodeId> unordered;
  for (const auto& row : tie.group->rows)
    unordered.push_back(std::exchange(nodes[row[0]], false_node));
  std::ranges::sort(unordered);
  nodes.insert(nodes.end(), unordered.begin(), unordered.end());
  return nodes;
}

}  // namespace

std::vector<const Transition*> without_twins(const System& system, const Symmetry& symmetry) {
  constexpr std::size_t most_moves = 4096;
  std::vector<const Transition*> kept;
  std::vector<std::pair<const Transition*, Tie>> tied;
  for (const Transition& move : system.moves) {
    const bool plain = system.moves.size() <= most_moves && move.count == 1 &&
                       move.fails == false_node && move.clips == false_node;
    const std::optional<Tie> tie =
        plain ? forced_tie(system.graph, move.enabled, symmetry) : std::nullopt;
    tie ? void(tied.emplace_back(&move, *tie)) : kept.push_back(&move);
  }
  if (tied.empty()) return kept;
  Graph graph = system.graph;
  std::map<std::vector<std::size_t>, std::vector<const Transition*>> writers;
  for (const Transition* move : kept) writers[move->written_slots()].push_back(move);
  for (const auto& [move, tie] : tied) {
    const std::vector<NodeId> own = effect(system, graph, *move, tie);
    bool twin = false;
    for (const Transition* other : writers[move->written_slots()])
      twin = twin || effect(system, graph, *other, tie) == own;
    if (!twin) kept.push_back(move);
  }
  return kept;
}

}  // namespace decant
