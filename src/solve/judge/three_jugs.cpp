// Three jugs, with no drain.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "puzzles/jugs.hpp"
#include "solve/judge/adapters.hpp"

namespace decant::judge {
namespace {

Jugs pouring_only(std::vector<Value> capacities, State start) {
  return {
      .capacities = std::move(capacities), .start = std::move(start), .tap = false, .drain = false};
}

Jugs third_is_full(Query query) {
  return pouring_only({query[0], query[1], query[2]}, {0, 0, query[2]});
}

}  // namespace

void answer_boj_2251(Query query, Session& session) {
  const Goal first_is_empty = goal::Pattern{{0, std::nullopt, std::nullopt}};
  const Answer answer = session.solve(third_is_full(query),
                                      {.ask = Ask::values, .values = "C", .where = first_is_empty});
  std::string_view separator;
  for (const Value amount : answer.values.value()) {
    session.write(std::exchange(separator, " "));
    session.write(fmt::format_int(amount).c_str());
  }
  session.write("\n");
}

void answer_uva_10603(Query query, Session& session) {
  Jugs jugs = third_is_full(query);
  jugs.cost_water = true;
  Value amount = std::min(query[3], query[2]);
  Answer answer = session.search_series(jugs, length_to(goal::Amount{amount}));
  if (!solved(answer)) {
    const Question nearest{.ask = Ask::values, .goal = goal::Amount{amount}};
    amount = session.search_series(jugs, nearest).values.value().back();
    answer = session.search_series(jugs, length_to(goal::Amount{amount}));
  }
  session.write_line(fmt::format("{} {}", answer.cost.value().digits, amount));
}

void answer_hdu_1495(Query query, Session& session) {
  const Value half = query[0] / 2;
  const Value rest = query[0] % 2;  // an odd drop has nowhere to go
  std::optional<std::uint64_t> moves;
  if (rest == 0) {
    moves = session.fewest_moves(pouring_only({query[0], query[1], query[2]}, {query[0], 0, 0}),
                                 {goal::Pattern{{half, half, 0}}, goal::Pattern{{half, 0, half}},
                                  goal::Pattern{{0, half, half}}});
  }
  session.write_moves(moves, "NO");
}

void answer_euler_758(Query query, Session& session) {
  const Value a = query[0];
  const Value b = query[1];
  if (std::gcd(a, b) != 1) {
    throw InputError(fmt::format("a and b must be coprime, but {} and {} have the gcd {}", a, b,
                                 std::gcd(a, b)));
  }
  const Jugs jugs = pouring_only({a, b, a + b}, {a, b, 0});
  session.write_line(session.fewest_moves(jugs, {goal::Amount{1}}).value());
}

void answer_timus_1437(Query query, Session& session) {
  Model model = puzzles::jugs_model({.capacities = {query.begin(), query.end()}, .drain = false});
  // One bit for each can that is counted. With no start of its own, it takes every value.
  const Term chosen = model.add_variable("chosen", {1, 7}, std::nullopt);
  Term total = model.constant(0);
  for (std::size_t can = 0; can < query.size(); ++can) {
    total = total + select(chosen & (1 << can), model.slot(can), 0);
  }
  model.value = Expression{total};
  model.where.node = lt(0, total);
  session.write_line(session.solve(model, {.ask = Ask::values}).values.value().size());
}

}  // namespace decant::judge
