#include "engine/search/under_bound.hpp"

#include <mutex>
#include <numeric>

#include "engine/search/bucket_queue.hpp"

namespace decant {
namespace {

class BoundedLevels {
 public:
  explicit BoundedLevels(UnderBound& search) : search_(search), space_(search.space) {
    for (unsigned worker = 0; worker < space_.context.workers(); ++worker)
      scratch_.push_back({space_.new_list()});
  }

  Reach run(GoalTest& goal, Keys starts, Layers& layers) {
    in_parts(space_.context, starts, [&](Keys part) { offer(0, part, 0, nullptr); });
    Reach reach;
    while (!waiting_.empty() && (reach.end != Reach::End::goal || waiting_.least() == reach.cost)) {
      reach.cost = waiting_.least();
      const Keys keys = settle(reach);
      if (keys.empty()) continue;
      layers.add(keys, reach.cost);
      if (goal.any(keys)) reach.end = Reach::End::goal;
      if (reach.end != Reach::End::goal || space_.system.costs.lo == 0) expand(keys, reach.cost);
    }
    if (reach.end != Reach::End::goal && search_.least_pruned != UnderBound::no_limit)
      reach.end = Reach::End::depth;
    return reach;
  }

 private:
  struct alignas(64) Scratch {
    KeyList keys;
    std::vector<std::uint32_t> places;
    std::vector<Value> distances;
  };

  Keys settle(Reach& reach) {
    taken_.clear();
    waiting_.take(taken_);
    settled_.expect(reach.keys_seen + taken_.size());
    fresh_.clear();
    in_parts(space_.context, taken_.keys(), [&](Keys part) {
      settled_.insert(part, false);
      fresh_.append(part);
    });
    reach.keys_seen += fresh_.size();
    return fresh_.keys();
  }

  void expand(Keys keys, Cost cost) {
    constexpr std::size_t stretch = 1 << 14;
    search_.bound.spot_check(keys);
    for (std::size_t first = 0; first < keys.count; first += stretch) {
      const Keys part = keys.part(first, std::min(stretch, keys.count - first));
      space_.moves.expand(weighted_ ? Successors::costs : Successors::states, part,
                          [&](const Origin& origin, Batch& batch) {
                            offer(origin.worker, batch.keys, cost + (weighted_ ? 0 : 1),
                                  weighted_ ? batch.costs : nullptr);
                          });
      search_.effort.spend(1000 +
                           (std::exchange(offered_, 0) + part.count) * (20 + 2 * keys.bytes));
    }
  }

  void offer(unsigned worker, Keys keys, Cost cost, const Value* prices) {
    auto& [own, places, distances] = scratch_[worker];
    const std::size_t offered = keys.count;
    places.resize(keys.count + 64);
    std::iota(places.begin(), places.end(), 0);
    settled_.keep_outside(keys, places.data());
    own.clear();
    own.append(keys);
    search_.bound.measure(worker, own.keys(), distances);
    const std::scoped_lock lock(queueing_);
    offered_ += offered;
    for (std::size_t i = 0; i < keys.count; ++i) {
      if (distances[i] == no_way) continue;
      const Cost so_far = prices != nullptr ? cost + prices[places[i]] : cost;
      if (so_far + distances[i] <= search_.limit) {
        waiting_.at(so_far).push_back(keys, i);
      } else {
        search_.least_pruned = std::min(search_.least_pruned, so_far + distances[i]);
      }
    }
  }

  UnderBound& search_;
  StateSpace& space_;
  bool weighted_ = is_weighted(space_.model);
  KeySet settled_ = space_.new_set();
  BucketQueue waiting_{space_.context.budget, space_.key_bytes};
  KeyList taken_ = space_.new_list();
  KeyList fresh_ = space_.new_list();
  std::vector<Scratch> scratch_;
  std::mutex queueing_;
  std::size_t offered_ = 0;
};

}  // namespace

Reach UnderBound::operator()(GoalTest& goal, Keys starts, Layers& layers) {
  return BoundedLevels(*this).run(goal, starts, layers);
}

}  // namespace decant
