// A permutation of literals that keeps the forms of the moves, the starts and the question is a
// symmetry: a board's rotation permutes slots, and a mirrored column or a renamed colour values.
#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include "engine/proof/cases.hpp"
#include "engine/proof/literal_forms.hpp"
#include "engine/proof/samples.hpp"
#include "engine/proof/symmetry.hpp"

namespace decant {
namespace {

using Permutation = Structure::Permutation;

class PuzzleForm {
 public:
  PuzzleForm(System& system, LiteralForms& forms)
      : system_(system), forms_(forms), starts_(system.starts) {}

  Structure::Id whole(const Respect& respect, const Symmetry& symmetry) {
    Parts parts{{0, forms_.slots()}};
    for (const Transition& move : by_cases(system_)) {
      if (move.matters()) parts.push_back({1, forms_.of(move)});
    }
    for (const RowGroup& group : symmetry.row_groups) parts.push_back({2, rows(group)});
    for (const LabelGroup& group : symmetry.label_groups) parts.push_back({3, labels(group)});
    for (std::size_t slot = 0; slot < starts_.size(); ++slot) {
      if (const std::optional<Value> start = starts_[slot])
        parts.push_back({4, forms_.literal(slot, *start)});
    }
    std::vector<NodeId> kept = respect.expressions;
    kept.insert(kept.end(), {system_.legal.node, system_.legal.fails});
    if (!system_.has_one_start())
      kept.insert(kept.end(), {system_.start.node, system_.start.fails});
    for (Value label = 5; const NodeId expression : kept)
      parts.push_back({label++, forms_.of(expression)});
    return forms_.set(std::move(parts));
  }

 private:
  using Parts = LiteralForms::Parts;

  // Rows are numbered, so of the symmetries that differ only in their order just one is found.
  Structure::Id column(const RowGroup& group, std::size_t i, Value value) {
    Parts parts;
    for (const auto& row : group.rows)
      parts.push_back({std::ssize(parts), forms_.literal(row[i], value)});
    return forms_.set(std::move(parts));
  }

  // It takes over the rows' starts, which may be in any order.
  Structure::Id rows(const RowGroup& group) {
    Parts parts;
    for (std::size_t i = 0; i < group.rows[0].size(); ++i) {
      const std::size_t slot = group.rows[0][i];
      for (std::size_t index = 0; index < forms_.leaves_of(slot); ++index)
        parts.push_back({-1, column(group, i, system_.holdings[slot].at(index))});
    }
    bool pointed_at = false;
    if (group.pointer) {
      const auto& [slot, labels] = *group.pointer;
      for (Value row = 0; const Value label : labels)
        parts.push_back({row++, forms_.literal(slot, label)});
      pointed_at = std::ranges::count(labels, system_.starts[slot]) > 0;
    }
    for (const auto& row : group.rows) {
      Parts start;
      for (std::size_t i = 0; i < row.size() && !pointed_at; ++i) {
        if (const auto value = std::exchange(starts_[row[i]], std::nullopt))
          start.push_back({0, column(group, i, *value)});
      }
      parts.push_back({-2, forms_.set(std::move(start))});
    }
    return forms_.set(std::move(parts), group.declared ? 1 : 0);
  }

  Structure::Id labels(const LabelGroup& group) {
    Parts parts;
    for (const std::size_t slot : group.slots) {
      for (Value number = 0; const Value label : group.labels)
        parts.push_back({number++, forms_.literal(slot, label)});
    }
    return forms_.set(std::move(parts));
  }

  System& system_;
  LiteralForms& forms_;
  std::vector<std::optional<Value>> starts_;
};

// The identity comes first. Nothing if there are more than `most`.
std::optional<std::vector<Permutation>> group_of(const std::vector<Permutation>& generators,
                                                 std::size_t most) {
  std::vector<Permutation> group{Permutation(generators[0].size())};
  std::iota(group[0].begin(), group[0].end(), 0);
  std::set<Permutation> seen{group[0]};
  for (std::size_t next = 0; next < group.size(); ++next) {
    for (const Permutation& generator : generators) {
      Permutation product = group[next];
      for (Structure::Id& leaf : product) leaf = generator[leaf];
      if (seen.insert(product).second) group.push_back(std::move(product));
      if (group.size() > most) return std::nullopt;
    }
  }
  return group;
}

// The leaves that some walks from the start come upon; with several starts, all.
std::vector<bool> leaves_met(const System& system, LiteralForms& forms) {
  std::vector<bool> met(forms.structure().leaves(),
                        !system.has_one_start() || system.has_arguments());
  if (met[0]) return met;
  for_each_sample(system, 400, [&](const State& state, std::size_t /*enabled*/) {
    for (std::size_t slot = 0; slot < state.size(); ++slot) {
      if (forms.leaves_of(slot) > 0)
        met[forms.leaves_of(slot) == 1 ? forms.first_leaf(slot)
                                       : forms.literal(slot, state[slot])] = true;
    }
  });
  return met;
}

// Literals that are never reached, like the cells outside a maze, are all alike to no purpose.
std::vector<Permutation> subgroup_of(std::vector<Permutation> generators,
                                     const std::vector<bool>& met, std::size_t most) {
  std::erase_if(generators, [&](const Permutation& images) {
    return std::ranges::none_of(
        images, [&](Structure::Id leaf) { return met[leaf] && images[leaf] != leaf; });
  });
  std::vector<Permutation> chosen;
  std::vector<Permutation> group;
  for (Permutation& generator : generators) {
    chosen.push_back(std::move(generator));
    if (auto larger = group_of(chosen, most)) {
      group = std::move(*larger);
    } else {
      chosen.pop_back();
    }
  }
  return group;
}

Image image_of(const Permutation& leaves, const System& system, const LiteralForms& forms) {
  Image image;
  std::vector<std::size_t> slot_of;
  for (std::size_t slot = 0; slot < system.state.size(); ++slot) {
    image.sources.push_back({slot});
    slot_of.insert(slot_of.end(), forms.leaves_of(slot), slot);
  }
  for (std::size_t slot = 0; slot < system.state.size(); ++slot) {
    if (forms.leaves_of(slot) == 0) continue;
    const std::size_t target = slot_of[leaves[forms.first_leaf(slot)]];
    Image::Source& source = image.sources[target] = {slot};
    for (std::size_t i = 0; i < forms.leaves_of(slot); ++i) {
      source.renamed.emplace_back(system.holdings[slot].at(i),
                                  system.holdings[target].at(leaves[forms.first_leaf(slot) + i] -
                                                             forms.first_leaf(target)));
    }
    if (std::ranges::all_of(source.renamed, [](auto pair) { return pair.first == pair.second; }))
      source.renamed.clear();
  }
  return image;
}

void add_images(System& system, const Respect& respect, ImageLimits limits, Symmetry& symmetry) {
  if (system.graph.size() + 16 * system.state.size() > limits.work) return;
  LiteralForms forms(system, limits.work);
  // Most rules that are too large are seen to be so before any form is made.
  std::size_t literals_set = 0;
  for (const Transition& move : system.moves) {
    for (const Update& update : move.updates) literals_set += forms.leaves_of(update.slot);
  }
  if (12 * literals_set > limits.work) return;
  try {
    forms.structure().keep_only(PuzzleForm(system, forms).whole(respect, symmetry));
  } catch (const LiteralForms::TooLarge&) {
    return;
  }
  const auto generators =
      automorphisms(forms.structure(), static_cast<std::int64_t>(32 * limits.work));
  if (generators.empty()) return;
  const std::vector<Permutation> group =
      subgroup_of(generators, leaves_met(system, forms), limits.symmetries);
  for (std::size_t i = 1; i < group.size(); ++i)
    symmetry.images.push_back(image_of(group[i], system, forms));
}

}  // namespace

void find_images(System& system, const Respect& respect, ImageLimits limits, Symmetry& symmetry) {
  const bool few_sorted = symmetry.merges_states() && symmetry.order() * 2 <= limits.symmetries;
  add_images(system, respect, limits, symmetry);
  if (!few_sorted) return;
  // The top and bottom rows of a 3x3 board can be sorted, but then its rotations are not images.
  Symmetry unsorted{symmetry.row_groups, {}, symmetry.keeps_goal};
  std::erase_if(unsorted.row_groups, [](const RowGroup& group) { return !group.declared; });
  add_images(system, respect, limits, unsorted);
  if (unsorted.order() > symmetry.order()) symmetry = std::move(unsorted);
}

}  // namespace decant
