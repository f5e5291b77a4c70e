// Making puzzles, and asking about them.
#include <utility>

#include "bindings.hpp"
#include "decant/picture.hpp"
#include "decant/solve.hpp"
#include "pickling.hpp"

namespace decant::python {
namespace {

// A mistake shows where the puzzle is made, and not at the first question.
SharedPuzzle share(Puzzle puzzle) {
  bool has_goal = !std::holds_alternative<Jugs>(puzzle);
  if (std::holds_alternative<Rules>(puzzle)) {
    run_interruptibly([&] { has_goal = build_model(puzzle).goal.has_value(); });
  } else {
    validate(puzzle, {has_goal ? Ask::hardest : Ask::explore});
  }
  return {std::make_shared<const Puzzle>(std::move(puzzle)), has_goal};
}

SharedPuzzle make_jugs(nb::handle capacities, nb::handle start, bool tap, bool drain, bool water) {
  return share(Jugs{to_amounts(capacities, "a capacity"), to_amounts(start, "an amount in start"),
                    tap, drain, water});
}

SharedPuzzle make_stones(nb::handle heaps) { return share(Stones{to_amounts(heaps, "a heap")}); }

SharedPuzzle make_splits(nb::handle heaps, nb::handle first, nb::handle last) {
  return share(Splits{static_cast<std::size_t>(to_value(heaps, "heaps", {1})),
                      to_value(first, "a total"), to_value(last, "a total")});
}

Rules make_rules(nb::handle name, nb::handle text, const nb::tuple& settings,
                 const nb::dict& params) {
  Rules rules{{to_bytes(name), to_bytes(text)}, {}};
  for (const nb::handle setting : settings) rules.params.push_back(to_bytes(setting));
  for (const auto [key, value] : params) {
    const std::string param = to_bytes(key);
    rules.values.emplace_back(param, to_constant(value, "the param " + param));
  }
  return rules;
}

SharedPuzzle puzzle_of(Rules rules, nb::handle input) {
  if (!input.is_none()) rules.input = Source{"input", to_bytes(input)};
  return share(std::move(rules));
}

// `detail` is whatever else the kind of question takes.
void add_detail(const Puzzle& puzzle, nb::handle detail, Question& question) {
  if (question.ask == Ask::plan && !is_true(detail)) question.steps.last = 0;
  if (question.ask == Ask::plans) question.plans = to_value(detail, "the number of plans", {1});
  if (question.ask == Ask::check) question.plan = {"plan", to_bytes(detail)};
  if (question.ask == Ask::values) {
    question.values = to_bytes(detail[0]);
    question.where = to_goal(puzzle, detail[1], "where");
  }
  if (question.ask == Ask::explore) {
    question.levels = is_true(detail[0]);
    question.up_to_symmetry = is_true(detail[1]);
  }
}

Reply ask(const SharedPuzzle& shared, Ask kind, nb::handle goal, nb::handle total, nb::handle depth,
          nb::handle detail, const nb::dict& options) {
  const Puzzle& puzzle = *shared.puzzle;
  Reply reply{shared.puzzle, {kind, to_goal(puzzle, goal, "goal"), {1, Steps::all}}};
  Question& question = reply.question;
  if (!total.is_none()) {
    if (!goal.is_none()) throw InputError("give a goal or a total, not both");
    question.goal = goal::Total{to_value(total, "total", {0})};
  }
  if (kind == Ask::plan && goal.is_none() && total.is_none() && !shared.has_goal) {
    throw InputError("this puzzle has no goal of its own; give one, or call explore()");
  }
  if (!depth.is_none()) question.depth = to_value(depth, "depth", {0});
  add_detail(puzzle, detail, question);
  // By default, levels are counted where a picture would chart them.
  const auto find = kind == Ask::explore && detail[0].is_none() ? solve_for_picture : solve;
  reply.answer = Call(options).run([&](const Options& set) { return find(puzzle, question, set); });
  return reply;
}

}  // namespace

void bind_puzzles(nb::module_& module) {
  nb::enum_<Ask>(module, "Ask")
      .value("PLAN", Ask::plan)
      .value("POSSIBLE", Ask::possible)
      .value("ANY_PLAN", Ask::any_plan)
      .value("COUNT", Ask::count)
      .value("PLANS", Ask::plans)
      .value("EXPLORE", Ask::explore)
      .value("VALUES", Ask::values)
      .value("HARDEST", Ask::hardest)
      .value("CHECK", Ask::check);
  picklable(nb::class_<SharedPuzzle>(module, "Puzzle"))
      .def("ask", &ask, nb::arg(), nb::arg().none(), nb::arg().none(), nb::arg().none(),
           nb::arg().none(), nb::arg());
  module.def("jugs", &make_jugs);
  module.def("stones", &make_stones);
  module.def("splits", &make_splits);
  picklable(nb::class_<Rules>(module, "Rules")).def("puzzle", &puzzle_of, nb::arg().none());
  module.def("rules", &make_rules, nb::arg(), nb::arg().none(), nb::arg(), nb::arg());
}

}  // namespace decant::python
