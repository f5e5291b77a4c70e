#include <algorithm>
#include <string>
#include <string_view>

#include "bindings.hpp"
#include "decant/naming.hpp"

namespace {

// "--any-plan" is the method any_plan(), and "--start 0,5" is the keyword start=[0,5].
std::string python_name(std::string_view option, std::string_view value) {
  if (option == "--steps" || option == "shell") return "";
  if (option == "--input") return "load_problem().puzzle(input)";
  if (option == "jugs" || option == "stones") return std::string(option) + "(3, 5)";
  std::string name(option.substr(2));
  std::replace(name.begin(), name.end(), '-', '_');
  for (const char* method : {"possible", "any_plan", "explore", "hardest", "values", "plans"}) {
    if (name == method) return name + "()";
  }
  if (value.empty()) return name;
  const std::string given(value);
  if (given == "empty") return name + "='empty'";
  if (const std::size_t dots = given.find(".."); dots != std::string::npos) {
    return name + "=range(" + given.substr(0, dots) + ", " + given.substr(dots + 2) + " + 1)";
  }
  return name + (name == "start" ? "=[" + given + "]" : "=" + given);
}

}  // namespace

// NOLINTNEXTLINE(performance-unnecessary-value-param)
NB_MODULE(_core, module) {
  namespace python = decant::python;
  nanobind::set_leak_warnings(false);  // a daemon thread rightly keeps its objects at exit
  decant::name_inputs(python_name);
  module.attr("__version__") = DECANT_VERSION;
  const nanobind::exception<decant::InputError> error(module, "InputError", PyExc_ValueError);
  error.attr("__doc__") = "A mistake in a puzzle, a question or an input.";
  error.attr("__module__") = "decant";
  python::bind_replies(module);
  python::bind_puzzles(module);
  python::bind_tools(module);
}
