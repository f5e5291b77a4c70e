// Dijkstra's search in batches: all states of one cost are settled and expanded together.
#include <cstring>
#include <deque>

#include "base/tuning.hpp"
#include "engine/search/bucket_queue.hpp"
#include "engine/search/forward.hpp"
#include "engine/search/tentative_costs.hpp"
#include "engine/space/faults.hpp"

namespace decant {
namespace {

class CheapestFirst {
 public:
  CheapestFirst(StateSpace& space, GoalTest& goal, Layers& layers)
      : space_(space),
        goal_(goal),
        layers_(layers),
        settled_(space.new_set()),
        batch_(space.new_list()) {
    while (workers_.size() < space.context.workers()) workers_.emplace_back(space);
  }

  Reach run(Keys starts) {
    workers_[0].waiting.at(0).append(starts);
    Reach reach;
    while (const std::optional<Cost> cost = least()) {
      reach.cost = *cost;
      // A fault or a clip counts only once the goal is known to be further off.
      const std::size_t layers_before = layers_.size();
      unsigned flags = 0;
      while (least() == cost) {
        const Keys keys = settle(reach);
        if (keys.empty()) continue;
        if (goal_.any(keys)) reach.end = Reach::End::goal;
        if (costs_.lo == 0 || reach.end != Reach::End::goal) flags |= expand(keys, reach.cost);
      }
      if (reach.end == Reach::End::goal) break;
      if ((flags & failed_flag) != 0) report_move_fault(space_, layers_[layers_before]);
      reach.clipped = reach.clipped || (flags & clipped_flag) != 0;
      space_.context.progress.depth = static_cast<std::uint64_t>(reach.cost / costs_.hi);
      space_.context.progress.states = reach.keys_seen;
      space_.pause(reach.keys_seen, reach.cost);
    }
    reach.in_bitset = settled_.bits() != nullptr;
    return reach;
  }

 private:
  struct alignas(64) Worker {
    explicit Worker(const StateSpace& space) : waiting(space.context.budget, space.key_bytes) {}

    BucketQueue waiting;
    std::vector<std::uint32_t> ascending;  // 0, 1, 2, ..., which is quicker to copy than to count
    std::vector<std::uint32_t> kept;
  };

  [[nodiscard]] std::optional<Cost> least() const {
    std::optional<Cost> cost;
    for (const Worker& worker : workers_) {
      if (!worker.waiting.empty() && (!cost || worker.waiting.least() < *cost))
        cost = worker.waiting.least();
    }
    return cost;
  }

  Keys settle(Reach& reach) {
    batch_.clear();
    for (Worker& worker : workers_) {
      if (!worker.waiting.empty() && worker.waiting.least() == reach.cost)
        worker.waiting.take(batch_);
    }
    Keys keys = batch_.keys();
    taken_ += keys.count;
    settled_.expect(reach.keys_seen + keys.count);
    std::size_t fresh = 0;
    for (std::size_t first = 0, share = 1 << 16; first < keys.count; first += share) {
      Keys part = keys.part(first, std::min(share, keys.count - first));
      space_.context.spend(16 * part.count);
      settled_.insert(part, false);
      std::memmove(keys[fresh], part.data, part.count * keys.bytes);
      fresh += part.count;
    }
    keys.count = fresh;
    reach.keys_seen += keys.count;
    if (!keys.empty()) layers_.add(keys, reach.cost);
    if (!tried_table_ && table_pays(reach.keys_seen)) {
      tried_table_ = true;
      tentative_.emplace(space_.context.budget, space_.encoding.size());
      for (std::size_t layer = 0; layer < layers_.size(); ++layer)
        tentative_->settle(layers_[layer]);
    }
    if (tentative_ && !tentative_->reach(reach.cost + costs_.hi)) tentative_.reset();
    return keys;
  }

  // At once for few keys. Otherwise once they have waited several times each, and enough of them
  // to make up for the table.
  [[nodiscard]] bool table_pays(std::uint64_t settled) const {
    const Radix size = space_.encoding.size();
    return (size <= 1 << 16 || (taken_ > 2 * settled && taken_ > size / 32)) &&
           space_.key_bytes == 4 && space_.context.tuning().tentative_costs &&
           space_.context.budget.affords(8 * size);
  }

  unsigned expand(Keys keys, Cost cost) {
    return space_.moves.expand(Successors::costs, keys, [&](const Origin& origin, Batch& batch) {
      auto& [waiting, ascending, places] = workers_[origin.worker];
      while (ascending.size() < batch.keys.count) ascending.push_back(ascending.size());
      places.resize(ascending.size());
      std::size_t kept = 0;
      if (tentative_) {
        kept = tentative_->find_better(batch.keys, batch.costs, cost, places.data());
      } else {
        std::copy_n(ascending.data(), batch.keys.count, places.data());
        settled_.keep_outside(batch.keys, places.data());
        kept = batch.keys.count;
      }
      // Copies, which the bytes that the loop writes cannot alias.
      const Keys next = batch.keys;
      const auto* const prices = batch.costs;
      const std::uint32_t* const place = places.data();
      const bool moved = !tentative_;
      for (std::size_t i = 0; i < kept; ++i)
        waiting.at(cost + prices[place[i]]).push_back(next, moved ? i : place[i]);
    });
  }

  StateSpace& space_;
  GoalTest& goal_;
  Layers& layers_;
  KeySet settled_;
  std::optional<TentativeCosts> tentative_;
  bool tried_table_ = false;
  std::uint64_t taken_ = 0;
  KeyList batch_;
  std::deque<Worker> workers_;
  Range costs_ = space_.moves.system.costs;
};

}  // namespace

Reach least_cost(StateSpace& space, GoalTest& goal, Keys starts, Layers& layers) {
  if (const std::optional<Reach> reach = narrow_least_cost(space, goal, starts, layers))
    return *reach;
  return CheapestFirst(space, goal, layers).run(starts);
}

}  // namespace decant
