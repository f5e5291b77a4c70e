#pragma once

#include <optional>
#include <string>

#include "arguments.hpp"
#include "decant/answer.hpp"
#include "decant/question.hpp"

namespace decant::cli {

// The files that --svg and --dot name. The puzzle and the question must outlive it.
class Pictures {
 public:
  // This and check_sizes() refuse what could not be written or drawn, so that no search is wasted
  // on it. All inputs must have been read, so that none is overwritten.
  Pictures(const Arguments& arguments, const Puzzle& puzzle, const Question& question);

  [[nodiscard]] bool any() const { return svg_ || dot_; }
  [[nodiscard]] bool take_standard_output() const { return svg_ == "-" || dot_ == "-"; }

  void check_sizes() const;
  void write(const Answer& answer) const;

 private:
  const Puzzle* puzzle_;
  const Question* question_;
  std::optional<std::string> svg_;
  std::optional<std::string> dot_;
};

}  // namespace decant::cli
