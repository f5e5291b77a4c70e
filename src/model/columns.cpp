#include "model/columns.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <utility>

#include "base/context.hpp"
#include "model/walk.hpp"

namespace decant {
namespace {

template <Op op>
void combine_rows(const Value* a, const Value* b, Value* out, std::size_t rows) {
  for (std::size_t row = 0; row < rows; ++row) out[row] = apply(op, a[row], b[row]);
}

// From Op::add to Op::popcount, each in a loop of its own.
template <std::size_t... offset>
void combine_rows(Op op, const Value* a, const Value* b, Value* out, std::size_t rows,
                  std::index_sequence<offset...> /*all*/) {
  constexpr auto first = static_cast<std::size_t>(Op::add);
  static constexpr std::array loops{&combine_rows<static_cast<Op>(first + offset)>...};
  loops[static_cast<std::size_t>(op) - first](a, b, out, rows);
}

// By a multiplication, which is exact for 31 bits and several times as fast as a division.
void divide_rows(Op op, const Value* a, std::uint64_t divisor, Value* out, std::size_t rows) {
  const auto shift = 31 + std::bit_width(divisor - 1);
  const std::uint64_t inverse = ((std::uint64_t{1} << shift) + divisor - 1) / divisor;
  for (std::size_t row = 0; row < rows; ++row) {
    const auto dividend = static_cast<std::uint64_t>(a[row]);
    const std::uint64_t quotient = dividend * inverse >> shift;
    out[row] = static_cast<Value>(op == Op::div ? quotient : dividend - quotient * divisor);
  }
}

}  // namespace

NodeId make_axis(Graph& graph, std::size_t number, Value extent) {
  return graph.copy(
      {.op = Op::argument, .c = static_cast<NodeId>(number + 1), .range = {0, extent - 1}});
}

bool Columns::can_compute(const Graph& graph, std::span<const NodeId> axes,
                          std::span<const NodeId> roots) {
  return std::ranges::all_of(needed_by(graph, roots), [&](NodeId id) {
    const Op op = graph[id].op;
    return op == Op::constant || arity(op) > 0 || std::ranges::find(axes, id) != axes.end();
  });
}

Columns::Columns(const Graph& graph, std::span<const NodeId> axes, std::span<const NodeId> roots)
    : graph_(&graph), axes_(axes.begin(), axes.end()), nodes_(axes_) {
  assert(can_compute(graph, axes, roots));
  assert(std::ranges::all_of(axes, [&](NodeId axis) { return graph.range(axis).lo == 0; }));
  nodes_.insert(nodes_.end(), roots.begin(), roots.end());
  nodes_ = needed_by(graph, nodes_);
  for (const NodeId axis : axes) all_rows_ *= graph.range(axis).span() + 1;
  constexpr std::size_t values_in_cache = 1 << 16;
  block_ = std::min(all_rows_, std::clamp<std::size_t>(values_in_cache / nodes_.size(), 32, 256));
  values_.reserve(nodes_.size() * block_);
  for (const NodeId id : nodes_) values_.insert(values_.end(), block_, graph.range(id).lo);
}

bool Columns::advance() {
  first_row_ += rows_;
  rows_ = std::min(block_, all_rows_ - first_row_);
  if (rows_ == 0) return false;
  Context::count(nodes_.size() * rows_ / 16);
  std::size_t stride = all_rows_;
  for (const NodeId axis : axes_) count_up(axis, stride /= graph_->range(axis).span() + 1);
  for (std::size_t i = 0; i < nodes_.size(); ++i) {
    const Node& node = (*graph_)[nodes_[i]];
    if (arity(node.op) > 0) compute(node, &values_[i * block_]);
  }
  return true;
}

std::size_t Columns::place_of(NodeId id) const {
  assert(std::ranges::binary_search(nodes_, id));
  return static_cast<std::size_t>(std::ranges::lower_bound(nodes_, id) - nodes_.begin()) * block_;
}

void Columns::count_up(NodeId axis, std::size_t stride) {
  const Value last = graph_->range(axis).hi;
  Value value = static_cast<Value>(first_row_ / stride) % (last + 1);
  std::size_t left = stride - first_row_ % stride;
  for (Value& item : std::span(&values_[place_of(axis)], rows_)) {
    item = value;
    if (--left > 0) continue;
    left = stride;
    value = value == last ? 0 : value + 1;
  }
}

void Columns::compute(const Node& node, Value* out) const {
  const std::size_t rows = rows_;
  const Value* const a = &values_[place_of(node.a)];
  const Value* const b = arity(node.op) > 1 ? &values_[place_of(node.b)] : a;
  const auto fits = [&](NodeId id, Value lo) { return graph_->range(id).within({lo, INT32_MAX}); };
  if (node.op == Op::select) {
    const Value* const c = &values_[place_of(node.c)];
    for (std::size_t row = 0; row < rows; ++row) out[row] = c[row] ^ ((b[row] ^ c[row]) & -a[row]);
  } else if (node.op == Op::lookup) {
    const auto gather = [&](const auto& items) {
      const auto last = static_cast<Value>(items.size()) - 1;
      for (std::size_t row = 0; row < rows; ++row) {
        out[row] = Value{items[std::clamp<Value>(a[row], 0, last)]};
      }
    };
    std::visit(gather, graph_->table(node).items());
  } else if (node.op == Op::assume) {
    std::copy_n(a, rows, out);
  } else if ((node.op == Op::div || node.op == Op::mod) && graph_->is_constant(node.b) &&
             fits(node.a, 0) && fits(node.b, 1)) {
    divide_rows(node.op, a, b[0], out, rows);
  } else {
    constexpr auto ops = static_cast<std::size_t>(Op::lookup) - static_cast<std::size_t>(Op::add);
    combine_rows(node.op, a, b, out, rows, std::make_index_sequence<ops>{});
  }
}

}  // namespace decant
