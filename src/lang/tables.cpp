#include "lang/tables.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <functional>
#include <numeric>
#include <utility>

#include "lang/lists.hpp"
#include "model/arithmetic.hpp"

namespace decant::lang {
namespace {

using Extents = std::span<const std::size_t>;

constexpr std::size_t steps_to_keep_a_number = 8;

double volume(Extents extents) {
  return std::accumulate(extents.begin(), extents.end(), 1.0, std::multiplies<>());
}

Extents extents_of(const List& table) {
  return Extents(table.grid->extents).subspan(table.items.size());
}

bool are_known(std::span<const Datum> indices) {
  return std::ranges::all_of(indices, &Datum::is_known);
}

// Where the item or row begins. Requires known indices.
std::size_t offset_of(const Grid& grid, std::span<const Datum> indices) {
  assert(are_known(indices));
  std::size_t offset = 0;
  for (std::size_t axis = 0; axis < grid.extents.size(); ++axis) {
    offset = offset * grid.extents[axis] + (axis < indices.size() ? indices[axis].number : 0);
  }
  return offset;
}

// Where a table or a row of one begins and ends among its grid's numbers. Requires known indices.
std::pair<std::size_t, std::size_t> bounds_of(const List& table) {
  const std::size_t from = offset_of(*table.grid, table.items);
  return {from, from + static_cast<std::size_t>(volume(extents_of(table)))};
}

std::vector<Value> numbers_between(const Table& table, std::size_t from, std::size_t to) {
  const auto widened = [&](const auto& items) {
    return std::vector<Value>(items.data() + from, items.data() + to);
  };
  return std::visit(widened, table.items());
}

// What a list would be as a table, going by its first items.
struct Outline {
  std::vector<std::size_t> extents;
  Type type = Type::integer;
};

std::optional<Outline> outline_of(const Datum& list) {
  Outline outline;
  const Datum* first = &list;
  for (; first->list && first->list->form == List::Form::fixed; first = first->list->items.data()) {
    if (first->list->items.empty()) return std::nullopt;
    outline.extents.push_back(first->list->items.size());
  }
  if (first->list && first->list->form == List::Form::table) {
    const Extents rest = extents_of(*first->list);
    outline.extents.insert(outline.extents.end(), rest.begin(), rest.end());
    outline.type = first->list->grid->type;
    return outline;
  }
  outline.type = first->type;
  return first->is_known() ? std::optional(outline) : std::nullopt;
}

// Returns whether the items are known, and of these extents and this type.
bool add_items(Builder& build, const List& list, Extents extents, Type type, TableMaker& maker) {
  if (list.form == List::Form::table) {
    const Grid& grid = *list.grid;
    if (!are_known(list.items) || grid.type != type) return false;
    if (!std::ranges::equal(extents_of(list).subspan(1), extents)) return false;
    constexpr std::size_t piece = 4096;
    for (auto [from, to] = bounds_of(list); from < to; from += piece) {
      maker.add(numbers_between(grid.numbers, from, std::min(to, from + piece)));
    }
    return true;
  }
  if (list.form != List::Form::fixed) return false;
  build.spend_in_bulk(32 + 4 * list.items.size());
  std::vector<Value> numbers;
  for (const Datum& item : list.items) {
    if (extents.empty()) {
      if (!item.is_known() || item.type != type) return false;
      numbers.push_back(item.number);
    } else if (!item.list || item.list->size() != extents[0] ||
               !add_items(build, *item.list, extents.subspan(1), type, maker)) {
      return false;
    }
  }
  maker.add(numbers);
  return true;
}

Datum view_of(Builder& build, std::shared_ptr<const Grid> grid, std::vector<Datum> indices) {
  Datum view = make_list(build, std::move(indices));
  view.list->form = List::Form::table;
  view.list->depth = grid->extents.size();
  view.list->grid = std::move(grid);
  return view;
}

Datum nested(Builder& build, const Grid& grid, std::size_t axis, std::size_t& next) {
  if (axis == grid.extents.size()) return Datum::of(grid.numbers[next++], grid.type);
  std::vector<Datum> items(grid.extents[axis]);
  for (Datum& item : items) item = nested(build, grid, axis + 1, next);
  return make_list(build, std::move(items));
}

// Where the state can reach only a few items, they get a table of their own. Its range is then
// narrow, and rows that are equal give the same node.
Datum look_up(Builder& build, const Grid& grid, std::span<const Datum> indices) {
  constexpr std::size_t few = 1024;
  std::size_t reachable = 1;
  for (std::size_t axis = 0; axis < indices.size(); ++axis) {
    if (!indices[axis].is_known()) reachable *= grid.extents[axis];
  }
  const bool own = !build.once_only && reachable <= few && reachable < grid.numbers.size();
  std::vector<Value> places{0};
  Datum offset = Datum::of(0);
  for (std::size_t axis = 0; axis < indices.size(); ++axis) {
    const auto extent = static_cast<Value>(grid.extents[axis]);
    const Datum& index = indices[axis];
    if (!own || !index.is_known()) {
      offset = build.apply(Op::add, build.apply(Op::mul, offset, Datum::of(extent)), index);
    }
    if (!own) continue;
    const Range taken = index.is_known() ? build.range(index) : Range{0, extent - 1};
    std::vector<Value> finer;
    for (const Value place : places) {
      for (Value i = taken.lo; i <= taken.hi; ++i) finer.push_back(place * extent + i);
    }
    places = std::move(finer);
  }
  const NodeId index = build.node(offset);
  build.spend(2 + std::min(reachable, few) / 16);
  if (!own) return build.datum(build.graph.lookup(grid.numbers, index), grid.type);
  for (Value& place : places) place = grid.numbers[place];
  return build.datum(build.graph.lookup(places, index), grid.type);
}

}  // namespace

void TableMaker::add(std::span<const Value> numbers) {
  size_ += numbers.size();
  check_table_size(*build_, static_cast<double>(size_));
  build_->spend_in_bulk(numbers.size() * steps_to_keep_a_number);
  Value bits = 0;
  for (const Value number : numbers) bits |= number < 0 ? ~number : number;
  const auto widen = [&]<class Item>(Item) {
    items_ = std::visit([](const auto& old) { return std::vector<Item>(old.begin(), old.end()); },
                        items_);
  };
  if (bits > INT32_MAX && items_.index() < 3) widen(Value{});
  if (bits > INT16_MAX && items_.index() < 2) widen(std::int32_t{});
  if (bits > INT8_MAX && items_.index() < 1) widen(std::int16_t{});
  std::visit([&](auto& items) { items.insert(items.end(), numbers.begin(), numbers.end()); },
             items_);
}

Datum TableMaker::take_list(Extents item_extents, Type type) {
  if (size_ == 0) return make_list(*build_, {});
  std::vector<std::size_t> extents{size_ / static_cast<std::size_t>(volume(item_extents))};
  extents.insert(extents.end(), item_extents.begin(), item_extents.end());
  return view_of(*build_, std::make_shared<const Grid>(Grid{take(), std::move(extents), type}), {});
}

void check_table_size(Builder& build, double numbers) {
  if (numbers <= static_cast<double>(most_table_items)) return;
  build.refuse("this has more than {} items, which is the limit for a table of constants",
               most_table_items);
}

Datum array_of(Builder& build, Table numbers, std::vector<std::size_t> extents, Type type) {
  assert(static_cast<double>(numbers.size()) == volume(extents));
  Grid grid{std::move(numbers), std::move(extents), type};
  std::size_t next = 0;
  if (grid.numbers.size() < long_list) return nested(build, grid, 0, next);
  return view_of(build, std::make_shared<const Grid>(std::move(grid)), {});
}

Datum list_of_numbers(Builder& build, std::span<const Value> numbers, Type type) {
  if (numbers.size() >= long_list) {
    TableMaker maker(build);
    maker.add(numbers);
    return maker.take_list({}, type);
  }
  std::vector<Datum> items;
  items.reserve(numbers.size());
  for (const Value number : numbers) items.push_back(Datum::of(number, type));
  return make_list(build, std::move(items));
}

std::optional<Datum> as_table(Builder& build, const Datum& list) {
  if (list.list->form == List::Form::table) return list;
  std::optional<Datum>& known = list.list->table;
  if (!known) {
    const auto outline = outline_of(list);
    Datum table;
    if (outline && volume(outline->extents) <= static_cast<double>(most_table_items)) {
      TableMaker maker(build);
      const Extents inner = Extents(outline->extents).subspan(1);
      if (add_items(build, *list.list, inner, outline->type, maker)) {
        table = maker.take_list(inner, outline->type);
      }
    }
    known = table;
  }
  return known->list ? known : std::nullopt;
}

std::optional<Datum> joined_table(Builder& build, std::span<const Datum> lists, Value times) {
  double items = 0;
  for (const Datum& list : lists) items += static_cast<double>(list.list->size());
  if (items * static_cast<double>(times) < long_list) return std::nullopt;
  const Datum& first = *std::ranges::find_if(lists, [](auto& one) { return one.list->size() > 0; });
  const auto outline = outline_of(first);
  if (!outline) return std::nullopt;
  const Extents inner = Extents(outline->extents).subspan(1);
  items *= static_cast<double>(times);
  if (items * volume(inner) > most_table_items && items <= most_items) return std::nullopt;
  check_table_size(build, items * volume(inner));
  TableMaker maker(build);
  for (const Datum& list : lists) {
    if (!add_items(build, *list.list, inner, outline->type, maker)) return std::nullopt;
  }
  if (times == 1) return maker.take_list(inner, outline->type);
  const std::size_t all = maker.size() * times;
  std::vector<Value> part = numbers_between(maker.take(), 0, maker.size());
  for (std::size_t i = 0, once = part.size(); i < 1024 * once && once < 64; ++i) {
    part.push_back(Value{part[i]});
  }
  TableMaker whole(build);
  while (whole.size() < all) whole.add({part.data(), std::min(part.size(), all - whole.size())});
  return whole.take_list(inner, outline->type);
}

Datum table_item(Builder& build, const List& table, std::span<const Datum> indices) {
  const Grid& grid = *table.grid;
  std::vector<Datum> all;
  if (!table.items.empty() || indices.size() < grid.extents.size()) {
    all = table.items;
    all.insert(all.end(), indices.begin(), indices.end());
    if (all.size() < grid.extents.size()) return view_of(build, table.grid, std::move(all));
    indices = all;
  }
  if (are_known(indices)) return Datum::of(grid.numbers[offset_of(grid, indices)], grid.type);
  return look_up(build, grid, indices);
}

// Items of one shape make the order of the lists that of their numbers in one row.
std::optional<int> order_of_tables(Builder& build, const List& a, const List& b) {
  const auto is_known_table = [](const List& list) {
    return list.form == List::Form::table && are_known(list.items);
  };
  if (!is_known_table(a) || !is_known_table(b) || a.grid->type != b.grid->type ||
      !std::ranges::equal(extents_of(a).subspan(1), extents_of(b).subspan(1))) {
    return std::nullopt;
  }
  auto [i, a_end] = bounds_of(a);
  auto [j, b_end] = bounds_of(b);
  build.spend_in_bulk(std::min(a_end - i, b_end - j));
  for (; i < a_end && j < b_end; ++i, ++j) {
    const Value x = a.grid->numbers[i];
    const Value y = b.grid->numbers[j];
    if (x != y) return x < y ? -1 : 1;
  }
  return int{i < a_end} - int{j < b_end};
}

void add_numbers(const Datum& value, std::vector<Value>& numbers) {
  if (!value.list) return numbers.push_back(value.number);
  const List& list = *value.list;
  if (list.form != List::Form::table) {
    for (const Datum& item : list.items) add_numbers(item, numbers);
    return;
  }
  const auto add = [&](const auto& items) {
    const auto [from, to] = bounds_of(list);
    numbers.insert(numbers.end(), items.data() + from, items.data() + to);
  };
  std::visit(add, list.grid->numbers.items());
}

std::optional<Numbers> long_numbers(Builder& build, const Datum& list) {
  if (!list.list || list.list->size() < long_list) return std::nullopt;
  if (list.list->form == List::Form::fixed && list.list->depth > 1) return std::nullopt;
  const auto table = as_table(build, list);
  if (!table || extents_of(*table->list).size() > 1 || !are_known(table->list->items)) {
    return std::nullopt;
  }
  const Grid& grid = *table->list->grid;
  const auto [from, to] = bounds_of(*table->list);
  build.spend_in_bulk(to - from);
  return Numbers{numbers_between(grid.numbers, from, to), grid.type};
}

}  // namespace decant::lang
