#include "solve/judge/printer.hpp"

#include <algorithm>

#include "base/text/number.hpp"
#include "lang/operators.hpp"
#include "lang/strings.hpp"
#include "lang/tables.hpp"
#include "solve/judge/session.hpp"

namespace decant::judge {
namespace {

using lang::Datum;
using lang::Expr;
using lang::Member;

std::string_view separator_after(const Datum& item) {
  return item.list ? "\n" : item.is_character() ? "" : " ";
}

void check_room(const std::string& out) {
  if (out.size() > max_output_bytes) throw Stopped{Limit::output};
}

}  // namespace

Printer::Printer(const lang::Stages& stages, CaseSolver& solver)
    : stages_(stages),
      solver_(solver),
      unroller_(solver.loader.unroller),
      build_(solver.loader.build) {}

std::string Printer::heading() {
  std::string out;
  for (const lang::Declaration* line : stages_.headings) print_line(*line, out);
  return out;
}

std::string Printer::print(std::uint64_t case_number) {
  case_number_ = case_number;
  answers_.clear();
  const lang::Scoped answering(unroller_.answer, [this](const Expr& expr) { return answer(expr); });
  std::string out;
  for (const lang::Declaration* line : stages_.prints) print_line(*line, out);
  return out;
}

void Printer::print_line(const lang::Declaration& print, std::string& out) {
  unroller_.enter(print);
  std::string_view before;
  for (const Expr& item : print.value.value().operands) {
    out += std::exchange(before, " ");
    print_item(item, out);
  }
  out += '\n';
}

void Printer::print_item(const Expr& item, std::string& out) {
  const std::vector<Expr>& parts = item.operands;
  if (item.kind == Expr::Kind::conditional) {
    std::size_t arm = 0;
    while (arm + 1 < parts.size() && as_condition(build_, known(parts[arm + 1])) == false_node)
      arm += 2;
    return print_item(parts[arm], out);
  }
  const bool joins = calls(item, "join");
  if (const Expr& list = joins ? parts[0] : item; is_member(list, Member::plan)) {
    const std::string separator = !joins             ? "\n"
                                  : parts.size() > 1 ? text_of(build_, known(parts[1]))
                                                     : "";
    const Plan& plan = solved(list).plans.front();
    for (std::uint64_t step = 1; step <= plan.moves; ++step) {
      if (step > 1) out += separator;
      check_room(out += plan.step(step).move);
    }
    return;
  }
  if (is_member(item, Member::count)) solved(item);
  // These may pass 64 bits.
  if (is_member(item, Member::count) && solver_.counted().count) {
    out += solver_.counted().count.value().digits;
  } else if (is_member(item, Member::cost)) {
    out += solved(item).cost.value().digits;
  } else {
    write(known(item), out);
  }
}

void Printer::write(const Datum& value, std::string& out) {
  if (!value.list) {
    out += build_.type_of(value).text(value.number);
    return;
  }
  const lang::Items items(build_, value);
  bool by_lines = true;
  for (std::size_t i = 0; i < items.extent() && by_lines; ++i) {
    const lang::Builder::InBulk cheap(build_);
    by_lines = items[i].list != nullptr;
  }
  bool after_character = false;
  for (std::size_t i = 0; i < items.extent(); ++i) {
    const lang::Builder::InBulk cheap(build_);
    const Datum item = items[i];
    const bool character = !item.list && item.is_character();
    if (i > 0 && !(character && after_character)) out += by_lines ? '\n' : ' ';
    after_character = character;
    write(item, out);
    Context::count(1);
    check_room(out);
  }
}

Datum Printer::known(const Expr& expr) {
  return unroller_.constant(expr, "outside answer.path() and answer.values(), what is printed");
}

Datum Printer::answer(const Expr& expr) {
  for (const auto& [asked, value] : answers_) {
    if (asked == &expr) return value;
  }
  if (build_.speculating()) lang::refuse(expr.at, "a search is no part of a table");
  const lang::Scoped not_within(unroller_.answer, nullptr);
  Datum value = member(expr);
  if (!reads_locals(expr, expr.reference.index)) answers_.emplace_back(&expr, value);
  return value;
}

Datum Printer::member(const Expr& expr) {
  switch (Member(expr.number)) {
    case Member::solved:
      return Datum::of(Value{with_goal(expr).result == Result::solved}, lang::Type::boolean);
    case Member::moves:
      return Datum::of(static_cast<Value>(solved(expr).moves.value()));
    case Member::cost:
      return number(expr, solved(expr).cost.value());
    case Member::count:
      solved(expr);
      if (solver_.counted().infinite) {
        lang::refuse(expr.at, "there is no end of best plans, since some moves cost nothing");
      }
      return number(expr, solver_.counted().count.value());
    case Member::plan: {
      const Plan& plan = solved(expr).plans.front();
      check_length(build_.at(expr.at), static_cast<double>(plan.moves));
      std::vector<Datum> moves;
      for (std::uint64_t step = 1; step <= plan.moves; ++step) {
        const lang::Builder::InBulk cheap(build_);
        moves.push_back(string_of(build_, plan.step(step).move));
      }
      return make_list(build_, std::move(moves));
    }
    case Member::path:
      return path(expr);
    case Member::states:
      return number(expr, solver_.explored().states.value_or(Natural{}));
    case Member::depth:
      return Datum::of(static_cast<Value>(solver_.explored().depth.value_or(0)));
    case Member::values: {
      const Answer found =
          solver_.values(expr.operands[0], expr.operands.size() > 1 ? &expr.operands[1] : nullptr);
      if (!found.values) return make_list(build_, {});
      return list_of_numbers(build_.at(expr.at), *found.values,
                             solver_.loader.type_of(found.value_type));
    }
    default:
      return Datum::of(static_cast<Value>(case_number_));
  }
}

const Answer& Printer::with_goal(const Expr& expr) {
  if (!stages_.has_goal) lang::refuse(expr.at, "answer.{} needs a `goal` line", expr.word);
  const lang::Scoped not_within(unroller_.answer, nullptr);
  return solver_.best();
}

const Answer& Printer::solved(const Expr& expr) {
  const Answer& best = with_goal(expr);
  if (best.result == Result::solved) return best;
  lang::refuse(
      expr.at,
      "the goal cannot be reached, so there is no {0}; write `{0} if answer.solved else -1`",
      expr.at);
}

// With an operand, modulo that.
Datum Printer::number(const Expr& expr, const Natural& natural) {
  if (expr.operands.empty()) {
    if (const auto value = text::to_number(natural.digits)) return Datum::of(*value);
    lang::refuse(expr.at, "this does not fit in 64 bits; print it alone{}",
                 is_member(expr, Member::count) ? ", or write answer.count % m" : "");
  }
  const Value modulus = as_number(build_, known(expr.operands[0])).number;
  if (modulus <= 0) build_.refuse("the modulus of a count must be positive, not {}", modulus);
  __extension__ __int128 rest = 0;
  for (const char digit : natural.digits) rest = (rest * 10 + (digit - '0')) % modulus;
  return Datum::of(static_cast<Value>(rest));
}

Datum Printer::path(const Expr& expr) {
  const Plan& plan = solved(expr).plans.front();
  if (plan.known < plan.moves) throw Stopped{Limit::output};
  std::vector<Datum> lists;  // single values of one type make a table, which may be far longer
  std::vector<Value> numbers;
  const Datum first = in_state(expr.operands[0], plan.start);
  for (std::uint64_t step = 0; step <= plan.moves; ++step) {
    const Datum item = step == 0 ? first : in_state(expr.operands[0], plan.step(step).state);
    if (lists.empty() && !item.list && item.type == first.type) {
      numbers.push_back(item.number);
      continue;
    }
    for (const Value number : std::exchange(numbers, {}))
      lists.push_back(Datum::of(number, first.type));
    lists.push_back(item);
    check_length(build_.at(expr.at), static_cast<double>(lists.size()));
  }
  return lists.empty() ? list_of_numbers(build_, numbers, first.type)
                       : make_list(build_, std::move(lists));
}

Datum Printer::in_state(const Expr& expr, const State& state) {
  const lang::Builder::InBulk cheap(build_);
  return solver_.loader.in_state(state, [&] { return known(expr); });
}

std::pair<std::string, std::string_view> Printer::shown(const lang::Declaration& owner,
                                                        const Expr& expr, const State* state) {
  unroller_.enter(owner);
  const Datum value = state != nullptr ? in_state(expr, *state) : known(expr);
  std::string text;
  write(value, text);
  return {std::move(text), separator_after(value)};
}

}  // namespace decant::judge
