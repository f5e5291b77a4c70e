#include "engine/encoding/encoding.hpp"

#include <gtest/gtest.h>

#include <functional>
#include <numeric>
#include <set>

#include "engine/encoding/codec.hpp"
#include "engine/proof/sort_terms.hpp"
#include "model/evaluator.hpp"

namespace decant {
namespace {

Invariants box(std::size_t slots, Value top) {
  return {std::vector<Holdings>(slots, {{{0, top}, {}}})};
}

RowGroup all_slots(std::size_t slots) {
  RowGroup group;
  for (std::size_t slot = 0; slot < slots; ++slot) group.rows.push_back({slot});
  return group;
}

ConservedSum total_of(std::size_t slots, Value total) {
  ConservedSum sum{{}, total};
  for (std::size_t slot = 0; slot < slots; ++slot) sum.parts.push_back({slot, 1});
  return sum;
}

Value sum_of(const State& state) { return std::accumulate(state.begin(), state.end(), Value{0}); }
bool ascends(const State& state) { return std::is_sorted(state.begin(), state.end()); }

// Checks that the wanted states of the box come back from keys of their own, and counts them.
std::size_t round_trips(const Encoding& encoding, const std::function<bool(const State&)>& wanted) {
  const std::vector<Holdings>& holdings = encoding.invariants().holdings;
  Codec codec(encoding);
  std::set<Value> keys;
  std::vector<std::uint64_t> digits(holdings.size());
  State state(holdings.size());
  for (std::size_t slot = 0; slot < digits.size();) {
    for (std::size_t i = 0; i < digits.size(); ++i) state[i] = holdings[i].at(digits[i]);
    if (wanted(state)) {
      const Value key = codec.encode(state)[0];
      EXPECT_TRUE(static_cast<Radix>(key) < encoding.size() && keys.insert(key).second &&
                  codec.represents(state))
          << testing::PrintToString(state);
    }
    for (slot = 0; slot < digits.size() && digits[slot]++ == holdings[slot].last_index();)
      digits[slot++] = 0;
  }
  return keys.size();
}

TEST(Encoding, PacksStepsListsAndNegativeRanges) {
  const Encoding encoding({{{{{-6, 9}, {}}, 3},
                            {Domain::of({-4, 1, 2, 70})},
                            {Domain::of({1, 3, 5, 8, 13, 21})},
                            {Domain::of({7})}}},
                          Aim::dense);
  EXPECT_EQ(round_trips(encoding, [](const State&) { return true; }), 6 * 4 * 6);
  EXPECT_EQ(encoding.size(), 6 * 4 * 6);
}

TEST(Encoding, NumbersPartitionsWithoutGaps) {
  for (const auto& [heaps, total] : {std::pair(3, 70), {4, 37}, {5, 13}, {6, 8}}) {
    Invariants invariants = box(heaps, total);
    invariants.symmetry.row_groups = {all_slots(heaps)};
    invariants.sums = {total_of(heaps, total)};
    const Value whole = total;
    const auto split = [&](const State& state) { return ascends(state) && sum_of(state) == whole; };
    const Encoding dense(invariants, Aim::dense);
    EXPECT_TRUE(dense.exact());
    EXPECT_EQ(round_trips(dense, split), dense.size());
    EXPECT_EQ(round_trips({invariants, Aim::plain}, split), dense.size());
  }
}

TEST(Encoding, EveryKeyOfALargePartitionIsItsOwn) {
  Invariants invariants = box(4, 401);
  invariants.symmetry.row_groups = {all_slots(4)};
  invariants.sums = {total_of(4, 401)};
  const Encoding encoding(invariants, Aim::dense);
  ASSERT_EQ(encoding.size(), 464'712);
  Codec codec(encoding);
  for (Value key = 0; key < 464'712; key += key < 5000 ? 1 : 7) {
    ASSERT_EQ(codec.encode(codec.decode({&key, 1}))[0], key);
  }
}

TEST(Encoding, NumbersSortedStatesWithoutGaps) {
  Invariants invariants = box(3, 40);
  invariants.symmetry.row_groups = {all_slots(3)};
  const Encoding encoding(invariants, Aim::dense);
  EXPECT_EQ(encoding.size(), 43 * 42 * 41 / 6);
  EXPECT_EQ(round_trips(encoding, ascends), encoding.size());
}

TEST(Encoding, RanksPermutationsAndMultisets) {
  for (const State& items :
       {State{0, 1, 2, 4, 5}, State{0, 0, 1, 1, 1, 2, 3}, State{0, 0, 0, 1, 1, 1, 1, 1}}) {
    Invariants invariants = box(items.size(), items.back());
    invariants.arrangements = {{{}, items}};
    for (std::size_t slot = items.size(); slot-- > 0;)
      invariants.arrangements[0].slots.push_back(slot);
    const Encoding encoding(invariants, Aim::dense);
    EXPECT_EQ(round_trips(encoding,
                          [&](const State& state) {
                            return std::is_permutation(state.begin(), state.end(), items.begin());
                          }),
              encoding.size());
  }
}

TEST(Encoding, GivesEachPlaceOfAGapARegion) {
  for (const auto& [items, gap] :
       {std::pair(State{0, 1, 2, 4, 5}, 0), {State{0, 1, 2, 4, 5}, 2}, {State{0, 0, 1, 2, 2}, 1}}) {
    Invariants invariants = box(items.size(), items.back());
    invariants.arrangements = {{{4, 0, 3, 1, 2}, items, gap}};
    const Encoding encoding(invariants, Aim::dense);
    const std::vector<Range> regions = encoding.regions();
    ASSERT_EQ(regions.size(), items.size());
    Codec codec(encoding);
    std::set<Value> keys;
    State state = items;
    do {
      const Value key = codec.encode(state)[0];
      const Range region = regions[std::ranges::find(state, gap) - state.begin()];
      EXPECT_TRUE(region.lo <= key && key <= region.hi && codec.represents(state));
      keys.insert(key);
    } while (std::next_permutation(state.begin(), state.end()));
    EXPECT_EQ(keys.size(), encoding.size());
  }
}

TEST(Encoding, RanksAMultisetThatIsLongerThanItsTables) {
  State items(19, 0);
  items.insert(items.end(), {1, 1, 2, 3});
  Invariants invariants = box(items.size(), 3);
  invariants.arrangements = {{std::vector<std::size_t>(items.size()), items}};
  std::iota(invariants.arrangements[0].slots.begin(), invariants.arrangements[0].slots.end(), 0);
  const Encoding encoding(invariants, Aim::dense);
  Codec codec(encoding);
  Value rank = 0;
  do {
    ASSERT_EQ(codec.encode(items)[0], rank);
    ASSERT_TRUE(rank++ % 16 != 0 || codec.represents(items));
  } while (std::next_permutation(items.begin(), items.end()));
  EXPECT_EQ(encoding.size(), rank);
}

TEST(Encoding, NumbersTheSurfaceAndAStartInsideIt) {
  const State start{5, 6, 9};
  const State tops{19, 30, 23};
  Invariants invariants;
  for (const Value top : tops) invariants.holdings.push_back({{{0, top}, {}}});
  invariants.surface_start = start;
  const auto on_surface = [&](const State& state) {
    return state == start ||
           !std::equal(state.begin(), state.end(), tops.begin(),
                       [](Value held, Value top) { return 0 < held && held < top; });
  };
  const Encoding open(invariants, Aim::dense);
  EXPECT_EQ(round_trips(open, on_surface), 20 * 31 * 24 - 18 * 29 * 22 + 1);
  EXPECT_LT(open.size(), 3500);

  invariants.sums = {total_of(3, 20)};
  const Encoding closed(invariants, Aim::dense);
  EXPECT_EQ(
      round_trips(closed,
                  [&](const State& state) { return sum_of(state) == 20 && on_surface(state); }),
      60);
  EXPECT_LT(closed.size(), 200);
}

TEST(Encoding, TakesSeveralWordsForWideStates) {
  const Encoding encoding({{{}, {{{0, INT64_MAX}, {}}}, {{{-5, 5}, {}}}}}, Aim::fast);
  Codec codec(encoding);
  EXPECT_GT(encoding.words(), 2);
  for (const Value value : {INT64_MIN, Value{-1}, Value{0}, INT64_MAX}) {
    EXPECT_TRUE(codec.represents({value, value & INT64_MAX, -5})) << value;
  }
}

TEST(SortingNetwork, SortsEveryRowOfZerosAndOnes) {
  for (std::size_t size = 1; size <= 13; ++size) {
    Graph graph;
    Terms terms;
    while (terms.size() < size) terms.push_back({&graph, graph.input(terms.size(), {0, 1})});
    sort_terms(terms);
    Evaluator values(graph, std::vector<NodeId>(terms.begin(), terms.end()));
    for (unsigned bits = 0; bits < 1U << size; ++bits) {
      State row;
      for (std::size_t i = 0; i < size; ++i) row.push_back(bits >> i & 1);
      values.load(row);
      std::sort(row.begin(), row.end());
      for (std::size_t i = 0; i < size; ++i) ASSERT_EQ(values[terms[i]], row[i]);
    }
  }
}

}  // namespace
}  // namespace decant
