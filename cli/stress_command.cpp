#include <fmt/format.h>

#include "base/text/quote.hpp"
#include "work.hpp"

namespace decant::cli {
namespace {

std::string generated(const std::string& command, std::uint64_t seed,
                      std::chrono::duration<double> time, const std::function<bool()>& stopped) {
  ProgramRun run =
      command_program({"sh", "-c", command, "sh", std::to_string(seed)}, {"", stopped})("", time);
  if (run.ending == ProgramRun::Ending::normal || stopped()) return std::move(run.output);
  if (run.ending == ProgramRun::Ending::flood) {
    run.cause = "printed too much";
  } else if (run.ending != ProgramRun::Ending::crash) {
    run.cause = "did not end in time";
  }
  throw InputError(text::printable(
      fmt::format("the generator {}{}{}", run.cause, run.errors.empty() ? "" : ":\n", run.errors)));
}

}  // namespace

Exit run_stress(const Arguments& arguments) {
  arguments.at_least_one_operand("a problem");
  const Problem problem = read_problem(arguments);
  if (arguments.trailing.empty()) {
    throw InputError(fmt::format("stress needs your program after '--', as in '{}'",
                                 arguments.command->examples.front()));
  }
  const auto stopped = [] { return Interruption::requested() || Termination::requested(); };
  const Options solver = read_options(arguments);
  StressOptions options{.interrupted = stopped, .threads = solver.threads, .memory = solver.memory};
  options.seed = arguments.number(option::seed, from_zero).value_or(options.seed);
  options.runs = arguments.number(option::runs, from_one).value_or(options.runs);
  options.time = arguments.duration(option::stress_time).value_or(options.time);
  options.timeout = arguments.duration(option::timeout).value_or(options.timeout);
  if (const auto command = arguments.text(option::inputs)) {
    options.inputs = [&, command](std::uint64_t seed) {
      return generated(*command, seed, options.time, stopped);
    };
  }

  const Interruption interruption;
  const StressReport report = [&] {
    const Termination termination;  // so that temporary files are removed first
    const CommandOptions how{std::string(problem.about().files), stopped};
    return stress(problem, command_program(arguments.trailing, how), options);
  }();
  if (report.limit && report.samples + report.corners + report.random == 0) {
    print_report(
        arguments,
        Answer{.result = Result::unknown, .reason = "no input was tried", .limit = report.limit});
    return Exit::limit;
  }
  print_report(arguments, report);
  if (report.failure) return Exit::negative;
  if (!Interruption::requested()) return Exit::answered;
  tell("decant: interrupted before the end of the test\n");
  return Exit::limit;
}

}  // namespace decant::cli
