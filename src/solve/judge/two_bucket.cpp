// Exercism's Two Bucket, which bans one state and so needs a model of its own.
#include <fmt/format.h>

#include <array>

#include "base/text/quote.hpp"
#include "puzzles/goals.hpp"
#include "puzzles/jugs.hpp"
#include "solve/judge/adapters.hpp"

namespace decant::judge {
namespace {

constexpr std::array<std::string_view, 2> bucket_names = {"one", "two"};

// The model starts after the first move, which fills the start bucket.
Model bucket_model(Query query, const Goal& goal) {
  const std::size_t first = query[3];
  const std::size_t other = 1 - first;
  Jugs jugs = first_two_jugs(query);
  jugs.start = {0, 0};
  jugs.start[first] = query[first];
  Model model = puzzles::jugs_model(jugs);
  model.legal.node = !(eq(model.slot(first), 0) & eq(model.slot(other), query[other]));
  model.goal = puzzles::goal_expression(model, goal);
  return model;
}

// Not counting the first.
std::optional<std::uint64_t> fewest_bucket_moves(Query query, Session& session) {
  if (query[0] == 0 || query[1] == 0) {
    throw InputError("a bucket must hold at least 1, or it would be empty and full at once");
  }
  const Goal goal = goal::Amount{query[2]};
  // What cannot be done without the ban cannot be done with it.
  if (session.formulas() && !session.fewest_moves(first_two_jugs(query), {goal})) return {};
  return moves_of(session.solve(bucket_model(query, goal), length_to()));
}

}  // namespace

void answer_two_bucket(Query query, Session& session) {
  const std::optional<std::uint64_t> moves = fewest_bucket_moves(query, session);
  if (!moves) {
    session.write_line("impossible");
    return;
  }
  const std::uint64_t last = std::max<std::uint64_t>(*moves, 1);
  const Answer answer =
      session.solve(bucket_model(query, goal::Amount{query[2]}), {.steps = {last, last}});
  const Plan& plan = answer.plans.front();
  const State end = *moves == 0 ? plan.start : plan.step(last).state;
  const std::size_t holder = end[0] == query[2] ? 0 : 1;
  session.write_line(fmt::format("{} {} {}", *moves + 1, bucket_names[holder], end[1 - holder]));
}

void check_two_bucket(Query query, Session& session, Submission& submission) {
  const std::optional<std::uint64_t> moves = fewest_bucket_moves(query, session);
  if (submission.refusal("impossible", moves.has_value())) return;
  submission.expect(fmt::to_string(moves.value() + 1));
  const std::string_view name = submission.word("the bucket");
  const std::size_t holder = name == bucket_names[0] ? 0 : 1;
  if (name != bucket_names[holder]) {
    submission.reject(fmt::format("the bucket must be 'one' or 'two', not {}", text::quote(name)));
  }
  goal::Pattern end{{query[2], query[2]}};
  end.amounts[1 - holder] = submission.number("the other bucket's amount", {0, query[1 - holder]});
  if (solved(session.solve(first_two_jugs(query), whether(end))) &&
      moves_of(session.solve(bucket_model(query, end), length_to())) == moves) {
    return;
  }
  submission.reject(fmt::format("no {} moves leave {} in bucket one and {} in bucket two",
                                moves.value() + 1, end.amounts[0].value(), end.amounts[1].value()));
}

}  // namespace decant::judge
