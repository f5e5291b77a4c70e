#include "lang/lists.hpp"

#include <algorithm>
#include <cassert>
#include <limits>
#include <optional>
#include <utility>

#include "lang/choice.hpp"
#include "lang/operators.hpp"
#include "lang/tables.hpp"
#include "model/arithmetic.hpp"

namespace decant::lang {
namespace {

// Up to this many turns, a loop is unrolled the same wherever it stands, so that its nodes are
// shared.
constexpr std::uint64_t short_loop = 32;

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

void require_list(Builder& build, const Datum& datum) {
  if (!datum.list) build.refuse("expected a list or a range such as 0..<n, not {}", datum.kind());
}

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
  if (list.list->form == List::Form::table) {
    const Items table(build, list);
    std::vector<Datum> items(table.size());
    for (std::size_t i = 0; i < items.size(); ++i) items[i] = table[i];
    return make_list(build, std::move(items));
  }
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

Datum known_length(Builder& build, const Datum& list) {
  require_list(build, list);
  const List::Form form = list.list->form;
  const bool known =
      form == List::Form::table || (form == List::Form::range && is_constant(build, list));
  return known ? list : fixed_list(build, list);
}

std::vector<Datum>& own_items(Builder& build, Datum& list) {
  if (!list.list || list.list->form != List::Form::fixed) list = fixed_list(build, list);
  if (list.list.use_count() > 1) list = make_list(build, list.list->items);
  list.list->table.reset();
  return list.list->items;
}

Datum length_of(Builder& build, const Datum& list) {
  require_list(build, list);
  const std::vector<Datum>& items = list.list->items;
  if (list.list->form == List::Form::fixed || list.list->form == List::Form::table) {
    return Datum::of(static_cast<Value>(list.list->size()));
  }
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
  size_ = list_.list->size();
  if (list_.list->form != List::Form::range) return;
  Range all{build.range(items[0]).lo, build.range(items[1]).hi};
  const bool wide = all.lo <= all.hi && all.span() >= short_loop;
  if (wide) all = {build.range_here(items[0]).lo, build.range_here(items[1]).hi};
  first_ = Datum::of(all.lo, items[0].type);
  const auto distance = known_distance(build.graph, items[0], items[1]);
  if (wide && distance && !(known && build.reads_state(items[0].node))) {
    first_ = items[0];
    all = {0, *distance};
  }
  // Far beyond every limit, and far from overflow.
  constexpr std::uint64_t endless = std::numeric_limits<std::size_t>::max() / 4;
  size_ = all.lo <= all.hi ? std::min(all.span(), endless) + 1 : 0;
}

void Items::check_unrollable() const {
  if (size_ <= most_items) return;
  if (list_.list->form == List::Form::range && !is_constant(*build_, list_)) {
    const std::vector<Datum>& ends = list_.list->items;
    build_->refuse(
        "this range depends on the state and may cover {}..{}, but a loop is unrolled and "
        "has at most {} turns; narrow its bounds with min() or max()",
        build_->range_here(ends[0]).lo, build_->range_here(ends[1]).hi, most_items);
  }
  check_length(*build_, static_cast<double>(size_));
}

Datum Items::operator[](const Datum& place) const {
  assert(!place.is_known() || std::cmp_less(place.number, size_));
  const List& list = *list_.list;
  if (list.form == List::Form::range) return build_->apply(Op::add, first_, place, first_.type);
  if (list.form != List::Form::table && place.is_known()) return list.items[place.number];
  const auto table = as_table(*build_, list_);
  return table ? table_item(*build_, *table->list, {&place, 1})
               : pick(*build_, place.node, 0, list.items);
}

NodeId Items::has(const Datum& place) const {
  const List& list = *list_.list;
  if (list.form != List::Form::range) {
    if (place.is_known() || list.present.empty()) return list.has(place.number);
    std::vector<Datum> present;
    for (const NodeId has : list.present) present.push_back(build_->datum(has));
    return build_->node(pick(*build_, place.node, 0, present));
  }
  const std::vector<Datum>& ends = list.items;
  if (!first_.is_known() || (ends[0].is_known() && ends[1].is_known())) return true_node;
  build_->spend(2);
  const Datum value = (*this)[place];
  const NodeId begun = build_->test(Op::le, ends[0], value);
  return build_->both(begun, build_->test(Op::le, value, ends[1]));
}

}  // namespace decant::lang
