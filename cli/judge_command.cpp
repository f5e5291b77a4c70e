#include <fmt/format.h>
#include <unistd.h>

#include "work.hpp"

namespace decant::cli {
namespace {

Exit list_problems(const Arguments& arguments) {
  if (arguments.has(option::check_output)) arguments.at_least_one_operand("a problem");
  const std::vector<JudgeProblem> problems = judge_problems();
  if (arguments.has(option::json)) {
    write_json(problems, print);
  } else {
    write_text(problems, print);
  }
  return Exit::answered;
}

Source read_judge_input(const Problem& problem) {
  if (::isatty(STDIN_FILENO) == 1) {
    tell(fmt::format("Type the input, then Ctrl-D. {}\n", problem.about().input));
  }
  return read_source("-");
}

Exit check_output(const Arguments& arguments, const Problem& problem, const std::string& path) {
  if (path == "-") throw InputError("standard input holds the judge's input; --check needs a file");
  const Options options = read_options(arguments);
  Source output = read_source(path);
  Source input = read_judge_input(problem);
  const Answer answer =
      judge_check(problem, std::move(input), std::move(output), Watch(options).options());
  tell_explanation(answer);
  print_report(arguments, answer);
  return exit_for(answer);
}

}  // namespace

Exit run_judge(const Arguments& arguments) {
  if (arguments.operands.empty()) return list_problems(arguments);
  const Problem problem = read_problem(arguments);
  if (const auto path = arguments.text(option::check_output)) {
    return check_output(arguments, problem, *path);
  }
  const Options options = read_options(arguments);
  Source input = read_judge_input(problem);
  const JudgeAnswer answer = judge_answer(problem, std::move(input), Watch(options).options());
  tell_explanation(answer);
  if (arguments.has(option::json)) {
    write_json(answer, print);
  } else if (answer.result == Result::solved) {
    print(answer.output);
  } else {
    write_text(answer, tell);  // standard output is the judge's alone
  }
  return exit_for(answer);
}

}  // namespace decant::cli
