#pragma once

#include <map>
#include <string>
#include <vector>

#include "support/random_model.hpp"

namespace decant {

// Writes a random rule file from templates, in which each of these is drawn afresh:
//   $k a number from 0 to 3    $c a comparison    $ and another letter: see draws_
// A comparison between backticks is spelt in any of several ways.
class RuleWriter {
 public:
  explicit RuleWriter(Dice& dice) : dice_(dice) {}

 protected:
  std::string filled(std::string text);
  void line(const std::string& text) { model_.text += filled(text) + "\n"; }
  void any_line(std::initializer_list<std::string> texts) { line(dice_.pick(texts)); }
  void rarely(std::initializer_list<std::string> texts) {
    if (dice_.one_in(3)) any_line(texts);
  }
  void roll_one_in(int cases);

  // A list of the numbers below `count`.
  std::string shuffled(int count);

  // The states of a random walk, each when it is first met.
  std::vector<State> walk(const Model& model);
  static std::string exact_goal(const Layout& layout, const State& state);

  Dice& dice_;
  RandomModel model_;
  std::map<char, std::pair<int, int>> draws_{{'k', {0, 3}}};  // each letter's least and greatest
};

}  // namespace decant
