#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "store/buffer.hpp"

namespace decant {

// Whole keys in open addressing, never fingerprints. The table is cut into shards that are locked
// and grown one at a time, so growing needs little extra memory. See KeySet for the operations.
class HashSet {
 public:
  // Requires a power of two of shards.
  HashSet(Budget& budget, std::size_t key_bytes, std::size_t shards);

  void insert(Keys& keys, bool shared);
  void keep(Keys& keys, std::uint32_t* tags, bool inside) const;
  [[nodiscard]] std::size_t parts() const;
  void read(std::size_t part, KeyList& out) const;
  [[nodiscard]] std::uint64_t size() const;

 private:
  // A slot holds a key with 1 added to its first word, so that fresh memory is an empty table.
  struct alignas(64) Shard {
    explicit Shard(Budget& budget) : slots(budget) {}

    Buffer slots;
    std::size_t capacity = 0;
    std::size_t count = 0;
    std::unique_ptr<std::mutex> lock = std::make_unique<std::mutex>();
  };

  template <class Word, std::size_t Words>
  friend class ShardAccess;

  Budget* budget_;
  std::size_t key_bytes_;
  std::uint64_t salt_;
  std::vector<Shard> shards_;
};

}  // namespace decant
