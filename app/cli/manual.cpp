#include "app/cli/manual.h"

#include <fmt/format.h>

#include "app/io/console.h"

namespace rastrum {
namespace {

std::vector<const CLI::App*> commandsOf(const CLI::App& app) { return app.get_subcommands(nullptr); }

std::string replaceAll(std::string text, std::initializer_list<std::pair<const char*, const char*>> changes) {
  for (const auto& [from, to] : changes) text = CLI::detail::find_and_replace(text, from, to);
  return text;
}

bool takesValue(const CLI::Option& option) { return option.get_items_expected_max() > 0; }
bool takesPath(const CLI::Option& option) {
  return option.get_type_name().starts_with("FILE") || option.get_type_name().starts_with("DIR");
}

// The leading \& keeps a line from being read as a request.
std::string roffText(const std::string& text) {
  return "\\&" + replaceAll(text, {{"\\", "\\e"}, {"-", "\\-"}, {"'", "\\(aq"}, {"\n", "\n\\&"}});
}

std::string roffOptions(const CLI::App& command) {
  std::string text;
  for (const std::string& group : command.get_groups()) {
    if (group != "Options") text += fmt::format(".SS {}\n", roffText(group));
    for (const CLI::Option* option : command.get_options()) {
      if (option->get_group() != group) continue;
      const std::string value = option->get_type_name();
      text +=
          fmt::format(".TP\n\\fB{}\\fR{}\n{}\n", roffText(option->get_name(option->get_positional(), true)),
                      value.empty() ? "" : fmt::format("=\\fI{}\\fR", roffText(value)),
                      roffText(option->get_description()));
    }
  }
  return text;
}

std::string manPage(const CLI::App& app) {
  std::string page = fmt::format(R"(.TH RASTRUM 1 "" "rastrum {}" "User Commands"
.SH NAME
rastrum \- a software rasterizer
.SH SYNOPSIS
\fBrastrum\fR [\fICOMMAND\fR] [\fIMODEL\fR] [\fIOPTION\fR]...
.br
\fBrastrum run\fR [\fIOPTION\fR]... \fIPROGRAM\fR [\fIARGUMENT\fR]...
.SH DESCRIPTION
{}
Defaults are in square brackets.
{})",
                                 RASTRUM_VERSION, roffText(app.get_description()), roffOptions(app));
  for (const CLI::App* command : commandsOf(app))
    page += fmt::format(".SH \"rastrum {}\"\n{}.\n{}", command->get_name(),
                        roffText(command->get_description()), roffOptions(*command));
  return page + fmt::format(R"(.SH "EXIT STATUS"
0 on success, 2 for a wrong option, 3 if a picture differs from its reference, and 1 for any other failure.
\fBrun\fR ends as its program does, or with 127 if that is not found and 126 if it cannot be started.
.SH EXAMPLES
.nf
{}
.fi
)",
                            roffText(app.get_footer().substr(app.get_footer().find('\n') + 1)));
}

std::string bashCompletion(const CLI::App& app) {
  std::string names, cases;
  for (const CLI::App* command : commandsOf(app)) {
    names += " " + command->get_name();
    cases += fmt::format("    [{}]='", command->get_name());
    for (const CLI::Option* option : command->get_options())
      for (const std::string& name : option->get_lnames())
        cases += fmt::format(" --{}{}", name, takesValue(*option) ? "=" : "");
    cases += "'\n";
  }
  return fmt::format(R"sh(_rastrum() {{
  local typed=${{COMP_WORDS[COMP_CWORD]}} command=view word
  local -A options=(
{}  )
  for word in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
    if [[ -n $word && -n ${{options[$word]-}} ]]; then command=$word; break; fi
  done
  if [[ $typed == -* ]]; then
    mapfile -t COMPREPLY < <(compgen -W "${{options[$command]}}" -- "$typed")
    if [[ ${{COMPREPLY[0]-}} == *= ]]; then compopt -o nospace; fi
  elif ((COMP_CWORD == 1)); then
    compopt -o filenames
    mapfile -t COMPREPLY < <(compgen -f -W '{}' -- "$typed")
  fi
}}
complete -o default -F _rastrum rastrum
)sh",
                     cases, names);
}

std::string zshText(const std::string& text) {
  return replaceAll(text, {{"[", "\\["}, {"]", "\\]"}, {":", "\\:"}, {"'", "'\\''"}});
}

std::string zshArguments(const CLI::App& command) {
  std::string text;
  for (const CLI::Option* option : command.get_options())
    for (const std::string& name : option->get_lnames()) {
      const std::string help = zshText(option->get_description());
      text += takesValue(*option)
                  ? fmt::format(" \\\n    '*--{}=[{}]:{}:{}'", name, help, zshText(option->get_type_name()),
                                takesPath(*option) ? "_files" : " ")
                  : fmt::format(" \\\n    '--{}[{}]'", name, help);
    }
  return text;
}

std::string zshCompletion(const CLI::App& app) {
  std::string names, cases;
  for (const CLI::App* command : commandsOf(app)) {
    names += fmt::format("\n  '{}:{}'", command->get_name(), zshText(command->get_description()));
    cases +=
        fmt::format("  {}) _arguments '*:file:_files'{} ;;\n", command->get_name(), zshArguments(*command));
  }
  return fmt::format(R"sh(#compdef rastrum
local -a subcommands=({})
local command=view
if ((CURRENT == 2)); then
  _describe command subcommands
elif ((${{subcommands[(I)${{(b)words[2]}}:*]}})); then
  command=$words[2]
fi
case $command in
{}esac
)sh",
                     names, cases);
}

}  // namespace

void addManualCommand(CLI::App& app) {
  const auto parseKind = [](std::string_view text) {
    constexpr std::string_view kKinds[] = {"man", "bash", "zsh"};
    return parseChoice(text, kKinds);
  };
  const auto kind = std::make_shared<int>();
  CLI::App& command = *app.add_subcommand("manual", "Print the man page, or a shell's completion script");
  OptionGroup{command, "Options"}.value("KIND", "", "man, bash or zsh", *kind, parseKind)->required();
  command.final_callback(
      [&app, kind] { printResult(std::array{manPage, bashCompletion, zshCompletion}[*kind](app)); });
}

}  // namespace rastrum
