#include "app/cli/picture_options.h"
#include "app/subject/capture_subject.h"

#include <set>

namespace rastrum {
namespace {

void addModelOptions(const OptionGroup& group, SubjectOptions& options) {
  group.value("--scene", "INDEX|NAME", "One of the file's scenes", options.scene);
  group.value("--animation", "INDEX|NAME", "The animation that --time moves in [the first]",
              options.animation);
  group.value("--variant", "INDEX|NAME", "One of the file's material variants", options.variant);
  group.list("--asset-root", "DIR", "A further folder that the model may read; repeatable",
             options.assetRoots);
  group.flag("--strict", "A model that gives any warning fails", options.strict);
}

void addRenderSettings(const OptionGroup& group, SubjectOptions& options) {
  RenderSettings& settings = options.settings;
  group.value("--shading", "NAME", "pbr, unlit, lambert, phong or mirror [pbr]", settings.shading,
              parseShading);
  group.add("--background", "R,G,B[,A]", "From 0 to 1; 0,0,0,0 is transparent. Under pbr it hides --sky",
            [&settings](const std::string& text) {
              settings.background = parseColor(text);
              settings.keepsBackground = true;
            });
  group.value("--exposure", "FACTOR", "Multiplies the light under pbr [1, and less for strong lights]",
              settings.exposure, parsePositive);
  group.value("--up", "AXIS", "The model's up: +x, -x, +y, -y, +z or -z [+y; for STL, +z]", options.up,
              parseAxis);
}

void addLightOptions(const OptionGroup& group, RenderSettings& settings) {
  group.value("--environment-intensity", "FACTOR",
              "Multiplies the light of the studio or the sky; 0 is none [1]", settings.environmentIntensity,
              numberIn(0, 1e6));
  group.value("--environment-rotation", "DEGREES", "Turns it about the up axis [0]",
              settings.environmentDegrees, parseNumber);
  group.value("--occlusion", "STRENGTH", "Of ambient occlusion under pbr, from 0 (none) to 4 [1]",
              settings.occlusion, numberIn(0, 4));
  group.flag("--shadows", "Cast shadows, also on a ground plane", settings.shadows);
  group.value("--shadow-softness", "DEGREES", "The key light's width, from 0 (hard) to 20 [8]",
              settings.keyLightDegrees, numberIn(0, 20));
}

void addSharpnessOptions(const OptionGroup& group, RenderSettings& settings) {
  group.value("--anisotropy", "N",
              "Samples for a slanted texture, 1 to 16 [4 for base colours under pbr, or 1]",
              settings.anisotropy, wholeIn(1, 16));
  group.value("--supersample", "N", "Draw N times as wide and high, and shrink; 1 to 8 [1]",
              settings.supersample, wholeIn(1, 8));
  group.command
      .add_flag_callback(
          "--no-shading-antialiasing", [&settings] { settings.antialiasesShading = false; },
          "Leave highlights and the edges of cut-outs unsmoothed")
      ->group(group.title);
}

void addLineAndPointOptions(const OptionGroup& group, RenderSettings& settings) {
  group.value("--point-size", "PIXELS", "From 1 to 128 [to suit each cloud under pbr, or 1]",
              settings.pointSize, numberIn(1, 128));
  auto* edges = group.flag("--edges", "Draw the triangles' edges", settings.edges);
  group.flag("--outlines", "Draw only creases, borders and silhouettes", settings.outlines)->excludes(edges);
  group.value("--crease-angle", "DEGREES", "The least bend that --outlines draws [30]",
              settings.creaseDegrees, numberIn(0.1, 179));
  group.value("--edge-color", "R,G,B[,A]", "Of edges and outlines [0.04,0.04,0.05,0.7]", settings.edgeColor,
              parseColor);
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
constexpr const char* kSettingsGroup = "Render settings of a model";
constexpr const char* kCameraGroup = "Camera of a model";
constexpr const char* kLessonGroup = "Lesson";
constexpr const char* kShaderGroup = "Your own GLSL";

void checkShaderOptions(const CLI::App& command, const SubjectOptions& options) {
  const std::set<std::string> settingsThatApply{"--background", "--anisotropy", "--up", "--edges"};
  for (const CLI::Option* option : command.get_options()) {
    if (option->count() == 0) continue;
    const std::string name = option->get_name();
    if (!options.shader.empty() && option->get_group() == kSettingsGroup && !settingsThatApply.contains(name))
      throw CLI::ValidationError(name, "--shader takes the place of all the shading");
    if ((name == "--set" || name == "--texture") && !options.model.empty() && options.shader.empty())
      throw CLI::ValidationError(name, "this is for a lesson or a shader, but a model was given");
  }
}

// An option that would be ignored is a mistake.
void checkSubject(const CLI::App& command, const SubjectOptions& options) {
  for (const CLI::Option* option : command.get_options()) {
    const std::string& group = option->get_group();
    const bool forModels = group == kModelGroup || group == kSettingsGroup || group == kCameraGroup;
    if (option->count() > 0 && forModels && options.model.empty())
      throw CLI::ValidationError(option->get_name(), "this is for a model, and none was given");
    if (option->count() > 0 && isCaptureFile(options.model) && option->get_name() != "--strict" &&
        (forModels || option->check_name("--sky") || option->check_name("--time") ||
         option->check_name("--shader") || option->check_name("--samples")))
      throw CLI::ValidationError(option->get_name(), "a capture is drawn as its program drew it");
    if (option->count() > 0 && group == kLessonGroup && !options.model.empty())
      throw CLI::ValidationError(option->get_name(), "this is for a lesson, but a model was given");
  }
  const CameraOptions& camera = options.camera;
  if (camera.nearDistance && camera.farDistance && *camera.nearDistance >= *camera.farDistance)
    throw CLI::ValidationError("--near", "it must be less than --far");
}

}  // namespace

void addPictureOptions(CLI::App& command, PictureOptions& options) {
  SubjectOptions& subject = options.subject;
  const OptionGroup general{command, "Options"};
  general.value("MODEL", "", "A .gltf, .glb, .obj, .stl, .ply or .rastrum file; without one, a lesson",
                subject.model);
  general.value("--size", "WxH", fmt::format("In pixels [{}x{}]", options.size.x, options.size.y).c_str(),
                options.size, parseSize);
  general.value("--samples", "1|4", "Samples in each pixel [4]", options.samples, parseSamples);
  general.value("--sky", "DIR|FILE.hdr", "Six images named pos-x to neg-z, or a panorama", subject.sky);
  general.value("--time", "SECONDS", "The moment of the animation", subject.seconds, numberIn(0, 1e9));
  addRendererOptions(general, options.renderer);

  const OptionGroup lesson{command, kLessonGroup};
  lesson.value("--lesson", "NAME", "One of 'rastrum lessons' [reflection]", subject.lesson);
  auto* starter = lesson.value("--starter", "DIR",
                               "Write its shaders there in GLSL, and draw with those files", subject.starter);

  const OptionGroup shader{command, kShaderGroup};
  shader
      .value("--shader", "FILE.frag", "Shades the model, or alone fills the picture; FILE.vert is optional",
             subject.shader)
      ->excludes(starter);
  shader.list("--set", "NAME=VALUE", "Sets a uniform, or a lesson's switch; repeatable", subject.switches);
  shader.value("--texture", "FILE", "An image for its samplers, or in place of a lesson's", subject.texture);

  addModelOptions({command, kModelGroup}, subject);
  addRenderSettings({command, kSettingsGroup}, subject);
  addLightOptions({command, kSettingsGroup}, subject.settings);
  addSharpnessOptions({command, kSettingsGroup}, subject.settings);
  addLineAndPointOptions({command, kSettingsGroup}, subject.settings);
  addCameraOptions({command, kCameraGroup}, subject);
  command.parse_complete_callback([&] {
    subject.fillsPicture = command.count("--size") > 0;
    checkSubject(command, subject);
    checkShaderOptions(command, subject);
    if (!subject.shader.empty() && command.count("--lesson") == 0) subject.lesson.clear();
  });
}

CLI::Option* allowManyModels(CLI::App& command, const char* help,
                             const std::function<void(const std::string&)>& add) {
  command.remove_option(command.get_option("MODEL"));
  return OptionGroup{command, "Options"}.add("MODEL", "", help, add)->expected(1, -1)->allow_extra_args();
}

}  // namespace rastrum
