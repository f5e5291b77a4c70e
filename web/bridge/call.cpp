// The one function that the page's worker calls.
#include <emscripten/bind.h>

#include <new>
#include <string>

#include "decant/solve.hpp"
#include "replies.hpp"
#include "setup.hpp"

namespace decant::web {
namespace {

using emscripten::val;

constexpr std::uint64_t memory_limit = 1ULL << 30;  // half of the heap, which can fragment
constexpr std::chrono::seconds distance_limit{10};

Options options_for(const val& on_progress) {
  Options options{.threads = 1, .memory = memory_limit};
  options.progress = [on_progress](const Progress& progress) {
    val report = val::object();
    report.set("depth", static_cast<double>(progress.depth));
    report.set("states", static_cast<double>(progress.states));
    report.set("bytes", static_cast<double>(progress.bytes));
    report.set("seconds", progress.seconds);
    if (progress.done) report.set("done", *progress.done);
    on_progress(report);
    return true;
  };
  return options;
}

val answer_call(const std::string& name, const val& request, Options options) {
  const Puzzle puzzle = read_puzzle(request["setup"]);
  if (name == "lint") {
    static_cast<void>(build_model(puzzle));
    return val::null();
  }
  const Question question = read_question(puzzle, request["setup"]);
  if (name == "solve") return solution(puzzle, question, options, request["width"].as<double>());
  const State state = read_state(request["state"]);
  if (name == "position") return position(puzzle, question, state);
  options.time = distance_limit;
  return distance(puzzle, question, options, state);
}

val place(const Location& where) {
  val reply = val::object();
  reply.set("line", where.line());
  reply.set("column", where.column());
  return reply;
}

val mistake(const InputError& error) {
  val reply = val::object();
  reply.set("message", std::string(error.what()));
  const Location& where = error.where();
  if (where.source && where.source->name == rules_name) {
    val mark = val::object();
    mark.set("from", place(where));
    mark.set("to", place({where.source,
                          std::min(where.offset + where.length, where.source->text.size())}));
    mark.set("cause", error.cause());
    reply.set("mark", mark);
  }
  return reply;
}

val call(const val& message, const val& on_progress) {
  val reply = val::object();
  try {
    reply.set("value", answer_call(message["name"].as<std::string>(), message["request"],
                                   options_for(on_progress)));
  } catch (const InputError& error) {
    reply.set("mistake", mistake(error));
  } catch (const std::bad_alloc&) {
    reply.set("crash", std::string("the browser has no more memory for it"));
  } catch (const std::exception& error) {
    reply.set("crash", std::string(error.what()));
  }
  return reply;
}

}  // namespace

EMSCRIPTEN_BINDINGS(decant) { emscripten::function("call", &call); }

}  // namespace decant::web
