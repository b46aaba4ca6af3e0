// Each command has a function here that binds its options to CLI11.
#include "app/command_line.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <set>

#include "app/commands/bench.h"
#include "app/commands/explain.h"
#include "app/commands/info.h"
#include "app/commands/lessons.h"
#include "app/commands/render_options.h"
#include "app/commands/step.h"
#include "app/commands/view.h"
#include "app/failure.h"
#include "app/manual.h"
#include "app/option_group.h"

namespace rastrum {
namespace {

constexpr const char* kExamples = R"(Examples:
  rastrum                                     a mirror cube under an evening sky
  rastrum helmet.glb                          look at a model
  rastrum --lesson=depth                      open a lesson
  rastrum render helmet.glb --output=a.png    draw it into a file, with no display
  rastrum render part.stl --up=+z --azimuth=60 --background=0,0,0,0 --output=a.png
  rastrum render helmet.glb --size=512x512 --turntable=72 --output=spin.webp
  rastrum render models/ --size=256x256 --output=thumbs/{model}.jpg --skip-existing
  rastrum bench sponza.gltf --shading=phong --samples=1 --threads=4
  rastrum bench --suite --output=report.html  measure this machine

'rastrum COMMAND --help' lists a command's options.)";

void addModelOptions(const OptionGroup& group, SubjectOptions& options) {
  group.value("--scene", "INDEX|NAME", "One of the file's scenes", options.scene);
  group.value("--animation", "INDEX|NAME", "The animation that --time moves in [the first]",
              options.animation);
  group.value("--variant", "INDEX|NAME", "One of the file's material variants", options.variant);
  group.list("--asset-root", "DIR", "A further folder that the model may read; repeatable",
             options.assetRoots);
}

void addLookOptions(const OptionGroup& group, SubjectOptions& options) {
  Look& look = options.look;
  group.value("--shading", "NAME", "pbr, unlit, lambert, phong or mirror [pbr]", look.shading, parseShading);
  group.value("--background", "R,G,B[,A]", "From 0 to 1; 0,0,0,0 is transparent", look.background,
              parseColor);
  group.value("--exposure", "FACTOR", "Multiplies the light under pbr [1]", look.exposure, parsePositive);
  group.value("--anisotropy", "N", "Samples for a slanted texture, 1 to 16 [1]", look.anisotropy,
              wholeIn(1, 16));
  group.value("--up", "AXIS", "The model's up: +x, -x, +y, -y, +z or -z [+y; for STL, +z]", options.up,
              parseAxis);
  group.flag("--shadows", "Cast shadows, also on a ground plane", look.shadows);
  group.flag("--edges", "Draw the triangles' edges", look.edges);
}

void addCameraOptions(const OptionGroup& group, SubjectOptions& options) {
  CameraOptions& camera = options.camera;
  auto* azimuth = group.value("--azimuth", "DEGREES", "Around the model, from its front towards its right",
                              camera.azimuthDegrees, parseNumber);
  auto* elevation = group.value("--elevation", "DEGREES", "Above the model, -90 to 90",
                                camera.elevationDegrees, numberIn(-90, 90));
  auto* eye = group.value("--eye", "X,Y,Z", "Where the camera stands", camera.eye, parsePoint);
  auto* target =
      group.value("--target", "X,Y,Z", "What it looks at [the model's centre]", camera.target, parsePoint);
  group.value("--fov", "DEGREES", "The vertical field of view [30]", camera.fovDegrees, numberIn(0.001, 179));
  group.value("--near", "DISTANCE", "The near plane [fitted to the model]", camera.nearDistance,
              parsePositive);
  group.value("--far", "DISTANCE", "The far plane [fitted to the model]", camera.farDistance, parsePositive);
  group.flag("--orthographic", "No perspective", camera.orthographic);
  auto* stored = group.value("--camera", "INDEX|NAME", "One of the file's cameras", options.storedCamera);
  eye->excludes(azimuth, elevation);
  stored->excludes(azimuth, elevation, eye, target);
}

constexpr const char* kModelGroup = "Model";
constexpr const char* kLookGroup = "Look of a model";
constexpr const char* kCameraGroup = "Camera of a model";
constexpr const char* kLessonGroup = "Lesson";

// An option that would be ignored is a mistake.
void checkSubject(const CLI::App& command, const SubjectOptions& options) {
  for (const CLI::Option* option : command.get_options()) {
    const std::string& group = option->get_group();
    const bool forModels = group == kModelGroup || group == kLookGroup || group == kCameraGroup;
    if (option->count() > 0 && forModels && options.model.empty())
      throw CLI::ValidationError(option->get_name(), "this is for a model, and none was given");
    if (option->count() > 0 && group == kLessonGroup && !options.model.empty())
      throw CLI::ValidationError(option->get_name(), "this is for a lesson, but a model was given");
  }
  const CameraOptions& camera = options.camera;
  if (camera.nearDistance && camera.farDistance && *camera.nearDistance >= *camera.farDistance)
    throw CLI::ValidationError("--near", "it must be less than --far");
}

void addPictureOptions(CLI::App& command, PictureOptions& options) {
  SubjectOptions& subject = options.subject;
  const OptionGroup general{command, "Options"};
  general.value("MODEL", "", "A .gltf, .glb, .obj, .stl or .ply file; without one, a lesson", subject.model);
  general.value("--size", "WxH", fmt::format("In pixels [{}x{}]", options.size.x, options.size.y).c_str(),
                options.size, parseSize);
  general.value("--samples", "1|4", "Samples in each pixel [4]", options.samples, parseSamples);
  general.value("--sky", "DIR|FILE.hdr", "Six images named pos-x to neg-z, or a panorama", subject.sky);
  general.value("--time", "SECONDS", "The moment of the animation", subject.seconds, numberIn(0, 1e9));
  general.value("--threads", "N", "How many to use [one for each core]", options.renderer.threads,
                wholeIn(0, kMaxThreads));
  general.value("--simd", "TARGET", "avx512, avx2, sse4 or neon [the fastest]", options.renderer.simd,
                parseSimd);

  const OptionGroup lesson{command, kLessonGroup};
  lesson.value("--lesson", "NAME", "One of 'rastrum lessons' [reflection]", subject.lesson);
  lesson.list("--set", "NAME=VALUE", "Sets one of its switches; repeatable", subject.switches);
  lesson.value("--texture", "FILE", "An image in place of its texture", subject.texture);

  addModelOptions({command, kModelGroup}, subject);
  addLookOptions({command, kLookGroup}, subject);
  addCameraOptions({command, kCameraGroup}, subject);
  command.parse_complete_callback([&] { checkSubject(command, subject); });
}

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
  suite.flag("--sweep-simd", "Run each on every SIMD target", options.suite.sweepSimd)->needs(runsSuite);
  suite.value("--baseline", "FILE.json", "Compare with an earlier report", options.baseline)
      ->needs(runsSuite);
}

constexpr const char* kPixelHelp = "Counted from 0,0 at the top left [one near the middle]";

void addStep(CLI::App& app) {
  auto [group, options] =
      addCommand(app, "step", "Follow a primitive through the stages, as a web page", runStep);
  group.value("-o,--output", "DIR", "Where the page, its pictures and trace.json go", options.output)
      ->required();
  group.value("--draw", "N", "The draw to follow [the one seen at the pixel]", options.wish.draw,
              wholeIn(0, INT_MAX));
  group.value("--primitive", "N", "Which of its primitives [the one seen at the pixel]",
              options.wish.primitive, wholeIn(0, INT_MAX));
  group.value("--pixel", "X,Y", kPixelHelp, options.wish.pixel, parsePixel);
}

void addExplain(CLI::App& app) {
  auto [group, options] = addCommand(app, "explain", "Tell why a pixel has its colour", runExplain);
  group.value("--pixel", "X,Y", kPixelHelp, options.pixel, parsePixel);
  group.flag("--json", "Print the result as JSON", options.json);
}

void addInfo(CLI::App& app) {
  auto [group, options] = addCommand(app, "info", "List what a model file holds", runInfo);
  group.value("MODEL", "", "A .gltf, .glb, .obj, .stl or .ply file", options.model)->required();
  group.list("--asset-root", "DIR", "A further folder that the model may read; repeatable",
             options.assetRoots);
  group.flag("--json", "Print the result as JSON", options.json);
}

void addLessons(CLI::App& app) {
  auto [group, options] = addCommand(app, "lessons", "List the lessons, or describe one", runLessons);
  group.value("NAME", "", "The lesson whose notes and switches to show", options.name);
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

int run(int count, const char* const* arguments) {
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
  addManualCommand(app);
  try {
    app.parse(withCommand(app, {arguments + 1, arguments + count}));
  } catch (const CLI::Success& helpOrVersion) {
    return app.exit(helpOrVersion);
  }
  return 0;
}

}  // namespace

int runCommandLine(int count, const char* const* arguments) {
  try {
    return run(count, arguments);
  } catch (const CLI::ParseError& fault) {
    fmt::print(stderr, "rastrum: {}\nTry 'rastrum --help'.\n", fault.what());
    return int(ExitCode::WrongOption);
  } catch (const Failure& fault) {
    fmt::print(stderr, "rastrum: {}\n", fault.what());
    return int(fault.exitCode);
  } catch (const std::bad_alloc&) {
    fmt::print(stderr, "rastrum: out of memory\n");
  } catch (const std::exception& fault) {
    fmt::print(stderr, "rastrum: {}\n", fault.what());
  }
  return int(ExitCode::Failure);
}

}  // namespace rastrum
