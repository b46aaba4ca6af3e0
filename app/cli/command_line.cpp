// Each command has a function here that binds its options to CLI11.
#include "app/cli/command_line.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <set>
#include <sstream>
#include <utility>

#include "app/cli/manual.h"
#include "app/cli/option_group.h"
#include "app/cli/picture_options.h"
#include "app/cli/render_options.h"
#include "app/commands/bench.h"
#include "app/commands/explain.h"
#include "app/commands/info.h"
#include "app/commands/lessons.h"
#include "app/commands/run.h"
#include "app/commands/step.h"
#include "app/commands/view.h"
#include "app/failure.h"
#include "app/io/console.h"
#include "app/io/signals.h"

namespace rastrum {
namespace {

constexpr const char* kExamples = R"(Examples:
  rastrum                                     a mirror cube under an evening sky
  rastrum helmet.glb                          look at a model
  rastrum --lesson=depth                      open a lesson
  rastrum helmet.glb --shader=toon.frag       shade it with your GLSL, and follow that file as you edit it
  rastrum render helmet.glb --output=a.png    draw it into a file, with no display
  rastrum render part.stl --up=+z --azimuth=60 --background=0,0,0,0 --output=a.png
  rastrum render helmet.glb --size=512x512 --turntable=72 --output=spin.webp
  rastrum render models/ --size=256x256 --output=thumbs/{model}.jpg --skip-existing
  rastrum bench sponza.gltf --shading=phong --samples=1 --threads=4
  rastrum bench --suite --output=report.html  measure this machine
  rastrum run glmark2-es2                     run an OpenGL ES program with no GPU
  rastrum run --capture=a.rastrum ./my_game   F12 saves a frame; 'rastrum explain a.rastrum' says why it is black

'rastrum COMMAND --help' lists a command's options.)";

// The options live as long as the command does.
template <class Options>
std::pair<OptionGroup, Options&> addCommand(CLI::App& app, const char* name, const char* help,
                                            void (*run)(const Options&)) {
  const auto options = std::make_shared<Options>();
  CLI::App& command = *app.add_subcommand(name, help);
  command.final_callback([options, run] { run(*options); });
  if constexpr (requires { options->picture; }) addPictureOptions(command, options->picture);
  return {{command, "Options"}, *options};
}

void addView(CLI::App& app) {
  auto [group, options] = addCommand(app, "view", "Open a window (the default)", runView);
  allowManyModels(group.command,
                  "Files (.gltf, .glb, .obj, .stl, .ply), as one scene, or a .rastrum; without any, a lesson",
                  [&subject = options.picture.subject](const std::string& name) {
                    (subject.model.empty() ? subject.model : subject.furtherModels.emplace_back()) = name;
                  });
  group.flag("--watch", "Reload when a file changes", options.watch);
}

void addRender(CLI::App& app) {
  auto [group, options] = addCommand(app, "render", "Draw pictures and data into files", runRender);
  addRenderOptions(group.command, options);
}

void addBench(CLI::App& app) {
  auto [group, options] = addCommand(app, "bench", "Time frames while the camera orbits", runBench);
  group.value("--frames", "N", "How many to time [30]", options.frames, wholeIn(1, 1'000'000));
  group.flag("--json", "Print the result as JSON", options.json);
  group.value("-o,--output", "FILE",
              "Keep the last frame as .png, or the suite's report as .json, .csv or .html", options.output);

  const OptionGroup suite{group.command, "Suite"};
  auto* runsSuite = suite.flag("--suite", "Time generated workloads, and not a model", options.runsSuite);
  for (CLI::Option* option : group.command.get_options())
    if (!std::set<std::string>{"--help", "--suite", "--threads", "--simd", "--json", "--output"}.contains(
            option->get_name()))
      option->excludes(runsSuite);
  suite.list("--only", "TEXT", "Workloads whose names contain this; repeatable", options.suite.only)
      ->needs(runsSuite);
  suite.value("--seconds", "S", "How long to time each [1.5]", options.suite.seconds, numberIn(0, 3600))
      ->needs(runsSuite);
  suite
      .flag("--sweep-threads", "Run each on 1, 2, 4 and so on up to all threads", options.suite.sweepThreads)
      ->needs(runsSuite);
  suite
      .value("--seed", "N", "Chooses the sizes of textures [the baseline's, or 1]", options.suite.seed,
             wholeIn(0, 1'000'000))
      ->needs(runsSuite);
  suite.flag("--sweep-simd", "Run each on every SIMD target", options.suite.sweepSimd)->needs(runsSuite);
  suite.value("--baseline", "FILE.json", "Compare with an earlier report", options.baseline)
      ->needs(runsSuite);
}

constexpr const char* kPixelHelp = "Counted from 0,0 at the top left [one near the middle]";

void addPassOptions(const OptionGroup& group, inspector::PassChoice& pass) {
  group.value("--pass", "N", "Which pass, such as a shadow map's, counted from 0 [the picture's]",
              pass.number, wholeIn(0, INT_MAX));
  group.value("--layer", "N", "Which layer, in a pass of several [0]", pass.layer, wholeIn(0, INT_MAX));
}

void addStep(CLI::App& app) {
  auto [group, options] =
      addCommand(app, "step", "Follow a primitive through the stages, as a web page", runStep);
  group.value("-o,--output", "DIR", "Where the page, its pictures and trace.json go", options.output)
      ->required();
  addPassOptions(group, options.pass);
  group.value("--draw", "N", "The draw to follow [the one seen at the pixel]", options.selection.draw,
              wholeIn(0, INT_MAX));
  group.value("--primitive", "N", "Which of its primitives [the one seen at the pixel]",
              options.selection.primitive, wholeIn(0, INT_MAX));
  group.value("--pixel", "X,Y", kPixelHelp, options.selection.pixel, parsePixel);
  group.value("--variable", "NAME", "A variable of a GLSL shader, to show as an image", options.variable);
}

void addExplain(CLI::App& app) {
  auto [group, options] =
      addCommand(app, "explain", "Tell why a pixel has its colour, or why a capture is black", runExplain);
  addPassOptions(group, options.pass);
  group.value("--pixel", "X,Y", kPixelHelp, options.pixel, parsePixel);
  group.flag("--json", "Print the result as JSON", options.json);
}

void addInfo(CLI::App& app) {
  auto [group, options] = addCommand(app, "info", "List what a model file holds", runInfo);
  group.value("MODEL", "", "A .gltf, .glb, .obj, .stl or .ply file", options.model)->required();
  group.list("--asset-root", "DIR", "A further folder that the model may read; repeatable",
             options.assetRoots);
  group.flag("--strict", "Fail on any warning", options.strict);
  group.flag("--json", "Print the result as JSON", options.json);
}

void addLessons(CLI::App& app) {
  auto [group, options] = addCommand(app, "lessons", "List the lessons, or describe one", runLessons);
  group.value("NAME", "", "The lesson whose notes and switches to show", options.name);
}

RunOptions& addRun(CLI::App& app) {
  auto [group, options] = addCommand(app, "run", "Start a program on the OpenGL driver", runProgram);
  group.value("PROGRAM", "", "Any that uses OpenGL 3.3, or OpenGL ES 2.0 or 3.0", options.program)
      ->required();
  group.list("ARGUMENTS", "", "All that follows PROGRAM is its own", options.arguments);
  addRendererOptions(group, options);
  group
      .value("--gl-version", "VERSION",
             "Claim this later OpenGL, up to 4.6, for a program that uses only 3.3 [3.3]", options.glVersion)
      ->check(CLI::IsMember({"3.3", "4.0", "4.1", "4.2", "4.3", "4.4", "4.5", "4.6"}).description(""));
  auto* const capture =
      group.value("--capture", "FILE.rastrum", "Save a frame, to open in place of a model", options.capture);
  group
      .value("--frame", "N", "Which, counted from 1 [at F12; without a window, the first]", options.frame,
             wholeIn(1, INT_MAX))
      ->needs(capture);
  group.flag("--verbose", "Explain each OpenGL error on standard error", options.verbose);
  return options;
}

std::string versionText() {
  std::vector<std::string_view> targets;
  for (const Simd simd : supportedSimd()) targets.push_back(name(simd));
  return fmt::format("rastrum {}\nSIMD targets on this CPU: {}\nCores: {}", RASTRUM_VERSION,
                     fmt::join(targets, " "), availableCores());
}

// Puts `view` first unless a command is named. CLI11 takes the arguments from the last to the first.
std::vector<std::string> withCommand(CLI::App& app, std::span<const char* const> arguments) {
  std::vector<std::string> reversed(arguments.rbegin(), arguments.rend());
  const auto isCommand = [&](const std::string& word) {
    return !app.get_subcommands([&](CLI::App* command) { return command->check_name(word); }).empty();
  };
  const bool asksAboutUs = !reversed.empty() && app.get_option_no_throw(reversed.back());
  if (asksAboutUs) return reversed;
  if (const auto command = std::ranges::find_if(arguments, isCommand); command == arguments.end()) {
    reversed.emplace_back("view");
  } else {
    // Options may stand before the command.
    const auto place = reversed.end() - 1 - (command - arguments.begin());
    std::rotate(place, place + 1, reversed.end());
  }
  return reversed;
}

// After `run`, takes the words that follow PROGRAM out of `reversed`, so that CLI11 never sees them.
std::vector<std::string> takeProgramArguments(const CLI::App& app, std::vector<std::string>& reversed) {
  if (reversed.empty() || reversed.back() != "run") return {};
  auto word = reversed.rbegin() + 1;
  const auto advance = [&] { return word != reversed.rend() ? *word++ : ""; };
  for (std::string taken = advance(); taken.starts_with('-');) {
    const CLI::Option* const option = app.get_subcommand("run")->get_option_no_throw(taken);
    if (option != nullptr && option->get_items_expected_min() > 0) advance();
    if (std::exchange(taken, advance()) == "--") break;
  }
  std::vector<std::string> arguments(word, reversed.rend());
  reversed.erase(reversed.begin(), word.base());
  return arguments;
}

void run(int count, const char* const* arguments) {
  CLI::App app("rastrum draws 3D models on the CPU, and shows how a GPU does it.", "rastrum");
  app.footer(kExamples);
  app.set_version_flag("--version", versionText, "Print the version and this CPU's SIMD targets");
  app.require_subcommand(1);
  addView(app);
  addRender(app);
  addBench(app);
  addStep(app);
  addExplain(app);
  addInfo(app);
  addLessons(app);
  RunOptions& runOptions = addRun(app);
  addManualCommand(app);
  try {
    std::vector<std::string> words = withCommand(app, {arguments + 1, arguments + count});
    runOptions.arguments = takeProgramArguments(app, words);
    app.parse(std::move(words));
  } catch (const CLI::Success& helpOrVersion) {
    std::ostringstream text;
    app.exit(helpOrVersion, text);
    printResult(text.str());
  }
}

}  // namespace

int runCommandLine(int count, const char* const* arguments) {
  turnSignalsIntoWriteErrors();
  try {
    run(count, arguments);
    return int(ExitCode::Success);
  } catch (const CLI::ParseError& fault) {
    printMessage(fault.what(), std::array{std::string("Try 'rastrum --help'.")});
    return int(ExitCode::WrongOption);
  } catch (const Failure& failure) {
    printMessage(failure.what(), failure.furtherLines);
    return int(failure.exitCode);
  } catch (const std::exception& fault) {
    printMessage(messageOf(fault));
    return int(ExitCode::Failure);
  }
}

}  // namespace rastrum
