#include "lang/builder.hpp"

#include <algorithm>
#include <string>

#include "lang/facts.hpp"
#include "model/arithmetic.hpp"

namespace decant::lang {
namespace {

// What takes longer than an ordinary step counts as several.
constexpr std::size_t steps_to_narrow = 40;
constexpr std::size_t steps_to_record = 20;
constexpr std::size_t steps_to_unwind_a_level = 60;

}  // namespace

Builder::Builder(Graph& target, const Sources& sources)
    : graph(target),
      types{{ValueType::Kind::integer}, {ValueType::Kind::boolean}, {ValueType::Kind::character}},
      sources_(&sources) {}

Range Builder::range_here(const Datum& datum) {
  if (datum.is_known() || (path_.empty() && guard_ == true_node)) return range(datum);
  spend(steps_to_narrow);
  Facts facts(graph);
  for (auto turn = path_.rbegin(); turn != path_.rend() && !facts.full(); ++turn) {
    facts.learn(turn->condition);
  }
  facts.learn(guard_);
  return facts.range(datum.node);
}

Datum Builder::apply(Op op, const Datum& a, const Datum& b, Type type) {
  if (a.is_known() && b.is_known()) return Datum::of(decant::apply(op, a.number, b.number), type);
  const NodeId left = node(a);
  return datum(graph.binary(op, left, node(b)), type);
}

NodeId Builder::test(Op op, const Datum& a, const Datum& b) {
  const Range result = a.is_known() && b.is_known()
                           ? Range{decant::apply(op, a.number, b.number), 1}
                           : decant::apply(op, range(a), range(b));
  if (result.lo == 1) return true_node;
  if (result.hi == 0 || (a.is_known() && b.is_known())) return false_node;
  return node(apply(op, a, b));
}

NodeId Builder::both(NodeId a, NodeId b) {
  if (a == true_node || b == false_node) return b;
  return b == true_node || a == false_node ? a : graph.both(a, b);
}

NodeId Builder::either(NodeId a, NodeId b) {
  if (a == false_node || b == true_node) return b;
  return b == false_node || a == true_node ? a : graph.either(a, b);
}

NodeId Builder::negation(NodeId a) {
  if (a == true_node) return false_node;
  return a == false_node ? true_node : graph.negation(a);
}

void Builder::While::set(NodeId condition) const {
  path_[turn_].condition = condition;
  for (std::size_t later = turn_; later < path_.size(); ++later) path_[later].path = Datum::no_node;
}

NodeId Builder::path() {
  std::size_t known = path_.size();
  while (known > first_turn_ && path_[known - 1].path == Datum::no_node) --known;
  NodeId all = known == first_turn_ ? true_node : path_[known - 1].path;
  for (; known < path_.size(); ++known) all = path_[known].path = both(all, path_[known].condition);
  return all;
}

bool Builder::require(NodeId condition) {
  if (condition != true_node) guard_ = both(guard_, either(negation(path()), condition));
  return condition != false_node && guard_ != false_node;
}

void Builder::record(NodeId faulty, Span message, std::initializer_list<const Datum*> values) {
  if (faulty == true_node && !searching_ && path() == true_node) {
    std::string cause(message);
    for (const Datum* value : values) {
      if (!value->is_known()) refuse("this must be known before the search, but reads the state");
      cause.replace(cause.find("{}"), 2, std::to_string(value->number));
    }
    refuse("{}", cause);
  }
  if (range_here(datum(faulty)).hi == 0) return;
  const NodeId when = both(both(guard_, path()), faulty);
  if (when != false_node && recorded_.insert(when).second) {
    spend(steps_to_record);
    Fault& fault = faults_.emplace_back(Fault{when, locate(place_), std::string(message), {}});
    for (const Datum* value : values) fault.values.push_back(node(*value));
  }
  if (faulty == true_node) dead_end();
}

void Builder::dead_end() {
  spend(steps_to_unwind_a_level * (depth + 1));
  throw DeadEnd{};
}

std::vector<Fault> Builder::take_faults() {
  for (const Fault& fault : faults_) recorded_.erase(fault.when);
  return std::exchange(faults_, {});
}

void Builder::refuse_size() const {
  const bool steps = steps_ > most_steps;
  refuse(
      "the rules unroll to more than {} {}, which is the limit; use smaller ranges or fewer loops",
      steps ? most_steps : most_nodes,
      steps ? "expression nodes" : "distinct operations on the state");
}

}  // namespace decant::lang
