#include "call.hpp"

#include <algorithm>
#include <array>

#include "base/text/quote.hpp"

namespace decant::python {
namespace {

nb::handle callback(nb::handle value, std::string_view name) {
  if (PyCallable_Check(value.ptr()) != 0) return value;
  throw InputError(std::string(name) + " must be a function, not " +
                   text::quote(as_written(value)));
}

}  // namespace

Call::Call(const nb::dict& keywords) {
  for (const auto [name, value] : keywords) set(as_written(name), value);
  options_.progress = [this](const Progress& progress) { return report(progress); };
}

void Call::set(std::string_view name, nb::handle value) {
  constexpr std::array optional{"threads",   "memory",   "time", "progress",
                                "on_record", "on_level", "work"};
  if (value.is_none() && std::find(optional.begin(), optional.end(), name) != optional.end())
    return;
  if (name == "threads") {
    options_.threads = static_cast<unsigned>(to_value(value, "threads", {1, 1024}));
  } else if (name == "memory") {
    const nb::object bytes =
        nb::isinstance<nb::float_>(value) ? nb::int_(value) : nb::borrow(value);
    options_.memory = to_value(bytes, "memory, in bytes,", {1});
  } else if (name == "time") {
    double seconds = 0;
    if (!nb::try_cast(value, seconds) || !(seconds > 0)) {
      throw InputError("time must be a positive number of seconds, not " +
                       text::quote(as_written(value)));
    }
    options_.time = std::chrono::duration<double>(seconds);
  } else if (name == "method") {
    options_.formulas = is_word(value, name, "auto", "search");
  } else if (name == "reduce") {
    options_.reduce = is_true(value);
  } else if (name == "explain") {
    options_.explain = is_true(value);
  } else if (name == "progress") {
    progress_ = callback(value, name);
  } else if (name == "on_record") {
    options_.record = [this, tell = callback(value, name)](const Record& record) {
      unlocked_->with_gil([&] { tell(Record(record)); });
    };
  } else if (name == "on_level") {
    options_.level = [this, tell = callback(value, name)](std::uint64_t depth,
                                                          std::uint64_t states) {
      unlocked_->with_gil([&] { tell(depth, states); });
    };
  } else if (name == "work") {
    const nb::bytes path(nb::module_::import_("os").attr("fsencode")(value));
    options_.work.emplace(path.c_str(), path.size());
  } else {
    throw nb::type_error(("unexpected keyword argument " + text::quote(name)).c_str());
  }
}

bool Call::report(const Progress& progress) {
  bool go_on = false;
  unlocked_->with_gil([&] {
    try {
      if (PyErr_CheckSignals() != 0) throw nb::python_error();
      go_on = !progress_ || !progress_(Progress(progress)).is(nb::bool_(false));
    } catch (const nb::python_error&) {
      raised_ = std::current_exception();
    }
  });
  return go_on;
}

void run_interruptibly(const std::function<void()>& work) {
  const auto within = [&](const Options& options) { return within_limits(options, work); };
  if (Call(nb::dict()).run(within)) throw std::bad_alloc();
}

}  // namespace decant::python
