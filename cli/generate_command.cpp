#include <fmt/format.h>

#include "base/text/quote.hpp"
#include "work.hpp"

namespace decant::cli {
namespace {

Request read_request(const Arguments& arguments) {
  const std::string& kind = arguments.operands.front();
  const bool built_in = kind == "jugs" || kind == "stones";
  if (built_in) arguments.at_most_operands(1);
  for (const Option* own :
       {&option::generate_goal, &option::generate_pour_only, &option::size, &option::largest}) {
    const bool foreign =
        !built_in || own == (kind == "jugs" ? &option::generate_goal : &option::generate_pour_only);
    if (foreign && arguments.has(*own)) {
      throw InputError(
          fmt::format("generate {} has no option {}", text::printable(kind), own->name));
    }
  }
  Request request{.kind = kind == "jugs" ? Request::Kind::jugs : Request::Kind::stones};
  request.size = arguments.number(option::size, from_one).value_or(request.size);
  if (const auto moves = arguments.interval(option::moves, {0, 10'000})) {
    request.moves = moves->lo;
    request.most_moves = moves->hi;
  } else {
    request.moves = arguments.number(option::moves, from_zero).value_or(request.moves);
  }
  request.number = arguments.number(option::number, from_one).value_or(request.number);
  request.seed = arguments.number(option::seed, from_zero).value_or(request.seed);
  request.largest = arguments.number(option::largest, from_one);
  request.pour_only = arguments.has(option::generate_pour_only);
  request.empty = arguments.text(option::generate_goal) == "empty";
  return request;
}

std::optional<Problem> generating_problem(const Arguments& arguments) {
  const std::string& kind = arguments.operands.front();
  if (kind == "jugs" || kind == "stones") return std::nullopt;
  if (is_path(kind) || std::ranges::count(judge_problems(), kind, &JudgeProblem::name) > 0)
    return read_problem(arguments);
  throw InputError("generate makes jugs or stones, or takes a file or a listed problem, not " +
                   text::quote(kind));
}

void write_exercises(const Worksheet& worksheet, const std::string& folder) {
  std::size_t number = 0;
  for (const Exercise& exercise : worksheet.exercises) {
    const std::string stem = fmt::format("{}/{}", folder, ++number);
    if (exercise.input.empty()) {
      const Question whole_plan{.goal = exercise.goal, .steps = {1, Steps::all}};
      write_file(stem + ".in", exercise.statement + "\n");
      write_file(stem + ".out", to_text(exercise.puzzle, whole_plan, exercise.answer));
    } else {
      write_file(stem + ".in", exercise.input);
      write_file(stem + ".out", exercise.output);
    }
  }
}

}  // namespace

Exit run_generate(const Arguments& arguments) {
  arguments.at_least_one_operand("a kind of puzzle");
  const std::optional<Problem> problem = generating_problem(arguments);
  const Request request = read_request(arguments);
  const Options options = read_options(arguments);
  const auto folder = arguments.text(option::out);
  if (folder) make_folder(*folder);
  const Worksheet worksheet = problem ? generate_from(*problem, request, Watch(options).options())
                                      : generate(request, Watch(options).options());
  if (folder) write_exercises(worksheet, *folder);
  if (!folder || arguments.has(option::json)) print_report(arguments, worksheet);
  const Answer outcome{
      .result = worksheet.result, .reason = worksheet.reason, .limit = worksheet.limit};
  if (worksheet.result != Result::solved) {
    // Among exercises it would pass for one of them.
    if (arguments.has(option::json) && worksheet.exercises.empty()) write_json(outcome, print);
    write_text(outcome, tell);
  }
  return exit_for(outcome);
}

}  // namespace decant::cli
