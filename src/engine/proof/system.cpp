#include "engine/proof/system.hpp"

#include <algorithm>

#include "base/context.hpp"
#include "engine/proof/prover.hpp"
#include "model/walk.hpp"

namespace decant {
namespace {

template <class Visit>
void for_each_root(Model& model, Visit visit) {
  const auto visit_faults = [&](std::vector<Fault>& faults) {
    for (Fault& fault : faults) visit(fault.when);
  };
  const auto visit_expression = [&](Expression& expression) {
    visit(expression.node);
    visit_faults(expression.faults);
  };
  for (Move& move : model.moves) {
    visit(move.guard);
    visit(move.cost);
    for (Update& update : move.updates) visit(update.value);
    visit_faults(move.faults);
  }
  visit_expression(model.start);
  visit_expression(model.legal);
  visit_expression(model.where);
  if (model.goal) visit_expression(*model.goal);
  if (model.value) visit_expression(*model.value);
}

class Folder {
 public:
  // The model's nodes must be those of the system's graph.
  Folder(const Model& model, System& system, Prover* prover)
      : model_(model), system_(system), prover_(prover) {}

  void fold() {
    const Term legal = condition(model_.legal.node);
    // These two are looked at in states that are not reached, and so need not keep the invariants.
    system_.legal = {legal, any_fault(model_.legal.faults, nullptr)};
    const Term start_fails = any_fault(model_.start.faults, nullptr);
    for (const Slot& slot : model_.slots) system_.starts.push_back(slot.start);
    system_.moves.reserve(model_.moves.size());
    for (const Move& move : model_.moves) system_.moves.push_back(transition(move));

    bound_costs();
    const Term start = condition(model_.start.node);
    system_.start = {start & legal, start_fails | (start & term(system_.legal.fails))};
    if (model_.goal) system_.goal = {condition(model_.goal->node), any_fault(model_.goal->faults)};
    if (!model_.value) return;
    const Term where = condition(model_.where.node);
    system_.value = model_.value->node;
    system_.where = {where,
                     any_fault(model_.where.faults) | (where & any_fault(model_.value->faults))};
  }

 private:
  Term term(NodeId id) { return {&system_.graph, id}; }
  // A model in code may give any number as a condition, and the proofs need 0 or 1.
  Term condition(NodeId id) { return term(system_.graph.truth(id)); }

  Term any_fault(const std::vector<Fault>& faults) { return any_fault(faults, prover_); }

  Term any_fault(const std::vector<Fault>& faults, Prover* prover) {
    Term any = term(false_node);
    for (const Fault& fault : faults) {
      const NodeId when = system_.graph.truth(fault.when);
      if (prover == nullptr || !prover->refutes(when)) any = any | term(when);
    }
    return any;
  }

  void bound_costs() {
    Prover prover(system_.graph, system_.state, {});
    Range& costs = system_.costs;
    for (const Transition& move : system_.moves) {
      costs.hi = std::max(costs.hi, system_.graph.range(move.cost).hi);
      if (costs.lo > 0 && !prover.implies(move.enabled, lt(0, term(move.cost)))) costs.lo = 0;
    }
  }

  // The parts of `claim` that do not follow from the guard.
  Term unproved(Term guard, Term claim) {
    if (prover_ == nullptr) return claim;
    Term rest = term(true_node);
    for (const NodeId part : flatten(system_.graph, Op::bit_and, claim)) {
      if (!prover_->implies(guard, part)) rest = rest & term(part);
    }
    return rest;
  }

  // The guard, or a fault that can happen before the guard is known to hold.
  Term attempted(NodeId guard, NodeId faulty) {
    Term any = term(guard);
    if (faulty == false_node) return any;
    std::vector<NodeId> required = flatten(system_.graph, Op::bit_and, guard);
    std::sort(required.begin(), required.end());
    for (const NodeId when : flatten(system_.graph, Op::bit_or, faulty)) {
      std::vector<NodeId> parts = flatten(system_.graph, Op::bit_and, when);
      std::sort(parts.begin(), parts.end());
      if (!std::includes(parts.begin(), parts.end(), required.begin(), required.end()))
        any = any | term(when);
    }
    return any;
  }

  Transition transition(const Move& move) {
    Context::count(1 + move.updates.size());
    Transition result{{}, {}, {}, move.cost, move.updates};
    std::erase_if(result.updates,
                  [&](const Update& update) { return update.value == system_.state[update.slot]; });
    const Term faulty = any_fault(move.faults);
    const Term guard = condition(move.guard) & !faulty;
    Term sound = unproved(guard, le(0, term(move.cost)));
    Term inside = term(true_node);
    for (const auto& [index, value] : result.updates) {
      const Slot& slot = model_.slots[index];
      Term& check = slot.clip ? inside : sound;
      check = check & unproved(guard, slot.domain.contains(term(value)));
    }
    std::vector<NodeId> legal{system_.legal.node, system_.legal.fails};
    if (legal != std::vector{true_node, false_node}) {
      legal = substitute(system_.graph, legal, system_.graph, system_.after(result));
    }
    const Term ends = guard & sound & inside;
    result.enabled = ends & term(legal[0]) & !term(legal[1]);
    result.before_legal = {ends, faulty | (guard & !sound)};
    result.fails = term(result.before_legal.fails) | (ends & term(legal[1]));
    result.clips = guard & sound & !inside;
    result.attempted = attempted(system_.graph.truth(move.guard), faulty);
    result.count = move.count;
    return result;
  }

  const Model& model_;
  System& system_;
  Prover* prover_;
};

}  // namespace

bool Transition::matters() const {
  return before_legal.node != false_node || before_legal.fails != false_node || clips != false_node;
}

std::vector<std::size_t> Transition::written_slots() const {
  std::vector<std::size_t> slots;
  slots.reserve(updates.size());
  for (const Update& update : updates) slots.push_back(update.slot);
  std::ranges::sort(slots);
  return slots;
}

System::System(const Model& model) : graph(model.graph) {
  for (const Slot& slot : model.slots) {
    holdings.push_back({slot.domain});
    state.push_back(graph.input(state.size(), slot.domain.range));
  }
  Folder(model, *this, nullptr).fold();
}

System::System(const Model& model, const Invariants& invariants)
    : System(model, invariants, true) {}

System::System(const Model& model, const Invariants& invariants, bool proving)
    : holdings(invariants.holdings) {
  for (const Holdings& slot : holdings)
    state.push_back(graph.input(state.size(), slot.domain.range));
  Context::count(model.graph.size());
  Model narrowed = model;
  std::vector<NodeId> roots;
  for_each_root(narrowed, [&](NodeId root) { roots.push_back(root); });
  roots = substitute(model.graph, roots, graph, state);
  auto image = roots.begin();
  for_each_root(narrowed, [&](NodeId& root) { root = *image++; });
  Prover prover(graph, state, invariants.sums);
  Folder(narrowed, *this, proving ? &prover : nullptr).fold();
}

std::optional<System> System::without_constant_slots(const Model& model) const {
  std::vector<std::optional<Value>> constants = starts;
  for (const Transition& move : moves) {
    for (const auto& [slot, value] : move.updates) {
      if (!graph.is_constant(value) || graph.range(value).lo != constants[slot])
        constants[slot].reset();
    }
  }
  Invariants invariants{holdings};
  bool any = false;
  for (std::size_t slot = 0; slot < constants.size(); ++slot) {
    const std::optional<Value> constant = constants[slot];
    // An unordered array's items change places though no move writes them.
    const auto sorts = [&](const Unordered& group) {
      return std::ranges::count(group.slots, slot) > 0;
    };
    if (!constant || holdings[slot].last_index() == 0 ||
        std::ranges::any_of(model.unordered, sorts))
      continue;
    invariants.holdings[slot] = {Domain::of({*constant})};
    any = true;
  }
  return any ? std::optional(System(model, invariants, false)) : std::nullopt;
}

bool System::has_one_start() const {
  return std::all_of(starts.begin(), starts.end(), [](auto value) { return value.has_value(); });
}

State System::first_start() const {
  State start;
  for (const auto& value : starts) start.push_back(value.value_or(0));
  return start;
}

bool System::may_fail() const {
  return std::any_of(moves.begin(), moves.end(),
                     [](const Transition& move) { return move.fails != false_node; });
}

bool System::may_clip() const {
  return std::any_of(moves.begin(), moves.end(),
                     [](const Transition& move) { return move.clips != false_node; });
}

bool System::has_arguments() const {
  return std::any_of(moves.begin(), moves.end(),
                     [](const Transition& move) { return move.count > 1; });
}

std::vector<std::size_t> System::writers() const {
  std::vector<std::size_t> counts(state.size());
  for (const Transition& move : moves) {
    for (const Update& update : move.updates) ++counts[update.slot];
  }
  return counts;
}

std::vector<Range> System::ranges_where(NodeId condition) const {
  std::vector<Range> ranges;
  ranges.reserve(holdings.size());
  for (const Holdings& slot : holdings) ranges.push_back(slot.domain.range);
  narrow_by(graph, condition, ranges);
  return ranges;
}

std::vector<SlotValue> System::overwritten(const Transition& move) const {
  const std::vector<Range> ranges = ranges_where(move.enabled);
  std::vector<SlotValue> known;
  for (const auto& [slot, value] : move.updates) {
    if (ranges[slot].single() && arity(graph[value].op) == 0)
      known.push_back({slot, ranges[slot].lo});
  }
  return known;
}

std::vector<NodeId> System::after(const Transition& move) const {
  std::vector<NodeId> next = state;
  for (const auto& [slot, value] : move.updates) next[slot] = value;
  return next;
}

}  // namespace decant
