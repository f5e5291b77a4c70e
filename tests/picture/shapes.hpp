// Reads a picture back with an XML parser.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "decant/picture.hpp"

namespace decant::test {

struct Element {
  std::string tag;
  std::string text;
  std::map<std::string, std::string> attributes;
  double left = 0;  // where its groups put its origin
  double top = 0;

  [[nodiscard]] double number(const std::string& name) const {
    return std::stod(attributes.at(name));
  }
};

struct Shapes {
  std::vector<Element> elements;  // in document order, from the root on

  explicit Shapes(const std::string& svg);
  // Those whose class holds `paint`, such as "fill-water".
  [[nodiscard]] std::vector<Element> all(std::string_view tag, std::string_view paint = "") const;
  [[nodiscard]] std::vector<std::string> texts() const;
  [[nodiscard]] std::string words() const;  // the texts, joined by spaces
};

[[nodiscard]] Shapes solve_and_draw(const Puzzle& puzzle, const Question& question);

[[nodiscard]] inline Rules rules_of(std::string text) { return {{"test.dec", std::move(text)}}; }

}  // namespace decant::test
