#include "work.hpp"

#include <cassert>
#include <utility>

#include "base/text/quote.hpp"

namespace decant::cli {

Options read_options(const Arguments& arguments) {
  constexpr Range thread_counts{1, 1024};
  return {
      .threads =
          static_cast<unsigned>(arguments.number(option::threads, thread_counts).value_or(0)),
      .memory = arguments.bytes(option::memory),
      .time = arguments.duration(option::time),
      .formulas = arguments.text(option::method) != "search",
      .reduce = !arguments.has(option::no_reduce),
      .explain = arguments.has(option::explain),
  };
}

bool is_path(const std::string& word) { return word.find_first_of("./") != std::string::npos; }

Problem read_problem(const Arguments& arguments) {
  assert(!arguments.operands.empty());
  const std::string& word = arguments.operands.front();
  if (is_path(word)) return read_rules(word, std::span(arguments.operands).subspan(1));
  arguments.at_most_operands(1);
  return word;
}

Watch::Watch(Options options) : options_(std::move(options)) {
  options_.progress = [this](const Progress& progress) {
    line_.update(progress);
    return !Interruption::requested();
  };
  const auto erase_line_before = [this](auto& callback) {
    if (!callback) return;
    callback = [this, show = callback](const auto&... news) {
      line_.erase();
      show(news...);
    };
  };
  erase_line_before(options_.record);
  erase_line_before(options_.level);
}

void tell_explanation(const Answer& answer) {
  for (const std::string& sentence : answer.explanation) tell(text::printable(sentence) + "\n");
}

Exit exit_for(const Answer& answer) {
  if (answer.result == Result::unknown) return Exit::limit;
  const bool rejected = answer.verdict && !answer.verdict->valid;
  return rejected || answer.result == Result::impossible ? Exit::negative : Exit::answered;
}

}  // namespace decant::cli
