// Text for what is not a single answer: the judge problems, a stress test, a worksheet.
#include <algorithm>

#include "base/text/quote.hpp"
#include "decant/render.hpp"
#include "output/render/page.hpp"
#include "output/render/shown.hpp"

namespace decant {
namespace {

// Indented, and cut short where it would flood a terminal.
void write_excerpt(render::Page& page, std::string_view heading, std::string_view body,
                   std::size_t most_lines) {
  page.line();
  page.line(heading, render::Ink::bold);
  if (body.empty()) page.line("  (nothing)", render::Ink::faint);
  for (std::size_t lines = 0; !body.empty() && lines < most_lines; ++lines) {
    const std::string_view line = body.substr(0, body.find('\n'));
    page.print("  {}\n", line);
    body.remove_prefix(std::min(body.size(), line.size() + 1));
  }
  if (!body.empty()) page.line("  ... --json gives the rest", render::Ink::faint);
}

}  // namespace

void write_text(std::span<const JudgeProblem> problems, const Sink& sink) {
  std::size_t width = 0;
  for (const JudgeProblem& problem : problems) width = std::max(width, problem.name.size());
  render::Page page(sink);
  for (const JudgeProblem& problem : problems) {
    page.print("{:{}}  {}\n", problem.name, width, problem.summary);
  }
  page.flush();
}

void write_text(const StressReport& report, const Sink& sink, const TextStyle& style) {
  using render::counted;
  render::Page page(sink, style.colour);
  if (report.failure) {
    constexpr std::size_t output_lines = 40;
    const StressFailure& failure = *report.failure;
    page.write(render::name(failure.kind), render::Ink::bad);
    page.print(": {}\n", failure.reason);
    write_excerpt(page, "input", failure.input, failure.input.size());
    write_excerpt(page, "expected", failure.expected, output_lines);
    write_excerpt(page, "got", failure.got, output_lines);
    if (!failure.errors.empty()) {
      write_excerpt(page, "standard error", failure.errors, output_lines);
    }
    if (report.limit == Limit::time)
      page.line("time ran out while shrinking; a longer --time may give a smaller input");
  } else {
    page.write("passed", render::Ink::good);
    page.print(" {}: {}, {} and {} random\n", counted(render::inputs_tried(report), "input"),
               counted(report.samples, "sample"), counted(report.corners, "corner case"),
               report.random);
    if (report.limit == Limit::time) page.line("time ran out there; a longer --time tries more");
    if (report.limit == Limit::memory) page.line("others were left out for want of --memory");
  }
  page.flush();
}

void write_text(const Worksheet& worksheet, const Sink& sink, const TextStyle& style) {
  const std::vector<Exercise>& exercises = worksheet.exercises;
  if (exercises.empty()) return;
  render::Page page(sink, style.colour);
  page.line("Puzzles", render::Ink::bold);
  for (std::size_t i = 0; i < exercises.size(); ++i) {
    if (exercises[i].input.empty()) {
      page.print("\n{}. {}\n", i + 1, exercises[i].statement);
    } else {
      page.print("\n{}.\n{}", i + 1, text::printable(exercises[i].input));
    }
  }
  page.line();
  page.line("Answers", render::Ink::bold);
  const Sink onto_page = [&](std::string_view piece) { page.write(piece); };
  for (std::size_t i = 0; i < exercises.size(); ++i) {
    page.print("\n{}. ", i + 1);
    if (!exercises[i].input.empty()) {
      const Answer& answer = exercises[i].answer;
      page.print("{}\n{}", render::counted(answer.moves.value_or(answer.depth.value_or(0)), "move"),
                 text::printable(exercises[i].output));
      continue;
    }
    write_text(exercises[i].puzzle, render::question_of(exercises[i]), exercises[i].answer,
               onto_page, style);
  }
  page.flush();
}

}  // namespace decant
