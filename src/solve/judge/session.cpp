#include "solve/judge/session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "decant/solve.hpp"
#include "puzzles/jug_frame.hpp"
#include "solve/judge/questions.hpp"

namespace decant::judge {
namespace {

// A growing string briefly takes three times its length.
std::uint64_t room_for_output(const Options& options) {
  return options.memory ? std::min(max_output_bytes, *options.memory / 3) : max_output_bytes;
}

}  // namespace

Session::Session(const Options& options)
    : context_(options), output_room_(room_for_output(options)) {}

Answer Session::solve(const Puzzle& puzzle, const Question& question) {
  heed_limits();
  return accept(decant::solve(puzzle, question, context_.options()));
}

Answer Session::search_series(const Jugs& jugs, const Question& question) {
  heed_limits();
  return accept(series_.search(jugs, question, context_.options()));
}

std::optional<std::uint64_t> Session::fewest_moves(const Jugs& jugs,
                                                   std::initializer_list<Goal> goals) {
  const auto frame = formulas() ? puzzles::JugFrame::of(jugs) : std::nullopt;
  State scratch(jugs.capacities.size());
  std::optional<std::uint64_t> fewest;
  for (const Goal& goal : goals) {
    std::optional<std::uint64_t> moves;
    if (!frame) {
      moves = moves_of(search_series(jugs, length_to(goal)));
    } else if (const auto route = frame->route(goal, false, scratch)) {
      moves = route->moves;
    }
    if (moves && (!fewest || *moves < *fewest)) fewest = moves;
  }
  return fewest;
}

void Session::begin_query() {
  // Reading the clock costs as much as a formula does.
  constexpr std::uint64_t queries_between_checks = 256;
  if (++begun_ % queries_between_checks == 0) heed_limits();
}

void Session::heed_limits() {
  const double share = 1 / static_cast<double>(queries_);
  const double then = share * static_cast<double>(begun_);
  context_.begin_part(then - share, then);
  const std::optional<Limit> limit = context_.limit();
  if (!limit) return;
  stop(*limit, fmt::format("{} of {} queries were answered{}", begun_ - 1, queries_,
                           limit == Limit::time ? "; allow more time" : ""));
}

void Session::write(std::string_view text) {
  if (output_.size() + text.size() > output_room_) expect_lines(1, text.size());
  output_ += text;
}

void Session::write_line(std::string_view text) {
  write(text);
  write("\n");
}

void Session::write_line(std::uint64_t number) {
  const fmt::format_int digits(number);
  write_line(std::string_view(digits.data(), digits.size()));
}

void Session::write_moves(std::optional<std::uint64_t> moves, std::string_view refusal) {
  if (moves) {
    write_line(*moves);
  } else {
    write_line(refusal);
  }
}

void Session::expect_lines(std::uint64_t lines, std::uint64_t shortest) const {
  if (lines > (max_output_bytes - output_.size()) / shortest) {
    stop(Limit::output,
         fmt::format("the output would be longer than {} MB", max_output_bytes / 1'000'000));
  }
  if (lines > (output_room_ - output_.size()) / shortest) {
    stop(Limit::memory, "the output does not fit in the memory limit; allow more memory");
  }
}

std::string Session::take_output() { return std::exchange(output_, {}); }

Answer Session::summary() const {
  Answer answer;
  answer.method = searches_ > 0 ? Method::search : Method::formula;
  if (!context_.options().explain) return answer;
  answer.explanation = first_explanation_;
  if (searches_ == 0) answer.explanation.emplace_back("Nothing had to be searched.");
  if (searches_ > 1) {
    answer.explanation.push_back(fmt::format("That was the first of {} searches.", searches_));
  }
  return answer;
}

Answer Session::accept(Answer answer) {
  if (answer.result == Result::unknown) {
    answer.plans.clear();
    throw Unanswered(std::move(answer));
  }
  if (answer.method == Method::search) note_searches(1, answer.explanation);
  return answer;
}

void Session::note_searches(std::uint64_t count, const std::vector<std::string>& explanation) {
  if (searches_ == 0) first_explanation_ = explanation;
  searches_ += count;
}

void Session::stop(Limit limit, std::string reason) const {
  Answer answer = summary();
  answer.result = Result::unknown;
  answer.limit = limit;
  answer.reason = std::move(reason);
  throw Unanswered(std::move(answer));
}

}  // namespace decant::judge
