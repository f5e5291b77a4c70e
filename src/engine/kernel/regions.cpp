#include "engine/kernel/regions.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <mutex>
#include <numeric>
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
    for (std::size_t i = 0; i < guesses_.size(); ++i) {
      const Value key = std::min(static_cast<Value>(i) << shift_, regions_.back().hi);
      guesses_[i] = static_cast<std::uint8_t>(
          std::ranges::lower_bound(regions_, key, {}, &Range::hi) - regions_.begin());
    }
  }

  unsigned run(unsigned worker, Keys keys, const Receiver& receive) override {
    Worker& own = workers_[worker];
    const std::uint64_t worth = context_.tuning().keys_before_regions;
    if (keys.count <= worth / 128 || (own.keys_run += keys.count) < worth)
      return general_->run(worker, keys, receive);
    if (own.piles.empty()) {
      memory_.add(regions_.size() * sizeof(Pile));
      own.piles.resize(regions_.size());
    }
    return keys.bytes == 4 ? run_by_region<std::int32_t>(worker, keys, receive)
                           : run_by_region<Value>(worker, keys, receive);
  }

  [[nodiscard]] std::size_t work() const override { return general_->work(); }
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

  [[nodiscard]] std::size_t region_of(Value key) const {
    std::size_t region = guesses_[key >> shift_];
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

  template <class Key>
  unsigned run_by_region(unsigned worker, Keys all, const Receiver& receive) {
    std::vector<Pile>& piles = workers_[worker].piles;
    for (Pile& pile : piles) pile.count = 0;  // of what an exception may have left
    unsigned flags = 0;
    const auto flush = [&](std::size_t region) {
      Pile& pile = piles[region];
      const Keys keys{reinterpret_cast<std::byte*>(pile.keys.data()), pile.count, sizeof(Key)};
      const auto pass_on = [&](Batch& batch) {
        for (std::size_t i = 0; batch.rows != nullptr && i < batch.keys.count; ++i)
          batch.rows[i] = pile.rows[batch.rows[i]];
        receive(batch);
      };
      if (!keys.empty()) flags |= kernel_for(region).run(worker, keys, std::ref(pass_on));
      pile.count = 0;
    };
    const auto* const keys = reinterpret_cast<const Key*>(all.data);
    const auto put = [&](std::size_t region, std::size_t first, auto count) {
      Pile& pile = piles[region];
      if (pile.count + count > pile_keys) flush(region);
      std::memcpy(reinterpret_cast<Key*>(pile.keys.data()) + pile.count, keys + first,
                  count * sizeof(Key));
      std::uint32_t* const rows = &pile.rows[pile.count];
      if (with_rows_) std::iota(rows, rows + count, static_cast<std::uint32_t>(first));
      pile.count += count;
    };
    for (std::size_t first = 0; first < all.count; first += block) {
      const std::size_t end = std::min(first + block, all.count);
      const std::size_t region = region_of(keys[first]);
      // So it is throughout a level that was read off a bitset.
      if (end - first == block && block_within(keys + first, regions_[region])) {
        put(region, first, std::integral_constant<std::size_t, block>());
        continue;
      }
      for (std::size_t i = first; i < end; ++i)
        put(region_of(keys[i]), i, std::integral_constant<std::size_t, 1>());
    }
    for (std::size_t region = 0; region < piles.size(); ++region) flush(region);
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
