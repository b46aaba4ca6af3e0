#include "app/subject/shaded_lesson.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/glsl/live_shader.h"
#include "app/io/output_file.h"

namespace rastrum {
namespace {

// Each --set is for the lesson if that has such a switch, and otherwise for the shaders.
SubjectOptions withSwitchesFor(bool isForLesson, SubjectOptions options, Simd simd) {
  const std::unique_ptr<Lesson> lesson = findLesson(options.lesson).make(simd);
  std::erase_if(options.switches, [&](std::string_view assignment) {
    const std::string_view name = assignment.substr(0, assignment.find('='));
    return (std::ranges::count(lesson->switches(), name, &Switch::name) > 0) != isForLesson;
  });
  return options;
}

// The shaders that the lesson draws with, as its switches stand.
std::vector<LiveShader::Original> shadersOf(Lesson& lesson, Renderer& renderer) {
  std::vector<LiveShader::Original> found;
  const auto note = [&](const Frame& pass) {
    for (const Draw& draw : pass.draws()) {
      const Starter* starter = starterFor(draw.shader, pass.simd());
      if (starter == nullptr || std::ranges::count(found, starter, &LiveShader::Original::starter) > 0)
        continue;
      LiveShader::Original& original = found.emplace_back(LiveShader::Original{starter});
      for (const StarterUniform& member : starter->uniforms(draw.shader.uniforms))
        original.members.push_back(member.name);
    }
  };
  const ObservedPasses innerPasses(renderer, note);
  Framebuffer unused({64, 64});
  renderer.inspect(unused, {}, [&](Frame& frame) {
    lesson.record(frame);
    note(frame);
  });
  return found;
}

// Returns the fragment shader's. The user's own work is never replaced.
std::filesystem::path writeStarter(const Starter& starter, const std::filesystem::path& folder) {
  const ShaderPaths paths = shaderPathsOf(folder / fmt::format("{}.frag", starter.name));
  makeFolders(folder);
  if (!exists(paths[0])) writeFile(paths[0], asBytes(starter.vertexShader()));
  if (!exists(paths[1])) writeFile(paths[1], asBytes(starter.fragmentShader()));
  return paths[1];
}

Geometry geometryOf(const Draw& draw, const glsl::Interface& interface) {
  Geometry geometry{.topology = draw.topology,
                    .indices = draw.indices,
                    .first = draw.first,
                    .count = draw.count,
                    .baseVertex = draw.baseVertex,
                    .instanceCount = draw.primitiveCount / std::max(draw.primitivesPerInstance, 1U),
                    .firstInstance = draw.baseInstance};
  std::ranges::transform(interface.locationOfSlot, geometry.attributes.begin(), [&](size_t location) {
    return location < draw.attributes.size() ? draw.attributes[location] : Attribute::constant({0, 0, 0, 1});
  });
  return geometry;
}

}  // namespace

ShadedLesson::ShadedLesson(const SubjectOptions& options, Renderer& renderer)
    : LessonSubject(withSwitchesFor(true, options, renderer.simd()), renderer) {
  shaders = std::make_shared<LiveShaders>();
  std::vector<std::string_view> names;
  for (const LiveShader::Original& original : shadersOf(lesson(), renderer)) {
    names.push_back(original.starter->name);
    if (!options.starter.empty())
      shaders->all.emplace_back(writeStarter(*original.starter, options.starter), renderer, original);
    if (options.shader.stem() == original.starter->name)
      shaders->all.emplace_back(options.shader, renderer, original);
  }
  if (names.empty()) throw Error("the lesson {} has no shader with a starter in GLSL", options.lesson);
  if (shaders->all.empty())
    throw Error(
        "{}: in the lesson {}, a file is named after the shader that it replaces: {}. --starter=DIR writes "
        "them",
        options.shader.string(), options.lesson, fmt::join(names, " or "));
  shaders->set(withSwitchesFor(false, options, renderer.simd()).switches, inputs);
}

bool ShadedLesson::isAnimated() const {
  return LessonSubject::isAnimated() || shaders->reads(ProvidedUniform::Clock);
}

void ShadedLesson::draw(Frame& frame) {
  const ObservedPasses innerPasses(frame.renderer(), [&](Frame& pass) {
    reshade(pass);
    innerPasses.passOn(pass);
  });
  LessonSubject::draw(frame);
  reshade(frame);
}

void ShadedLesson::reshade(Frame& pass) {
  for (size_t index = 0; index < pass.draws().size(); ++index) {
    const Draw draw = pass.draws()[index];
    for (const LiveShader& shader : shaders->all) {
      const Starter& starter = *shader.original->starter;
      if (starter.program != draw.shader.program) continue;
      const DrawValues values{
          .view = view().value_or(View()),
          .size = pass.size(),
          .seconds = lesson().seconds,
          .pointer = shaders->pointer,
          .texture = [&](TextureRole role) { return textureIn(*lesson().media, role, pass); },
          .members = starter.uniforms(draw.shader.uniforms)};
      pass.replace(index, geometryOf(draw, shader.interface()), shader.bind(pass, values), draw.state);
    }
  }
}

}  // namespace rastrum
