// The part of BreadthFirst that a plain search never comes to: lean stores, checkpoints and ranks.
#include <mutex>
#include <stdexcept>

#include "engine/plan/targets.hpp"
#include "engine/search/breadth_first.hpp"
#include "engine/search/fingerprint.hpp"
#include "engine/space/faults.hpp"
#include "engine/store/level_log.hpp"
#include "engine/store/two_bit_store.hpp"

namespace decant {
namespace {

// How many of the last levels hold every old state that a move from the last one can reach.
std::uint64_t depths_that_recur(const StateSpace& space) {
  const Invariants& invariants = space.encoding.invariants();
  if (!space.context.tuning().last_levels) return all_depths;
  return invariants.reversible ? 2 : (invariants.total_step != 0 ? 1 : all_depths);
}

}  // namespace

void BreadthFirst::make_store(Need need, std::uint64_t depths) {
  using Keeping = Tuning::Keeping;
  Context& context = space_->context;
  const Keeping keeping = need == Need::every_state ? Keeping::whole : storage_->keeping;
  // Buckets that forget nothing read all old keys again for each level. A deep search would crawl
  // for hours, which only one that can be resumed should.
  constexpr std::uint64_t deep = 200;
  if (keeping == Keeping::buckets && depths == all_depths && storage_->folder == nullptr &&
      storage_->depth_reached > deep)
    throw Stopped{Limit::memory};
  storage_->is_used = need != Need::every_state;
  storage_->forgets = keeping == Keeping::buckets && depths != all_depths;
  const bool with_depths = need == Need::every_level && space_->encoding.invariants().reversible &&
                           storage_->folder == nullptr && storage_->ranks == nullptr &&
                           context.tuning().depth_residues;
  const auto make = [&](KeySpace keys) -> std::unique_ptr<StateStore> {
    if (keeping == Keeping::whole) return memory_store({context.budget, keys}, context);
    if (keeping == Keeping::buckets) return bucket_store(keys, depths, storage_->folder, context);
    auto store = std::make_unique<TwoBitStore>(keys, with_depths, context);
    if (with_depths) with_depths_ = store.get();
    return store;
  };
  const KeySpace keys = space_->key_space(space_->encoding);
  store_ =
      storage_->ranks != nullptr ? split_store(keys, *storage_->ranks, context, make) : make(keys);
}

void BreadthFirst::begin_long_walk(Keys starts, Need need, unsigned side) {
  const std::uint64_t depths = need == Need::every_state ? all_depths : depths_that_recur(*space_);
  make_store(need, depths);
  if (storage_->folder != nullptr || (need == Need::every_level && with_depths_ == nullptr)) {
    const std::uint64_t kept = need == Need::every_level ? all_depths : depths;
    const std::uint64_t name = fingerprint(
        space_->encoding, mix_word(mix_word(side + 1, kept), static_cast<unsigned>(need)));
    log_ = std::make_unique<LevelLog>(space_->context, space_->key_bytes, storage_->folder, name,
                                      kept);
    if (log_->levels() > 0) return resume(depths);
  }
  store_->open_level(0, starts.count);
  if (storage_->ranks == nullptr || storage_->ranks->self == 0) {
    in_parts(space_->context, starts, [&](Keys part) {
      store_->take(0, false, part);
      store_->pass_on();
    });
  }
  keys_seen_ = level_size_ = close_piece();
  store_->end_depth();
  if (log_) log_->close_level(false);
}

void BreadthFirst::resume(std::uint64_t depths) {
  const std::uint64_t open = log_->levels();
  depth_ = open - 1;
  level_size_ = sum(log_->size(depth_));
  keys_seen_ = sum(log_->keys_before(open));
  clipped_ = log_->clipped();
  if (depth_ > 0)
    space_->context.progress = {midway() ? depth_ : depth_ - 1, keys_seen_ - level_size_};
  // Each run would otherwise begin by filling its memory in vain.
  const std::uint64_t listed = 2 * (log_->size(depth_) + log_->size(open)) * space_->key_bytes;
  if (storage_->is_used && storage_->keeping == Tuning::Keeping::whole &&
      !space_->context.budget.affords(listed))
    throw Stopped{Limit::memory};

  const auto load = [&](std::uint64_t first, std::uint64_t last) {
    store_->open_level(log_->size(last), log_->keys_before(last));
    for (std::uint64_t level = first; level <= last; ++level)
      log_->read(level, [&](Keys keys) { store_->take(0, false, keys); });
    store_->close_level();
  };
  // A set's store lists what it closes, and the others take a pass to close.
  std::uint64_t first = open - std::min(open, depths);
  for (; store_->seen() != nullptr && first < depth_; ++first) load(first, first);
  load(first, depth_);
  store_->end_depth();
  load(open, open);
}

bool BreadthFirst::midway() const { return log_ && log_->expanded() > 0; }

void BreadthFirst::read_notes(const std::function<void(std::span<const std::uint64_t>)>& visit) {
  if (!is_saved()) return;
  Tape& notes = *log_->notes();
  std::vector<std::uint64_t> words;
  for (std::uint64_t first = 0; first < notes.end(); first += words.size()) {
    words.resize(std::min<std::uint64_t>(1 << 12, notes.end() - first));
    space_->context.spend(16 * words.size());
    notes.read(first, words);
    visit(words);
  }
}

void BreadthFirst::note(std::span<const std::uint64_t> words) {
  if (is_saved()) log_->notes()->append(words);
}

// What is saved is read from the log, whose order is the same for the next run.
void BreadthFirst::read_long_level(const KeyVisitor& visit) {
  is_saved() ? log_->read(depth_, visit) : store_->read_level(visit);
}

std::uint64_t BreadthFirst::close_piece() {
  const double begun = space_->context.seconds();
  const std::uint64_t found = store_->close_level();
  if (log_ && found > 0) store_->read_level([&](Keys keys) { log_->add(keys); });
  closing_seconds_ = space_->context.seconds() - begun;
  return found;
}

void BreadthFirst::feed(
    std::uint64_t first, std::uint64_t last,
    const std::function<void(Keys, unsigned flags, std::uint64_t done)>& after) {
  store_->open_level(last - first, keys_seen_);
  std::uint64_t at = 0;
  read_long_level([&](Keys keys) {
    const std::uint64_t begin = std::exchange(at, at + keys.count);
    for (const std::uint64_t end = std::min(at, last); first < end;) {
      Keys part = keys.part(first - begin, std::min<std::uint64_t>(end - first, stretch_));
      // About a millisecond's work, however dear the moves are.
      constexpr std::size_t work_in_stretch = 1 << 26;
      Kernel& kernel = space_->moves.checked_kernel(Successors::states, part);
      stretch_ = std::min(
          std::max<std::size_t>(work_in_stretch / kernel.work(), 256) * space_->context.workers(),
          space_->context.tuning().stretch);
      const unsigned flags =
          run(space_->context, kernel, part, [&](const Origin& origin, Batch& batch) {
            store_->take(origin.worker, origin.shared, batch.keys);
          });
      store_->pass_on();
      after(part, flags, first += part.count);
    }
  });
}

std::uint64_t BreadthFirst::expand_in_stretches() {
  Context& context = space_->context;
  // A limit is heeded between stretches, once the work so far is sealed. Ranks save only whole
  // levels.
  const bool may_pause = is_saved() && storage_->ranks == nullptr;
  std::optional<Context::Patience> patience;
  if (may_pause) {
    if (const std::optional<Limit> limit = context.limit()) throw Stopped{*limit};
    patience.emplace(context);
  }
  KeyList faulty = space_->new_list();
  feed(log_ ? log_->expanded() : 0, level_size_,
       [&](Keys part, unsigned flags, std::uint64_t done) {
         if ((flags & failed_flag) != 0) faulty.append(part);
         clipped_ = clipped_ || (flags & clipped_flag) != 0;
         std::uint64_t& states = context.progress.states;
         if (states != 0) states = std::max(states, keys_seen_ - level_size_ + done);
         if (!may_pause || done == level_size_) return;
         const std::optional<Limit> limit = context.limit();
         if (faulty.empty() && (limit || storage_->folder->due(closing_seconds_))) {
           close_piece();
           log_->pause(done, clipped_);
           if (!limit) store_->open_level(level_size_ - done, keys_seen_);
         }
         if (limit) throw Stopped{*limit};
       });
  std::uint64_t found = close_piece();
  storage_->pool(faulty);
  if (!faulty.empty()) report_move_fault(*space_, faulty.keys());
  clipped_ = storage_->sum(clipped_ ? 1 : 0) > 0;
  if (may_pause) found = log_->size(depth_ + 1);
  if (found == 0) return 0;
  store_->end_depth();
  if (log_) log_->close_level(clipped_);
  return found;
}

bool BreadthFirst::probe_beyond() {
  unsigned raised = 0;
  // The first few keys nearly always tell.
  for (const std::uint64_t keys : {std::min<std::uint64_t>(level_size_, 256), level_size_}) {
    feed(0, keys, [&](Keys, unsigned flags, std::uint64_t) { raised |= flags; });
    if (store_->close_level() > 0 || storage_->sum(raised & failed_flag) > 0) return true;
  }
  clipped_ = storage_->sum(raised & clipped_flag) > 0 || clipped_;
  return false;
}

void BreadthFirst::find_leading(std::uint64_t depth, Keys next, KeyList& found) {
  std::mutex adding;
  if (with_depths_ != nullptr) {
    // A neighbour is at most one level away, so its depth modulo 3 says which.
    KeySet distinct = space_->new_set();
    space_->moves.expand(Successors::states, next, [&](const Origin&, Batch& batch) {
      with_depths_->keep_at_depth(depth, batch.keys);
      const std::lock_guard lock(adding);
      distinct.insert(batch.keys, false);
      found.append(batch.keys);
    });
    return;
  }
  Targets targets(*space_);
  const bool by_neighbours = space_->encoding.invariants().reversible;
  by_neighbours ? targets.add_neighbours_of(next) : targets.add(next);
  KeyList near = space_->new_list();
  List<std::uint8_t> marks(space_->context.budget);
  log_->read(depth, [&](Keys keys) {
    if (by_neighbours) {
      targets.find_in(keys, near);
      return found.append(near.keys());
    }
    marks.assign(keys.count, 0);
    space_->moves.expand(Successors::links, keys, [&](const Origin& origin, Batch& batch) {
      targets.find_rows(batch, [&](std::size_t row) { marks[origin.first + row] = 1; });
    });
    keys.keep_marked(marks.begin());
    found.append(keys);
  });
  storage_->pool(found);
}

Layers BreadthFirst::trace_back(Keys last) {
  assert(with_depths_ != nullptr || log_);
  if (with_depths_ == nullptr) store_.reset();
  // Nothing smaller than the log would be left by another store.
  storage_->could_be_leaner = false;
  Layers layers(space_->context.budget, space_->key_bytes);
  layers.add(last);
  KeyList leading = space_->new_list();
  for (std::uint64_t depth = depth_; depth-- > 0; leading.clear()) {
    find_leading(depth, layers[layers.size() - 1], leading);
    if (leading.empty()) throw std::logic_error("a level has no state that leads to the next");
    layers.add(leading.keys());
  }
  return layers;
}

}  // namespace decant
