#include <algorithm>
#include <cassert>
#include <map>
#include <numeric>

#include "engine/proof/changes.hpp"
#include "engine/proof/finders.hpp"
#include "model/walk.hpp"

namespace decant {
namespace {

// Factors by slot, written as a linear form whose atoms are slot numbers.
using Weights = Linear;

NodeId as_atom(std::size_t slot) { return static_cast<NodeId>(slot); }

// Weights w conserve their sum if w . c = 0 for each constraint c.
class Constraints {
 public:
  void add_move(const std::vector<Changes::Change>& changes) {
    std::map<NodeId, Weights> by_atom;
    for (const Changes::Change& change : changes) {
      if (!change.amount) {
        leave_out(change.slot);
        continue;
      }
      for (const auto& [atom, factor] : change.amount->parts)
        by_atom[atom].parts.push_back({as_atom(change.slot), factor});
    }
    for (auto& [atom, row] : by_atom) add(std::move(row));
  }

  void add_symmetry(const Symmetry& symmetry) {
    for (const std::size_t slot : symmetry.renamed_slots()) leave_out(slot);
    for (const RowGroup& group : symmetry.row_groups) {
      for (std::size_t row = 1; row < group.rows.size(); ++row) {
        for (std::size_t i = 0; i < group.rows[row].size(); ++i) {
          add({{{as_atom(group.rows[row - 1][i]), 1}, {as_atom(group.rows[row][i]), -1}}});
        }
      }
    }
  }

  void leave_out(std::size_t slot) { add({{{as_atom(slot), 1}}}); }

  [[nodiscard]] bool admit(const Weights& weights) const {
    return std::all_of(rows_.begin(), rows_.end(),
                       [&](const Weights& row) { return dot(row, weights) == Value{0}; });
  }

  // A basis of the admitted weights, or a part of one where numbers or the work grow too large.
  [[nodiscard]] std::vector<Weights> basis(std::size_t slots) const {
    std::vector<Weights> basis;
    for (std::size_t slot = 0; slot < slots; ++slot) basis.push_back({{{as_atom(slot), 1}}});
    std::int64_t work = 2'000'000;
    for (const Weights& row : rows_) {
      work -= static_cast<std::int64_t>(basis.size() * row.parts.size());
      if (work < 0) return {};
      restrict_basis(basis, row);
    }
    return basis;
  }

 private:
  void add(Weights row) {
    std::sort(row.parts.begin(), row.parts.end(), [](auto x, auto y) { return x.atom < y.atom; });
    rows_.push_back(std::move(row));
  }

  static std::optional<Value> dot(const Weights& row, const Weights& weights) {
    std::optional<Linear> sum = Linear{};
    for (const auto& [slot, factor] : row.parts) {
      if (sum) sum = add_multiple(*sum, factor, {{}, weights.factor_of(slot)});
    }
    return sum ? std::optional(sum->constant) : std::nullopt;
  }

  static void restrict_basis(std::vector<Weights>& basis, const Weights& row) {
    std::vector<Weights> kept;
    Weights pivot;
    Value pivot_dot = 0;
    for (Weights& weights : basis) {
      const std::optional<Value> product = dot(row, weights);
      if (!product || magnitude(*product) > magnitude(Range{}.hi)) continue;
      if (*product == 0) {
        kept.push_back(std::move(weights));
      } else if (pivot_dot == 0) {
        pivot = std::move(weights);
        pivot_dot = *product;
      } else {
        const Value common = std::gcd(pivot_dot, *product);
        std::optional<Weights> mixed = add_multiple({}, pivot_dot / common, weights);
        if (mixed) mixed = add_multiple(*mixed, -*product / common, pivot);
        if (mixed) kept.push_back(std::move(*mixed));
      }
    }
    basis = std::move(kept);
  }

  std::vector<Weights> rows_;
};

// In lowest terms, with a positive first factor. Requires a start for each slot in it.
std::optional<ConservedSum> sum_from_start(const System& system, const Weights& weights) {
  std::uint64_t common = 0;
  for (const auto& part : weights.parts) common = std::gcd(common, magnitude(part.factor));
  const Value divisor =
      apply(Op::mul, static_cast<Value>(common), weights.parts[0].factor < 0 ? -1 : 1);
  ConservedSum sum;
  std::optional<Linear> total = Linear{};
  for (const auto& [atom, factor] : weights.parts) {
    sum.parts.push_back({index_of(atom), apply(Op::div, factor, divisor)});
    assert(system.starts[index_of(atom)]);
    const Value start = system.starts[index_of(atom)].value_or(0);
    if (total) total = add_multiple(*total, sum.parts.back().factor, {{}, start});
  }
  if (!total) return std::nullopt;
  sum.total = total->constant;
  return sum;
}

}  // namespace

std::vector<ConservedSum> start_equations(const System& system) {
  const Graph& graph = system.graph;
  std::vector<ConservedSum> sums;
  // A fault has to be found in combinations that miss the equations, too.
  if (system.start.fails != false_node) return sums;
  for (const NodeId part : flatten(graph, Op::bit_and, system.start.node)) {
    if (graph[part].op != Op::eq) continue;
    const std::optional<Linear> form = linear_difference(graph, graph[part].a, graph[part].b);
    if (!form || form->parts.size() < 2 || form->constant == Range{}.lo) continue;
    ConservedSum sum{{}, -form->constant};
    for (const auto& [atom, factor] : form->parts) {
      if (graph[atom].op == Op::input) sum.parts.push_back({graph[atom].index(), factor});
    }
    std::sort(sum.parts.begin(), sum.parts.end(), [](auto x, auto y) { return x.slot < y.slot; });
    if (sum.parts.size() == form->parts.size()) sums.push_back(std::move(sum));
  }
  return sums;
}

std::vector<ConservedSum> find_sums(System& system, const Symmetry& symmetry) {
  Constraints constraints;
  Changes changes(system, false);
  for (const Transition& move : system.moves) constraints.add_move(changes.of(move));
  constraints.add_symmetry(symmetry);

  std::vector<ConservedSum> sums = start_equations(system);
  std::erase_if(sums, [&](const ConservedSum& sum) {
    Weights weights;
    for (const auto& [slot, factor] : sum.parts) weights.parts.push_back({as_atom(slot), factor});
    return !constraints.admit(weights);
  });

  // Otherwise a sum's total is known only where its slots have one start.
  for (std::size_t slot = 0; slot < system.starts.size(); ++slot) {
    if (!system.starts[slot]) constraints.leave_out(slot);
  }
  for (const Weights& weights : constraints.basis(system.state.size())) {
    if (auto sum = sum_from_start(system, weights)) sums.push_back(std::move(*sum));
  }
  return sums;
}

}  // namespace decant
