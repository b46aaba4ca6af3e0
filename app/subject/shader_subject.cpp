#include "app/subject/shader_subject.h"

#include <algorithm>

#include "app/glsl/live_shader.h"
#include "app/subject/lesson_subject.h"

namespace rastrum {
namespace {

Attribute attributeOfSquare(VertexData data) {
  static constexpr std::array<glm::vec2, 4> kCorners{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}},
      kUvs{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
  switch (data) {
    case VertexData::Position: return kCorners;
    case VertexData::Uv: return kUvs;
    case VertexData::Normal: return Attribute::constant({0, 0, 1, 0});
    case VertexData::Tangent: return Attribute::constant({1, 0, 0, 1});
    default: return Attribute::constant(glm::vec4(1));
  }
}

}  // namespace

ShaderSubject::ShaderSubject(const SubjectOptions& options, Renderer& renderer)
    : media_(loadMedia(options, renderer, inputs)), seconds_(options.seconds.value_or(0)) {
  ShaderSubject::resetCamera();
  shaders = std::make_shared<LiveShaders>();
  shaders->all.emplace_back(options.shader, renderer).flipsImages = true;
  shaders->set(options.switches, inputs);
}

std::string ShaderSubject::name() const { return shaders->all[0].paths[1].filename(); }

bool ShaderSubject::isAnimated() const { return shaders->reads(ProvidedUniform::Clock); }

void ShaderSubject::draw(Frame& frame) {
  const LiveShader& shader = shaders->all[0];
  view_.reset();
  if (std::ranges::count(shader.settings, &kClipToDirection, &UniformSetting::provided) > 0)
    view_ = camera_.view(frame.aspect(), {});

  Geometry square{.topology = Topology::TriangleFan, .count = 4};
  std::ranges::transform(shader.vertexData(), square.attributes.begin(), attributeOfSquare);
  const DrawValues values{.view = view_.value_or(View()),
                          .size = frame.size(),
                          .seconds = seconds_,
                          .pointer = shaders->pointer,
                          .texture = [&](TextureRole role) { return textureIn(*media_, role, frame); }};
  frame.setClearColor({0, 0, 0, 1});
  frame.label("the whole picture");
  frame.record(square, shader.bind(frame, values), {.depth = kNoDepthTest});
}

}  // namespace rastrum
