#include "lang/lists.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "lang/choice.hpp"
#include "lang/operators.hpp"
#include "model/arithmetic.hpp"

namespace decant::lang {
namespace {

// Up to this many turns, a loop is unrolled the same wherever it stands, so that its nodes are
// shared.
constexpr std::uint64_t short_loop = 32;

void require_list(Builder& build, const Datum& datum) {
  if (!datum.list) build.refuse("expected a list or a range such as 0..<n, not {}", datum.kind());
}

// last - first, where both are one node plus a constant, as in x - 1..x + 1.
std::optional<Value> known_distance(const Graph& graph, const Datum& first, const Datum& last) {
  if (first.is_known() || last.is_known()) return std::nullopt;
  const auto split = [&](NodeId id) {
    const Node& node = graph[id];
    const bool offset = node.op == Op::add && graph.is_constant(node.b) && node.range != Range{};
    return offset ? std::pair(node.a, graph.range(node.b).lo) : std::pair(id, Value{0});
  };
  const auto [base, from] = split(first.node);
  const auto [other_base, to] = split(last.node);
  if (base != other_base || apply(Op::sub_overflows, to, from) != 0) return std::nullopt;
  return to - from;
}

}  // namespace

Datum make_list(Builder& build, std::vector<Datum> items, std::vector<NodeId> present,
                List::Form form) {
  check_length(build, static_cast<double>(items.size()));
  build.spend(items.size() + 2);
  auto list = std::make_shared<List>();
  for (const Datum& item : items) {
    if (item.list) list->depth = std::max(list->depth, item.list->depth + 1);
  }
  if (list->depth > most_nesting) {
    build.refuse("this list is nested more than {} levels deep, which is the limit", most_nesting);
  }
  list->items = std::move(items);
  if (std::any_of(present.begin(), present.end(), [](NodeId has) { return has != true_node; })) {
    list->form = form;
    list->present = std::move(present);
  }
  return {Type::integer, Datum::no_node, 0, std::move(list)};
}

Datum make_range(Builder& build, const Datum& first, const Datum& last) {
  const Type type = common_type(build, first, last, "a range cannot run from {} to {}");
  Datum range = make_list(build, {first, last});
  range.list->form = List::Form::range;
  for (Datum& end : range.list->items) end.type = type;
  return range;
}

void check_length(Builder& build, double items) {
  if (items <= static_cast<double>(most_items)) return;
  build.refuse("this has more than {} items, which is the limit for a list or a loop", most_items);
}

Datum spelt_out(Builder& build, const Datum& list) {
  require_list(build, list);
  if (list.list->form != List::Form::range) return list;
  const std::size_t most = Items(build, list).size();
  const Datum& first = list.list->items[0];
  const Datum length = length_of(build, list);
  std::vector<Datum> items;
  std::vector<NodeId> present;
  for (Datum i = Datum::of(0); items.size() < most; ++i.number) {
    items.push_back(build.apply(Op::add, first, i, first.type));
    present.push_back(build.test(Op::lt, i, length));
  }
  return make_list(build, std::move(items), std::move(present), List::Form::ragged);
}

Datum fixed_list(Builder& build, const Datum& list) {
  Datum items = spelt_out(build, list);
  if (items.list->form != List::Form::fixed) {
    build.refuse("the length of this list depends on the state, but must be known here");
  }
  return items;
}

Datum length_of(Builder& build, const Datum& list) {
  require_list(build, list);
  const std::vector<Datum>& items = list.list->items;
  if (list.list->form == List::Form::fixed) return Datum::of(static_cast<Value>(items.size()));
  if (list.list->form == List::Form::range) {
    // With an empty range taken as one item first, so that its length cannot overflow.
    const Datum last = build.apply(Op::max, items[0], items[1]);
    const Datum first{Type::integer, items[0].node, items[0].number};
    const Datum gaps = calculate(build, Operator::minus, last, first);
    return calculate(build, Operator::plus, gaps,
                     build.datum(build.test(Op::le, items[0], items[1])));
  }
  Datum length = Datum::of(0);
  build.spend(items.size());
  for (const NodeId has : list.list->present)
    length = build.apply(Op::add, length, build.datum(has));
  return length;
}

bool is_constant(Builder& build, const Datum& datum) {
  if (!datum.list) return datum.is_known();
  const std::vector<Datum>& items = datum.list->items;
  build.spend(items.size());
  return datum.list->present.empty() &&
         std::all_of(items.begin(), items.end(),
                     [&](const Datum& item) { return is_constant(build, item); });
}

Items::Items(Builder& build, Datum list, bool known) : build_(&build), list_(std::move(list)) {
  require_list(build, list_);
  const std::vector<Datum>& items = list_.list->items;
  size_ = items.size();
  if (list_.list->form != List::Form::range) return;
  Range all{build.range(items[0]).lo, build.range(items[1]).hi};
  const bool wide = all.lo <= all.hi && all.span() >= short_loop;
  if (wide) all = {build.range_here(items[0]).lo, build.range_here(items[1]).hi};
  first_ = Datum::of(all.lo, items[0].type);
  const auto distance = known_distance(build.graph, items[0], items[1]);
  if (wide && distance && !known) {
    first_ = items[0];
    all = {0, *distance};
  }
  const double turns = all.lo <= all.hi ? static_cast<double>(all.span()) + 1 : 0;
  if (turns > static_cast<double>(most_items) && !is_constant(build, list_)) {
    build.refuse(
        "this range depends on the state and may cover {}..{}, but a loop is unrolled and "
        "has at most {} turns; narrow its bounds with min() or max()",
        all.lo, all.hi, most_items);
  }
  check_length(build, turns);
  size_ = static_cast<std::size_t>(turns);
}

Datum Items::operator[](std::size_t item) const {
  if (list_.list->form != List::Form::range) return list_.list->items[item];
  return build_->apply(Op::add, first_, Datum::of(static_cast<Value>(item)), first_.type);
}

NodeId Items::has(std::size_t item) const {
  if (list_.list->form != List::Form::range) return list_.list->has(item);
  const std::vector<Datum>& ends = list_.list->items;
  if (!first_.is_known() || (ends[0].is_known() && ends[1].is_known())) return true_node;
  build_->spend(2);
  const Datum value = (*this)[item];
  const NodeId begun = build_->test(Op::le, ends[0], value);
  return build_->both(begun, build_->test(Op::le, value, ends[1]));
}

}  // namespace decant::lang
