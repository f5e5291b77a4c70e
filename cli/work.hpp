// What every command that calls the solver has in common.
#pragma once

#include "arguments.hpp"
#include "decant/options.hpp"
#include "decant/render.hpp"
#include "files.hpp"
#include "options.hpp"
#include "terminal.hpp"

namespace decant::cli {

[[nodiscard]] Options read_options(const Arguments& arguments);

// A problem's name has no dot or slash, so no file in the folder can stand in for it.
[[nodiscard]] bool is_path(const std::string& word);

// The operands as a listed problem, or as a file with its params. Requires an operand.
[[nodiscard]] Problem read_problem(const Arguments& arguments);

// While one lives, work that is given its options() shows a progress line, and takes Ctrl-C as a
// request to stop.
class Watch {
 public:
  explicit Watch(Options options);

  [[nodiscard]] const Options& options() const { return options_; }
  void close_line() { line_.close(); }

 private:
  Interruption interruption_;
  ProgressLine line_;
  Options options_;
};

// Prints an answer or a report in the form that was asked for.
template <typename Report>
void print_report(const Arguments& arguments, const Report& report) {
  if (arguments.has(option::json)) {
    write_json(report, print);
  } else {
    write_text(report, print, {.colour = wants_colour()});
  }
}

void tell_explanation(const Answer& answer);

[[nodiscard]] Exit exit_for(const Answer& answer);

}  // namespace decant::cli
