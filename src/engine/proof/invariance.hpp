#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "engine/proof/normal_form.hpp"
#include "engine/proof/system.hpp"

namespace decant {

// Tests whether a renaming maps the moves onto themselves, one to one, and leaves some expressions
// as they are. All renamings must have the same labelled slots as `identity`.
class Invariance {
 public:
  Invariance(System& system, Renaming identity);
  Invariance(const Invariance&) = delete;
  Invariance& operator=(const Invariance&) = delete;
  ~Invariance() = default;

  // Requires the slots that it exchanges to have equal domains.
  [[nodiscard]] bool keeps_moves(const Renaming& renaming);
  [[nodiscard]] bool keeps(const std::vector<NodeId>& expressions, const Renaming& renaming);
  [[nodiscard]] std::size_t work() const { return work_ + original_.work(); }

 private:
  using Signature = std::vector<Value>;

  System* system_;
  Renaming identity_;
  Forms forms_;
  NormalForm original_;
  std::map<Signature, std::size_t> moves_;  // how many have each
  std::size_t work_ = 0;
  std::int64_t trial_work_ = 4'000'000;
};

}  // namespace decant
