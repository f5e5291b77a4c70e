#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <map>
#include <set>
#include <utility>

#include "decant/picture.hpp"
#include "decant/solve.hpp"
#include "output/picture/lettering.hpp"
#include "output/picture/meets_goal.hpp"
#include "output/render/page.hpp"
#include "output/render/shown.hpp"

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
    std::string& shown = escaped.emplace_back(picture::shorten(render::one_line(line), 1, 60));
    boost::replace_all(shown, "\\", "\\\\");
    boost::replace_all(shown, "\"", "\\\"");
    boost::replace_all(shown, "&", "&amp;");
  }
  return fmt::format("\"{}\"", fmt::join(escaped, "\\n"));
}

[[noreturn]] void refuse_graph(std::size_t most, std::string_view things) {
  throw InputError(
      fmt::format("the state graph has more than {} {}, which is the most that can be drawn; try a "
                  "smaller puzzle, or an SVG picture of the answer",
                  picture::grouped(most), things));
}

// The states that stand for the model's starts: those that it reaches with no moves.
std::vector<State> starts_of(Model model, const std::vector<Unordered>& merged) {
  model.moves.clear();
  model.unordered = merged;
  return reachable_states(model, most_graph_states);
}

// Walked one move at a time, so that it stops at a limit. The engine would first finish a level,
// which with many moves takes minutes.
class StateGraph {
 public:
  StateGraph(const Model& model, bool weighted)
      : model_(model), replay_(model), merged_(merged_orders(model)), weighted_(weighted) {
    for (const State& start : starts_of(model, merged_)) reach(start);
    while (!fresh_.empty()) {
      const std::size_t begin = states_.size();
      for (const State& state : std::exchange(fresh_, {})) {
        nodes_.emplace(state, states_.size());
        states_.push_back(state);
      }
      level_ends_.push_back(states_.size());
      for (std::size_t node = begin; node < states_.size(); ++node) add_moves(node);
    }
    for (auto& [from, to, label] : arrows_) edges_[{from, nodes_.at(to)}].moves.push_back(label);
    on_plan_.resize(states_.size());
  }

  void mark(const Plan& plan) {
    std::size_t from = nodes_.at(merge(plan.start));
    on_plan_.at(from) = true;
    for (std::uint64_t number = 1; number <= plan.known; ++number) {
      const std::size_t to = nodes_.at(merge(plan.step(number).state));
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
          on_plan_[node] ? ", fillcolor=\"#ffe8d1\"" : "",
          node < level_ends_.front() ? ", penwidth=3" : "",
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

  // One move, to a state that may have no node yet.
  struct Arrow {
    std::size_t from;
    State to;
    std::string label;
  };

  // Where orders are merged, the sorted one stands for all.
  [[nodiscard]] State merge(State state) const {
    for (const Unordered& group : merged_) {
      State values;
      for (const std::size_t slot : group.slots) values.push_back(state[slot]);
      std::sort(values.begin(), values.end());
      for (std::size_t i = 0; i < values.size(); ++i) state[group.slots[i]] = values[i];
    }
    return state;
  }

  State reach(const State& state) {
    State merged = merge(state);
    if (!nodes_.contains(merged)) fresh_.insert(merged);
    if (nodes_.size() + fresh_.size() > most_graph_states)
      refuse_graph(most_graph_states, "states");
    return merged;
  }

  void add_moves(std::size_t node) {
    replay_.stand_at(states_[node]);
    for (std::size_t move = 0; move < replay_.moves().size(); ++move) {
      const Outcome outcome = replay_.play(move);
      if (outcome.kind != Outcome::Kind::made) continue;
      State next = reach(outcome.state);
      if (next == states_[node]) continue;
      if (arrows_.size() == most_graph_moves) refuse_graph(most_graph_moves, "moves");
      const std::string name = replay_.moves().name(move);
      arrows_.push_back({node, std::move(next),
                         weighted_ ? fmt::format("{}, cost {}", name, outcome.cost) : name});
    }
  }

  // Puts the states of each level in one column.
  [[nodiscard]] std::string columns() const {
    std::string dot;
    std::size_t node = 0;
    for (const std::size_t end : level_ends_) {
      dot += "  {rank=same";
      for (; node < end; ++node) dot += fmt::format("; s{}", node);
      dot += "}\n";
    }
    return dot;
  }

  [[nodiscard]] std::vector<std::string> state_lines(const State& state, bool amounts_only) const {
    if (amounts_only) return {fmt::format("{}", fmt::join(state, ", "))};
    std::vector<std::string> lines;
    for (const Variable& variable : model_.layout) lines.push_back(describe({variable}, state));
    return lines;
  }

  const Model& model_;
  Replay replay_;
  std::vector<Unordered> merged_;
  bool weighted_;
  std::vector<State> states_;  // level by level, and ascending within a level
  std::vector<std::size_t> level_ends_;
  std::map<State, std::size_t> nodes_;
  std::set<State> fresh_;  // the next level
  std::vector<Arrow> arrows_;
  std::map<std::pair<std::size_t, std::size_t>, Edge> edges_;
  std::vector<bool> on_plan_;
};

// A search keeps only the steps that the question picks. A graph that can be drawn is small enough
// to search again.
Plan whole_plan(const Puzzle& puzzle, Question question, const Answer& answer) {
  const Plan& plan = answer.plans.front();
  if (plan.known == plan.moves) return plan;
  question.steps = {1, Steps::all};
  question.plans = 1;
  const Options options{.threads = 1, .formulas = answer.method == Method::formula};
  return solve(puzzle, question, options).plans.at(0);
}

}  // namespace

std::string to_dot(const Puzzle& puzzle, const Question& question, const Answer& answer) {
  const Model model = build_model(puzzle, question);
  if (is_sweep(puzzle, question)) {
    throw InputError("a sweep has a state graph for each total; give one total to draw its graph");
  }
  StateGraph graph(model, answer.weighted);
  if (!answer.plans.empty()) graph.mark(whole_plan(puzzle, question, answer));
  return graph.text(render::has_amounts(puzzle));
}

}  // namespace decant
