#include <utility>

#include "decant/render.hpp"
#include "decant/solve.hpp"
#include "output/render/object_writer.hpp"
#include "output/render/shown.hpp"

namespace decant {
namespace render {
namespace {

// A thousand steps through a large grid would otherwise take gigabytes.
bool boards_fit(const Board& sample, const std::vector<Plan>& plans, const Steps& wanted) {
  constexpr std::uint64_t most_cells = 10'000'000;
  return picked_count(plans, wanted) <= most_cells / cells_in(sample);
}

class AnswerWriter {
 public:
  AnswerWriter(ObjectWriter& out, const Answer& answer, bool amounts, Show show = {})
      : out_(&out), answer_(&answer), amounts_(amounts), show_(std::move(show)) {}

  void write_outcome() {
    const Answer& answer = *answer_;
    out_->field("result", decant::name(answer.result));
    out_->field("method", decant::name(answer.method));
    if (answer.limit) out_->field("limit", decant::name(*answer.limit));
    if (answer.verdict) {
      out_->field("valid", answer.verdict->valid);
      if (answer.verdict->shortest) out_->field("shortest", *answer.verdict->shortest);
    }
    if (!answer.reason.empty()) out_->field("reason", answer.reason);
    if (answer.clipped) out_->field("clipped", true);
    out_->number("moves", answer.moves);
    out_->number("cost", answer.cost);
    if (!answer.optimal) out_->field("optimal", false);
    if (answer.infinite) {
      out_->field("count", "infinite");
    } else {
      out_->number("count", answer.count);
    }
    out_->number("unsolvable", answer.unsolvable);
    out_->number("states", answer.states);
    out_->number("symmetries", answer.symmetries);
    out_->number("depth", answer.depth);
    if (answer.complete) out_->field("complete", *answer.complete);
  }

  void write_all(const Question& question, bool sweep) {
    const Answer& answer = *answer_;
    write_outcome();
    if (answer.farthest) state_field("farthest", *answer.farthest);
    if (!answer.levels.empty()) {
      out_->list("levels", answer.levels, [&](std::uint64_t states) { out_->exact(states); });
    }
    if (answer.values) {
      out_->list("values", *answer.values, [&](Value x) { out_->typed(answer.value_type, x); });
    }
    if (answer.start) state_field("start", *answer.start);
    if (sweep) {
      out_->list("records", answer.records, [&](const Record& row) { write_record(row); });
      out_->list("table", answer.table, [&](const Record& row) { write_record(row); });
    }
    if (!answer.plans.empty()) write_plans(question);
  }

 private:
  void write_record(const Record& record) {
    out_->raw(R"({"total":)");
    out_->exact(record.total);
    out_->raw(R"(,"moves":)");
    out_->exact(record.moves);
    out_->raw(R"(,"start":)");
    write_state(record.start);
    out_->raw(R"(,"unsolvable":)");
    out_->exact(record.unsolvable);
    out_->raw("}");
  }

  void write_plans(const Question& question) {
    const std::vector<Plan>& plans = answer_->plans;
    if (show_ && !boards_fit(show_(plans.front().start), plans, question.steps)) show_ = nullptr;
    if (question.ask == Ask::plans) {
      out_->list("starts", plans, [&](const Plan& plan) { write_state(plan.start); });
      out_->list("plans", plans, [&](const Plan& plan) { write_steps(plan, question.steps); });
    } else {
      if (!answer_->start) state_field("start", plans.front().start);
      if (show_) {
        out_->key("start_board");
        write_board(plans.front().start);
      }
      out_->key("plan");
      write_steps(plans.front(), question.steps);
    }
  }

  void write_steps(const Plan& plan, const Steps& wanted) {
    const Steps picked = picked_steps(plan, wanted);
    out_->list(picked.first, picked.last + 1, [&](std::uint64_t number) {
      const Step step = plan.step(number);
      out_->raw(R"({"step":)");
      out_->exact(number);
      out_->raw(R"(,"move":)");
      out_->recurring(step.move);
      out_->raw(R"(,"state":)");
      write_state(step.state);
      if (show_) {
        out_->raw(R"(,"board":)");
        write_board(step.state);
      }
      out_->raw("}");
    });
  }

  void write_board(const State& state) {
    out_->list(show_(state), [&](const std::vector<Mark>& row) {
      out_->list(row, [&](const Mark& mark) { out_->typed(*mark.type, mark.value); });
    });
  }

  void state_field(std::string_view name, const State& state) {
    out_->key(name);
    write_state(state);
  }

  void write_state(const State& state) {
    if (amounts_) return out_->list(state, [&](Value amount) { out_->exact(amount); });
    out_->raw("{");
    for (const Variable& variable : answer_->layout) {
      if (&variable != answer_->layout.data()) out_->raw(",");
      out_->recurring(variable.name);
      out_->raw(":");
      write_shape(variable.shape, variable.type, state);
    }
    out_->raw("}");
  }

  void write_shape(const Shape& shape, const ValueType& type, const State& state) {
    if (!shape.list) return out_->typed(type, state[shape.slot]);
    out_->list(shape.items, [&](const Shape& item) { write_shape(item, type, state); });
  }

  ObjectWriter* out_;
  const Answer* answer_;
  bool amounts_;
  Show show_;
};

}  // namespace
}  // namespace render

void write_json(const Puzzle& puzzle, const Question& question, const Answer& answer,
                const Sink& sink) {
  render::write_object(sink, [&](render::ObjectWriter& out) {
    render::AnswerWriter(out, answer, render::has_amounts(puzzle),
                         render::show_of_plans(puzzle, answer))
        .write_all(question, is_sweep(puzzle, question));
  });
}

std::string to_json(const Puzzle& puzzle, const Question& question, const Answer& answer) {
  std::string whole;
  write_json(puzzle, question, answer, [&](std::string_view piece) { whole += piece; });
  return whole;
}

void write_json(const Answer& answer, const Sink& sink) { write_json(Jugs{}, {}, answer, sink); }

void write_json(const JudgeAnswer& answer, const Sink& sink) {
  render::write_object(sink, [&](render::ObjectWriter& out) {
    render::AnswerWriter(out, answer, true).write_outcome();
    if (answer.result == Result::solved) out.field("output", answer.output);
  });
}

void write_json(std::span<const JudgeProblem> problems, const Sink& sink) {
  render::write_object(sink, [&](render::ObjectWriter& out) {
    out.key("problems");
    out.list(0, problems.size(), [&](std::uint64_t i) {
      render::ObjectWriter problem = out.inner();
      problem.field("name", problems[i].name);
      problem.field("summary", problems[i].summary);
      problem.field("input", problems[i].input);
      problem.field("sample_input", problems[i].sample_input);
      problem.field("sample_output", problems[i].sample_output);
      problem.raw("}");
    });
  });
}

void write_json(const StressReport& report, const Sink& sink) {
  render::write_object(sink, [&](render::ObjectWriter& out) {
    out.field("passed", !report.failure);
    out.field("tried", render::inputs_tried(report));
    if (report.limit) out.field("limit", name(*report.limit));
    if (!report.failure) return;
    out.field("failure", render::name(report.failure->kind));
    out.field("reason", report.failure->reason);
    out.field("input", report.failure->input);
    out.field("expected", report.failure->expected);
    out.field("got", report.failure->got);
    out.field("errors", report.failure->errors);
  });
}

void write_json(const Worksheet& worksheet, const Sink& sink) {
  for (const Exercise& exercise : worksheet.exercises) {
    render::write_object(sink, [&](render::ObjectWriter& out) {
      out.list("args", exercise.args, [&](const std::string& word) { out.value(word); });
      if (exercise.input.empty()) {
        out.field("statement", exercise.statement);
      } else {
        out.field("input", exercise.input);
        out.field("output", exercise.output);
      }
      render::AnswerWriter(out, exercise.answer, render::has_amounts(exercise.puzzle))
          .write_all(render::question_of(exercise), false);
    });
  }
}

}  // namespace decant
