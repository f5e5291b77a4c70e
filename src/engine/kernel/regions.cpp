#include "engine/kernel/regions.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstring>
#include <mutex>
#include <numeric>
#include <span>
#include <utility>

#include "base/tuning.hpp"
#include "engine/kernel/column_kernel.hpp"

namespace decant {
namespace {

class RegionKernel final : public Kernel {
 public:
  RegionKernel(std::unique_ptr<Kernel> general, std::vector<Range> regions,
               std::function<Recipe(Range)> recipe_for, bool with_rows, Context& context)
      : general_(std::move(general)),
        regions_(std::move(regions)),
        recipe_for_(std::move(recipe_for)),
        with_rows_(with_rows),
        context_(context),
        memory_(context.budget),
        shift_(std::bit_width(static_cast<std::uint64_t>(regions_.back().hi) / guesses_.size())),
        kernels_(regions_.size()),
        workers_(context.workers()) {
    assert(regions_.size() <= 256 && regions_.front().lo == 0);
    for (std::size_t i = 0; i < guesses_.size(); ++i) {
      const Value key = std::min(static_cast<Value>(i) << shift_, regions_.back().hi);
      guesses_[i] = static_cast<std::uint8_t>(
          std::ranges::lower_bound(regions_, key, {}, &Range::hi) - regions_.begin());
    }
  }

  unsigned run(unsigned worker, Keys keys, const Receiver& receive) override {
    Worker& own = workers_[worker];
    const std::uint64_t worth = context_.tuning().keys_before_regions;
    // Short piles would cost more than they save.
    if (keys.count < worth / 128 * regions_.size() || (own.keys_run += keys.count) < worth)
      return general_->run(worker, keys, receive);
    if (own.piles.empty()) {
      // Each region has columns of its own, which states need more than speed does.
      if (!context_.budget.affords(regions_.size() * workers_.size() * (512 << 10))) {
        own.keys_run = 0;
        return general_->run(worker, keys, receive);
      }
      const std::lock_guard lock(compiling_);
      memory_.add(regions_.size() * sizeof(Pile));
      own.piles.resize(regions_.size());
    }
    return keys.bytes == 4 ? run_by_region<std::int32_t>(worker, keys, receive)
                           : run_by_region<Value>(worker, keys, receive);
  }

  [[nodiscard]] std::size_t work() const override { return general_->work(); }
  void warm_up() override { general_->warm_up(); }
  [[nodiscard]] Kernel& serving(Keys key) override {
    std::optional<ColumnKernel>& own = kernels_[region_of(key.word(0))];
    return own ? *own : *general_;
  }
  [[nodiscard]] AffinePieces* pieces() override { return general_->pieces(); }

 private:
  static constexpr std::size_t block = 64;
  static constexpr std::size_t pile_keys = 1024;

  struct Pile {
    std::size_t count = 0;
    std::array<Value, pile_keys + block> keys;  // or shorter ones; kernels read past the last
    std::array<std::uint32_t, pile_keys> rows;
  };

  struct alignas(64) Worker {
    std::uint64_t keys_run = 0;
    std::vector<Pile> piles;
  };

  [[nodiscard]] std::uint8_t region_of(Value key) const {
    std::uint8_t region = guesses_[key >> shift_];
    while (key > regions_[region].hi) ++region;
    return region;
  }

  template <class Key>
  [[nodiscard]] static bool block_within(const Key* keys, Range range) {
    const auto lo = static_cast<Key>(range.lo);
    const auto hi = static_cast<Key>(range.hi);
    Key signs = 0;
    for (std::size_t i = 0; i < block; ++i) signs |= (keys[i] - lo) | (hi - keys[i]);
    return signs >= 0;
  }

  // Requires room for a block on each pile.
  template <class Key>
  void deal(const Key* keys, std::uint32_t first, std::uint32_t end, Pile* piles) const {
    const auto put = [=, with_rows = with_rows_](Pile& pile, std::uint32_t from, auto count) {
      const std::size_t at = std::exchange(pile.count, pile.count + count);
      std::memcpy(reinterpret_cast<Key*>(pile.keys.data()) + at, keys + from, count * sizeof(Key));
      if (with_rows) std::iota(&pile.rows[at], &pile.rows[at] + count, from);
    };
    const std::size_t region = region_of(keys[first]);
    // So it is throughout a level that was read off a bitset.
    if (end - first == block && block_within(keys + first, regions_[region]))
      return put(piles[region], first, std::integral_constant<std::size_t, block>());
    std::array<std::uint8_t, block> regions;  // NOLINT(*-member-init): written before it is read
    for (std::uint32_t i = first; i < end; ++i) regions[i - first] = region_of(keys[i]);
    for (std::uint32_t i = first; i < end; ++i)
      put(piles[regions[i - first]], i, std::integral_constant<std::size_t, 1>());
  }

  template <class Key>
  unsigned run_by_region(unsigned worker, Keys keys, const Receiver& receive) {
    std::vector<Pile>& piles = workers_[worker].piles;
    for (Pile& pile : piles) pile.count = 0;  // of what an exception may have left
    unsigned flags = 0;
    for (std::size_t first = 0; first < keys.count; first += block) {
      const std::size_t end = std::min(first + block, keys.count);
      deal(reinterpret_cast<const Key*>(keys.data), first, end, piles.data());
      const std::size_t waiting = end == keys.count ? 0 : pile_keys - block;
      for (Pile& pile : piles) {
        if (pile.count <= waiting) continue;
        const auto pass_on = [&](Batch& batch) {
          for (std::uint32_t& row : std::span(batch.rows, with_rows_ ? batch.keys.count : 0))
            row = pile.rows[row];
          receive(batch);
        };
        const Keys own{reinterpret_cast<std::byte*>(pile.keys.data()), std::exchange(pile.count, 0),
                       sizeof(Key)};
        flags |= kernel_for(&pile - piles.data()).run(worker, own, std::ref(pass_on));
      }
    }
    return flags;
  }

  Kernel& kernel_for(std::size_t region) {
    const std::lock_guard lock(compiling_);
    if (!kernels_[region]) kernels_[region].emplace(recipe_for_(regions_[region]), context_);
    return *kernels_[region];
  }

  std::unique_ptr<Kernel> general_;
  std::vector<Range> regions_;
  std::function<Recipe(Range)> recipe_for_;
  bool with_rows_;
  Context& context_;
  Charge memory_;
  std::array<std::uint8_t, 1024> guesses_{};  // by a key's top bits: its region, or an earlier one
  int shift_;
  std::mutex compiling_;
  std::vector<std::optional<ColumnKernel>> kernels_;
  std::vector<Worker> workers_;
};

}  // namespace

std::unique_ptr<Kernel> region_kernel(std::unique_ptr<Kernel> general, std::vector<Range> regions,
                                      std::function<Recipe(Range)> recipe_for, bool with_rows,
                                      Context& context) {
  return std::make_unique<RegionKernel>(std::move(general), std::move(regions),
                                        std::move(recipe_for), with_rows, context);
}

}  // namespace decant
