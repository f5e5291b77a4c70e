#include "pictures.hpp"

#include <fmt/format.h>

#include "base/text/quote.hpp"
#include "decant/picture.hpp"
#include "files.hpp"
#include "options.hpp"

namespace decant::cli {
namespace {

std::optional<std::string> picture_path(const Arguments& arguments, const Option& option) {
  std::optional<std::string> path = arguments.text(option);
  if (!path) return path;
  if (is_standard_output(*path)) return "-";
  check_writable(*path);
  if (was_read(*path)) {
    throw InputError(fmt::format("{} would overwrite {}, which is an input; name another file",
                                 option.name, text::quote(*path)));
  }
  return path;
}

}  // namespace

Pictures::Pictures(const Arguments& arguments, const Puzzle& puzzle, const Question& question)
    : puzzle_(&puzzle),
      question_(&question),
      svg_(picture_path(arguments, option::svg)),
      dot_(picture_path(arguments, option::dot)) {
  if (svg_ && dot_ && (svg_ == dot_ || (!take_standard_output() && overwrites(*dot_, *svg_)))) {
    throw InputError("--svg and --dot both name " + text::quote(*svg_) + "; give each its own");
  }
  if (take_standard_output() && arguments.has(option::json)) {
    throw InputError("--json and a picture cannot share standard output; name a file for it");
  }
}

// The graph's size does not depend on the answer.
void Pictures::check_sizes() const {
  if (dot_) static_cast<void>(to_dot(*puzzle_, *question_, {}));
}

// Both are drawn before either is written, since drawing can fail.
void Pictures::write(const Answer& answer) const {
  const std::string svg = svg_ ? to_svg(*puzzle_, *question_, answer) : "";
  const std::string dot = dot_ ? to_dot(*puzzle_, *question_, answer) : "";
  if (svg_) write_file(*svg_, svg);
  if (dot_) write_file(*dot_, dot);
}

}  // namespace decant::cli
