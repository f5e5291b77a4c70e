// manual and completion: the grammar, written out for man and for Bash.
#include <fmt/format.h>

#include "arguments.hpp"
#include "decant/judge.hpp"
#include "files.hpp"

namespace decant::cli {
namespace {

std::string roff(std::string_view plain) {
  std::string escaped = "\\&";  // so that a leading dot or quote is no request
  for (const char letter : plain) {
    if (letter == '\'') {
      escaped += "\\(aq";
    } else if (letter == '-') {
      escaped += "\\-";
    } else {
      escaped += letter;
    }
  }
  return escaped;
}

std::string manual_section(const Command& command) {
  std::string page =
      fmt::format(".SS decant {} {}\n{}.\n{}\n", command.name, roff(command.operands),
                  roff(command.summary), roff(command.details));
  for (const OptionGroup& group : command.groups) {
    page += fmt::format(".PP\n{}:\n", roff(group.title));
    for (const Option* option : group.options) {
      page += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff(option->name),
                          roff(option->value), roff(option->help));
    }
  }
  page += ".PP\nExamples:\n.IP\n.EX\n";
  for (const std::string_view example : command.examples) page += roff(example) + "\n";
  return page + ".EE\n";
}

std::string operand_choices(const Command& command) {
  std::string words = command.run == run_generate ? "jugs stones " : "";
  if (command.operands.find("PROBLEM") != std::string_view::npos) {
    for (const JudgeProblem& problem : judge_problems()) words += fmt::format("{} ", problem.name);
  }
  return words;
}

// Arms of a `case` on "command previous-word current-word".
std::string completion_cases(const Command& command) {
  std::string cases;
  std::string names = "--help";
  for (const Option* option : command.options()) {
    names += fmt::format(" {}", option->name);
    if (option->value.empty()) continue;
    cases +=
        fmt::format("    '{} {} '*) words='{}' ;;\n", command.name, option->name, option->choices);
  }
  return cases + fmt::format("    '{0} '*' -'*) words='{1}' ;;\n    '{0} {0} '*) words='{2}' ;;\n",
                             command.name, names, operand_choices(command));
}

}  // namespace

Exit run_manual(const Arguments& arguments) {
  arguments.at_most_operands(0);
  std::string page = fmt::format(
      ".TH DECANT 1 \"\" \"decant {}\"\n.SH NAME\ndecant \\- {}\n.SH SYNOPSIS\n"
      ".B decant\n.I COMMAND\n[\\fIARGUMENTS\\fR] [\\fIOPTIONS\\fR]\n.SH COMMANDS\n",
      DECANT_VERSION, program_summary);
  for (const Command& command : commands()) page += manual_section(command);
  print(page + fmt::format(".SH EXIT STATUS\n.nf\n{}.fi\n.SH ENVIRONMENT\n.TP\n.B NO_COLOR\n"
                           "If set and not empty, text has no colour.\n",
                           roff(exit_codes_help)));
  return Exit::answered;
}

Exit run_completion(const Arguments& arguments) {
  arguments.at_most_operands(0);
  std::string names;
  std::string cases;
  for (const Command& command : commands()) {
    names += fmt::format("{} ", command.name);
    cases += completion_cases(command);
  }
  print(fmt::format(R"sh(_decant() {{
  local words= current=${{COMP_WORDS[COMP_CWORD]}}
  case "${{COMP_WORDS[1]}} ${{COMP_WORDS[COMP_CWORD - 1]}} $current" in
{}  esac
  if ((COMP_CWORD == 1)); then words='{}--help --version'; fi
  COMPREPLY=($(compgen -W "$words" -- "$current"))
}}
complete -o default -F _decant decant
)sh",
                    cases, names));
  return Exit::answered;
}

}  // namespace decant::cli
