#include "judge/session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "decant/solve.hpp"
#include "judge/questions.hpp"
#include "puzzles/jug_frame.hpp"

namespace decant::judge {
namespace {

constexpr std::chrono::milliseconds report_interval{50};
constexpr std::string_view time_advice = "the time limit passed; allow more time";

// A growing string briefly takes three times its length.
std::uint64_t room_for_output(const Options& options) {
  return options.memory ? std::min(max_output_bytes, *options.memory / 3) : max_output_bytes;
}

}  // namespace

Session::Session(Options options)
    : options_(std::move(options)), output_room_(room_for_output(options_)) {
  if (!options_.time) return;
  // Each search starts a clock of its own, so the shared one has to interrupt it.
  options_.progress = [this, theirs = options_.progress](const Progress& progress) {
    return !out_of_time(Clock::now()) && (!theirs || theirs(progress));
  };
}

Answer Session::solve(const Puzzle& puzzle, const Question& question) {
  return accept(decant::solve(puzzle, question, options_));
}

Answer Session::search(const Model& model, const Question& question) {
  return accept(decant::search(model, question, options_));
}

Answer Session::search_series(const Jugs& jugs, const Question& question) {
  return accept(series_.search(jugs, question, options_));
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

void Session::heed_limits() {
  if (!options_.progress) return;
  const Clock::time_point now = Clock::now();
  if (out_of_time(now)) stop(Limit::time, std::string(time_advice));
  if (now - reported_ < report_interval) return;
  reported_ = now;
  if (options_.progress({.seconds = std::chrono::duration<double>(now - began_).count()})) return;
  if (out_of_time(Clock::now())) stop(Limit::time, std::string(time_advice));
  stop(Limit::interrupt, "interrupted between two queries");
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
  if (!options_.explain) return answer;
  answer.explanation = first_explanation_;
  if (searches_ == 0) answer.explanation.emplace_back("Nothing had to be searched.");
  if (searches_ > 1) {
    answer.explanation.push_back(fmt::format("That was the first of {} searches.", searches_));
  }
  return answer;
}

bool Session::out_of_time(Clock::time_point now) const {
  return options_.time && now - began_ > *options_.time;
}

Answer Session::accept(Answer answer) {
  if (answer.result == Result::unknown) {
    Stopped stopped;
    stopped.answer = std::move(answer);
    stopped.answer.plans.clear();
    if (stopped.answer.limit == Limit::interrupt && out_of_time(Clock::now())) {
      stopped.answer.limit = Limit::time;
      stopped.answer.reason = time_advice;
    }
    throw Stopped(std::move(stopped));
  }
  if (answer.method == Method::search && ++searches_ == 1) first_explanation_ = answer.explanation;
  return answer;
}

void Session::stop(Limit limit, std::string reason) const {
  Stopped stopped;
  stopped.answer = summary();
  stopped.answer.result = Result::unknown;
  stopped.answer.limit = limit;
  stopped.answer.reason = std::move(reason);
  throw Stopped(std::move(stopped));
}

}  // namespace decant::judge
