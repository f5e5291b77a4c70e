// An answer's parts as Python's values. Each is converted only when it is read.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "bindings.hpp"
#include "decant/picture.hpp"
#include "decant/render.hpp"
#include "output/render/shown.hpp"
#include "pickling.hpp"

namespace decant::python {
namespace {

// In pieces, since Python refuses to read more than a few thousand digits at once.
nb::object big_integer(std::string_view digits) {
  constexpr std::size_t most_at_once = 600;
  if (digits.size() <= most_at_once) return nb::int_(nb::str(digits.data(), digits.size()));
  const std::size_t low = digits.size() / 2;
  return big_integer(digits.substr(0, digits.size() - low)) * nb::int_(10).attr("__pow__")(low) +
         big_integer(digits.substr(digits.size() - low));
}

nb::object to_python(const std::optional<Natural>& number) {
  return number ? big_integer(number->digits) : nb::none();
}

nb::object to_python(const ValueType& type, Value value) {
  if (type.kind == ValueType::Kind::integer) return nb::int_(value);
  if (type.kind == ValueType::Kind::boolean) return nb::bool_(value != 0);
  return nb::cast(type.text(value));
}

nb::object to_python(const Shape& shape, const ValueType& type, const State& state) {
  if (!shape.list) return to_python(type, state[shape.slot]);
  nb::list items;
  for (const Shape& item : shape.items) items.append(to_python(item, type, state));
  return items;
}

nb::tuple to_tuple(const State& state) { return nb::tuple(nb::cast(state)); }

nb::object to_python(const Reply& reply, const std::optional<State>& state) {
  if (!state) return nb::none();
  if (render::has_amounts(*reply.puzzle)) return to_tuple(*state);
  nb::dict variables;
  for (const Variable& variable : reply.answer.layout) {
    variables[variable.name.c_str()] = to_python(variable.shape, variable.type, *state);
  }
  return variables;
}

nb::object values_of(const Reply& reply) {
  if (!reply.answer.values) return nb::none();
  nb::list values;
  for (const Value value : *reply.answer.values)
    values.append(to_python(reply.answer.value_type, value));
  return values;
}

nb::tuple step_of(const Reply& reply, std::size_t plan, std::uint64_t number) {
  const Plan& chosen = reply.answer.plans.at(plan);
  if (number < 1 || number > chosen.known) throw nb::index_error();
  const Step step = chosen.step(number);
  return nb::make_tuple(number, step.move, to_python(reply, step.state));
}

nb::list plans_of(const Reply& reply) {
  nb::list plans;
  for (const Plan& plan : reply.answer.plans) {
    plans.append(nb::make_tuple(to_python(reply, plan.start), plan.moves));
  }
  return plans;
}

// As the command line shows it by default, with only the first steps of a long plan.
template <std::string (*show)(const Puzzle&, const Question&, const Answer&)>
std::string shown(const Reply& reply) {
  Question question = reply.question;
  question.steps.last = std::min(question.steps.last, Steps{}.last);
  std::string text;
  run_interruptibly([&] { text = show(*reply.puzzle, question, reply.answer); });
  return text;
}

template <auto field>
auto field_of(const Reply& reply) {
  return reply.answer.*field;
}

void bind_reports(nb::module_& module) {
  picklable(nb::class_<Progress>(module, "Progress", "How far a search has come."))
      .def_ro("depth", &Progress::depth, "The level that is being searched.")
      .def_ro("states", &Progress::states, "How many states have been found.")
      .def_ro("bytes", &Progress::bytes, "The memory in use.")
      .def_ro("seconds", &Progress::seconds, "The time since the search began.")
      .def_ro("done", &Progress::done, "From 0 to 1, or None where the end is not known.");
  picklable(nb::class_<Record>(module, "Record", "The hardest start of one total."))
      .def_ro("total", &Record::total)
      .def_ro("moves", &Record::moves)
      .def_ro("unsolvable", &Record::unsolvable)
      .def_prop_ro("start", [](const Record& record) { return to_tuple(record.start); })
      .def("__repr__", [](const Record& record) {
        return nb::str("Record(total={}, moves={}, start={})")
            .format(record.total, record.moves, to_tuple(record.start));
      });
}

}  // namespace

void bind_replies(nb::module_& module) {
  bind_reports(module);
  using R = const Reply&;
  picklable(nb::class_<Reply>(module, "Reply"))
      .def_prop_ro("result", [](R reply) { return name(reply.answer.result); })
      .def_prop_ro("method", [](R reply) { return name(reply.answer.method); })
      .def_prop_ro("limit",
                   [](R reply) {
                     return reply.answer.limit ? nb::cast(name(*reply.answer.limit)) : nb::none();
                   })
      .def_prop_ro("reason", &field_of<&Answer::reason>)
      .def_prop_ro("clipped", &field_of<&Answer::clipped>)
      .def_prop_ro("explanation", &field_of<&Answer::explanation>)
      .def_prop_ro("moves", &field_of<&Answer::moves>)
      .def_prop_ro("optimal", &field_of<&Answer::optimal>)
      .def_prop_ro("infinite", &field_of<&Answer::infinite>)
      .def_prop_ro("depth", &field_of<&Answer::depth>)
      .def_prop_ro("levels", &field_of<&Answer::levels>)
      .def_prop_ro("complete", &field_of<&Answer::complete>)
      .def_prop_ro("table", &field_of<&Answer::table>)
      .def_prop_ro("unsolvable", [](R reply) { return to_python(reply.answer.unsolvable); })
      .def_prop_ro("records", &field_of<&Answer::records>)
      .def_prop_ro("symmetries", [](R reply) { return to_python(reply.answer.symmetries); })
      .def_prop_ro("cost", [](R reply) { return to_python(reply.answer.cost); })
      .def_prop_ro("count", [](R reply) { return to_python(reply.answer.count); })
      .def_prop_ro("states", [](R reply) { return to_python(reply.answer.states); })
      .def_prop_ro("farthest", [](R reply) { return to_python(reply, reply.answer.farthest); })
      .def_prop_ro("start", [](R reply) { return to_python(reply, reply.answer.start); })
      .def_prop_ro("valid", [](R reply) { return reply.answer.verdict.value_or(Verdict{}).valid; })
      .def_prop_ro("shortest",
                   [](R reply) { return reply.answer.verdict.value_or(Verdict{}).shortest; })
      .def_prop_ro("values", &values_of)
      .def_prop_ro("plans", &plans_of)
      .def("step", &step_of)
      .def("text", &shown<to_text>)
      .def("json", &shown<to_json>)
      .def("svg", &shown<to_svg>)
      .def("dot", &shown<to_dot>);
}

}  // namespace decant::python
