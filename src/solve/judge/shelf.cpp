#include "solve/judge/shelf.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <deque>
#include <string>

namespace decant::judge {
namespace {

// What follows `opening` on its line.
std::string_view comment(std::string_view text, std::string_view opening) {
  text.remove_prefix(text.find(opening) + opening.size());
  return text.substr(0, text.find('\n'));
}

// A sample's lines are parted by " | ".
std::string_view sample(std::string_view line) {
  static std::deque<std::string> kept;
  return kept.emplace_back(boost::replace_all_copy(std::string(line), " | ", "\n") + '\n');
}

std::vector<Shelved> unpack_shelf() {
  std::vector<Shelved> all;
  for (const auto& [name, text] : shelf_files()) {
    all.push_back({{name, comment(text, "# "), comment(text, "# Input: "),
                    sample(comment(text, "# Sample: ")), sample(comment(text, "# Answer: "))},
                   text});
  }
  return all;
}

}  // namespace

const std::vector<Shelved>& shelf() {
  static const std::vector<Shelved> all = unpack_shelf();
  return all;
}

}  // namespace decant::judge
