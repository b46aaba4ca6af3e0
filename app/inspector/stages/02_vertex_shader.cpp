#include <glm/matrix.hpp>

#include "app/inspector/figures/diagram_3d.h"
#include "app/inspector/wording.h"

namespace rastrum::inspector {
namespace {

void listMatrix(Table& table, const glm::dmat4& matrix) {
  for (int row = 0; row < 4; ++row)
    table.rows.emplace_back(fmt::format("row {}", row), glm::transpose(matrix)[row]);
}

void listSpaces(const Desk& desk, const Spaces& spaces) {
  const Solid inModel = modelCorners(desk.probe.primitive());
  for (size_t corner = 0; corner < inModel.size(); ++corner) {
    const trace::Vertex& vertex = desk.probe.primitive().vertices[corner];
    Table& table = desk.page.table("Corner " + cornerName(corner));
    table.rows.emplace_back("model space", inModel[corner]);
    if (spaces.hasCamera) {
      table.rows.emplace_back("world space", spaces.inWorld(vertex.clipPosition));
      table.rows.emplace_back("view space", spaces.inView(vertex.clipPosition));
    }
    table.rows.emplace_back("clip space", vertex.clipPosition);
    table.add(vertex.named);
    table.add(vertex.varyings);
  }

  Table& model = desk.page.table(
      fmt::format("Model matrix{}: model to {}",
                  desk.probe.subject.modelToWorld(desk.probe.followed.draw) ? "" : ", fitted to the vertices",
                  spaces.hasCamera ? "world" : "clip"));
  if (const auto matrix = modelToWorld(desk.probe, spaces)) {
    listMatrix(model, *matrix);
  } else {
    model.rows.emplace_back("none", "the vertices do not show one");
  }
  if (!spaces.hasCamera) return;
  listMatrix(desk.page.table("View matrix: world to view"), spaces.view.worldToView);
  listMatrix(desk.page.table("Projection matrix: view to clip"), spaces.view.viewToClip);
}

void sketchWorldAndView(const Desk& desk, const Spaces& spaces, double azimuthDegrees) {
  const auto inWorld = [&](const glm::dvec4& clip) { return spaces.inWorld(clip); };
  Diorama world(desk, azimuthDegrees);
  world.addDraw(inWorld, plainGrey);
  world.addFrustum(spaces, inWorld);
  world.addName(spaces.view.eye(), "eye", kInk);
  world.addAxes();
  world.show("World space: the model matrix has put the object in the scene, where the camera stands too.",
             dioramaKeys(desk.probe));

  Diorama view(desk);
  view.addDraw([&](const glm::dvec4& clip) { return spaces.inView(clip); }, plainGrey);
  view.addCamera(spaces);
  view.addAxes();
  view.show("View space: the view matrix has moved the eye to the origin, looking down -z.",
            dioramaKeys(desk.probe));
}

void describeVertexShader(const Desk& desk) {
  const Probe& probe = desk.probe;
  const Spaces spaces(probe);
  desk.page.counts = {{Count::In, probe.geometry().vertices, "vertices"},
                      {Count::Out, probe.geometry().vertices, "clip positions, with varyings"}};
  listSpaces(desk, spaces);

  desk.sheet.arrange(spaces.hasCamera ? 4 : 2);
  const double azimuthDegrees = glm::degrees(std::atan2(spaces.view.backward().x, spaces.view.backward().z));
  Diorama model(desk, azimuthDegrees);
  for (const trace::Outline& outline : probe.outlines())
    model.addFace(modelCorners(probe.draw(), outline), kFaint);
  model.addFollowed(modelCorners(probe.primitive()));
  model.addAxes();
  model.show("Model space: the positions as they are stored.", dioramaKeys(probe, false));
  if (spaces.hasCamera) sketchWorldAndView(desk, spaces, azimuthDegrees);

  // Three of the four coordinates fit in a figure. Under perspective, w is the one that tells.
  const bool showsW = !spaces.view.isOrthographic();
  const auto inClip = [&](const glm::dvec4& clip) {
    return glm::dvec3(clip.x, clip.y, showsW ? -clip.w : spaces.nearness(clip));
  };
  Diorama clip(desk);
  clip.addDraw(inClip, plainGrey);
  clip.addFrustum(spaces, inClip);
  clip.addAxes({"x", "y", showsW ? "w" : "z"}, {1, 1, !showsW && spaces.isReversed ? 1 : -1});
  clip.show(spaces.isReversed
                ? "Clip space: in view, x and y lie between -w and w, and z between w (near) and 0."
                : "Clip space: scaled so that the view is where x, y and z lie between -w and w.",
            dioramaKeys(probe));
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
