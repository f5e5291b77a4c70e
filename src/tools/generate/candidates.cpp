#include "tools/generate/candidates.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <numeric>

#include "base/text/number.hpp"

namespace decant::generator {
namespace {

// Only a puzzle of no moves can start with an empty heap.
Value least_size(const Request& request) { return request.empty && request.moves == 0 ? 0 : 1; }

Value largest_target(const Request& request, const Candidate& candidate) {
  if (request.kind == Request::Kind::stones) return 0;
  return asks_total(request) ? candidate.sizes[0] + candidate.sizes[1] : candidate.sizes.back();
}

}  // namespace

Sampler::Sampler(const Request& request)
    : request_(&request),
      random_(request.seed),
      largest_(request.largest.value_or(text::largest_amount)),
      scale_(std::min<Value>(largest_, 12)) {}

void Sampler::grow() { scale_ = std::min(largest_, scale_ + 1 + scale_ / 16); }
void Sampler::shrink() { scale_ = std::max<Value>(1, scale_ - 1 - scale_ / 16); }

void Sampler::harden() {
  // Past 2^moves, only the heaps' common odd factor would grow.
  const bool level_reached = request_->moves < 62 && scale_ >> request_->moves > 0;
  if (!draws_solvable_heaps() || !level_reached) grow();
}

Value Sampler::one_of(const std::vector<Value>& items) {
  assert(!items.empty());
  return items[random_.below(items.size())];
}

bool Sampler::draws_solvable_heaps() const {
  const bool always_solvable = request_->empty && (request_->size > 2 || request_->moves == 0);
  return request_->kind == Request::Kind::stones && !always_solvable;
}

std::vector<Value> Sampler::uniform_sizes(std::size_t count) {
  std::vector<Value> sizes(count);
  for (Value& size : sizes) size = random_.uniform({least_size(*request_), scale_});
  return sizes;
}

// Many different jugs measure any amount in a few moves. With two capacities, plans grow in step
// with them.
std::vector<Value> Sampler::alike_jugs() {
  const std::vector<Value> capacities = uniform_sizes(2);
  std::vector<Value> sizes = capacities;
  while (sizes.size() < request_->size) sizes.push_back(one_of(capacities));
  return sizes;
}

// Plans are long only where the full jug holds about as much as the two next largest.
std::vector<Value> Sampler::poured_jugs() {
  std::vector<Value> sizes = uniform_sizes(request_->size - 1);
  std::sort(sizes.rbegin(), sizes.rend());
  const Value both = sizes[0] + sizes[1];
  sizes.push_back(random_.one_in(2) ? both : random_.uniform({sizes[0], both}));
  return sizes;
}

// Random heaps can rarely be solved: those that can are an odd multiple of a split of n * 2^k, and
// need at least k moves.
std::vector<Value> Sampler::solvable_heaps() {
  const auto count = static_cast<Value>(request_->size);
  const Value mean = std::min(scale_, Range{}.hi / count);
  const auto level = static_cast<Value>(std::bit_width(static_cast<std::uint64_t>(mean))) - 1;
  const Value highest = std::min(level, static_cast<Value>(request_->moves));
  const Value twos = std::max<Value>(0, highest - random_.uniform({0, 1}));
  const Value odd = random_.uniform({0, ((mean >> twos) - 1) / 2}) * 2 + 1;

  const Value spare = (count << twos) - count;
  std::vector<Value> sizes(request_->size, spare);
  for (std::size_t i = 1; i < sizes.size(); ++i) sizes[i] = random_.uniform({0, spare});
  std::sort(sizes.begin(), sizes.end());
  std::adjacent_difference(sizes.begin(), sizes.end(), sizes.begin());
  for (Value& size : sizes) size = (size + 1) * odd;
  return sizes;
}

std::optional<Candidate> Sampler::draw(bool alike) {
  const Request& request = *request_;
  const bool many_jugs = request.kind == Request::Kind::jugs && request.size > 2;
  Candidate candidate;
  if (draws_solvable_heaps()) {
    candidate.sizes = solvable_heaps();
  } else if (many_jugs && request.pour_only) {
    candidate.sizes = poured_jugs();
  } else if (many_jugs && alike && !random_.one_in(4)) {
    candidate.sizes = alike_jugs();
  } else {
    candidate.sizes = uniform_sizes(request.size);
  }
  std::sort(candidate.sizes.begin(), candidate.sizes.end());
  if (candidate.sizes.back() > largest_) return std::nullopt;
  candidate.target = random_.uniform({0, largest_target(request, candidate)});
  return candidate;
}

double candidate_count(const Request& request) {
  const auto largest = static_cast<double>(request.largest.value());
  double count = request.kind == Request::Kind::jugs ? largest : 1;
  for (std::size_t i = 0; i < request.size; ++i) {
    count *= (largest + static_cast<double>(i)) / static_cast<double>(i + 1);
  }
  return count;
}

Candidate first_candidate(const Request& request) {
  return {std::vector<Value>(request.size, least_size(request))};
}

bool next_candidate(const Request& request, Candidate& candidate) {
  if (candidate.target < largest_target(request, candidate)) {
    ++candidate.target;
    return true;
  }
  candidate.target = 0;
  std::vector<Value>& sizes = candidate.sizes;
  const auto full = std::find(sizes.begin(), sizes.end(), request.largest);
  if (full == sizes.begin()) return false;
  std::fill(full - 1, sizes.end(), *(full - 1) + 1);
  return true;
}

}  // namespace decant::generator
