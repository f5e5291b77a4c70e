#include "decant/stress.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "base/random.hpp"
#include "base/text/clean.hpp"
#include "base/text/quote.hpp"
#include "decant/inputs.hpp"
#include "tools/stress/work_clock.hpp"

namespace decant {
namespace judge {
namespace {

using Kind = StressFailure::Kind;

std::string shown_output(std::string_view output) {
  constexpr std::size_t most_shown = 100'000;
  if (output.size() <= most_shown) return text::printable(output);
  return fmt::format("{}\n... and {} more bytes\n", text::printable(output.substr(0, most_shown)),
                     output.size() - most_shown);
}

class StressTest {
 public:
  StressTest(const Problem& problem, const Program& program, const StressOptions& options)
      : problem_(&problem),
        program_(&program),
        options_(&options),
        maker_(problem, options.seed, solver_options()) {}

  StressReport run() {
    if (options_->inputs) {
      explore_random([&] { return options_->inputs(options_->seed + drawn_++); });
    } else {
      for (const std::string& sample : maker_.samples()) explore(sample, report_.samples);
      explore_corners();
      explore_random([&] { return draw(); });
      // A slow program must not go without it.
      if (!largest_tried_ && runs() > 0 && report_.limit == Limit::time &&
          time_left() > Seconds::zero() && !report_.failure) {
        try_input(maker_.largest(), report_.random);
      }
      if (!made_any_ && !report_.limit) throw maker_.obstacle();
    }
    // More time would not help where another limit has kept every input from being tried.
    const bool none_tried = runs() == 0 && report_.limit == Limit::time;
    if (left_out_ && !report_.failure && (!report_.limit || none_tried)) report_.limit = left_out_;
    return report_;
  }

 private:
  Seconds time_left() { return options_->time - clock_.spent(); }
  [[nodiscard]] std::uint64_t runs() const {
    return report_.samples + report_.corners + report_.random;
  }
  // For the last run to finish, or for shrinking.
  [[nodiscard]] Seconds reserve() const { return std::min(options_->timeout, options_->time / 2); }

  [[nodiscard]] Options solver_options() const {
    return {.threads = options_->threads,
            .memory = options_->memory,
            .time = std::max(Seconds(1), options_->time / 5)};
  }

  bool interrupted() {
    interrupted_ = interrupted_ || (options_->interrupted && options_->interrupted());
    return interrupted_;
  }

  // One input is always tried.
  bool exploring() {
    if (report_.failure) return false;
    if (interrupted()) {
      report_.limit = Limit::interrupt;
      return false;
    }
    if (runs() >= options_->runs) return false;
    if ((runs() == 0 && !made_any_) || time_left() > reserve()) return true;
    report_.limit = Limit::time;
    return false;
  }

  bool shrinking() {
    if (time_left() <= Seconds::zero()) report_.limit = Limit::time;
    if (interrupted()) report_.limit = Limit::interrupt;
    return !report_.limit;
  }

  // Small ones first, which fail most plainly. A program that is slow to start would never get to
  // the largest, so after a quarter of the time the rest are taken from the other end.
  void explore_corners() {
    for (std::size_t first = 0, end = maker_.corners(); first < end && exploring();) {
      const bool early = time_left() > options_->time * 0.75;
      explore(maker_.corner(early ? first++ : --end), report_.corners);
    }
  }

  void explore_random(const std::function<std::optional<std::string>()>& make) {
    // In a row: a small problem has run out of inputs.
    const int most_repeats = options_->inputs || !made_any_ ? 20 : 1000;
    for (int repeats = 0; exploring() && repeats < most_repeats;) {
      repeats = explore(make(), report_.random) ? 0 : repeats + 1;
    }
  }

  // Most of the time and the runs go to small inputs, which are quick and fail most plainly.
  std::optional<std::string> draw() {
    constexpr Value small = 8;
    constexpr Value middling = 300;
    const double of_time = clock_.spent() / (options_->time - reserve());
    const double of_runs = static_cast<double>(runs() + 1) / static_cast<double>(options_->runs);
    if (of_time > 0.8 || of_runs > 0.99) {
      largest_tried_ = true;
      if (std::optional<std::string> input = maker_.largest(); input && is_new(*input))
        return input;
    }
    const bool early = of_time < 0.65 && of_runs < 0.85;
    return maker_.random(early ? random_.uniform({2, small})
                               : random_.any_magnitude({small, middling}));
  }

  [[nodiscard]] bool is_new(const std::string& input) const {
    return !seen_.contains(std::hash<std::string>()(input));
  }

  bool explore(const std::optional<std::string>& input, std::uint64_t& count) {
    return exploring() && try_input(input, count);
  }

  // Says whether the input was new, and used.
  bool try_input(const std::optional<std::string>& input, std::uint64_t& count) {
    if (!input || !seen_.insert(std::hash<std::string>()(*input)).second) return false;
    made_any_ = true;
    std::optional<StressFailure> trial = prepare(*input);
    if (!trial) return false;
    ++count;
    if (!fails(*trial, options_->timeout)) return true;
    report_.failure = std::move(trial);
    report_.limit.reset();
    maker_.shrink(
        *input, [&](const std::string& smaller) { return fails_alike(smaller); },
        [&] { return shrinking(); });
    report_.failure->input = text::printable(report_.failure->input);
    report_.failure->expected = shown_output(report_.failure->expected);
    return true;
  }

  // The input and a right output, unless that takes too long to find.
  [[nodiscard]] std::optional<StressFailure> prepare(const std::string& input) {
    JudgeAnswer answer;
    try {
      answer = judge_answer(*problem_, {"input", input}, solver_options());
    } catch (const InputError& error) {
      if (report_.failure) return std::nullopt;
      constexpr std::size_t longest = 200;
      throw InputError(error.where(), fmt::format("{}; the input that was made is {}",
                                                  error.cause(), text::quote(input, longest)));
    }
    if (answer.limit) left_out_ = answer.limit;
    if (answer.result != Result::solved) return std::nullopt;
    return StressFailure{.input = input, .expected = std::move(answer.output)};
  }

  // Empty if nothing is wrong. What a check only remarks on counts, as it would on the judge.
  std::string fault_in_output(const std::string& input, Source output) {
    try {
      output = text::clean(std::move(output));
    } catch (const InputError& error) {
      return fmt::format("line {} of the output is not UTF-8 text", error.where().line());
    }
    // It searches again, and a busy machine must not turn that into a pass.
    Options patient = solver_options();
    patient.time = 5 * patient.time.value();
    try {
      const Answer check = judge_check(*problem_, {"input", input}, std::move(output), patient);
      if (check.limit) left_out_ = check.limit;
      return check.verdict ? check.reason : "";
    } catch (const InputError& error) {
      return "the output's plan breaks the rules: " + text::printable(error.cause());
    }
  }

  // Runs the program, and fills in the rest of the trial if it fails.
  bool fails(StressFailure& trial, Seconds timeout) {
    const auto began = std::chrono::steady_clock::now();
    const ProgramRun run = (*program_)(trial.input, timeout);
    clock_.spent(std::chrono::steady_clock::now() - began - run.suspended);
    if (interrupted()) return false;  // Ctrl-C ends the program too, through no fault of its own
    switch (run.ending) {
      case ProgramRun::Ending::normal:
        if (run.output == trial.expected) return false;
        trial.reason = fault_in_output(trial.input, {"output", run.output});
        if (trial.reason.empty()) return false;
        break;
      case ProgramRun::Ending::flood:
        trial.reason = "the program was stopped for printing far more than any right answer";
        break;
      case ProgramRun::Ending::crash:
        trial.kind = Kind::crash;
        trial.reason = "the program " + text::printable(run.cause);
        break;
      case ProgramRun::Ending::timeout:
        if (timeout < options_->timeout) return false;  // cut short by our own deadline
        trial.kind = Kind::timeout;
        trial.reason = fmt::format("the program had not ended after {:g} s", timeout.count());
        break;
    }
    trial.got = shown_output(run.output);
    trial.errors = text::printable(run.errors);
    return true;
  }

  // Keeps a smaller failure of the same kind: one of another kind may be another mistake.
  bool fails_alike(const std::string& input) {
    std::optional<StressFailure> trial = prepare(input);
    if (!trial || !fails(*trial, std::min(options_->timeout, time_left())) ||
        trial->kind != report_.failure->kind) {
      return false;
    }
    report_.failure = std::move(trial);
    return true;
  }

  const Problem* problem_;
  const Program* program_;
  const StressOptions* options_;
  WorkClock clock_;
  bool interrupted_ = false;
  InputMaker maker_;
  Random random_{options_->seed};
  std::set<std::size_t> seen_;  // hashes
  std::uint64_t drawn_ = 0;     // by the user's generator
  bool made_any_ = false;
  bool largest_tried_ = false;
  std::optional<Limit> left_out_;  // what kept some input from being answered or judged
  StressReport report_;
};

}  // namespace
}  // namespace judge

StressReport stress(const Problem& problem, const Program& program, const StressOptions& options) {
  if (options.runs == 0) throw InputError("0 runs would test nothing; allow at least 1");
  return judge::StressTest(problem, program, options).run();
}

}  // namespace decant
