#include "engine/proof/cases.hpp"

#include <algorithm>

#include "model/walk.hpp"

namespace decant {
namespace {

std::vector<NodeId*> nodes_in(Transition& move) {
  std::vector<NodeId*> nodes{
      &move.enabled,   &move.fails, &move.clips, &move.before_legal.node, &move.before_legal.fails,
      &move.attempted, &move.cost};
  for (Update& update : move.updates) nodes.push_back(&update.value);
  return nodes;
}
constexpr std::size_t conditions_in_move = 6;  // the first of those

std::vector<NodeId> roots_of(Transition move) {
  std::vector<NodeId> roots;
  for (const NodeId* node : nodes_in(move)) roots.push_back(*node);
  return roots;
}

void add_few(const std::vector<std::size_t>& slots, std::vector<std::size_t>& to) {
  for (const std::size_t slot : slots) {
    if (to.size() <= 2 && std::ranges::count(to, slot) == 0) to.push_back(slot);
  }
}

// For each node, the slots that it reads. Past two, only some are listed.
std::vector<std::vector<std::size_t>> first_inputs(const Graph& graph) {
  std::vector<std::vector<std::size_t>> inputs(graph.size());
  for (std::size_t id = 0; id < inputs.size(); ++id) {
    const Node& node = graph[static_cast<NodeId>(id)];
    if (node.op == Op::input) inputs[id] = {node.index()};
    for_each_operand(node, [&](NodeId operand) { add_few(inputs[index_of(operand)], inputs[id]); });
  }
  return inputs;
}

double number_of_cases(const System& system, const std::vector<std::size_t>& slots) {
  double cases = 1;
  for (const std::size_t slot : slots)
    cases *= static_cast<double>(system.holdings[slot].last_index()) + 1;
  return cases;
}

}  // namespace

std::optional<Transition> in_case(System& system, const Transition& move,
                                  std::span<const SlotValue> known,
                                  const std::function<NodeId(NodeId, NodeId)>& simplify) {
  Graph& graph = system.graph;
  std::vector<NodeId> state = system.state;
  NodeId here = true_node;
  for (const auto& [slot, value] : known) {
    state[slot] = graph.constant(value);
    here = graph.both(here, graph.binary(Op::eq, system.state[slot], state[slot]));
  }
  Transition own = move;
  const std::vector<NodeId*> nodes = nodes_in(own);
  std::vector<NodeId> images = substitute(graph, roots_of(move), graph, state);
  if (simplify) images = rewrite(graph, images, graph, simplify);
  for (std::size_t i = 0; i < nodes.size(); ++i)
    *nodes[i] = i < conditions_in_move ? graph.both(here, images[i]) : images[i];
  if (!own.matters()) return std::nullopt;
  std::erase_if(own.updates,
                [&](const Update& update) { return update.value == state[update.slot]; });
  return own;
}

void add_cases(System& system, const Transition& move, const std::vector<std::size_t>& slots,
               std::vector<Transition>& moves) {
  const auto cases = static_cast<std::uint64_t>(number_of_cases(system, slots));
  for (std::uint64_t number = 0; number < cases; ++number) {
    std::vector<SlotValue> known;
    std::uint64_t rest = number;
    for (const std::size_t slot : slots) {
      const Holdings& holdings = system.holdings[slot];
      known.push_back({slot, holdings.at(rest % (holdings.last_index() + 1))});
      rest /= holdings.last_index() + 1;
    }
    if (auto own = in_case(system, move, known)) moves.push_back(std::move(*own));
  }
}

std::vector<Transition> by_cases(System& system) {
  constexpr double most_cases = 400;
  std::int64_t work = 1'000'000;
  if (system.graph.size() > static_cast<std::size_t>(work) / 8) return system.moves;
  const auto inputs = first_inputs(system.graph);
  std::vector<Transition> moves;
  for (const Transition& move : system.moves) {
    const std::vector<NodeId> nodes =
        work < 0 ? std::vector<NodeId>() : needed_by(system.graph, roots_of(move));
    work -= static_cast<std::int64_t>(nodes.size());
    // Conditions that read many slots, like whose turn it is, are left as they are.
    std::vector<std::size_t> slots;
    for (const NodeId id : nodes) {
      const Node& node = system.graph[id];
      if (node.op == Op::select && inputs[index_of(node.a)].size() <= 2)
        add_few(inputs[index_of(node.a)], slots);
    }
    const double cases = number_of_cases(system, slots);
    if (slots.empty() || slots.size() > 2 || cases > most_cases ||
        cases * static_cast<double>(nodes.size()) > static_cast<double>(work)) {
      moves.push_back(move);
      continue;
    }
    work -= static_cast<std::int64_t>(cases) * static_cast<std::int64_t>(nodes.size());
    add_cases(system, move, slots, moves);
  }
  return moves;
}

}  // namespace decant
