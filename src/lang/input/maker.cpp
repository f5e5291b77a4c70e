#include "lang/input/maker.hpp"

#include <algorithm>
#include <utility>

#include "lang/input/mend.hpp"

namespace decant::lang {
namespace {

// A judge's limits on cases and on sizes are seldom meant to be reached together.
constexpr std::size_t most_drawn = 4'000'000;
constexpr std::size_t most_open_cases = 20;  // where the input does not say how many

}  // namespace

Maker::Maker(const Stages& stages, std::uint64_t seed)
    : drawer(stages, seed), stages_(stages), form_(stages, most_drawn) {
  for (const Declaration* line : stages.each) {
    if (stop_ == nullptr && line->kind == Declaration::Kind::stop) stop_ = line;
  }
}

void Maker::practise() {
  constexpr int lessons = 6;
  for (int lesson = 0; lesson < lessons; ++lesson) static_cast<void>(make({.one_case = true}));
}

std::optional<Draft> Maker::make(Recipe recipe) {
  drawer.follow(std::move(recipe));
  return fit({});
}

std::optional<Draft> Maker::fit(Draft draft, std::size_t cut) {
  cut_ = cut;
  items_ = 0;
  first_ = true;
  draft.text.clear();
  try {
    if (complete(draft)) return draft;
  } catch (const Mistake&) {  // NOLINT(bugprone-empty-catch): what the cases share has no value
  }
  return std::nullopt;
}

bool Maker::complete(Draft& draft) {
  const bool fresh = draft.head.empty() && draft.cases.empty();
  const bool given = drawer.has_given();
  if (!add_part(draft.head, Role::head, draft)) return false;
  if (stages_.repeat == nullptr) return true;
  const Recipe& recipe = drawer.recipe();
  std::vector<Part>& cases = draft.cases;
  const std::optional<std::uint64_t> promised = form_.close_head();
  if (promised > most_items) return false;
  if (promised && *promised < cases.size()) {
    const auto first =
        cases.begin() + static_cast<std::ptrdiff_t>(std::min<std::size_t>(cut_, *promised));
    cases.erase(first, first + static_cast<std::ptrdiff_t>(cases.size() - *promised));
  } else if (promised) {
    cases.resize(*promised);
  } else if (fresh && !given) {
    const bool one = recipe.one_case || recipe.sizes == Recipe::Pick::least;
    const std::size_t most = std::min<std::size_t>(most_open_cases, recipe.size + 1);
    cases.resize(one                                      ? 1
                 : recipe.sizes == Recipe::Pick::greatest ? most_open_cases
                                                          : 1 + drawer.random.below(most));
  }
  for (std::size_t i = 0; i < cases.size() || (!promised && drawer.has_given()); ++i) {
    if (i == cases.size()) cases.emplace_back();
    if (items_ > most_drawn / 2) drawer.follow({});
    if (!add_part(cases[i], Role::one_case, draft)) return false;
  }
  if (promised || stop_ == nullptr) return true;
  drawer.follow(
      {.sizes = Recipe::Pick::least, .singles = Recipe::Pick::least, .items = Recipe::Pick::least});
  Part closing;
  return add_part(closing, Role::closing, draft);
}

// A part that is drawn here is drawn again if need be, each time with less regard to the recipe.
bool Maker::add_part(Part& part, Role role, Draft& draft) {
  const int tries = part.empty() && !drawer.has_given() ? 100 : 1;
  const bool whole_case = role == (stages_.repeat != nullptr ? Role::one_case : Role::head);
  std::optional<Recipe> asked;
  for (int tried = 1;; ++tried) {
    drawer.begin_part();
    bool valid = false;
    bool made = false;
    try {
      made = valid = meet_lines(part, role);
      if (made && whole_case && suits) {
        if (role == Role::head) form_.close_head();
        made = suits(form_.loader, std::exchange(first_, role == Role::head));
      }
    } catch (const Mistake&) {  // NOLINT(bugprone-empty-catch)
      // If it came after the lines were met, whoever answers the input will report it.
    }
    if (made) break;
    if (tried == tries || items_ > 2 * most_drawn) return false;
    part.clear();
    if (valid && tried < 20) continue;
    Recipe recipe = drawer.recipe();
    if (!asked) asked = recipe;
    if (tried >= 2) recipe.singles = recipe.items = Recipe::Pick::random;
    if (tried >= 4 && recipe.sizes == Recipe::Pick::least)
      recipe = {.size = 0, .one_case = recipe.one_case};
    if (tried >= 4 && tried % 2 == 0) recipe.size += recipe.size < tried ? 1 : 0;
    // Distinct values need a long reach, and a bound on their sum a short one.
    const Value top = std::max<Value>(1, drawer.top());
    if (tried >= 4) recipe.reach = tried % 3 == 0 ? top : drawer.random.any_magnitude({1, top});
    if (tried >= 40) {
      recipe.sizes = Recipe::Pick::random;
      recipe.size = drawer.random.any_magnitude({1, tried});
    }
    drawer.follow(recipe);
  }
  if (asked) drawer.follow(*asked);
  write_part(form_.loader.build, fields_, part, draft.text);
  return true;
}

bool Maker::meet_lines(Part& part, Role role) {
  constexpr int most_rounds = 40;
  std::set<Cell> settled;
  std::set<const Declaration*> tidied;
  for (int round = 0; round < most_rounds && items_ <= 8 * most_drawn; ++round) {
    const Declaration* line = fill(part, role);
    const bool valid = line != nullptr && line->kind == Declaration::Kind::valid;
    if (!valid && (line != nullptr) == (role == Role::closing)) return true;
    if (line == nullptr) line = stop_;
    obstacle_ = line;
    if (valid && tidied.insert(line).second && tidy_arrays(part, role, line)) continue;
    Cells cells(form_.loader, fields_, part);
    const Part before = part;
    mend(form_.loader, cells, drawer, settled, *line, valid || role == Role::closing);
    if (std::ranges::equal(before, part, {}, &Entry::values, &Entry::values)) return false;
    if (round > 2) items_ += part.empty() ? 0 : part.back().values.size();
  }
  return false;
}

const Declaration* Maker::fill(Part& part, Role role) {
  fields_.clear();
  const Form::Supply supply = [&](const Field& field) {
    if (field.size > most_drawn) refuse(field.declaration->name, "this is too large to draw");
    Context::count(field.size / 4);
    if (part.size() == fields_.size()) {
      part.push_back(drawer.draw(field));
      items_ += field.size;
    }
    Entry& entry = part[fields_.size()];
    entry.resize(field, cut_);
    for (std::size_t item = 0; item < field.size; ++item) {
      Value& value = entry.values[item];
      value = value == Entry::undrawn ? drawer.draw_item(field, item)
                                      : nearest_within(field.limits_of(item), value);
    }
    fields_.push_back(&field);
    return field.value(form_.loader.build, entry.values);
  };
  return role == Role::head ? form_.fill_head(supply) : form_.fill_case(supply);
}

// However a permutation or a rising list is put, mending it an item at a time would be hopeless.
bool Maker::tidy_arrays(Part& part, Role role, const Declaration* failed) {
  const Part before = part;
  const auto helps = [&](const std::function<bool(const Field&, std::vector<Value>&)>& tidy) {
    bool changed = false;
    for (std::size_t i = 0; i < fields_.size(); ++i) changed |= tidy(*fields_[i], part[i].values);
    if (!changed) return false;
    const Declaration* const line = fill(part, role);
    if (line == nullptr || line > failed) return true;
    part = before;
    fill(part, role);
    return false;
  };
  const auto distinct = [&](const Field& field, std::vector<Value>& values) {
    return drawer.make_distinct(field, values);
  };
  return helps(distinct) || helps([&](const Field& field, std::vector<Value>& values) {
           if (field.extents.size() != 1 || field.type != Type::integer) return false;
           distinct(field, values);
           std::ranges::sort(values);
           return true;
         });
}

}  // namespace decant::lang
