#include "puzzles/jugs.hpp"

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <utility>

#include "puzzles/vessels.hpp"

namespace decant::puzzles {
namespace {

using Kind = JugMove::Kind;

// Not std::min, which would take Terms too and compare their ids.
Value smaller(Value a, Value b) { return std::min(a, b); }
Term smaller(Term a, Term b) { return min(a, b); }

// The water that a move shifts, as a number or as a Term. A move that shifts none is not allowed.
template <class Amounts>
auto water_shifted(const JugMove& move, const Amounts& capacities, const Amounts& amounts) {
  if (move.kind == Kind::fill) return capacities[move.jug] - amounts[move.jug];
  if (move.kind == Kind::empty) return amounts[move.jug];
  return smaller(amounts[move.jug], capacities[move.into] - amounts[move.into]);
}

}  // namespace

std::string JugMove::name() const {
  if (kind == Kind::pour) return "pour " + vessel_name(jug) + ' ' + vessel_name(into);
  return (kind == Kind::fill ? "fill " : "empty ") + vessel_name(jug);
}

State start_state(const Jugs& jugs) {
  return jugs.start.empty() ? State(jugs.capacities.size()) : jugs.start;
}

std::vector<JugMove> jug_moves(std::size_t count, bool tap, bool drain) {
  std::vector<JugMove> moves;
  moves.reserve(count * (count + 1));
  for (std::size_t jug = 0; tap && jug < count; ++jug) moves.push_back({Kind::fill, jug});
  for (std::size_t jug = 0; drain && jug < count; ++jug) moves.push_back({Kind::empty, jug});
  for (std::size_t jug = 0; jug < count; ++jug) {
    for (std::size_t into = 0; into < count; ++into) {
      if (into != jug) moves.push_back({Kind::pour, jug, into});
    }
  }
  return moves;
}

JugMove legal_move_between(const Jugs& jugs, const State& before, const State& after) {
  std::optional<std::size_t> loser;
  std::optional<std::size_t> gainer;
  std::size_t changed = 0;
  for (std::size_t jug = 0; jug < before.size(); ++jug) {
    if (after[jug] == before[jug]) continue;
    (after[jug] < before[jug] ? loser : gainer) = jug;
    ++changed;
  }
  std::optional<JugMove> move;
  if (changed == 1 && gainer && jugs.tap) move = {Kind::fill, *gainer};
  if (changed == 1 && loser && jugs.drain) move = {Kind::empty, *loser};
  if (changed == 2 && loser && gainer) move = {Kind::pour, *loser, *gainer};
  if (move) {
    const Value water = water_shifted(*move, jugs.capacities, before);
    if ((!loser || after[*loser] == before[*loser] - water) &&
        (!gainer || after[*gainer] == before[*gainer] + water)) {
      return *move;
    }
  }
  throw std::logic_error("a formula gave a step that the jugs' rules do not allow");
}

void add_jug_moves(Model& model, std::span<const Term> capacities, const Jugs& rules) {
  std::vector<Term> slots(capacities.size());
  for (std::size_t jug = 0; jug < slots.size(); ++jug) slots[jug] = model.slot(jug);
  const std::span<const Term> amounts = slots;
  const std::vector<JugMove> moves = jug_moves(amounts.size(), rules.tap, rules.drain);
  model.moves.reserve(model.moves.size() + moves.size());
  for (const JugMove& move : moves) {
    const Term water = water_shifted(move, capacities, amounts);
    Move& rule = model.moves.emplace_back();
    rule.name = move.name();
    rule.guard = lt(0, water);
    if (rules.cost_water) rule.cost = water;
    if (move.kind == Kind::pour) {
      rule.updates = {{move.jug, amounts[move.jug] - water},
                      {move.into, amounts[move.into] + water}};
    } else {
      rule.updates = {{move.jug, move.kind == Kind::fill ? capacities[move.jug].id : false_node}};
    }
  }
}

Model jugs_model(const Jugs& jugs) {
  const std::size_t count = jugs.capacities.size();
  require_searchable(count, "jugs");
  Model model;
  model.layout = vessel_layout(count);
  model.slots.reserve(count);
  std::vector<Term> capacities(count);
  for (std::size_t jug = 0; jug < count; ++jug) {
    model.add_slot({{{0, jugs.capacities[jug]}}, start_amount(jugs, jug)});
    capacities[jug] = model.constant(jugs.capacities[jug]);
  }
  add_jug_moves(model, capacities, jugs);
  return model;
}

}  // namespace decant::puzzles
