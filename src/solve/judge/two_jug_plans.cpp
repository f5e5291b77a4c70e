// Two jugs with a tap, where the answer is a plan and many are right.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text/quote.hpp"
#include "decant/solve.hpp"
#include "model/replay.hpp"
#include "puzzles/goals.hpp"
#include "puzzles/jugs.hpp"
#include "puzzles/number_theory.hpp"
#include "solve/judge/adapters.hpp"

namespace decant::judge {
namespace {

// The six moves, in the order of puzzles::jug_moves().
using Spelling = std::array<std::string_view, 6>;

constexpr Spelling uva_spelling = {"fill A",  "fill B",   "empty A",
                                   "empty B", "pour A B", "pour B A"};
constexpr Spelling poj_spelling = {"FILL(1)", "FILL(2)",   "DROP(1)",
                                   "DROP(2)", "POUR(1,2)", "POUR(2,1)"};
constexpr Spelling cses_spelling = {"FILL A",  "FILL B",   "EMPTY A",
                                    "EMPTY B", "MOVE A B", "MOVE B A"};

void write_steps(const Plan& plan, const Spelling& spelling, Session& session) {
  const Spelling& own = uva_spelling;  // the library names its moves the same way
  session.expect_lines(plan.moves, spelling.front().size() + 1);
  for (std::uint64_t number = 1; number <= plan.moves; ++number) {
    const auto* const move = std::find(own.begin(), own.end(), plan.step(number).move);
    session.write_line(spelling.at(move - own.begin()));
    if (number % 4096 == 0) session.heed_limits();
  }
}

Jugs costed_by_water(Query query) {
  Jugs jugs = first_two_jugs(query);
  jugs.cost_water = true;
  return jugs;
}

// Follows a submitted plan on the library's own rules.
class PlanWalk {
 public:
  PlanWalk(Query query, const Spelling& spelling, Submission& submission)
      : model_(puzzles::jugs_model(costed_by_water(query))),
        replay_(model_),
        spelling_(&spelling),
        submission_(&submission) {}

  // Plays the next step, and says whether it shifted any water.
  bool step() {
    move_ =
        submission_->choice(*spelling_, fmt::format("step {} (from {})", ++steps_, state_text()));
    replay_.stand_at(state_);
    const Outcome outcome = replay_.play(move_);
    if (outcome.kind != Outcome::Kind::made) return false;
    state_ = outcome.state;
    water_ += outcome.cost;
    return true;
  }

  void play_shifting_steps(Value count) {
    for (; count > 0; --count) {
      if (step()) continue;
      submission_->reject(fmt::format("step {}, '{}', shifts no water from {}, as {}", steps_,
                                      (*spelling_)[move_], state_text(),
                                      why_refused(Jugs{}, move_, state_)));
    }
  }

  void require_goal(const Goal& goal, Value amount, std::string_view where) const {
    if (puzzles::meets(goal, state_)) return;
    submission_->reject(fmt::format("the plan ends after step {} with {}, and not with {} in {}",
                                    steps_, state_text(), amount, where));
  }

  [[nodiscard]] Natural water() const { return puzzles::to_natural(water_); }

 private:
  [[nodiscard]] std::string state_text() const { return describe(model_.layout, state_); }

  Model model_;
  Replay replay_;
  const Spelling* spelling_;
  Submission* submission_;
  State state_ = {0, 0};
  std::size_t move_ = 0;
  std::uint64_t steps_ = 0;
  puzzles::Wide water_ = 0;
};

// In jug B, unless only A is large enough.
Answer uva_plan(Query query, Session& session, Steps steps) {
  const Question question{
      .goal = query[2] <= query[1] ? in_second_jug(query[2]) : in_first_jug(query[2]),
      .steps = steps};
  const Jugs jugs = first_two_jugs(query);
  Answer answer =
      session.formulas() ? session.solve(jugs, question) : session.search_series(jugs, question);
  if (solved(answer)) return answer;
  throw InputError(fmt::format(
      "jugs of {} and {} cannot measure {}, and this judge has no output for that; N must fit in "
      "a jug and be a multiple of the capacities' gcd",
      query[0], query[1], query[2]));
}

constexpr Range any_count{0, Range{}.hi};

}  // namespace

void answer_uva_571(Query query, Session& session) {
  write_steps(uva_plan(query, session, steps_to().steps).plans.front(), uva_spelling, session);
  session.write_line("success");
}

void check_uva_571(Query query, Session& session, Submission& submission) {
  uva_plan(query, session, length_to().steps);  // for the error, where there is no plan
  PlanWalk walk(query, uva_spelling, submission);
  while (!submission.take_loosely("success")) walk.step();  // the statement bans no idle step
  walk.require_goal(goal::Amount{query[2]}, query[2], "a jug");
}

void answer_poj_3414(Query query, Session& session) {
  const Answer answer = session.solve(first_two_jugs(query), steps_to(goal::Amount{query[2]}));
  session.write_moves(moves_of(answer), "impossible");
  if (solved(answer)) write_steps(answer.plans.front(), poj_spelling, session);
}

void check_poj_3414(Query query, Session& session, Submission& submission) {
  const Goal goal = goal::Amount{query[2]};
  const Answer best = session.solve(first_two_jugs(query), length_to(goal));
  if (submission.refusal("impossible", solved(best))) return;
  const Value moves = submission.number("the number of steps", any_count);
  PlanWalk walk(query, poj_spelling, submission);
  walk.play_shifting_steps(moves);
  walk.require_goal(goal, query[2], "a pot");
  if (static_cast<std::uint64_t>(moves) == best.moves) return;
  throw Rejection(fmt::format("the plan works, but it takes {} steps and the shortest takes {}",
                              moves, best.moves.value()));
}

void answer_cses_3213(Query query, Session& session) {
  const Answer answer = session.solve(costed_by_water(query), steps_to(in_first_jug(query[2])));
  if (!solved(answer)) {
    session.write_line("-1");
    return;
  }
  session.write_line(fmt::format("{} {}", answer.moves.value(), answer.cost.value().digits));
  write_steps(answer.plans.front(), cses_spelling, session);
}

void check_cses_3213(Query query, Session& session, Submission& submission) {
  const Goal goal = in_first_jug(query[2]);
  const Answer best = session.solve(costed_by_water(query), length_to(goal));
  if (submission.refusal("-1", solved(best))) return;
  const Value moves = submission.number("the number of steps", any_count);
  const std::string_view claimed = submission.word("the water moved");
  PlanWalk walk(query, cses_spelling, submission);
  walk.play_shifting_steps(moves);
  walk.require_goal(goal, query[2], "A");
  const std::string water = walk.water().digits;
  if (claimed != water) {
    throw Rejection(fmt::format("the plan moves {} units of water, but its first line says {}",
                                water, text::quote(claimed)));
  }
  if (walk.water() == best.cost) return;
  throw Rejection(
      fmt::format("the plan works, but it moves {} units of water and the cheapest moves {}", water,
                  best.cost.value().digits));
}

}  // namespace decant::judge
