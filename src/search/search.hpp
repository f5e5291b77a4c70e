#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "decant/answer.hpp"
#include "decant/model.hpp"
#include "decant/options.hpp"
#include "decant/question.hpp"

namespace decant {

// Answers any question but Ask::check. The goal and the expressions are the model's: those in
// `question` are not read. Throws InputError for a fault in a state nearer than the goal.
[[nodiscard]] Answer search(const Model& model, const Question& question, const Options& options);

// The same, where building the model counts towards the limits too.
[[nodiscard]] Answer search(const std::function<Model()>& build, const Question& question,
                            const Options& options);

// The reachable states, level by level and ascending within a level, but no more than most + 1.
[[nodiscard]] std::vector<State> reachable_states(const Model& model, std::size_t most);

// Many small searches of one model from different starts, compiled once. Whatever differs between
// them, such as capacities or a target, is a slot that no move changes. A search that turns out
// to be large is handed to search().
class SearchSeries {
 public:
  SearchSeries(Model model, Options options);
  SearchSeries(const SearchSeries&) = delete;
  SearchSeries& operator=(const SearchSeries&) = delete;
  ~SearchSeries();

  // Requires `start` to lie within the slots' domains.
  [[nodiscard]] Answer search(const State& start, const Question& question);

 private:
  struct Shared;
  std::unique_ptr<Shared> shared_;
};

}  // namespace decant
