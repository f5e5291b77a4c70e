#include "search/guide.hpp"

#include <queue>

namespace decant {

Guide::Guide(Space& space, const Layers& layers, Settings settings)
    : space_(&space),
      layers_(&layers),
      settings_(settings),
      index_(space.watch.budget, space.key_bytes),
      entries_(space.watch.budget),
      rows_(space.watch.budget, space.key_bytes),
      links_(space.watch.budget),
      free_links_(space.watch.budget),
      neighbours_(space),
      candidates_(space.new_list()) {
  if (settings.counting) ways_.emplace(space.watch.budget);
  const Range costs = space.cost_range();
  free_moves_ = costs.lo == 0;

  std::size_t beyond = 0;    // marks that no move from this layer can reach
  std::size_t unneeded = 0;  // those of them that no plan will be read through
  const Cost read = Cost{settings.moves_read} * costs.hi;
  const auto cost_of = [&](std::size_t mark) { return layers.cost(entries_[mark].layer); };
  for (std::size_t layer = layers.size(); layer-- > 0;) {
    while (beyond < size() && cost_of(beyond) > layers.cost(layer) + costs.hi) ++beyond;
    while (unneeded < beyond && cost_of(unneeded) > read) ++unneeded;
    if (2 * unneeded >= size()) {
      forget(unneeded);
      beyond -= std::exchange(unneeded, 0);
    }

    if (const std::size_t next = skim(layer, beyond); next != layer) {
      layer = next;
      beyond = unneeded = 0;
    }
    Keys keys = layers[layer];
    if (settings.reversible && !free_moves_ && layer + 1 < layers.size())
      keys = candidates(layer, beyond);
    find_links(layer, keys);
    add_marks(layer, keys);
  }
}

// Sweeps a run of narrow layers that no plan is read through, keeping only the marks of the last.
// `first` is the first mark of the layer before. Returns the next layer to sweep.
std::size_t Guide::skim(std::size_t layer, std::size_t first) {
  const std::size_t widest = space_->tuning.narrow_level;
  const auto suits = [&](std::size_t at) {
    return at > settings_.moves_read && (*layers_)[at].count <= widest;
  };
  if (settings_.weighted || settings_.counting || first == size() || size() - first > widest ||
      !suits(layer))
    return layer;
  Kernel& kernel = space_->successors(Successors::states);
  Pieces* const pieces = kernel.pieces();
  if (pieces == nullptr) return layer;

  std::vector<Value> memory(2 * widest);
  Value* marks = memory.data();
  Value* found = marks + widest;
  std::size_t count = 0;
  for (; first + count < size(); ++count) marks[count] = index_.keys().word(first + count);
  const auto sweep = [&](Keys keys) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < keys.count; ++i) {
      const Value key = found[kept] = keys.word(i);
      const Pieces::Piece* const piece = pieces->find(key);
      if (piece == nullptr) return false;
      bool leads = false;
      for (std::size_t mark = 0; mark < count; ++mark) {
        for (const Pieces::Output& output : piece->outputs)
          leads |= output.word(key) == marks[mark];
      }
      kept += leads ? 1 : 0;
    }
    std::swap(marks, found);
    count = kept;
    return true;
  };
  constexpr std::size_t longest = 4096;
  const std::size_t from = layer;
  while (from - layer < longest && suits(layer) && sweep((*layers_)[layer])) --layer;
  if (layer == from) return layer;
  space_->watch.spend((from - layer) * kernel.work());

  forget(size());
  const Keys last = (*layers_)[layer + 1];
  for (std::size_t i = 0; i < last.count; ++i) {
    if (std::find(marks, marks + count, last.word(i)) == marks + count) continue;
    index_.add(last, i);
    entries_.push_back({layer + 1, layers_->size() - 2 - layer});
  }
  return layer;
}

// The keys of a layer that are next to a mark from `first` on, or all of them if that is quicker.
Keys Guide::candidates(std::size_t layer, std::size_t first) {
  const Keys keys = (*layers_)[layer];
  first += forgotten_;
  if (2 * first >= neighbours_of_.first + neighbours_of_.second) {
    neighbours_.clear();
    neighbours_of_ = {first, first};
  }
  const std::size_t done = neighbours_of_.second - forgotten_;
  // Marks from several layers will serve about as many more.
  if (done < size() && (size() - done) * 32 >= keys.count * (entries_[done].layer - layer))
    return keys;
  neighbours_.add_those_of(index_.keys().part(done, size() - done));
  neighbours_of_.second = forgotten_ + size();
  neighbours_.find_in(keys, candidates_);
  return candidates_.keys();
}

void Guide::forget(std::size_t marks) {
  forgotten_ += marks;
  index_.drop_front(marks);
  entries_.drop_front(marks);
  if (ways_) ways_->drop_front(marks);
}

std::optional<Guide::Mark> Guide::find(Keys keys, std::size_t i) const {
  const std::optional<std::size_t> number = index_.find(keys, i);
  if (!number) return std::nullopt;
  return Mark{*number, layers_->cost(entries_[*number].layer), entries_[*number].moves};
}

void Guide::find_links(std::size_t layer, Keys keys) {
  Space& space = *space_;
  links_.truncate(0);
  free_links_.truncate(0);
  const auto add = [&](List<Link>& links, const Origin& origin, std::size_t row, std::size_t to) {
    std::unique_lock lock(linking_, std::defer_lock);
    if (origin.shared) lock.lock();
    links.push_back({origin.first + row, to});
  };
  if (layer + 1 == layers_->size()) {
    space.run(space.asking(Space::Query::goals), keys, [&](const Origin& origin, Batch& batch) {
      for (std::size_t i = 0; i < batch.keys.count; ++i)
        add(links_, origin, batch.rows[i], at_goal);
    });
    if (!free_moves_) return;
  }
  if (free_moves_) {
    rows_.clear();
    for (std::size_t row = 0; row < keys.count; ++row) rows_.add(keys, row);
  }
  const bool each_move = settings_.weighted || settings_.counting;
  const Cost cost = layers_->cost(layer);
  Kernel& kernel = space.successors(each_move ? Successors::moves : Successors::links);
  space.run(kernel, keys, [&](const Origin& origin, Batch& batch) {
    index_.find_all(batch.keys, [&](std::size_t i, std::size_t mark) {
      if (!settings_.weighted || cost + batch.costs[i] == layers_->cost(entries_[mark].layer)) {
        add(links_, origin, batch.rows[i], mark);
      }
    });
    for (std::size_t i = 0; free_moves_ && i < batch.keys.count; ++i) {
      if (batch.costs[i] != 0) continue;
      if (const auto row = rows_.find(batch.keys, i)) add(free_links_, origin, batch.rows[i], *row);
    }
  });
}

void Guide::add_marks(std::size_t layer, Keys keys) {
  const std::size_t first_mark = size();
  for (const auto& [row, to] : links_) {
    const std::uint64_t moves = !settings_.weighted ? layers_->size() - 1 - layer
                                                    : (to == at_goal ? 0 : entries_[to].moves + 1);
    const std::size_t mark = index_.add(keys, row);
    if (mark == size()) entries_.push_back({layer, moves});
    entries_[mark].moves = std::min(entries_[mark].moves, moves);
    if (!ways_) continue;
    ways_->resize(size());
    to == at_goal ? ways_->set_one(mark) : ways_->add(mark, to);
  }
  if (!free_links_.empty()) follow_free_moves(layer, keys, first_mark);
}

// Dijkstra's search again, backwards and by moves, along the layer's free moves.
void Guide::follow_free_moves(std::size_t layer, Keys keys, std::size_t first_mark) {
  const auto by_target = [](const Link& a, const Link& b) { return a.to < b.to; };
  std::sort(free_links_.begin(), free_links_.end(), by_target);
  using Pending = std::pair<std::uint64_t, std::size_t>;
  std::priority_queue<Pending, std::vector<Pending>, std::greater<>> pending;
  for (std::size_t mark = first_mark; mark < size(); ++mark)
    pending.emplace(entries_[mark].moves, mark);

  links_.truncate(0);  // now for the free moves between marks
  while (!pending.empty()) {
    const auto [moves, mark] = pending.top();
    pending.pop();
    if (moves > entries_[mark].moves) continue;
    const Link wanted{0, rows_.find(index_.keys(), mark).value_or(0)};
    const auto [begin, end] =
        std::equal_range(free_links_.begin(), free_links_.end(), wanted, by_target);
    for (const Link& link : std::span(begin, end)) {
      const std::size_t source = index_.add(keys, link.from);
      if (source == size()) entries_.push_back({layer, Steps::all});
      if (entries_[source].moves == 0) continue;  // a plan ends at the first goal
      links_.push_back({source, mark});
      if (entries_[source].moves <= moves + 1) continue;
      entries_[source].moves = moves + 1;
      pending.emplace(moves + 1, source);
    }
  }
  if (!ways_) return;
  std::sort(links_.begin(), links_.end(), by_target);
  count_free_moves(first_mark);
}

// A mark's count is final once those of its free moves are. The rest lead into a cycle.
void Guide::count_free_moves(std::size_t first_mark) {
  ways_->resize(size());
  std::vector<std::size_t> open_links(size() - first_mark);
  for (const Link& link : links_) ++open_links[link.from - first_mark];
  std::vector<std::size_t> finished;
  for (std::size_t mark = first_mark; mark < size(); ++mark) {
    if (open_links[mark - first_mark] == 0) finished.push_back(mark);
  }
  while (!finished.empty()) {
    const std::size_t mark = finished.back();
    finished.pop_back();
    const Link* link = std::partition_point(links_.begin(), links_.end(),
                                            [&](const Link& other) { return other.to < mark; });
    for (; link != links_.end() && link->to == mark; ++link) {
      ways_->add(link->from, mark);
      if (--open_links[link->from - first_mark] == 0) finished.push_back(link->from);
    }
  }
  for (std::size_t mark = first_mark; mark < size(); ++mark) {
    if (open_links[mark - first_mark] != 0) ways_->set_infinite(mark);
  }
}

}  // namespace decant
