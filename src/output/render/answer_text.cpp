#include "output/render/answer_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/text/option.hpp"
#include "base/text/quote.hpp"
#include "decant/solve.hpp"
#include "output/render/page.hpp"
#include "output/render/plan_boards.hpp"
#include "output/render/plan_table.hpp"
#include "output/render/shown.hpp"

namespace decant {
namespace render {
namespace {

std::string length_of(const Answer& answer) {
  std::string moves = answer.moves ? counted(*answer.moves, "move") : "";
  if (!answer.weighted || !answer.cost) return moves;
  return "cost " + answer.cost->digits + (answer.moves ? " in " + moves : "");
}

std::string_view best_word(const Answer& answer) { return answer.weighted ? "least" : "fewest"; }

std::string_view plan_noun(const Answer& answer) {
  return answer.weighted ? "cheapest plan" : "shortest plan";
}

std::string state_text(const Answer& answer, const State& state) {
  return one_line(describe(answer.layout, state));
}

void write_reason(Page& page, const Answer& answer, std::string_view separator) {
  if (!answer.reason.empty()) page.print("{}{}", separator, text::printable(answer.reason));
  page.line();
}

void write_stop(Page& page, const Answer& answer) {
  const Limit limit = answer.limit.value_or(Limit::interrupt);
  page.write("unknown", Ink::warning);
  if (limit == Limit::interrupt) {
    page.write(": interrupted");
  } else {
    page.print(": stopped by the {} limit", name(limit));
  }
  if (limit == Limit::output) {
    if (answer.moves) page.print("; the plan has {}", counted(*answer.moves, "move"));
  } else if (answer.depth) {
    page.print("; searched in full to depth {}", *answer.depth);
  }
  write_reason(page, answer, "\n");
}

void write_verdict(Page& page, const Answer& answer, const Verdict& verdict) {
  if (!verdict.valid) {
    page.write("rejected", Ink::bad);
    write_reason(page, answer, ": ");
    return;
  }
  page.write("valid", Ink::good);
  if (answer.moves) {
    page.print(": {}", length_of(answer));
    if (verdict.shortest) {
      page.print(", {}the {} possible", *verdict.shortest ? "" : "but not ", best_word(answer));
    }
  }
  if (answer.result == Result::unknown) {
    page.line();
    write_stop(page, answer);
  } else {
    write_reason(page, answer, "; ");
  }
}

void write_plan(Page& page, const Puzzle& puzzle, const Layout& layout, const Show& show,
                const Plan& plan, const Steps& wanted) {
  const auto [first, last] = picked_steps(plan, wanted);
  if (first > last && plan.moves > 0) {
    page.line(fmt::format("... the plan ends before step {}", first), Ink::faint);
    return;
  }
  if (show) {
    write_plan_boards(page, show, plan, wanted);
  } else {
    write_plan_table(page, puzzle, layout, plan, wanted);
  }
  if (last == plan.moves) return;
  const std::string rest = fmt::format("{}..{}", last + 1, plan.moves);
  page.line("... " + counted(plan.moves - last, "more step") +
                text::if_offered("; {} shows the rest", "--steps", rest),
            Ink::faint);
}

void write_plans(Page& page, const Puzzle& puzzle, const Question& question, const Answer& answer) {
  page.write(length_of(answer), Ink::good);
  if (answer.moves == 0U) {
    page.line(": the start already meets the goal");
  } else if (answer.optimal) {
    page.print(", the {} possible\n", best_word(answer));
  } else {
    page.print(", not proved to be the {}\n", best_word(answer));
  }
  if (question.steps.last == 0) return;
  const Show show = show_of_plans(puzzle, answer);
  for (std::size_t i = 0; i < answer.plans.size(); ++i) {
    page.line();
    if (question.ask == Ask::plans) page.line(fmt::format("plan {}", i + 1), Ink::bold);
    write_plan(page, puzzle, answer.layout, show, answer.plans[i], question.steps);
  }
  if (question.ask == Ask::plans && answer.plans.size() < question.plans) {
    page.print("\nthere is no other {}\n", plan_noun(answer));
  }
}

void write_count(Page& page, const Answer& answer) {
  page.write(counted(answer.count.value_or(Natural{"infinitely many"}), plan_noun(answer)),
             Ink::good);
  if (answer.weighted && answer.cost) {
    page.print(", of cost {}", answer.cost->digits);
  } else {
    page.print(", of {}", length_of(answer));
  }
  page.line(answer.infinite ? ": a cycle of moves that cost nothing lies on the way" : "");
}

void write_levels(Page& page, const std::vector<std::uint64_t>& levels) {
  if (levels.empty()) return;
  const auto width = [](std::uint64_t largest) {
    return 2 + std::max<std::size_t>(6, fmt::format_int(largest).size());
  };
  const std::size_t moves = width(levels.size() - 1);
  const std::size_t states = width(*std::max_element(levels.begin(), levels.end()));
  page.line();
  page.line(fmt::format("{:>{}}{:>{}}", "moves", moves - 1, "states", states), Ink::faint);
  for (std::size_t depth = 0; depth < levels.size(); ++depth) {
    page.print("{:>{}}{:>{}}\n", depth, moves - 1, levels[depth], states);
  }
}

void write_exploration(Page& page, const Answer& answer, const Natural& states) {
  page.write(counted(states, "state"), Ink::good);
  if (answer.complete == false && answer.depth) {
    page.print(" within {}, where the search stopped", counted(*answer.depth, "move"));
  } else {
    page.write(" can be reached");
  }
  if (answer.symmetries && answer.symmetries->digits == "1") {
    page.write("; no symmetry was found but the identity");
  } else if (answer.symmetries) {
    page.print(", up to {} symmetries", answer.symmetries->digits);
  }
  page.line();
  if (answer.depth && answer.farthest) {
    page.print("farthest, at {}: {}\n", counted(*answer.depth, "move"),
               state_text(answer, *answer.farthest));
  }
}

void write_values(Page& page, const Answer& answer, const std::vector<Value>& values) {
  if (values.empty()) page.write("none: no state that was reached meets the condition");
  for (const Value& value : values) {
    if (&value != values.data()) page.spaces(1);
    page.write(value_text(answer.value_type, value));
  }
  page.line();
}

void write_hardest_notes(Page& page, const Answer& answer) {
  if (answer.unsolvable.value_or(Natural()) != Natural()) {
    page.print("{} cannot reach the goal\n", counted(*answer.unsolvable, "start"));
  }
  if (answer.weighted) page.line("this counts moves, and not what they cost");
}

void write_sweep(Page& page, const Answer& answer, const TextStyle& style) {
  if (answer.table.empty()) return;
  if (style.records) {
    for (const Record& record : answer.records) page.line(to_text(record));
  }
  const std::size_t width =
      2 + std::max<std::size_t>(5, fmt::format_int(answer.table.back().total).size());
  page.line();
  page.line(fmt::format("{:>{}}  moves  hardest start", "total", width), Ink::faint);
  for (const Record& row : answer.table) {
    page.print("{:>{}}  {:>5}  {}\n", row.total, width, row.moves, fmt::join(row.start, " "));
  }
  write_hardest_notes(page, answer);
  if (answer.result != Result::solved) page.line();
}

void write_solved(Page& page, const Puzzle& puzzle, const Question& question,
                  const Answer& answer) {
  if (answer.values) {
    write_values(page, answer, *answer.values);
  } else if (question.ask == Ask::possible) {
    page.line("possible", Ink::good);
  } else if (question.ask == Ask::count) {
    write_count(page, answer);
  } else if (answer.start) {
    page.write(length_of(answer), Ink::good);
    page.print(" from the hardest start: {}\n", state_text(answer, *answer.start));
    write_hardest_notes(page, answer);
  } else if (answer.moves) {
    write_plans(page, puzzle, question, answer);
  } else if (answer.states) {
    write_exploration(page, answer, *answer.states);
  }
  if (answer.weighted && answer.cost && question.depth) {
    page.print("only plans of at most {} count here; a longer one may cost less\n",
               counted(*question.depth, "move"));
  }
}

void write_outcome(Page& page, const Puzzle& puzzle, const Question& question,
                   const Answer& answer) {
  if (answer.verdict) {
    write_verdict(page, answer, *answer.verdict);
  } else if (answer.result == Result::impossible) {
    page.write("impossible", Ink::bad);
    write_reason(page, answer, ": ");
  } else if (answer.result == Result::unknown) {
    write_stop(page, answer);
  } else if (!is_sweep(puzzle, question)) {
    write_solved(page, puzzle, question, answer);
  }
}

void write_clip_note(Page& page, const Answer& answer) {
  if (!answer.clipped) return;
  page.write("note", Ink::warning);
  page.line(": moves that leave a clip variable's bounds were dropped, so this holds within them");
}

}  // namespace

std::string summary(const Puzzle& puzzle, const Question& question, const Answer& answer) {
  std::string lines;
  const Sink sink = [&](std::string_view piece) { lines += piece; };
  Page page(sink);
  if (!answer.records.empty()) page.line(to_text(answer.records.back()));
  if (answer.values && !answer.values->empty()) {
    page.print("{} can be reached\n", counted(answer.values->size(), "value"));
  } else {
    write_outcome(page, puzzle, {.ask = question.ask, .steps = {1, 0}, .depth = question.depth},
                  answer);
  }
  write_clip_note(page, answer);
  page.flush();
  if (lines.ends_with('\n')) lines.pop_back();
  return lines;
}

}  // namespace render

void write_text(const Puzzle& puzzle, const Question& question, const Answer& answer,
                const Sink& sink, const TextStyle& style) {
  render::Page page(sink, style.colour);
  if (is_sweep(puzzle, question)) render::write_sweep(page, answer, style);
  render::write_outcome(page, puzzle, question, answer);
  render::write_levels(page, answer.levels);
  render::write_clip_note(page, answer);
  page.flush();
}

void write_text(const Answer& answer, const Sink& sink, const TextStyle& style) {
  write_text(Jugs{}, {}, answer, sink, style);
}

std::string to_text(const Puzzle& puzzle, const Question& question, const Answer& answer) {
  std::string whole;
  write_text(puzzle, question, answer, [&](std::string_view piece) { whole += piece; });
  return whole;
}

std::string to_text(const Record& record) {
  return fmt::format("record: total {} needs {}, from {}", record.total,
                     render::counted(record.moves, "move"), fmt::join(record.start, " "));
}

}  // namespace decant
