// Dijkstra's search in batches: all states of one cost are settled and expanded together.
#include <boost/unordered/unordered_flat_map.hpp>
#include <numeric>
#include <queue>

#include "search/forward.hpp"

namespace decant {
namespace {

// Keys that wait to be settled, by cost. A key may wait at several costs, or twice at one.
class Waiting {
 public:
  explicit Waiting(Space& space) : space_(space), overhead_(space.watch.budget) {}

  KeyList& at(Cost cost) {
    Recent& recent = recent_[static_cast<std::size_t>(cost) % recent_.size()];
    if (recent.cost != cost) recent = {cost, bucket_for(cost)};
    return buckets_[recent.bucket];
  }

  [[nodiscard]] bool empty() const { return costs_.empty(); }
  [[nodiscard]] Cost least() const { return costs_.top(); }

  // Exchanges the keys of the least cost for an empty list, whose memory is used again.
  void take(KeyList& keys) {
    const auto entry = numbers_.find(least());
    recent_[static_cast<std::size_t>(least()) % recent_.size()] = {};
    keys.clear();
    keys.swap(buckets_[entry->second]);
    spare_.push_back(entry->second);
    numbers_.erase(entry);
    costs_.pop();
  }

 private:
  struct Recent {
    Cost cost = -1;
    std::size_t bucket = 0;
  };
  struct CostHash {
    std::size_t operator()(Cost cost) const { return static_cast<std::size_t>(cost); }
  };

  std::size_t bucket_for(Cost cost) {
    const auto [entry, fresh] = numbers_.try_emplace(cost);
    if (!fresh) return entry->second;
    if (spare_.empty()) {
      constexpr std::size_t bytes_per_bucket = 256;  // in these containers, as they grow
      overhead_.add(bytes_per_bucket);
      spare_.push_back(buckets_.size());
      buckets_.push_back(space_.new_list());
    }
    costs_.push(cost);
    entry->second = spare_.back();
    spare_.pop_back();
    return entry->second;
  }

  Space& space_;
  Charge overhead_;
  std::vector<KeyList> buckets_;
  std::vector<std::size_t> spare_;
  boost::unordered_flat_map<Cost, std::size_t, CostHash> numbers_;
  std::priority_queue<Cost, std::vector<Cost>, std::greater<>> costs_;
  std::array<Recent, 256> recent_;
};

class CheapestFirst {
 public:
  CheapestFirst(Space& space, Layers& layers)
      : space_(space),
        layers_(layers),
        settled_(space.new_set()),
        waiting_(space),
        batch_(space.new_list()),
        places_(space.workers()) {}

  Reach run(Keys starts) {
    waiting_.at(0).append(starts);
    Reach reach;
    while (!waiting_.empty()) {
      reach.cost = waiting_.least();
      // A fault or a clip counts only once the goal is known to be further off.
      const std::size_t layers_before = layers_.size();
      unsigned flags = 0;
      while (!waiting_.empty() && waiting_.least() == reach.cost) {
        const Keys keys = settle(reach);
        if (keys.empty()) continue;
        if (has_goal(space_, keys)) reach.end = Reach::End::goal;
        if (costs_.lo == 0 || reach.end != Reach::End::goal) flags |= expand(keys, reach.cost);
      }
      if (reach.end == Reach::End::goal) break;
      if ((flags & failed_flag) != 0) space_.report_move_fault(layers_[layers_before]);
      reach.clipped = reach.clipped || (flags & clipped_flag) != 0;
      space_.watch.progress.depth = static_cast<std::uint64_t>(reach.cost / costs_.hi);
      space_.watch.progress.states = reach.keys_seen;
    }
    reach.in_bitset = settled_.bits() != nullptr;
    return reach;
  }

 private:
  Keys settle(Reach& reach) {
    waiting_.take(batch_);
    Keys keys = batch_.keys();
    settled_.expect(reach.keys_seen + keys.count);
    settled_.insert(keys, false);
    reach.keys_seen += keys.count;
    if (!keys.empty()) layers_.add(keys, reach.cost);
    return keys;
  }

  unsigned expand(Keys keys, Cost cost) {
    return space_.run(space_.successors(Successors::moves), keys,
                      [&](const Origin& origin, Batch& batch) {
                        std::vector<std::uint32_t>& places = places_[origin.worker];
                        places.resize(batch.keys.count);
                        std::iota(places.begin(), places.end(), 0);
                        settled_.keep_outside(batch.keys, places.data());
                        std::unique_lock lock(queueing_, std::defer_lock);
                        if (origin.shared) lock.lock();
                        for (std::size_t i = 0; i < batch.keys.count; ++i) {
                          waiting_.at(cost + batch.costs[places[i]]).push_back(batch.keys, i);
                        }
                      });
  }

  Space& space_;
  Layers& layers_;
  KeySet settled_;
  Waiting waiting_;
  KeyList batch_;
  std::vector<std::vector<std::uint32_t>> places_;
  std::mutex queueing_;
  Range costs_ = space_.cost_range();
};

}  // namespace

Reach least_cost(Space& space, Keys starts, Layers& layers) {
  return CheapestFirst(space, layers).run(starts);
}

}  // namespace decant
