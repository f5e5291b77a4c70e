#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "engine/proof/linear.hpp"
#include "engine/proof/system.hpp"

namespace decant {

// What moves add to slots, as linear forms whose atoms are likely to cancel between slots.
class Changes {
 public:
  // With `remainders`, a % m is opened as a - m * (a // m), and so is `xor` of truth values.
  Changes(System& system, bool remainders)
      : system_(&system), graph_(&system.graph), remainders_(remainders) {}

  struct Change {
    std::size_t slot;
    NodeId before;  // these two have the constants that the guard pins
    NodeId after;
    // Its constant is the factor of true_node. None if it is too large.
    std::optional<Linear> amount;
  };
  [[nodiscard]] std::vector<Change> of(const Transition& move);

 private:
  std::optional<Linear> opened(const Linear& form, int depth);
  std::optional<Linear> opened_atom(NodeId id, int depth);
  std::optional<Linear> opened_select(NodeId id, int depth);

  System* system_;
  Graph* graph_;
  bool remainders_;
  std::map<std::pair<NodeId, int>, std::optional<Linear>> known_;
  std::int64_t work_ = remainders_ ? 10'000 : 200'000;  // and a little for each update
};

}  // namespace decant
