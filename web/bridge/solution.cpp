#include "solution.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>
#include <utility>

#include "base/text/option.hpp"
#include "decant/judge.hpp"
#include "decant/picture.hpp"
#include "decant/render.hpp"
#include "decant/solve.hpp"
#include "game.hpp"
#include "output/picture/svg.hpp"
#include "scenes.hpp"

namespace decant::web {
namespace {

using emscripten::val;

Value cost_of(const Step& step, const State& from, Replay& replay) {
  replay.stand_at(from);
  for (std::size_t move = 0; move < replay.moves().size(); ++move) {
    try {
      const Outcome outcome = replay.play(move);
      if (outcome.state == step.state && replay.moves().name(move) == step.move)
        return outcome.cost;
    } catch (const InputError&) {
      continue;  // a plan can pass a state where another move runs into a fault
    }
  }
  throw std::logic_error("a plan does not follow the rules");
}

val plan_scenes(const Puzzle& puzzle, const Question& question, const Answer& answer) {
  const Plan& plan = answer.plans.front();
  const Show show = show_of(puzzle, answer.layout, plan.start);
  const Model model = answer.weighted ? build_model(puzzle, question) : Model();
  Replay replay(model);
  Scenes scenes(answer.layout, show);
  val list = val::array();
  Step step{"", plan.start};
  list.call<void>("push", scenes.make(step));
  const std::uint64_t last = std::min(plan.known, question.steps.last);
  for (std::uint64_t number = 1; number <= last && !scenes.full(); ++number) {
    const State before = std::exchange(step, plan.step(number)).state;
    val scene = scenes.make(step);
    if (answer.weighted) scene.set("cost", std::to_string(cost_of(step, before, replay)));
    list.call<void>("push", scene);
  }
  return list;
}

// A page chokes on millions of levels or values.
std::string bounded_text(const std::function<void(const Sink&)>& write) {
  constexpr std::size_t most_bytes = 200'000;
  std::string text;
  write([&](std::string_view piece) {
    if (text.size() <= most_bytes) text += piece;
  });
  if (text.size() <= most_bytes) return text;
  return text.substr(0, std::min(text.find_last_of(" \n", most_bytes), most_bytes)) +
         "\n… the command line prints the rest\n";
}

// The figures in the middle of the page's room for them.
std::string fitted_figures(const Puzzle& puzzle, const Question& question, const Answer& answer,
                           double width) {
  constexpr double margin = 12;
  const double room = std::max(width, 280.0) - 2 * margin;
  const picture::Drawing figures = picture::draw_figures(puzzle, question, answer, room);
  return figures.height > 0 ? figures.centred(room).document("The answer", margin) : "";
}

}  // namespace

val solution(const Puzzle& puzzle, const Question& question, const Options& options, double width) {
  Answer answer = solve_for_picture(puzzle, question, options);
  val reply = setting(puzzle, question, answer);
  reply.set("summary", picture::heading_of(puzzle, question, answer).summary);
  reply.set("result", std::string(name(answer.result)));
  reply.set("text",
            bounded_text([&](const Sink& sink) { write_text(puzzle, question, answer, sink); }));
  reply.set("figures", fitted_figures(puzzle, question, answer, width));
  reply.set("picture", to_svg(puzzle, question, answer));

  if (answer.start && answer.plans.empty())
    answer = solve_from(*answer.start, puzzle, question, options);
  reply.set("scenes", answer.plans.empty() ? val::array() : plan_scenes(puzzle, question, answer));
  if (!answer.plans.empty()) reply.set("moves", std::to_string(answer.plans.front().moves));
  return reply;
}

val printout(const Rules& rules, const Options& options) {
  const JudgeAnswer answer =
      judge_answer(rules, rules.input.value_or(Source{text::option("--input"), ""}), options);
  val reply = setting(rules, {}, answer);
  reply.set("result", std::string(name(answer.result)));
  reply.set("summary", bounded_text([&](const Sink& sink) {
              answer.limit ? write_text(answer, sink) : sink(answer.output);
            }));
  for (const char* unused : {"text", "figures", "picture"}) reply.set(unused, std::string());
  reply.set("scenes", val::array());
  return reply;
}

}  // namespace decant::web
