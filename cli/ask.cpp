#include "ask.hpp"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "base/text/counted.hpp"
#include "base/text/number.hpp"
#include "base/text/quote.hpp"
#include "decant/picture.hpp"
#include "decant/solve.hpp"
#include "goal.hpp"
#include "pictures.hpp"
#include "work.hpp"

namespace decant::cli {
namespace {

Ask read_ask(const Arguments& arguments) {
  constexpr std::array<std::pair<const Option*, Ask>, 10> asks{{
      {&option::possible, Ask::possible},
      {&option::any_plan, Ask::any_plan},
      {&option::count, Ask::count},
      {&option::plans, Ask::plans},
      {&option::explore, Ask::explore},
      {&option::levels, Ask::explore},
      {&option::up_to_symmetry, Ask::explore},
      {&option::values, Ask::values},
      {&option::hardest, Ask::hardest},
      {&option::check, Ask::check},
  }};
  for (const auto& [flag, ask] : asks) {
    if (arguments.has(*flag)) return ask;
  }
  return Ask::plan;
}

Steps read_steps(const Arguments& arguments) {
  const std::optional<std::string> word = arguments.text(option::steps);
  if (!word) return {};
  if (*word == "all") return {1, Steps::all};
  if (const auto picked = arguments.interval(option::steps, from_zero)) {
    const auto [first, last] = *picked;
    return {static_cast<std::uint64_t>(std::max<Value>(first, 1)),
            static_cast<std::uint64_t>(last)};
  }
  if (const auto count = text::to_number(*word, from_zero)) {
    return {1, static_cast<std::uint64_t>(*count)};
  }
  throw InputError("--steps must be a range such as 5000..5010, a count or 'all', not " +
                   text::quote(*word));
}

Question read_question(const Arguments& arguments, const Puzzle& puzzle, Goal goal) {
  Question question{
      .ask = read_ask(arguments),
      .goal = std::move(goal),
      .steps = read_steps(arguments),
      .depth = arguments.number(option::depth, from_zero),
      .levels = arguments.has(option::levels),
      .plans = static_cast<std::uint64_t>(arguments.number(option::plans, from_one).value_or(1)),
      .values = arguments.text(option::values).value_or(""),
      .up_to_symmetry = arguments.has(option::up_to_symmetry),
  };
  question.where = read_goal(arguments, option::where, puzzle);
  if (const auto path = arguments.text(option::check)) question.plan = read_source(*path);
  return question;
}

}  // namespace

Exit ask(const Arguments& arguments, const Puzzle& puzzle, Goal goal) {
  const Question question = read_question(arguments, puzzle, std::move(goal));
  Options options = read_options(arguments);
  options.work = arguments.text(option::work);
  const Pictures pictures(arguments, puzzle, question);
  const bool json = arguments.has(option::json);

  // Writing a picture can still fail, and then nothing may have been printed.
  const bool live_records = !json && !pictures.any();
  if (live_records) options.record = [](const Record& record) { print(to_text(record) + "\n"); };
  // Not on standard output, which is the same however often the search is stopped.
  if (options.work) {
    options.level = [](std::uint64_t depth, std::uint64_t states) {
      tell(fmt::format("level {}: {}\n", depth, text::counted(states, "state")));
    };
  }

  Answer answer{.result = Result::unknown};
  bool printing = false;
  const auto print_answer = [&] {
    if (!arguments.has(option::levels)) answer.levels.clear();
    if (json) {
      write_json(puzzle, question, answer, print);
    } else if (!pictures.take_standard_output()) {
      write_text(puzzle, question, answer, print,
                 {.colour = wants_colour(), .records = !live_records});
    }
  };
  std::optional<Limit> limit;
  {
    Watch watch(options);
    limit = within_limits(watch.options(), [&] {
      pictures.check_sizes();
      const auto find = arguments.has(option::svg) ? solve_for_picture : solve;
      answer = find(puzzle, question, watch.options());
      watch.close_line();
      limit_output(question, answer);
      tell_explanation(answer);
      pictures.write(answer);
      // What was found before a limit is printed whole.
      printing = answer.result != Result::unknown;
      if (printing) print_answer();
    });
  }
  if (limit) {
    tell(fmt::format("decant: stopped by the {} limit, so {}\n", name(*limit),
                     printing ? "the output is not complete" : "no picture was written"));
    if (answer.result == Result::unknown && !answer.limit) answer.limit = limit;
  }
  if (!printing) print_answer();
  return limit ? Exit::limit : exit_for(answer);
}

}  // namespace decant::cli
