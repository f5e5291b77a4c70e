// Two jugs with a tap, where the answer is a number or a word.
#include <algorithm>
#include <cstdlib>

#include "puzzles/jugs.hpp"
#include "solve/judge/adapters.hpp"

namespace decant::judge {

void answer_boj_14867(Query query, Session& session) {
  const Question question = length_to(goal::Pattern{{query[2], query[3]}});
  session.write_moves(moves_of(session.solve(first_two_jugs(query), question)), "-1");
}

void answer_usaco_pails(Query query, Session& session) {
  Model model = puzzles::jugs_model(first_two_jugs(query));
  model.value = Expression{model.slot(0) + model.slot(1)};
  const Answer totals = session.solve(model, {.ask = Ask::values, .depth = query[2]});
  const Value order = query[3];
  Value error = order;
  for (const Value total : totals.values.value()) error = std::min(error, std::abs(total - order));
  session.write_line(error);
}

void answer_spoj_pour1(Query query, Session& session) {
  session.write_moves(session.fewest_moves(first_two_jugs(query), {goal::Amount{query[2]}}), "-1");
}

void answer_leetcode_365(Query query, Session& session) {
  const Answer answer = session.solve(first_two_jugs(query), whether(goal::Total{query[2]}));
  session.write_line(solved(answer) ? "true" : "false");
}

void answer_cses_3214(Query query, Session& session) {
  const auto moves = session.fewest_moves(first_two_jugs(query), {in_first_jug(query[2])});
  session.write_line(moves ? "YES" : "NO");
}

void answer_die_hard_3(Query query, Session& session) {
  const auto moves = session.fewest_moves(first_two_jugs(query), {goal::Amount{query[2]}});
  session.write_line(moves ? "YES" : "NO");
}

}  // namespace decant::judge
