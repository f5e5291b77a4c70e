// judge and generate.
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <utility>

#include "bindings.hpp"
#include "decant/generate.hpp"
#include "decant/judge.hpp"
#include "output/render/shown.hpp"

namespace decant::python {
namespace {

// For an answer that holds no state.
Reply bare_reply(Answer answer) {
  return {std::make_shared<const Puzzle>(), {}, std::move(answer)};
}

nb::list problems() {
  nb::list rows;
  for (const JudgeProblem& problem : judge_problems()) {
    rows.append(nb::make_tuple(problem.name, problem.summary, problem.input, problem.sample_input,
                               problem.sample_output));
  }
  return rows;
}

Problem named_problem(nb::handle name) { return to_bytes(name); }

Problem parsed_problem(const Rules& rules) {
  std::optional<Problem> problem;
  run_interruptibly([&] { problem.emplace(rules); });
  return problem.value();
}

nb::tuple judge(const Problem& problem, nb::handle input, const nb::dict& options) {
  Source source{"input", to_bytes(input)};
  const JudgeAnswer answer = Call(options).run(
      [&](const Options& set) { return judge_answer(problem, std::move(source), set); });
  return nb::make_tuple(answer.output, bare_reply(static_cast<const Answer&>(answer)));
}

Reply check_output(const Problem& problem, nb::handle input, nb::handle output,
                   const nb::dict& options) {
  const Source given{"input", to_bytes(input)};
  const Source written{"output", to_bytes(output)};
  return bare_reply(Call(options).run(
      [&](const Options& set) { return judge_check(problem, given, written, set); }));
}

Request to_request(const nb::dict& fields) {
  const auto count = [&](const char* name) {
    return static_cast<std::uint64_t>(to_value(fields[name], name, {0}));
  };
  Request request{is_true(fields["stones"]) ? Request::Kind::stones : Request::Kind::jugs,
                  count("size"), count("moves"), count("number"), count("seed")};
  if (!fields["largest"].is_none()) request.largest = count("largest");
  if (!fields["most_moves"].is_none()) request.most_moves = count("most_moves");
  request.pour_only = is_true(fields["pour_only"]);
  request.empty = !is_word(fields["goal"], "goal", "equal", "empty");
  return request;
}

nb::tuple make_worksheet(const Problem* problem, const nb::dict& fields, const nb::dict& options) {
  const Request request = to_request(fields);
  Worksheet sheet = Call(options).run([&](const Options& set) {
    return problem != nullptr ? generate_from(*problem, request, set) : generate(request, set);
  });
  nb::list exercises;
  for (Exercise& exercise : sheet.exercises) {
    Reply reply{std::make_shared<const Puzzle>(exercise.puzzle), render::question_of(exercise)};
    reply.answer = std::move(exercise.answer);
    exercises.append(
        nb::make_tuple(exercise.statement + exercise.input, exercise.args, std::move(reply)));
  }
  return nb::make_tuple(
      exercises,
      bare_reply({.result = sheet.result, .reason = sheet.reason, .limit = sheet.limit}));
}

}  // namespace

void bind_tools(nb::module_& module) {
  nb::class_<Problem>(module, "Problem")
      .def_static("named", &named_problem)
      .def_static("parsed", &parsed_problem)
      .def("judge", &judge)
      .def("check", &check_output);
  module.def("problems", &problems);
  module.def("generate", &make_worksheet, nb::arg().none(), nb::arg(), nb::arg());
}

}  // namespace decant::python
