#include "decant/model.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace decant {

Domain Domain::of(std::vector<Value> values) {
  assert(!values.empty());
  std::sort(values.begin(), values.end());
  values.erase(std::unique(values.begin(), values.end()), values.end());
  const Range range{values.front(), values.back()};
  if (range.span() == values.size() - 1) return {range, {}};
  return {range, std::move(values)};
}

bool Domain::contains(Value value) const {
  return members.empty() ? range.contains(value)
                         : std::binary_search(members.begin(), members.end(), value);
}

Term Domain::contains(Term value) const {
  const auto between = [&](Value lo, Value hi) {
    return lo == hi ? eq(value, lo) : le(lo, value) & le(value, hi);
  };
  if (members.empty()) return between(range.lo, range.hi);
  Term found = value.with(0);
  for (std::size_t first = 0, last = 0; first < members.size(); first = ++last) {
    while (last + 1 < members.size() && members[last + 1] == members[last] + 1) ++last;
    found = found | between(members[first], members[last]);
  }
  return found;
}

Term Model::add_slot(Slot slot) {
  slots.push_back(std::move(slot));
  return this->slot(slots.size() - 1);
}

Term Model::add_variable(std::string name, Range range, std::optional<Value> start_value) {
  layout.push_back({std::move(name), {}, {false, slots.size(), {}}});
  return add_slot({{range, {}}, start_value, false, {}});
}

Term Model::slot(std::size_t index) {
  return {&graph, graph.input(index, slots[index].domain.range)};
}

bool is_weighted(const Model& model) {
  return std::ranges::any_of(model.moves, [](const Move& move) { return move.cost != true_node; });
}

}  // namespace decant
