#include "engine/proof/analysis.hpp"

#include <algorithm>
#include <set>

#include "base/context.hpp"
#include "base/tuning.hpp"
#include "engine/proof/finders.hpp"
#include "engine/proof/goal_states.hpp"

namespace decant {
namespace {

// A goal of one state becomes an equation for each slot.
void spell_out_goal(System& system, const Invariants& invariants) {
  if (system.goal.fails != false_node || pinned_goal(system)) return;
  const auto states = goal_states(system, invariants, 1);
  if (!states || states->empty()) return;
  Term goal{&system.graph, true_node};
  for (std::size_t slot = 0; slot < system.state.size(); ++slot)
    goal = goal & eq(Term{&system.graph, system.state[slot]}, states->front()[slot]);
  system.goal.node = goal;
}

// A key leaves pointers out, so no other slot may be worked out from them.
std::vector<ConservedSum> sums_without(const std::vector<std::size_t>& pointers,
                                       std::vector<ConservedSum> sums) {
  std::erase_if(sums, [&](const ConservedSum& sum) {
    return std::ranges::any_of(
        sum.parts, [&](auto part) { return std::ranges::count(pointers, part.slot) > 0; });
  });
  return sums;
}

std::optional<Value> gap_of(const Arrangement& arrangement, const System& system,
                            const std::optional<Marker>& marker) {
  const std::vector<Value>& items = arrangement.items;
  if (std::set(items.begin(), items.end()).size() < 3)
    return std::nullopt;  // the others would have no order
  for (const Value item : items) {
    if (std::ranges::count(items, item) > 1) continue;
    const auto looks_for_it = [&](const Transition& move) {
      const std::vector<Range> ranges = system.ranges_where(move.enabled);
      return move.enabled == false_node ||
             std::ranges::any_of(arrangement.slots, [&](std::size_t slot) {
               return ranges[slot] == Range{item, item};
             });
    };
    if (marker ? marker->item == item : std::ranges::all_of(system.moves, looks_for_it))
      return item;
  }
  return std::nullopt;
}

}  // namespace

Invariants given_invariants(const System& system, Symmetry declared) {
  return {system.holdings, std::move(declared)};
}

Analysis analyse(const Model& model, System& plain, Symmetry declared,
                 const std::optional<Respect>& respect) {
  Invariants invariants{{}, std::move(declared)};
  Symmetry& symmetry = invariants.symmetry;
  if (respect) {
    std::optional<System> varying = plain.without_constant_slots(model);
    System& rules = varying ? *varying : plain;
    find_symmetry(rules, model.layout, respect->carried_over(plain, rules), symmetry);
  }
  invariants.holdings = find_holdings(plain, symmetry);
  invariants.sums = find_sums(plain, symmetry);

  System system(model, invariants);
  const Tuning& tuning = Context::current_tuning();
  if (tuning.markers && symmetry.row_groups.empty() && symmetry.label_groups.empty())
    invariants.marker = find_marker(system, model.layout);
  if (invariants.marker)
    invariants.sums = sums_without(invariants.marker->pointers, find_sums(system, symmetry));
  invariants.arrangements = find_arrangements(system, model.layout, symmetry);
  for (Arrangement& arrangement : invariants.arrangements)
    arrangement.gap = gap_of(arrangement, system, invariants.marker);
  if (tuning.solve_goal && model.goal) spell_out_goal(system, invariants);
  if (system.has_one_start() && !symmetry.renames() && !invariants.marker &&
      moves_end_on_surface(system)) {
    invariants.surface_start = system.first_start();
  }

  return {std::move(invariants), std::move(system)};
}

}  // namespace decant
