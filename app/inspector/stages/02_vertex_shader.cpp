#include <glm/matrix.hpp>

#include "app/inspector/figures/diagram_3d.h"
#include "app/inspector/wording.h"

namespace rastrum::inspector {
namespace {

void listMatrix(Table& table, const glm::dmat4& matrix) {
  for (int row = 0; row < 4; ++row)
    table.rows.emplace_back(fmt::format("row {}", row), glm::transpose(matrix)[row]);
}

void listSpaces(const StageContext& context, const Spaces& spaces) {
  const Solid inModel = modelCorners(context.capture.primitive());
  for (size_t corner = 0; corner < inModel.size(); ++corner) {
    const trace::Vertex& vertex = context.capture.primitive().vertices[corner];
    Table& table = context.page.table("Corner " + cornerName(corner));
    table.rows.emplace_back("model space", inModel[corner]);
    if (spaces.hasCamera) {
      table.rows.emplace_back("world space", spaces.inWorld(vertex.clipPosition));
      table.rows.emplace_back("view space", spaces.inView(vertex.clipPosition));
    }
    table.rows.emplace_back("clip space", vertex.clipPosition);
    table.add(vertex.named);
    table.add(vertex.varyings);
  }

  Table& model = context.page.table(fmt::format(
      "Model matrix{}: model to {}",
      context.capture.modelToWorld(context.capture.followed.draw) ? "" : ", fitted to the vertices",
      spaces.hasCamera ? "world" : "clip"));
  if (const auto matrix = modelToWorld(context.capture, spaces)) {
    listMatrix(model, *matrix);
  } else {
    model.rows.emplace_back("none", "the vertices do not show one");
  }
  if (!spaces.hasCamera) return;
  listMatrix(context.page.table("View matrix: world to view"), spaces.view.worldToView);
  listMatrix(context.page.table("Projection matrix: view to clip"), spaces.view.viewToClip);
}

void listMatrixUniforms(Page& page) {
  for (const ShaderValue& uniform : page.shader->uniforms) {
    if (uniform.columns == 1) continue;
    Table& table = page.table(fmt::format("uniform {} {}", uniform.typeName(), uniform.name));
    for (int row = 0; row < uniform.rows; ++row) {
      Row& listed = table.rows.emplace_back(fmt::format("row {}", row), numbers());
      for (int column = 0; column < uniform.columns; ++column)
        listed.values.push_back(uniform.numbers[column * uniform.rows + row]);
    }
  }
}

void plotWorldAndView(const StageContext& context, const Spaces& spaces, double azimuthDegrees) {
  const auto inWorld = [&](const glm::dvec4& clip) { return spaces.inWorld(clip); };
  Diagram3D world(context, azimuthDegrees);
  world.addDraw(inWorld, plainGrey);
  world.addFrustum(spaces, inWorld);
  world.addName(spaces.view.eye(), "eye", kInk);
  world.addAxes();
  world.show("World space: the model matrix has put the object in the scene, where the camera stands too.",
             diagramKeys(context.capture));

  Diagram3D view(context);
  view.addDraw([&](const glm::dvec4& clip) { return spaces.inView(clip); }, plainGrey);
  view.addCamera(spaces);
  view.addAxes();
  view.show("View space: the view matrix has moved the eye to the origin, looking down -z.",
            diagramKeys(context.capture));
}

void describeVertexShader(const StageContext& context) {
  const FrameCapture& capture = context.capture;
  const Spaces spaces(capture);
  context.page.counts = {{Count::In, capture.geometry().vertices, "vertices"},
                         {Count::Out, capture.geometry().vertices, "clip positions, with varyings"}};
  listSpaces(context, spaces);
  const std::function<void()> variable = context.addShader(ShaderStage::Vertex);
  listMatrixUniforms(context.page);

  context.grid.arrange(spaces.hasCamera && !variable ? 4 : 2);
  const double azimuthDegrees = glm::degrees(std::atan2(spaces.view.backward().x, spaces.view.backward().z));
  Diagram3D model(context, azimuthDegrees);
  for (const trace::Outline& outline : capture.outlines())
    model.addFace(modelCorners(capture.draw(), outline), kFaint);
  model.addFollowed(modelCorners(capture.primitive()));
  model.addAxes();
  model.show("Model space: the positions as they are stored.", diagramKeys(capture, false));
  if (variable) return variable();
  if (spaces.hasCamera) plotWorldAndView(context, spaces, azimuthDegrees);

  // Three of the four coordinates fit in a figure. Under perspective, w is the one that tells.
  const bool showsW = !spaces.view.isOrthographic();
  const auto inClip = [&](const glm::dvec4& clip) {
    return glm::dvec3(clip.x, clip.y, showsW ? -clip.w : spaces.nearness(clip));
  };
  Diagram3D clip(context);
  clip.addDraw(inClip, plainGrey);
  clip.addFrustum(spaces, inClip);
  clip.addAxes({"x", "y", showsW ? "w" : "z"}, {1, 1, !showsW && spaces.isReversed ? 1 : -1});
  clip.show(spaces.isReversed
                ? "Clip space: in view, x and y lie between -w and w, and z between w (near) and 0."
                : "Clip space: scaled so that the view is where x, y and z lie between -w and w.",
            diagramKeys(capture));
}

}  // namespace

const Stage kVertexShader{
    .name = "vertex-shader",
    .title = "Vertex shader",
    .source = "raster/geometry/vertex_pass.cpp",
    .explanation =
        "The vertex shader runs on each vertex alone and returns its position in clip space. It usually "
        "gets there through three matrices: model places the object in the world, view puts the eye at the "
        "origin, and projection prepares the perspective. Whatever else it outputs is a varying, for the "
        "fragment shader.",
    .describe = describeVertexShader};

}  // namespace rastrum::inspector
