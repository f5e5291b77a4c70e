// All JSON is written here, since its library is slow to compile.
#include <nlohmann/json.hpp>
#include <utility>

#include "decant/render.hpp"
#include "render/page.hpp"
#include "render/shown.hpp"

namespace decant {
namespace render {
namespace {

using Json = nlohmann::ordered_json;

// Readers that hold numbers as doubles would round a larger one.
constexpr Value largest_exact = Value{1} << 53;

template <typename Integer>
Json exact(Integer number) {
  const bool fits =
      std::cmp_less_equal(number, largest_exact) && std::cmp_greater_equal(number, -largest_exact);
  return fits ? Json(number) : Json(std::to_string(number));
}

Json exact(const Natural& number) {
  constexpr std::size_t digits_in_64_bits = 19;
  return number.digits.size() <= digits_in_64_bits ? exact(std::stoull(number.digits))
                                                   : Json(number.digits);
}

Json typed(const ValueType& type, Value value) {
  if (type.kind == ValueType::Kind::integer) return exact(value);
  if (type.kind == ValueType::Kind::boolean) return value != 0;
  return type.text(value);
}

// Writes one object on one line. Lists that may be long are written item by item, never held.
class ObjectWriter {
 public:
  explicit ObjectWriter(Page& page) : page_(&page) {}

  void key(std::string_view name) {
    page_->print("{}\"{}\":", std::exchange(separator_, ','), name);
  }
  void value(const Json& json) {
    page_->write(json.dump(-1, ' ', false, Json::error_handler_t::replace));
  }
  void field(std::string_view name, const Json& json) {
    key(name);
    value(json);
  }
  template <typename Number>
  void number(std::string_view name, const std::optional<Number>& number) {
    if (number) field(name, exact(*number));
  }

  // Calls write_item(i) for i in begin..<end.
  template <typename WriteItem>
  void list(std::uint64_t begin, std::uint64_t end, const WriteItem& write_item) {
    page_->write("[");
    for (std::uint64_t i = begin; i < end; ++i) {
      if (i > begin) page_->write(",");
      write_item(i);
    }
    page_->write("]");
  }
  template <typename Item, typename ToJson>
  void list(std::string_view name, const std::vector<Item>& items, const ToJson& to_json) {
    key(name);
    list(0, items.size(), [&](std::uint64_t i) { value(to_json(items[i])); });
  }

  void close() { page_->line("}"); }

 private:
  Page* page_;
  char separator_ = '{';
};

class AnswerWriter {
 public:
  AnswerWriter(ObjectWriter& out, const Answer& answer, bool amounts)
      : out_(&out), answer_(&answer), amounts_(amounts) {}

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
    out_->number("states", answer.states);
    out_->number("depth", answer.depth);
    if (answer.complete) out_->field("complete", *answer.complete);
  }

  void write_all(const Question& question, bool sweep) {
    const Answer& answer = *answer_;
    write_outcome();
    if (answer.farthest) out_->field("farthest", state_json(*answer.farthest));
    if (!answer.levels.empty()) out_->list("levels", answer.levels, exact<std::uint64_t>);
    if (answer.values) {
      out_->list("values", *answer.values, [&](Value x) { return typed(answer.value_type, x); });
    }
    if (answer.start) out_->field("start", state_json(*answer.start));
    if (sweep) {
      const auto record_json = [&](const Record& record) {
        return Json{{"total", exact(record.total)},
                    {"moves", exact(record.moves)},
                    {"start", state_json(record.start)}};
      };
      out_->list("records", answer.records, record_json);
      out_->list("table", answer.table, record_json);
    }
    if (!answer.plans.empty()) write_plans(question);
  }

 private:
  void write_plans(const Question& question) {
    const std::vector<Plan>& plans = answer_->plans;
    if (question.ask == Ask::plans) {
      out_->list("starts", plans, [&](const Plan& plan) { return state_json(plan.start); });
      out_->key("plans");
      out_->list(0, plans.size(), [&](std::uint64_t i) { write_steps(plans[i], question.steps); });
    } else {
      if (!answer_->start) out_->field("start", state_json(plans.front().start));
      out_->key("plan");
      write_steps(plans.front(), question.steps);
    }
  }

  void write_steps(const Plan& plan, const Steps& wanted) {
    const Steps picked = picked_steps(plan, wanted);
    Json json{{"step", 0}, {"move", ""}, {"state", nullptr}};  // reused, to spare allocations
    out_->list(picked.first, picked.last + 1, [&](std::uint64_t number) {
      Step step = plan.step(number);
      json["step"] = exact(number);
      json["move"].get_ref<std::string&>() = std::move(step.move);
      assign_state(json["state"], step.state);
      out_->value(json);
    });
  }

  [[nodiscard]] Json state_json(const State& state) const {
    Json json;
    assign_state(json, state);
    return json;
  }

  void assign_state(Json& json, const State& state) const {
    if (json.is_null()) json = amounts_ ? Json::array() : Json::object();
    if (amounts_) {
      for (std::size_t i = 0; i < state.size(); ++i) json[i] = exact(state[i]);
      return;
    }
    for (const Variable& variable : answer_->layout) {
      assign_shape(json[variable.name], variable.shape, variable.type, state);
    }
  }

  static void assign_shape(Json& json, const Shape& shape, const ValueType& type,
                           const State& state) {
    if (!shape.list) {
      json = typed(type, state[shape.slot]);
    } else if (json.is_null()) {
      json = Json::array();
    }
    for (std::size_t i = 0; i < shape.items.size(); ++i) {
      assign_shape(json[i], shape.items[i], type, state);
    }
  }

  ObjectWriter* out_;
  const Answer* answer_;
  bool amounts_;
};

template <typename WriteFields>
void write_object(const Sink& sink, const WriteFields& write_fields) {
  Page page(sink);
  ObjectWriter out(page);
  write_fields(out);
  out.close();
  page.flush();
}

}  // namespace
}  // namespace render

void write_json(const Puzzle& puzzle, const Question& question, const Answer& answer,
                const Sink& sink) {
  render::write_object(sink, [&](render::ObjectWriter& out) {
    render::AnswerWriter(out, answer, render::has_amounts(puzzle))
        .write_all(question, render::is_sweep(puzzle, question));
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
      out.value({{"name", problems[i].name},
                 {"summary", problems[i].summary},
                 {"input", problems[i].input},
                 {"sample_input", problems[i].sample_input},
                 {"sample_output", problems[i].sample_output}});
    });
  });
}

void write_json(const StressReport& report, const Sink& sink) {
  render::write_object(sink, [&](render::ObjectWriter& out) {
    out.field("passed", !report.failure);
    out.field("tried", render::inputs_tried(report));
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
      out.field("args", exercise.args);
      out.field("statement", exercise.statement);
      render::AnswerWriter(out, exercise.answer, render::has_amounts(exercise.puzzle))
          .write_all(render::question_of(exercise), false);
    });
  }
}

}  // namespace decant
