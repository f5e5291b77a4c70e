// Answers as text for people, or as JSON.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "decant/answer.hpp"
#include "decant/generate.hpp"
#include "decant/judge.hpp"
#include "decant/puzzle.hpp"
#include "decant/question.hpp"
#include "decant/stress.hpp"

namespace decant {

// Takes the output piece by piece, so that a long plan is never held whole. It may throw.
using Sink = std::function<void(std::string_view)>;

struct TextStyle {
  bool colour = false;  // terminal escape codes
  bool records = true;  // false where a sweep's records were shown as they were found
};

// The most numbers that the states of the steps in one output may hold together.
inline constexpr std::uint64_t max_output_numbers = 100'000'000;

// If the steps that the question picks pass max_output_numbers, drops the plans and makes the
// answer Result::unknown with Limit::output. The length stays. Call it before writing.
void limit_output(const Question& question, Answer& answer);

// Both end with a newline, and write the steps that `question.steps` picks.
void write_text(const Puzzle& puzzle, const Question& question, const Answer& answer,
                const Sink& sink, const TextStyle& style = {});
// One object on one line. Integers above 2^53 are decimal strings.
void write_json(const Puzzle& puzzle, const Question& question, const Answer& answer,
                const Sink& sink);

[[nodiscard]] std::string to_text(const Puzzle& puzzle, const Question& question,
                                  const Answer& answer);
[[nodiscard]] std::string to_json(const Puzzle& puzzle, const Question& question,
                                  const Answer& answer);

// One line, without a newline, for Options::record.
[[nodiscard]] std::string to_text(const Record& record);

// An answer that holds no state: a judge's verdict, or a stop at a limit.
void write_text(const Answer& answer, const Sink& sink, const TextStyle& style = {});
void write_json(const Answer& answer, const Sink& sink);

void write_json(const JudgeAnswer& answer, const Sink& sink);

void write_text(std::span<const JudgeProblem> problems, const Sink& sink);
void write_json(std::span<const JudgeProblem> problems, const Sink& sink);

void write_text(const StressReport& report, const Sink& sink, const TextStyle& style = {});
void write_json(const StressReport& report, const Sink& sink);

// The exercises and then their answers; in JSON, one exercise a line.
void write_text(const Worksheet& worksheet, const Sink& sink, const TextStyle& style = {});
void write_json(const Worksheet& worksheet, const Sink& sink);

// The words that JSON uses.
[[nodiscard]] std::string_view name(Result result);
[[nodiscard]] std::string_view name(Method method);
[[nodiscard]] std::string_view name(Limit limit);

}  // namespace decant
