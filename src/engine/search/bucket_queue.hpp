#pragma once

#include <array>
#include <boost/unordered/unordered_flat_map.hpp>
#include <queue>
#include <vector>

#include "engine/plan/layers.hpp"

namespace decant {

// Keys that wait to be settled, by cost. A key may wait at several costs, or twice at one.
class BucketQueue {
 public:
  BucketQueue(Budget& budget, std::size_t key_bytes)
      : budget_(budget), key_bytes_(key_bytes), overhead_(budget) {}

  KeyList& at(Cost cost) {
    Recent& recent = recent_[static_cast<std::size_t>(cost) % recent_.size()];
    if (recent.cost != cost) recent = {cost, bucket_for(cost)};
    return buckets_[recent.bucket];
  }

  [[nodiscard]] bool empty() const { return costs_.empty(); }
  [[nodiscard]] Cost least() const { return costs_.top(); }

  // Moves the keys of the least cost to the end of the list. Their memory is used again.
  void take(KeyList& keys) {
    const auto entry = numbers_.find(least());
    recent_[static_cast<std::size_t>(least()) % recent_.size()] = {};
    KeyList& bucket = buckets_[entry->second];
    if (keys.empty()) keys.swap(bucket);
    keys.append(bucket.keys());
    bucket.clear();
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
      buckets_.emplace_back(budget_, key_bytes_);
    }
    costs_.push(cost);
    entry->second = spare_.back();
    spare_.pop_back();
    return entry->second;
  }

  Budget& budget_;
  std::size_t key_bytes_;
  Charge overhead_;
  std::vector<KeyList> buckets_;
  std::vector<std::size_t> spare_;
  boost::unordered_flat_map<Cost, std::size_t, CostHash> numbers_;
  std::priority_queue<Cost, std::vector<Cost>, std::greater<>> costs_;
  std::array<Recent, 256> recent_;
};

}  // namespace decant
