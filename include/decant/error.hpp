#pragma once

#include <cstddef>
#include <memory>
#include <stdexcept>
#include <string>

namespace decant {

// UTF-8 text that a user wrote, and what to call it: a file's name, or "--goal".
struct Source {
  std::string name;
  std::string text;
};

// Some bytes of a source. With no source, nowhere in particular.
struct Location {
  std::shared_ptr<const Source> source;
  std::size_t offset = 0;
  std::size_t length = 1;

  // Both count from 1, the column in characters. Both require a source.
  [[nodiscard]] std::size_t line() const;
  [[nodiscard]] std::size_t column() const;
};

// A user's mistake. what() is the whole report: with a location, "name:line:column: cause",
// then the line itself with a mark under the place.
class InputError : public std::runtime_error {
 public:
  explicit InputError(const std::string& cause);
  InputError(Location where, const std::string& cause);

  [[nodiscard]] const Location& where() const { return where_; }
  [[nodiscard]] const std::string& cause() const { return cause_; }

 private:
  Location where_;
  std::string cause_;
};

}  // namespace decant
