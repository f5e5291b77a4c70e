// Looks for an input on which a solution to a judge problem fails.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "decant/answer.hpp"
#include "decant/judge.hpp"

namespace decant {

// How a program did on one input.
struct ProgramRun {
  enum class Ending { normal, crash, timeout, flood };  // flood: stopped for printing too much

  Ending ending = Ending::normal;
  std::string output;
  std::string errors;                         // the end of its standard error
  std::string cause;                          // of a crash: "exited with code 1"
  std::chrono::duration<double> suspended{};  // as by Ctrl-Z; counts towards no limit
};

using Program =
    std::function<ProgramRun(const std::string& input, std::chrono::duration<double> timeout)>;

struct CommandOptions {
  // JudgeProblem::files. The program then runs in a temporary folder, with the input in NAME.in
  // too, and NAME.out is its output if it writes that.
  std::string files;
  std::function<bool()> interrupted;  // asked during a run; true ends it as a time-out
};

// Runs the command as given, with no shell, once for each input. Whatever processes a run starts
// end with it. A command that cannot be started is an InputError. Not part of the WebAssembly
// build.
[[nodiscard]] Program command_program(std::vector<std::string> command,
                                      const CommandOptions& options = {});

struct StressOptions {
  std::uint64_t seed = 1;
  std::uint64_t runs = 1000;                 // at most so many inputs are tried
  std::chrono::duration<double> time{10};    // about so long in all, shrinking included
  std::chrono::duration<double> timeout{4};  // for one run
  std::function<bool()> interrupted;         // asked between runs; true ends the test early
  // As in Options, for finding the right answers. They do not bind the program.
  unsigned threads = 0;
  std::optional<std::uint64_t> memory;
  // The user's own generator, in place of decant's. It gets `seed`, `seed` + 1, and so on.
  std::function<std::string(std::uint64_t seed)> inputs;
};

// All text is valid UTF-8 with no control characters but line feeds and tabs.
struct StressFailure {
  enum class Kind { wrong_answer, crash, timeout };

  Kind kind = Kind::wrong_answer;
  std::string input;     // shrunk
  std::string expected;  // a right output
  std::string got;
  std::string errors;  // the end of the program's standard error
  std::string reason;  // one sentence: what is wrong, or how the program ended
};

struct StressReport {
  // How many inputs of each kind were tried, the failing one included.
  std::uint64_t samples = 0;
  std::uint64_t corners = 0;
  std::uint64_t random = 0;
  std::optional<StressFailure> failure;
  // What kept inputs from being tried, unless that was `runs`, or a failure from being shrunk more.
  std::optional<Limit> limit;
};

// Tries the samples, corner cases, seeded random inputs from small to large, and last the largest,
// all within the problem's limits. Throws InputError if a problem file fails on one of them.
[[nodiscard]] StressReport stress(const Problem& problem, const Program& program,
                                  const StressOptions& options = {});

}  // namespace decant
