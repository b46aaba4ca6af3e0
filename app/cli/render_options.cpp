#include "app/cli/render_options.h"

#include "app/batch/job.h"
#include "app/cli/picture_options.h"

namespace rastrum {
namespace {

Shard parseShard(std::string_view text) {
  const auto parts = split(text, "/");
  if (parts.size() != 2) throw Error("'{}' is not a part and a count such as 3/8", text);
  const int count = parseWholeIn(parts[1], 1, 1'000'000);
  return {parseWholeIn(parts[0], 1, count) - 1, count};
}

void addOutputOptions(const OptionGroup& group, RenderOptions& options, CLI::Option* models) {
  group.value("-o,--output", "FILE", "Colour, as .png, .jpg, .webp or .gif; - is standard output",
              options.color);
  group.value("--format", "NAME", "png, jpeg, webp, gif or rgba [by the name; png for -]", options.format,
              parsePictureFormat);
  group.value("--quality", "N", "Of JPEG and WebP, 1 to 100; a WebP of 100 is lossless [90]", options.quality,
              wholeIn(1, 100));
  auto* depth =
      group.value("--depth", "FILE", "Distance along the view axis, as .npy, .exr or .png", options.depth);
  group
      .value("--depth-scale", "FACTOR", "The PNG holds depths times this, in 16 bits; 1000 gives millimetres",
             options.depthScale, parsePositive)
      ->needs(depth);
  auto* ids = group.value("--ids", "FILE", "What each pixel shows, as .npy or .png, with a table of names",
                          options.ids);
  group
      .value("--ids-by", "KIND", "node, object, instance, primitive or material [node]", options.idKind,
             [](std::string_view text) { return IdKind(parseChoice(text, kIdKindNames)); })
      ->needs(ids);
  for (CLI::Option* option :
       {depth, ids, group.value("--normals", "FILE", "World-space normals, as .npy or .png", options.normals),
        group.value("--base-color", "FILE", "Colour before any light, as .npy or .png", options.baseColor),
        group.value("--triangles", "FILE", "Each triangle's number in its primitive, as .npy or .png",
                    options.triangles),
        group.value("--barycentrics", "FILE", "The weights of its corners, as .npy or .png",
                    options.barycentrics),
        group.value("--camera-out", "FILE.json", "The camera, for OpenCV and OpenGL", options.cameraOut)})
    option->needs(models);
}

void addSequenceOptions(const OptionGroup& group, RenderOptions& options, CLI::Option* models) {
  auto* turntable = group.value("--turntable", "N", "N frames, once around the subject", options.turntable,
                                wholeIn(1, kMaxFrames));
  auto* cameras = group.value("--camera-in", "FILE.json", "A saved camera, or a list with one for each frame",
                              options.cameraIn);
  auto* fps = group.value("--fps", "RATE", "Play the animation at this many frames a second", options.fps,
                          numberIn(0.001, 1000));
  group
      .value("--frames", "N", "How many frames at --fps [the whole animation]", options.frames,
             wholeIn(1, kMaxFrames))
      ->needs(fps)
      ->excludes(turntable);
  group.flag("--skip-existing", "Keep the files that are there, to resume a job", options.skipExisting);
  group.value("--shard", "I/N", "Do only part I of N, counted from 1", options.shard, parseShard);

  cameras->needs(models)->excludes(turntable);
  for (const char* name :
       {"--azimuth", "--elevation", "--eye", "--target", "--fov", "--orthographic", "--camera"})
    cameras->excludes(name);
}

void addTestOptions(const OptionGroup& group, RenderOptions& options) {
  auto* reference = group.value("--ref", "FILE", "Compare with this picture; exit with 3 if they differ",
                                options.reference);
  reference->excludes("--skip-existing");
  group
      .value("--ref-threshold", "X", "The root mean square error to allow, 0 to 1 [0]",
             options.referenceThreshold, numberIn(0, 1))
      ->needs(reference);
  group.value("--diff", "FILE.png", "Where a difference is shown [NAME.diff.png]", options.difference)
      ->needs(reference);
}

}  // namespace

void addRenderOptions(CLI::App& command, RenderOptions& options) {
  CLI::Option* models = allowManyModels(
      command, "Files (.gltf, .glb, .obj, .stl, .ply, .rastrum) or folders; without any, a lesson",
      [&options](const std::string& name) {
        options.picture.subject.model = options.models.emplace_back(name);
      });
  OptionGroup{command, "Options"}
      .flag("--together", "Draw all the models as one scene", options.together)
      ->needs(models);
  command.get_option("--size")->each([&options](const std::string&) { options.sizeIsGiven = true; });
  addOutputOptions({command, "Outputs, whose names may hold {model} and {frame}"}, options, models);
  addSequenceOptions({command, "Many pictures"}, options, models);
  addTestOptions({command, "Picture tests"}, options);
}

}  // namespace rastrum
