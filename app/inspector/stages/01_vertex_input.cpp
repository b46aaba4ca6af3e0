#include <algorithm>

#include "app/inspector/figures/diagram_3d.h"
#include "app/inspector/wording.h"

namespace rastrum::inspector {
namespace {

constexpr const char* kTopologyNames[] = {"points",    "lines",          "line loop",   "line strip",
                                          "triangles", "triangle strip", "triangle fan"};
constexpr const char* kTypeNames[] = {"float", "unorm8", "snorm8", "unorm16", "snorm16",
                                      "uint8", "sint8",  "uint16", "sint16"};

uint32_t positionOf(const Probe& probe, size_t corner) {
  return cornerPosition(probe.draw().topology, probe.followed.primitive, corner, probe.draw().count);
}

// A stretch of the index buffer around the primitive. Returns where each corner's cell is.
Polygon sketchIndices(const Desk& desk, const Box& room) {
  const Draw& draw = desk.probe.draw();
  const size_t corners = draw.corners();
  const Point cell(
      std::max(40.0, Sketch::kLetter.x *
                         double(std::to_string(draw.first + draw.count + draw.vertexCount).size() + 2)),
      24);
  const auto fitting = uint32_t(std::clamp<double>(room.size().x / cell.x, 1, draw.count));
  const uint32_t middle = positionOf(desk.probe, corners / 2);
  const uint32_t first = std::min(middle - std::min(middle, fitting / 2), draw.count - fitting);

  desk.sheet.text(room.low, draw.indices.isBound() ? "Index buffer (above each index, its place)"
                                                   : "No index buffer: the vertices are taken in order");
  Polygon cells(corners, room.low + Point(0, 62));
  for (uint32_t position = first; position < first + fitting; ++position) {
    const Point low = room.low + Point((position - first) * cell.x, 38);
    Rgba8 color = kFaint;
    for (size_t corner = 0; corner < corners; ++corner)
      if (positionOf(desk.probe, corner) == position) {
        cells[corner] = low + Point(cell.x / 2, cell.y);
        color = kYellow;
      }
    const size_t place = draw.first + position;
    desk.sheet.fill(Box{low, low + cell - Point(2, 0)}.corners(), dimmed(color, 0.3));
    desk.sheet.text(low + Point(6, -16), std::to_string(place), dimmed(kFaint, 0.8));
    desk.sheet.text(low + Point(6, 5), std::to_string(draw.indices.isBound() ? draw.indices[place] : place),
                    color);
  }
  return cells;
}

// One column for each corner, with an arrow from its index.
void sketchBuffers(const Desk& desk) {
  Sheet& sheet = desk.sheet;
  const Box room = sheet
                       .figure("Each index picks one vertex: an element of every attribute buffer.",
                               {followedKeys(desk.probe)[0], {kFaint, "its neighbours"}})
                       .grown(-10);
  const Polygon cells = sketchIndices(desk, room);
  const std::vector<trace::Vertex>& vertices = desk.probe.primitive().vertices;
  const double width = room.size().x / 3;
  for (size_t corner = 0; corner < vertices.size(); ++corner) {
    Point pen = room.low + Point(double(corner) * width, 130);
    sheet.arrow(cells[corner], pen + Point(width / 2, -4), kYellow, 1.5);
    sheet.text(pen + Point(6, 4), fmt::format("{}: vertex {}", cornerName(corner), vertices[corner].index),
               kYellow);
    pen.y += 24;
    for (size_t slot = 0; slot < vertices[corner].attributes.size(); ++slot) {
      const trace::Value& value = vertices[corner].attributes[slot];
      const bool isConstant = desk.probe.draw().attributes[slot].isConstant();
      const Point size(width - 8, isConstant ? 19 : Sketch::kLetter.y * value.components + 22);
      sheet.fill(Box{pen, pen + size}.corners(), dimmed(kRule, 0.5));
      sheet.text(pen + Point(6, 3),
                 fmt::format("{}{}", desk.probe.subject.attributeName(slot), isConstant ? ": constant" : ""),
                 kFaint);
      for (int i = 0; i < value.components && !isConstant; ++i)
        sheet.text(pen + Point(20, 17 + Sketch::kLetter.y * i), fmt::format("{: .5g}", value.value[i]));
      pen.y += size.y + 4;
    }
  }
}

void listBuffers(const Probe& probe, Table& table) {
  const Draw& draw = probe.draw();
  table.rows = {{"topology", kTopologyNames[size_t(draw.topology)]},
                {"indices", draw.indices.isBound() ? fmt::format("{} of {} bits", draw.indices.count(),
                                                                 8 * draw.indices.elementSize())
                                                   : "none"}};
  for (size_t slot = 0; slot < draw.attributes.size(); ++slot) {
    const Attribute& buffer = draw.attributes[slot];
    table.rows.emplace_back(probe.subject.attributeName(slot),
                            buffer.isConstant()
                                ? "a constant"
                                : fmt::format("{} of {} x {}, stride {}", buffer.count(), buffer.components(),
                                              kTypeNames[size_t(buffer.type())], buffer.stride()));
  }
}

void describeVertexInput(const Desk& desk) {
  const Probe& probe = desk.probe;
  const Draw& draw = probe.draw();
  desk.page.counts = {{Count::In, draw.count, draw.indices.isBound() ? "indices" : "vertices in order"},
                      {Count::Out, probe.geometry().vertices, "vertices to shade"},
                      {Count::Out, probe.geometry().primitives, fmt::format("{}s", kindOf(draw))}};
  listBuffers(probe, desk.page.table("Buffers"));
  for (size_t corner = 0; const trace::Vertex& vertex : probe.primitive().vertices) {
    Table& table = desk.page.table(fmt::format("Corner {}: vertex {}", cornerName(corner++), vertex.index));
    table.add(vertex.attributes);
    for (size_t slot = 0; slot < table.rows.size(); ++slot)
      table.rows[slot].name = probe.subject.attributeName(slot);
  }

  desk.sheet.arrange(3);
  sketchBuffers(desk);
  Diorama model(desk);
  for (const trace::Outline& outline : probe.outlines()) model.addFace(modelCorners(draw, outline), kFaint);
  model.addFollowed(modelCorners(probe.primitive()));
  model.show("The assembled primitives, with the first attribute as their position.",
             dioramaKeys(probe, false));
  desk.markedFigure("Where it ends up: the finished picture.", probe.picture(), probe.wholePicture());
}

}  // namespace

const Stage kVertexInput{
    .name = "vertex-input",
    .title = "Vertex input",
    .source = "raster/geometry/vertex_input.h",
    .explanation =
        "A draw starts as arrays of numbers: one buffer for each attribute, such as position or normal. "
        "Indices pick vertices out of them, so a vertex that several triangles share is stored only once. "
        "The topology says how the picked vertices join into points, lines or triangles.",
    .describe = describeVertexInput};

}  // namespace rastrum::inspector
