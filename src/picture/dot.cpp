#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <map>

#include "decant/picture.hpp"
#include "decant/solve.hpp"
#include "picture/lettering.hpp"
#include "picture/marks.hpp"
#include "search/search.hpp"
#include "text/quote.hpp"

namespace decant {
namespace {

// Graphviz reads backslashes and HTML entities in a label, and refuses very long strings.
std::string dot_label(const std::vector<std::string>& lines) {
  constexpr std::size_t most_lines = 24;
  std::vector<std::string> escaped;
  for (const std::string& line : lines) {
    if (escaped.size() == most_lines) {
      escaped.emplace_back("…");
      break;
    }
    std::string& shown = escaped.emplace_back(picture::shorten(text::printable(line), 1, 60));
    boost::replace_all(shown, "\\", "\\\\");
    boost::replace_all(shown, "\"", "\\\"");
    boost::replace_all(shown, "&", "&amp;");
    boost::replace_all(shown, "\n", " ");
  }
  return fmt::format("\"{}\"", fmt::join(escaped, "\\n"));
}

[[noreturn]] void refuse_graph(std::size_t most, std::string_view things) {
  throw InputError(
      fmt::format("the state graph has more than {} {}, which is the most that can be drawn; try a "
                  "smaller puzzle, or an SVG picture of the answer",
                  picture::grouped(most), things));
}

class StateGraph {
 public:
  StateGraph(const Model& model, bool weighted)
      : model_(model), replay_(model), states_(reachable_states(model, most_graph_states)) {
    if (states_.size() > most_graph_states) refuse_graph(most_graph_states, "states");
    for (const State& state : states_) nodes_.emplace(state, nodes_.size());
    for (std::size_t node = 0; node < states_.size(); ++node) add_moves(node, weighted);
    on_plan_.resize(states_.size());
  }

  void mark(const Plan& plan) {
    std::size_t from = node_of(plan.start);
    on_plan_.at(from) = true;
    for (std::uint64_t number = 1; number <= plan.known; ++number) {
      const std::size_t to = node_of(plan.step(number).state);
      on_plan_.at(to) = true;
      if (to != from) edges_.at({from, to}).steps.push_back(number);
      from = to;
    }
  }

  [[nodiscard]] std::string text(bool amounts_only) {
    std::string dot =
        "digraph states {\n"
        "  graph [rankdir=LR, bgcolor=white, pad=0.2];\n"
        "  node [shape=box, style=\"rounded,filled\", fontname=Helvetica, fontsize=12, height=0.35,"
        " color=\"#5b6b7d\", fillcolor=\"#f1f5f9\"];\n"
        "  edge [fontname=Helvetica, fontsize=10, arrowsize=0.7, color=\"#9aa9ba\","
        " fontcolor=\"#5b6b7d\"];\n";
    for (std::size_t node = 0; node < states_.size(); ++node) {
      dot += fmt::format(
          "  s{} [label={}{}{}{}];\n", node, dot_label(state_lines(states_[node], amounts_only)),
          on_plan_[node] ? ", fillcolor=\"#ffe8d1\"" : "", is_start(node) ? ", penwidth=3" : "",
          picture::meets_goal(replay_, states_[node]) ? ", peripheries=2, color=\"#17803d\"" : "");
    }
    for (auto& [ends, edge] : edges_) {
      const bool marked = !edge.steps.empty();
      if (marked) edge.moves[0] = fmt::format("{}. {}", fmt::join(edge.steps, ", "), edge.moves[0]);
      dot += fmt::format(
          "  s{} -> s{} [label={}{}];\n", ends.first, ends.second, dot_label(edge.moves),
          marked ? R"(, color="#c2500a", fontcolor="#c2500a", penwidth=2.5, weight=10)" : "");
    }
    return dot + columns() + "}\n";
  }

 private:
  // All the moves from one state to another.
  struct Edge {
    std::vector<std::string> moves;
    std::vector<std::uint64_t> steps;  // of the plan
  };

  // states_.size() for a state that is not reached. Where orders are merged, the sorted one stands
  // for all.
  [[nodiscard]] std::size_t node_of(State state) const {
    for (const Unordered& group : model_.unordered) {
      if (nodes_.contains(state)) break;
      State values;
      for (const std::size_t slot : group.slots) values.push_back(state[slot]);
      std::sort(values.begin(), values.end());
      for (std::size_t i = 0; i < values.size(); ++i) state[group.slots[i]] = values[i];
    }
    const auto found = nodes_.find(state);
    return found == nodes_.end() ? states_.size() : found->second;
  }

  void add_moves(std::size_t node, bool weighted) {
    replay_.stand_at(states_[node]);
    for (std::size_t move = 0; move < model_.moves.size(); ++move) {
      const Outcome outcome = replay_.play(move);
      if (outcome.kind != Outcome::Kind::made) continue;
      const std::size_t next = node_of(outcome.state);
      if (next == node) continue;
      if (++moves_ > most_graph_moves) refuse_graph(most_graph_moves, "moves");
      const std::string& name = model_.moves[move].name;
      edges_[{node, next}].moves.push_back(weighted ? fmt::format("{}, cost {}", name, outcome.cost)
                                                    : name);
    }
  }

  // Puts the states of each level in one column. Nodes, and so edges, come level by level.
  [[nodiscard]] std::string columns() {
    std::map<std::size_t, std::size_t> levels;
    for (std::size_t node = 0; node < states_.size(); ++node) {
      if (is_start(node)) levels[node] = 0;
    }
    for (const auto& [ends, edge] : edges_) levels.emplace(ends.second, levels[ends.first] + 1);
    std::map<std::size_t, std::vector<std::size_t>> nodes;
    for (const auto& [node, level] : levels) nodes[level].push_back(node);
    std::string dot;
    for (const auto& [level, column] : nodes) {
      dot += fmt::format("  {{rank=same; s{}}}\n", fmt::join(column, "; s"));
    }
    return dot;
  }

  [[nodiscard]] bool is_start(std::size_t node) {
    State state = states_[node];
    for (std::size_t slot = 0; slot < state.size(); ++slot) {
      state[slot] = model_.slots[slot].start.value_or(state[slot]);
    }
    return node_of(state) == node && replay_.admits_start(state);
  }

  [[nodiscard]] std::vector<std::string> state_lines(const State& state, bool amounts_only) const {
    if (amounts_only) return {fmt::format("{}", fmt::join(state, ", "))};
    std::vector<std::string> lines;
    for (const Variable& variable : model_.layout) lines.push_back(describe({variable}, state));
    return lines;
  }

  const Model& model_;
  Replay replay_;
  std::vector<State> states_;
  std::map<State, std::size_t> nodes_;
  std::map<std::pair<std::size_t, std::size_t>, Edge> edges_;
  std::vector<bool> on_plan_;
  std::size_t moves_ = 0;
};

}  // namespace

std::string to_dot(const Puzzle& puzzle, const Question& question, const Answer& answer) {
  const Model model = build_model(puzzle, question);
  StateGraph graph(model, answer.weighted);
  if (!answer.plans.empty()) graph.mark(answer.plans.front());
  return graph.text(!std::holds_alternative<Rules>(puzzle) &&
                    !std::holds_alternative<Model>(puzzle));
}

}  // namespace decant
