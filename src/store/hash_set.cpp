#include "store/hash_set.hpp"

#include <array>
#include <numeric>

namespace decant {

// The table for keys of one shape: `Words` words each, or with 0 as many as the set says.
template <class Word, std::size_t Words>
class ShardAccess {
 public:
  using Shard = HashSet::Shard;

  explicit ShardAccess(const HashSet& set)
      : set_(set),
        shards_(const_cast<Shard*>(set.shards_.data())),  // NOLINT(*-const-cast): keep() only reads
        shard_mask_(set.shards_.size() - 1),
        salt_(set.salt_),
        words_(set.key_bytes_ / sizeof(Word)) {}

  std::size_t insert(Word* keys, std::size_t count) const {
    return sift(keys, count, keys, nullptr, [&](const Word* key, std::uint64_t hash) {
      Shard& shard = shard_of(hash);
      if (shard.count * 8 >= shard.capacity * 5) grow(shard);
      Word* const slot = find(shard, key, hash);
      if (slot[0] != 0) return false;
      copy(key, slot);
      ++slot[0];
      ++shard.count;
      return true;
    });
  }

  // Sorts the keys by shard, so that each lock is taken once.
  std::size_t insert_shared(Word* keys, std::size_t count) const {
    thread_local std::vector<Word> sorted;
    thread_local std::vector<std::uint32_t> ends;
    thread_local std::vector<std::uint8_t> homes;
    sorted.resize(count * words());
    homes.resize(count);
    ends.assign(shard_mask_ + 2, 0);
    for (std::size_t i = 0; i < count; ++i) {
      homes[i] = static_cast<std::uint8_t>(shard_number(hash_of(keys + i * words())));
      ++ends[homes[i] + 1];
    }
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    for (std::size_t i = 0; i < count; ++i)
      copy(keys + i * words(), &sorted[ends[homes[i]]++ * words()]);

    std::size_t kept = 0;
    for (std::size_t turn = 0; turn <= shard_mask_; ++turn) {
      // Workers that go round in different orders meet less often than those that follow.
      const std::size_t shard = turn ^ homes[0];
      const std::size_t begin = shard == 0 ? 0 : ends[shard - 1];
      if (begin == ends[shard]) continue;
      Word* const own = &sorted[begin * words()];
      const std::lock_guard lock(*shards_[shard].lock);
      const std::size_t fresh = insert(own, ends[shard] - begin);
      std::copy_n(own, fresh * words(), keys + kept * words());
      kept += fresh;
    }
    return kept;
  }

  std::size_t keep(Word* keys, std::size_t count, std::uint32_t* tags, bool inside) const {
    return sift(keys, count, keys, tags, [&](const Word* key, std::uint64_t hash) {
      const Shard& shard = shard_of(hash);
      return (shard.count > 0 && find(shard, key, hash)[0] != 0) == inside;
    });
  }

  std::size_t read(const Shard& shard, std::size_t first, std::size_t last, Word* out) const {
    std::size_t count = 0;
    for (std::size_t at = first; at < last; ++at) {
      const Word* const slot = shard.slots.template data<Word>() + at * words();
      copy(slot, out + count * words());
      --out[count * words()];
      count += slot[0] != 0 ? 1 : 0;
    }
    return count;
  }

 private:
  [[nodiscard]] std::size_t words() const { return Words != 0 ? Words : words_; }
  void copy(const Word* from, Word* to) const {
    for (std::size_t i = 0; i < words(); ++i) to[i] = from[i];
  }

  std::uint64_t hash_of(const Word* key) const {
    std::uint64_t hash = 0;
    for (std::size_t i = 0; i < words(); ++i) hash = mix_word(hash, key[i]);
    return hash * salt_;
  }
  // The high bits are the best mixed: the top 8 pick the shard, and those below them the slot.
  [[nodiscard]] std::size_t shard_number(std::uint64_t hash) const {
    return hash >> 56 & shard_mask_;
  }
  [[nodiscard]] Shard& shard_of(std::uint64_t hash) const { return shards_[shard_number(hash)]; }
  [[nodiscard]] static std::size_t home(const Shard& shard, std::uint64_t hash) {
    return static_cast<std::size_t>(static_cast<unsigned __int128>(hash << 8) * shard.capacity >>
                                    64);
  }

  // The key's slot, or the empty one where it belongs.
  Word* find(const Shard& shard, const Word* key, std::uint64_t hash) const {
    for (std::size_t at = home(shard, hash);; at = (at + 1) & (shard.capacity - 1)) {
      Word* const slot = shard.slots.template data<Word>() + at * words();
      bool same = slot[0] == key[0] + 1;
      for (std::size_t i = 1; i < words(); ++i) same = same && slot[i] == key[i];
      if (same || slot[0] == 0) return slot;
    }
  }

  // Keeps the keys that pass, while the slots of later ones are being fetched.
  template <class Passes>
  std::size_t sift(const Word* keys, std::size_t count, Word* out, std::uint32_t* tags,
                   Passes passes) const {
    constexpr std::size_t ahead = 16;
    std::array<std::uint64_t, ahead> hashes;  // NOLINT(*-member-init): written before it is read
    const auto fetch = [&](std::size_t i) {
      const std::uint64_t hash = hashes[i % ahead] = hash_of(keys + i * words());
      const Shard& shard = shard_of(hash);
      __builtin_prefetch(shard.slots.template data<Word>() + home(shard, hash) * words());
    };
    for (std::size_t i = 0; i < std::min(ahead, count); ++i) fetch(i);
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint64_t hash = hashes[i % ahead];
      if (i + ahead < count) fetch(i + ahead);
      if (!passes(keys + i * words(), hash)) continue;
      if (tags != nullptr) tags[kept] = tags[i];
      copy(keys + i * words(), out + kept++ * words());
    }
    return kept;
  }

  void grow(Shard& shard) const {
    const std::size_t old_capacity = shard.capacity;
    const std::size_t capacity =
        std::max<std::size_t>(old_capacity * (old_capacity < 4096 ? 4 : 2), 64);
    Buffer old = std::exchange(shard.slots,
                               Buffer(*set_.budget_, std::uint64_t{capacity} * set_.key_bytes_));
    shard.capacity = capacity;
    // Slots are in the order of their hashes, so both tables are walked from front to back.
    for (std::size_t at = 0; at < old_capacity; ++at) {
      Word* const key = old.data<Word>() + at * words();
      if (key[0]-- == 0) continue;
      Word* const slot = find(shard, key, hash_of(key));
      copy(key, slot);
      ++slot[0];
    }
  }

  const HashSet& set_;
  Shard* shards_;
  std::size_t shard_mask_;
  std::uint64_t salt_;
  std::size_t words_;
};

namespace {

constexpr std::size_t part_slots = 1 << 14;

// Calls use(access, keys) with the types that fit.
template <class Use>
std::size_t with_access(const HashSet& set, Keys keys, Use use) {
  auto* const words = reinterpret_cast<std::uint64_t*>(keys.data);
  if (keys.bytes == 8) return use(ShardAccess<std::uint64_t, 1>(set), words);
  if (keys.bytes == 16) return use(ShardAccess<std::uint64_t, 2>(set), words);
  if (keys.bytes > 16) return use(ShardAccess<std::uint64_t, 0>(set), words);
  return use(ShardAccess<std::uint32_t, 1>(set), reinterpret_cast<std::uint32_t*>(keys.data));
}

// Keys read from one table would pile up in another that hashed them alike.
std::uint64_t next_salt() {
  static std::atomic<std::uint64_t> made = 0;
  return mix_word(mix_word(1, made++), 0) | 1;
}

}  // namespace

HashSet::HashSet(Budget& budget, std::size_t key_bytes, std::size_t shards)
    : budget_(&budget), key_bytes_(key_bytes), salt_(next_salt()) {
  shards_.reserve(shards);
  while (shards_.size() < shards) shards_.emplace_back(budget);
}

// NOLINTNEXTLINE(readability-make-member-function-const): the shards do change
void HashSet::insert(Keys& keys, bool shared) {
  if (keys.empty()) return;
  keys.count = with_access(*this, keys, [&](const auto& access, auto* data) {
    return shared ? access.insert_shared(data, keys.count) : access.insert(data, keys.count);
  });
}

void HashSet::keep(Keys& keys, std::uint32_t* tags, bool inside) const {
  keys.count = with_access(*this, keys, [&](const auto& access, auto* data) {
    return access.keep(data, keys.count, tags, inside);
  });
}

std::size_t HashSet::parts() const {
  std::size_t largest = 0;
  for (const Shard& shard : shards_) largest = std::max(largest, shard.capacity);
  return (largest + part_slots - 1) / part_slots * shards_.size();
}

void HashSet::read(std::size_t part, KeyList& out) const {
  const Shard& shard = shards_[part % shards_.size()];
  const std::size_t first = std::min(part / shards_.size() * part_slots, shard.capacity);
  const std::size_t last = std::min(first + part_slots, shard.capacity);
  out.grow(with_access(*this, out.room(last - first), [&](const auto& access, auto* data) {
    return access.read(shard, first, last, data);
  }));
}

std::uint64_t HashSet::size() const {
  std::uint64_t count = 0;
  for (const Shard& shard : shards_) count += shard.count;
  return count;
}

}  // namespace decant
