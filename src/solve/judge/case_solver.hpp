#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "decant/series.hpp"
#include "lang/input/stages.hpp"

namespace decant::judge {

// The rules of all cases of one shape, made by whichever thread needs them first.
struct SharedRules {
  std::mutex making;
  std::shared_ptr<const Model> model;
};

// Searches one case after another on one thread, each at most once for each kind of question. A
// limit is thrown as Unanswered.
class CaseSolver {
 public:
  // It must not outlive the current Context.
  CaseSolver(const lang::Stages& stages, const lang::Loader& constants);

  lang::Loader loader;
  std::uint64_t searches = 0;            // for this case
  std::vector<std::string> explanation;  // of the first

  void begin(const lang::Case& given, SharedRules& rules);

  // Declares the variables, which those below do too. It may be called amid an expression.
  void prepare();
  // With all that the file's prints mention of the best plan, but perhaps not the count.
  const Answer& best();
  [[nodiscard]] bool has_plan() const { return best_ && !best_->plans.empty(); }
  bool is_possible() { return search({.ask = Ask::possible}).result == Result::solved; }
  const Answer& counted();
  const Answer& explored();
  // Requires the two expressions' locals to be set.
  Answer values(const lang::Expr& value, const lang::Expr* where);

  // These require prepare().
  [[nodiscard]] const Model& rules() const { return *rules_; }
  // Puts another best plan in place of the one that was found, which it requires.
  void suppose(Plan plan);

 private:
  void share_rules();
  Answer search(const Question& question);

  const lang::Stages& stages_;
  Options options_;
  Question for_best_;
  SharedRules* shared_ = nullptr;
  std::shared_ptr<const Model> rules_;
  std::optional<Series> series_;
  bool prepared_ = false;
  std::optional<Answer> best_;
  std::optional<Answer> counted_;
  std::optional<Answer> explored_;
};

}  // namespace decant::judge
