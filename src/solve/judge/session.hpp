#pragma once

#include <cstdint>
#include <exception>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/context.hpp"
#include "decant/answer.hpp"
#include "decant/options.hpp"
#include "decant/puzzle.hpp"
#include "decant/question.hpp"
#include "solve/judge/jug_series.hpp"

namespace decant::judge {

// The most that is written for one input.
inline constexpr std::uint64_t max_output_bytes = 100'000'000;

// A limit was hit. It is thrown so that no adapter can mistake it for the judge's "-1".
struct Unanswered : std::exception {
  explicit Unanswered(Answer unknown) : answer(std::move(unknown)) {}

  Answer answer;
};

// What all queries of one input share: the limits, a compiled search and the output so far.
// Every Answer that it hands out is solved or impossible; anything else throws Unanswered.
class Session {
 public:
  // The options must outlive it.
  explicit Session(const Options& options);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  [[nodiscard]] bool formulas() const { return context_.options().formulas; }

  [[nodiscard]] Context& context() { return context_; }

  [[nodiscard]] Answer solve(const Puzzle& puzzle, const Question& question);
  // See JugSeries. All calls of one session must agree in the number of jugs and their rules.
  [[nodiscard]] Answer search_series(const Jugs& jugs, const Question& question);
  // To the nearest of the goals, by the bare formula or else by search_series(). It makes no plan
  // and words no reason, which would cost more than the formula does.
  [[nodiscard]] std::optional<std::uint64_t> fewest_moves(const Jugs& jugs,
                                                          std::initializer_list<Goal> goals);

  void expect_queries(std::uint64_t count) { queries_ = count; }
  void begin_query();
  // Many quick steps must heed the time limit as one long search does.
  void heed_limits();

  void write(std::string_view text);
  void write_line(std::string_view text);
  void write_line(std::uint64_t number);
  // The number of moves, or with none the judge's word for "cannot be done".
  void write_moves(std::optional<std::uint64_t> moves, std::string_view refusal);
  // Stops at once if so many more lines of `shortest` bytes or more cannot be written.
  void expect_lines(std::uint64_t lines, std::uint64_t shortest) const;
  [[nodiscard]] std::string take_output();

  [[nodiscard]] bool has_searched() const { return searches_ > 0; }
  // For searches that were made elsewhere, with the explanation of the first.
  void note_searches(std::uint64_t count, const std::vector<std::string>& explanation);
  // The method and the explanation.
  [[nodiscard]] Answer summary() const;

 private:
  Answer accept(Answer answer);
  [[noreturn]] void stop(Limit limit, std::string reason) const;

  Context context_;
  std::uint64_t queries_ = 1;
  std::uint64_t begun_ = 0;
  std::uint64_t output_room_;
  JugSeries series_;
  std::uint64_t searches_ = 0;
  std::vector<std::string> first_explanation_;
  std::string output_;
};

}  // namespace decant::judge
