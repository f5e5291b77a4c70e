#include <fmt/format.h>

#include <mutex>

#include "engine/search/breadth_first.hpp"
#include "engine/search/questions.hpp"
#include "engine/space/faults.hpp"
#include "engine/space/starts.hpp"

namespace decant {
namespace {

// Goes through the levels within the question's depth, and notes how that ended.
class LevelWalk {
 public:
  LevelWalk(StateSpace& space, const Question& question, BreadthFirst::Shortcut shortcut)
      : walk(
            space, start_keys(space).keys(),
            [this, shortcut = std::move(shortcut)](Keys keys, auto ends) {
              return ends.size() < last_ - walk.depth() && shortcut(keys, ends);
            },
            BreadthFirst::Need::last_level),
        progress_(space.context.progress),
        last_(question.depth.value_or(UINT64_MAX)) {}

  template <class Visit>
  void run(Visit visit_level) {
    do {
      if (!walk.midway()) visit_level();
      walk.report_progress();
      if (last_ != UINT64_MAX)
        progress_.done = static_cast<double>(walk.depth()) / static_cast<double>(last_ + 1);
    } while (walk.depth() != last_ && walk.advance());
  }

  // The last level cannot be read after this.
  Tally finish(Answer& answer) {
    answer.complete = walk.depth() != last_ || !walk.can_advance();
    answer.clipped = walk.clipped();
    return {walk.keys_seen(), walk.in_bitset()};
  }

  BreadthFirst walk;

 private:
  Progress& progress_;
  std::uint64_t last_;
};

std::uint64_t states_in_level(StateSpace& space, BreadthFirst& walk) {
  if (!space.has_orbits) return walk.level_size();
  std::uint64_t states = 0;
  walk.read_level([&](Keys keys) { states += space.count_states(keys); });
  return walk.sum(states);
}

std::optional<State> least_in_level(StateSpace& space, BreadthFirst& walk) {
  if (walk.is_plain()) {
    std::optional<State> least;
    walk.read_level([&](Keys whole_level) { least = space.least_state(whole_level); });
    return least;
  }
  KeyList leaders = space.new_list();
  walk.read_level([&](Keys keys) {
    if (const auto least = space.least_state(keys)) leaders.append(space.codec.key_of(*least));
  });
  walk.pool(leaders);
  return space.least_state(leaders.keys());
}

// The keys of the values that have been met. A saved walk has them as its notes.
class ValueSet {
 public:
  ValueSet(StateSpace& space, const Encoding& encoding)
      : set(space.new_set(encoding)), space_(space), key_bytes_(encoding.key_bytes()) {}

  void restore(BreadthFirst& walk) {
    set.expect(walk.keys_seen());
    KeyList list(space_.context.budget, key_bytes_);
    walk.read_notes([&](std::span<const std::uint64_t> words) {
      const Keys saved = list.room(words.size() / list.keys().words());
      for (std::size_t i = 0; i < words.size(); ++i)
        saved.set_word(i / saved.words(), i % saved.words(), static_cast<Value>(words[i]));
      insert(saved, false);
    });
    saved_in_ = &walk;
  }

  void insert(Keys keys, bool shared) {
    set.insert(keys, shared);
    if (keys.empty()) return;
    count += keys.count;
    if (saved_in_ == nullptr) return;
    const std::lock_guard lock(noting_);
    for (std::size_t i = 0; i < keys.count * keys.words(); ++i) {
      const auto word = static_cast<std::uint64_t>(keys.word(i / keys.words(), i % keys.words()));
      saved_in_->note({&word, 1});
    }
  }

  void add_those_of_other_ranks(BreadthFirst& walk) {
    if (walk.is_plain() || space_.storage->ranks == nullptr) return;
    KeyList all(space_.context.budget, key_bytes_);
    for (std::size_t part = 0; part < set.parts(); ++part) set.read(part, all);
    walk.pool(all);
    insert(all.keys(), false);
  }

  KeySet set;
  std::atomic<std::uint64_t> count = 0;

 private:
  StateSpace& space_;
  std::size_t key_bytes_;
  BreadthFirst* saved_in_ = nullptr;
  std::mutex noting_;
};

}  // namespace

Tally answer_explore(StateSpace& space, const Question& question, Answer& answer) {
  const auto count_in = [&](Keys keys) {
    return question.up_to_symmetry ? keys.count : space.count_states(keys);
  };
  std::uint64_t states = 0;
  List<std::uint64_t> levels(space.context.budget);
  const auto list_level = [&](std::uint64_t count) {
    levels.push_back(count);
    // An attempt that starts again does not show its levels twice.
    const auto& show = space.context.options().level;
    if (show && space.storage != nullptr && levels.size() > space.storage->levels_shown)
      show(space.storage->levels_shown++, count);
  };
  const auto add_level = [&](std::uint64_t count) {
    states += count;
    if (question.levels) list_level(count);
  };
  LevelWalk all(space, question, [&](Keys keys, std::span<const std::size_t> ends) {
    states += count_in(keys);
    for (std::size_t i = 0, begin = 0; question.levels && i < ends.size(); begin = ends[i++])
      list_level(count_in(keys.part(begin, ends[i] - begin)));
    return true;
  });
  if (all.walk.level_size() == 0) return answer_no_start(answer);
  all.walk.read_notes([&](std::span<const std::uint64_t> counts) {
    for (const std::uint64_t count : counts) add_level(count);
  });
  all.run([&] {
    const std::uint64_t count =
        question.up_to_symmetry ? all.walk.level_size() : states_in_level(space, all.walk);
    all.walk.note({&count, 1});
    add_level(count);
  });
  Charge copy(space.context.budget);
  copy.add(levels.size() * sizeof(std::uint64_t));
  answer.farthest = least_in_level(space, all.walk);
  const Tally tally = all.finish(answer);
  answer.levels.assign(levels.begin(), levels.end());
  answer.states = Natural::of(states);
  if (question.up_to_symmetry)
    answer.symmetries = Natural{fmt::to_string(space.encoding.invariants().symmetry.order())};
  answer.depth = all.walk.depth();
  return tally;
}

Tally answer_values(StateSpace& space, const Question& question, Answer& answer) {
  // A value is stored as the key of a state with one slot.
  const System& system = space.system;
  Inspection inspection(system, space.encoding);
  const Term value = inspection.import(system.value);
  const Encoding encoding({{{{value.range(), {}}}}}, Aim::dense);
  inspection.recipe.fails = inspection.import(system.where.fails);
  inspection.yield(inspection.import(system.where.node), encoding.encode({value}),
                   encoding.key_bytes());
  const auto kernel = space.kernel_for(inspection.recipe);

  ValueSet met(space, encoding);
  const auto gather = [&](Keys keys) {
    return run(space.context, *kernel, keys, [&](const Origin& origin, Batch& batch) {
             met.insert(batch.keys, origin.shared);
           }) == 0;
  };
  LevelWalk all(space, question, [&](Keys keys, auto /*ends*/) { return gather(keys); });
  if (all.walk.level_size() == 0) return answer_no_start(answer);
  if (all.walk.is_saved()) met.restore(all.walk);
  KeyList faulty = space.new_list();
  all.run([&] {
    met.set.expect(all.walk.keys_seen());
    all.walk.read_level([&](Keys keys) {
      if (!gather(keys)) faulty.append(keys);
    });
    all.walk.pool(faulty);
    if (faulty.empty()) return;
    report_fault(space, faulty.keys(), system.where.fails,
                 [&](const State& state) { static_cast<void>(space.replay().value(state)); });
  });
  const Tally tally = all.finish(answer);
  met.add_those_of_other_ranks(all.walk);

  const KeySet& seen = met.set;
  Charge result(space.context.budget);
  result.add(met.count * sizeof(Value));
  std::vector<Value> values;
  values.reserve(met.count);
  Codec codec(encoding);
  KeyList part(space.context.budget, encoding.key_bytes());
  for (std::size_t number = 0; number < seen.parts(); ++number, part.clear()) {
    seen.read(number, part);
    const Keys keys = part.keys();
    space.context.spend(64 * keys.count);
    for (std::size_t i = 0; i < keys.count; ++i) {
      const std::array words{keys.word(i), keys.word(i, keys.words() - 1)};
      values.push_back(codec.decode(words)[0]);
    }
  }
  if (!std::is_sorted(values.begin(), values.end())) {
    std::sort(values.begin(), values.end(), [&](Value a, Value b) {
      space.context.spend(4);
      return a < b;
    });
  }
  answer.values = std::move(values);
  answer.value_type = space.model.value_type;
  return tally;
}

}  // namespace decant
