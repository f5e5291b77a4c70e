// The puzzles that a request chooses among.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/random.hpp"
#include "decant/generate.hpp"

namespace decant::generator {

// Without a time limit, the generator gives up after so long with nothing new.
inline constexpr std::chrono::duration<double> patience{5};

void validate_request(const Request& request);

struct Candidate {
  std::vector<Value> sizes;  // capacities or heaps, ascending
  Value target = 0;          // of jugs

  bool operator==(const Candidate&) const = default;
  bool operator<(const Candidate& other) const {
    return target != other.target ? target < other.target : sizes < other.sizes;
  }
};

// With two jugs and a tap, a new amount in one jug takes an even number of moves, and a new total
// an odd number.
[[nodiscard]] inline bool asks_total(const Request& request) {
  return request.kind == Request::Kind::jugs && request.size == 2 && !request.pour_only &&
         request.moves % 2 == 1 && request.moves > 1;
}

// With only the puzzle and the goal.
[[nodiscard]] Exercise pose(const Request& request, const Candidate& candidate);
// Adds the statement and the command line.
void put_in_words(const Request& request, const Candidate& candidate, Exercise& exercise);

// The targets that need exactly the request's moves with these jugs, ascending: two searches in
// place of one for each target. Nothing if a limit stops them or the states are too many to list.
[[nodiscard]] std::optional<std::vector<Value>> fitting_targets(const Request& request,
                                                                const Candidate& candidate,
                                                                const Options& options);

// Draws candidates of about a given size, which the caller steers towards the wanted difficulty.
class Sampler {
 public:
  explicit Sampler(const Request& request);

  // Nothing if the draw passed Request::largest. With `alike`, many jugs are often of just two
  // capacities.
  [[nodiscard]] std::optional<Candidate> draw(bool alike);
  void grow();
  // As grow(), where larger sizes can need more moves.
  void harden();
  void shrink();

  // Requires some items.
  [[nodiscard]] Value one_of(const std::vector<Value>& items);

 private:
  [[nodiscard]] bool draws_solvable_heaps() const;
  std::vector<Value> uniform_sizes(std::size_t count);
  std::vector<Value> alike_jugs();
  std::vector<Value> poured_jugs();
  std::vector<Value> solvable_heaps();

  const Request* request_;
  Random random_;
  Value largest_;
  Value scale_;
};

// Every candidate within Request::largest, which must be given, in a fixed order.
[[nodiscard]] double candidate_count(const Request& request);
[[nodiscard]] Candidate first_candidate(const Request& request);
[[nodiscard]] bool next_candidate(const Request& request, Candidate& candidate);

}  // namespace decant::generator
