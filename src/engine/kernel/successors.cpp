#include "engine/kernel/successors.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/tuning.hpp"
#include "engine/kernel/branching.hpp"
#include "engine/kernel/column_kernel.hpp"
#include "engine/kernel/inspection.hpp"
#include "engine/kernel/piles.hpp"
#include "engine/kernel/regions.hpp"
#include "engine/kernel/routine.hpp"
#include "engine/proof/twins.hpp"
#include "model/walk.hpp"

namespace decant {
namespace {

class SuccessorBuilder {
 public:
  SuccessorBuilder(const System& system, const Encoding& encoding, Successors kind,
                   std::span<const Transition* const> moves, Range region = {})
      : inspection_(system, encoding, region),
        graph_(inspection_.recipe.graph),
        source_(inspection_.decoded),
        encoding_(encoding),
        kind_(kind) {
    Recipe& recipe = inspection_.recipe;
    recipe.output_bytes = encoding.key_bytes();
    recipe.with_rows = has_rows(kind);
    recipe.with_costs = has_costs(kind);
    moves_ = inspection_.import_moves(moves);
  }

  Recipe by_move() {
    for (const KeyMove& move : moves_)
      inspection_.recipe.yields.push_back(inspection_.yield_of(move));
    return std::move(inspection_.recipe);
  }

  Recipe by_turn() {
    inspection_.recipe.yields = {turn_yield()};
    inspection_.recipe.turn = turn();
    return std::move(inspection_.recipe);
  }

  [[nodiscard]] bool has_choice() const { return moves_.size() > 1; }

  // Compares the bytes of columns written for each key.
  Tuning::Expansion cheapest(Branching branching, bool piles_apart) {
    std::vector<NodeId> roots(source_.state.begin(), source_.state.end());
    const double decoding = bytes_for(roots);
    for (const KeyMove& move : moves_) roots.push_back(move.attempted);
    const double guarding = bytes_for(roots);
    roots.insert(roots.end(), {inspection_.recipe.fails, inspection_.recipe.clips});
    for (const KeyMove& move : moves_) {
      roots.push_back(move.enabled);
      for (const auto& [slot, value] : move.updates) roots.push_back(value);
    }
    const double moving = bytes_for(roots);
    const auto emitting = static_cast<double>(4 + encoding_.key_bytes());
    const auto encoding = [&](const std::vector<Yield>& yields) {
      std::vector<NodeId> all = roots;
      for (const Yield& yield : yields)
        all.insert(all.end(), yield.words.begin(), yield.words.end());
      return (bytes_for(all) - moving) / static_cast<double>(yields.size()) + emitting;
    };
    // Sorting many slots for each of many moves would take more nodes than there is memory for.
    constexpr std::size_t most_nodes = 1 << 20;
    const std::size_t nodes_before = graph_.size();
    std::vector<Yield> sample;
    for (std::size_t i = 0; i < moves_.size() && graph_.size() - nodes_before < most_nodes / 8;
         i += moves_.size() / 24 + 1) {
      sample.push_back(inspection_.yield_of(moves_[i]));
    }
    const bool too_long =
        (graph_.size() - nodes_before) / sample.size() * moves_.size() > 2 * most_nodes;

    const auto moves = static_cast<double>(moves_.size());
    const auto slots = static_cast<double>(source_.state.size());
    const double one_key = encoding(sample);
    const double by_move = too_long ? HUGE_VAL : moving + moves * one_key;
    const double by_turn = moving + branching.most * encoding({turn_yield()});
    // A successor on a pile is copied about, and is decoded twice more.
    // Its images are then encoded from nothing.
    std::vector<NodeId> images(source_.state.begin(), source_.state.end());
    for (const Decoded& image : source_.images)
      images.insert(images.end(), image.words.begin(), image.words.end());
    const double on_pile = 400 + 10 * slots + one_key + 2 * (bytes_for(images) - decoding) +
                           (piles_apart ? 3 * (moving - guarding) / moves : 0);
    const double by_pile = decoding + (piles_apart ? guarding : moving) + 8 * (slots + moves) +
                           branching.mean * on_pile;
    if (by_pile < std::min(by_move, by_turn)) return Tuning::Expansion::by_pile;
    return by_turn < by_move ? Tuning::Expansion::by_turn : Tuning::Expansion::by_move;
  }

 private:
  [[nodiscard]] double bytes_for(std::span<const NodeId> roots) const {
    double bytes = 0;
    for (const NodeId id : needed_by(graph_, roots)) {
      const Node& node = graph_[id];
      const bool free = arity(node.op) == 0 || node.op == Op::assume || is_comparison(node.op);
      bytes += free ? 0 : lane_for(node.range) * (node.op == Op::lookup ? 6 : 1);
    }
    return bytes;
  }

  Term turn() {
    return {&graph_,
            graph_.input(source_.words.size(), {1, static_cast<Value>(moves_.size()) + 1})};
  }

  Yield turn_yield() {
    Terms state = source_.state;
    Term enabled_so_far = state[0].with(0);
    Term cost = enabled_so_far;
    for (const KeyMove& move : moves_) {
      enabled_so_far = enabled_so_far + move.enabled;
      const Term chosen = eq(select(move.enabled, enabled_so_far, 0), turn());
      for (const auto& [slot, value] : move.updates) {
        const Range range = encoding_.invariants().holdings[slot].domain.range;
        state[slot] = select(chosen, assume(value, range), state[slot]);
      }
      if (has_costs(kind_)) cost = select(chosen, move.cost, cost);
    }
    const Terms words = encoding_.encode(state);
    return {le(turn(), enabled_so_far), {words.begin(), words.end()}, cost};
  }

  Inspection inspection_;
  Graph& graph_;
  const Decoded& source_;
  const Encoding& encoding_;
  Successors kind_;
  std::vector<KeyMove> moves_;
};

}  // namespace

std::unique_ptr<Kernel> successor_kernel(const System& system, const Encoding& encoding,
                                         Successors kind, Context& context) {
  using enum Tuning::Expansion;
  Tuning::Expansion way = system.has_arguments() ? by_pile : context.tuning().expansion;
  // A plain search of a small model is over before an estimate would be.
  if (way == automatic && encoding.aim() <= Aim::small &&
      system.moves.size() * system.state.size() < 4096)
    way = by_move;
  if (way == by_pile) return pile_kernel(system, encoding, kind, context);

  const bool all = has_costs(kind) || !context.tuning().skip_twin_moves;
  const auto moves = without_twins(system, all ? Symmetry() : encoding.invariants().symmetry);
  SuccessorBuilder builder(system, encoding, kind, moves);
  if (!builder.has_choice()) way = by_move;
  if (way == automatic)
    way = builder.cheapest(sample_branching(system), has_room_for_piles(system));
  std::unique_ptr<Kernel> general =
      way == by_pile ? pile_kernel(system, encoding, kind, context)
                     : std::make_unique<ColumnKernel>(
                           way == by_turn ? builder.by_turn() : builder.by_move(), context);
  std::vector<Range> regions = encoding.regions();
  if (regions.empty() || !has_room_for_piles(system)) return general;
  const auto recipe_for = [&system, &encoding, kind, moves](Range region) {
    return SuccessorBuilder(system, encoding, kind, moves, region).by_move();
  };
  return region_kernel(std::move(general), std::move(regions), recipe_for, has_rows(kind), context);
}

}  // namespace decant
