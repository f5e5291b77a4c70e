#include "lang/carried.hpp"

#include <algorithm>
#include <cassert>
#include <optional>
#include <utility>

#include "lang/choice.hpp"
#include "lang/indexing.hpp"
#include "lang/lists.hpp"
#include "model/arithmetic.hpp"

namespace decant::lang {
namespace {

constexpr int choices_to_look_through = 5;

// As Facts::range(), but each side of a choice also knows its condition.
Range range_by_cases(const Graph& graph, const Facts& facts, NodeId id, int reach) {
  const Node& node = graph[id];
  const Range plain = facts.range(id);
  if (node.op != Op::select || reach == 0) return plain;
  std::optional<Range> all;
  for (const bool holds : {true, false}) {
    if (!facts.range(node.a).contains(Value{holds})) continue;
    Facts more = facts;
    more.learn(node.a, holds);
    const Range side = range_by_cases(graph, more, holds ? node.b : node.c, reach - 1);
    all = hull(all.value_or(side), side);
  }
  return all && all->within(plain) ? *all : plain;
}

// The range of id - carried, where it is made by adding to the carried.
Range drift_of(const Graph& graph, const Facts& facts, NodeId id, NodeId carried, int reach) {
  if (id == carried) return {0, 0};
  const Node& node = graph[id];
  if (reach == 0) return {};
  const auto drift = [&](NodeId part) { return drift_of(graph, facts, part, carried, reach - 1); };
  if (node.op == Op::select) return hull(drift(node.b), drift(node.c));
  if (node.op == Op::add && node.b == carried) return facts.range(node.a);
  if (node.op != Op::add && node.op != Op::sub) return {};
  return apply(node.op, drift(node.a), facts.range(node.b));
}

void put(Builder& build, Datum& whole, std::span<const std::size_t> indices, const Datum& value) {
  Datum* part = &whole;
  for (const std::size_t index : indices) part = &own_items(build, *part)[index];
  *part = value;
}

}  // namespace

NodeId Carried::node_of(std::size_t leaf) const {
  return build_->graph.carried(depth_, leaf, leaves_[leaf].range);
}

Changes Carried::cells_with(const std::function<NodeId(NodeId)>& value) const {
  Changes cells = firsts_;
  build_->spend(4 * leaves_.size());
  for (std::size_t i = 0; i < leaves_.size(); ++i) {
    const Leaf& leaf = leaves_[i];
    put(*build_, cells[leaf.path[0]], std::span(leaf.path).subspan(1),
        build_->datum(value(node_of(i)), leaf.first.type));
  }
  return cells;
}

Changes Carried::at_head() const {
  return cells_with([](NodeId carried) { return carried; });
}

Changes Carried::after(NodeId loop) const {
  assert(settled_);
  return cells_with([&](NodeId carried) { return build_->graph.result(loop, carried); });
}

NodeId Carried::loop(NodeId condition) const {
  assert(settled_);
  std::vector<Carry> carries;
  carries.reserve(leaves_.size());
  for (std::size_t i = 0; i < leaves_.size(); ++i) {
    carries.push_back({node_of(i), build_->node(leaves_[i].first), leaves_[i].next});
  }
  return build_->graph.loop(condition, carries);
}

bool Carried::learn(const Turn& turn) {
  settled_ = true;
  const std::size_t known = leaves_.size();
  for (std::size_t i = 0; i < known; ++i) leaves_[i].next = node_of(i);
  for (const auto& [cell, after] : turn.after) {
    firsts_.try_emplace(cell, turn.before.at(cell));
    Path path{cell};
    compare(turn.before.at(cell), after, path);
  }
  number_new_leaves(known, turn.writes);
  fit_ranges(turn.facts);
  return settled_;
}

void Carried::compare(const Datum& before, const Datum& after, Path& path) {
  if (before == after) return;
  Builder& build = *build_;
  build.spend(4);
  if (before.list && after.list) {
    const Datum old = fixed_list(build, before);
    const Datum now = fixed_list(build, after);
    if (old.list->size() != now.list->size()) {
      build.refuse("a list must keep its length in this loop, but one goes from {} items to {}",
                   old.list->size(), now.list->size());
    }
    for (path.push_back(0); path.back() < old.list->size(); ++path.back()) {
      compare(old.list->items[path.back()], now.list->items[path.back()], path);
    }
    path.pop_back();
    return;
  }
  const Type type = common_type(build, before, after, "this loop turns {} into {}");
  const auto [number, fresh] = numbers_.try_emplace(path, leaves_.size());
  if (fresh) leaves_.push_back({path, before, build.range(before)});
  Leaf& leaf = leaves_[number->second];
  settled_ = settled_ && !fresh && leaf.first.type == type;
  leaf.first.type = type;
  leaf.next = build.node(after);
}

// In the order in which the text assigns to them, so that moves which mirror each other get loops
// that do.
void Carried::number_new_leaves(std::size_t known, const std::map<Path, std::size_t>& writes) {
  std::multimap<std::size_t, Leaf> fresh;
  for (Leaf& leaf : std::span(leaves_).subspan(known)) {
    std::size_t first = writes.size();
    for (Path part = leaf.path; !part.empty(); part.pop_back()) {
      if (writes.contains(part)) first = std::min(first, writes.at(part));
    }
    fresh.emplace(first, std::move(leaf));
  }
  for (auto& [first, leaf] : fresh) {
    numbers_[leaf.path] = known;
    leaves_[known++] = std::move(leaf);
  }
}

// A counter gets only so far before the loop is cut off.
Range Carried::within_all_turns(std::size_t leaf, const Facts& facts) const {
  const Range drift = drift_of(build_->graph, facts, leaves_[leaf].next, node_of(leaf), 8);
  return apply(Op::add, build_->range(leaves_[leaf].first),
               apply(Op::mul, drift, Range{0, most_turns + 1}));
}

// A range that keeps growing is made very wide, and then shrinks to what the loop's tests allow.
void Carried::fit_ranges(const Facts& facts) {
  std::vector<Range> needed;
  for (std::size_t i = 0; i < leaves_.size(); ++i) {
    build_->spend(40);
    Leaf& leaf = leaves_[i];
    const Range most = within_all_turns(i, facts);
    const Range next = range_by_cases(build_->graph, facts, leaf.next, choices_to_look_through);
    const Range need = overlap(hull(build_->range(leaf.first), next), most);
    needed.push_back(need);
    if (need.within(leaf.range)) continue;
    settled_ = false;
    const Range wide = ++leaf.growths < 3 ? need : leaf.growths < 6 ? most : Range{};
    if (need.lo < leaf.range.lo) leaf.range.lo = wide.lo;
    if (need.hi > leaf.range.hi) leaf.range.hi = wide.hi;
  }
  if (!settled_ || ++narrowings_ > 3) return;
  for (std::size_t i = 0; i < leaves_.size(); ++i) {
    if (leaves_[i].growths < 3 || needed[i] == leaves_[i].range) continue;
    leaves_[i].range = needed[i];
    settled_ = false;
  }
}

}  // namespace decant::lang
