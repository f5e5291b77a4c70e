#include "engine/space/spot_check.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>
#include <string>

#include "base/context.hpp"
#include "base/tuning.hpp"
#include "engine/proof/checker.hpp"

namespace decant {
namespace {

// How often each key is yielded, with its cost as a last word.
using Tallies = std::map<std::vector<Value>, std::size_t>;

std::vector<Value> entry(Keys keys, std::size_t i, Value cost) {
  std::vector<Value> words;
  for (std::size_t index = 0; index < keys.words(); ++index) words.push_back(keys.word(i, index));
  words.push_back(cost);
  return words;
}

[[noreturn]] void differ(const char* what, const State& state) {
  std::string text;
  for (const Value value : state) text += ' ' + std::to_string(value);
  throw std::logic_error("the search and the rules disagree on " + std::string(what) +
                         " the state" + text);
}

}  // namespace

bool SpotCheck::afford() {
  if (allowance_ < cost_) return false;
  allowance_ -= cost_;
  next_ = keys_ * Context::current_tuning().spot_check_spacing;
  return true;
}

// Copies of one key: one for the narrow routine, or else just enough for the wide one.
Keys SpotCheck::pick(Keys keys) {
  const std::size_t narrow = Context::current_tuning().narrow_level;
  const std::size_t count = keys.count > narrow ? narrow + 1 : 1;
  copies_.resize(count * keys.words() + 8);
  const Keys copies{reinterpret_cast<std::byte*>(copies_.data()), count, keys.bytes};
  const std::size_t chosen = mix_word(keys_, ++checks_) % keys.count;
  for (std::size_t i = 0; i < count; ++i) copies.copy(i, keys, chosen);
  return copies;
}

void SpotCheck::check_successors(Kernel& kernel, bool each_move, Keys keys, Codec& codec,
                                 Replay& replay) {
  keys = pick(keys);
  const State state = codec.state_of(keys, 0);
  const Expansion expansion = expand_by_replay(replay, state);
  confirm(codec.invariants(), replay, state, expansion, checks_);
  if (!codec.key_of(state).same(0, keys, 0)) differ("the key of", state);

  Tallies wanted;
  Tallies got;
  const auto note = [&](Tallies& tallies, Keys from, std::size_t i, Value cost, std::size_t times) {
    if (each_move) {
      tallies[entry(from, i, cost)] += times;
    } else if (!from.same(i, keys, 0)) {
      tallies[entry(from, i, 0)] = 1;
    }
  };
  for (const auto& [next, cost] : expansion.successors)
    note(wanted, codec.key_of(next), 0, cost, keys.count);
  // Every other check is of the kernel that short batches take.
  Kernel& checked = checks_ % 2 == 0 ? kernel.serving(keys) : kernel;
  const unsigned flags = checked.run(0, keys, [&](Batch& batch) {
    for (std::size_t i = 0; i < batch.keys.count; ++i)
      note(got, batch.keys, i, each_move ? batch.costs[i] : 0, 1);
  });
  if (got != wanted ||
      flags != ((expansion.fails ? failed_flag : 0) | (expansion.clips ? clipped_flag : 0)))
    differ("the moves from", state);
}

void SpotCheck::check_goal(Kernel& kernel, Keys keys, Codec& codec, Replay& replay) {
  keys = pick(keys);
  const State state = codec.state_of(keys, 0);
  std::size_t goals = 0;
  const bool fails = kernel.run(0, keys, [&](Batch& batch) { goals += batch.keys.count; }) != 0;
  try {
    if (goals == (replay.is_goal(state) ? keys.count : 0) && !fails) return;
  } catch (const InputError&) {
    if (fails) return;
  }
  differ("the goal in", state);
}

}  // namespace decant
