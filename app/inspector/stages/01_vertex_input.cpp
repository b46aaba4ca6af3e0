#include <algorithm>

#include "app/inspector/figures/diagram_3d.h"
#include "app/inspector/wording.h"

namespace rastrum::inspector {
namespace {

constexpr const char* kTopologyNames[] = {"points",    "lines",          "line loop",   "line strip",
                                          "triangles", "triangle strip", "triangle fan"};
constexpr const char* kTypeNames[] = {"float", "unorm8", "snorm8", "unorm16", "snorm16",
                                      "uint8", "sint8",  "uint16", "sint16"};

uint32_t positionOf(const FrameCapture& capture, size_t corner) {
  return cornerPosition(capture.draw().topology, capture.followed.primitive, corner, capture.draw().count);
}

// A stretch of the index buffer around the primitive. Returns where each corner's cell is.
Polygon plotIndices(const StageContext& context, const Box& room) {
  const Draw& draw = context.capture.draw();
  const size_t corners = draw.corners();
  const Point cell(
      std::max(40.0, Canvas::kLetter.x *
                         double(std::to_string(draw.first + draw.count + draw.vertexCount).size() + 2)),
      24);
  const auto fitting = uint32_t(std::clamp<double>(room.size().x / cell.x, 1, draw.count));
  const uint32_t middle = positionOf(context.capture, corners / 2);
  const uint32_t first = std::min(middle - std::min(middle, fitting / 2), draw.count - fitting);

  context.grid.text(room.low, draw.indices.isBound() ? "Index buffer (above each index, its place)"
                                                     : "No index buffer: the vertices are taken in order");
  Polygon cells(corners, room.low + Point(0, 62));
  for (uint32_t position = first; position < first + fitting; ++position) {
    const Point low = room.low + Point((position - first) * cell.x, 38);
    Rgba8 color = kFaint;
    for (size_t corner = 0; corner < corners; ++corner)
      if (positionOf(context.capture, corner) == position) {
        cells[corner] = low + Point(cell.x / 2, cell.y);
        color = kYellow;
      }
    const size_t place = draw.first + position;
    context.grid.fill(Box{low, low + cell - Point(2, 0)}.corners(), dimmed(color, 0.3));
    context.grid.text(low + Point(6, -16), std::to_string(place), dimmed(kFaint, 0.8));
    context.grid.text(low + Point(6, 5), std::to_string(draw.indices.isBound() ? draw.indices[place] : place),
                      color);
  }
  return cells;
}

// One column for each corner, with an arrow from its index.
void plotBuffers(const StageContext& context) {
  FigureGrid& grid = context.grid;
  const Box room = grid.figure("Each index picks one vertex: an element of every attribute buffer.",
                               {followedKeys(context.capture)[0], {kFaint, "its neighbours"}})
                       .grown(-10);
  const Polygon cells = plotIndices(context, room);
  const std::vector<trace::Vertex>& vertices = context.capture.primitive().vertices;
  const double width = room.size().x / 3;
  for (size_t corner = 0; corner < vertices.size(); ++corner) {
    Point pen = room.low + Point(double(corner) * width, 130);
    grid.arrow(cells[corner], pen + Point(width / 2, -4), kYellow, 1.5);
    grid.text(pen + Point(6, 4), fmt::format("{}: vertex {}", cornerName(corner), vertices[corner].index),
              kYellow);
    pen.y += 24;
    for (size_t slot = 0; slot < vertices[corner].attributes.size(); ++slot) {
      const trace::Value& value = vertices[corner].attributes[slot];
      const bool isConstant = context.capture.draw().attributes[slot].isConstant();
      const Point size(width - 8, isConstant ? 19 : Canvas::kLetter.y * value.components + 22);
      grid.fill(Box{pen, pen + size}.corners(), dimmed(kRule, 0.5));
      grid.text(pen + Point(6, 3),
                fmt::format("{}{}", context.capture.attributeName(slot), isConstant ? ": constant" : ""),
                kFaint);
      for (int i = 0; i < value.components && !isConstant; ++i)
        grid.text(pen + Point(20, 17 + Canvas::kLetter.y * i),
                  fmt::format("{: .5g}", withoutNoise(value.value[i])));
      pen.y += size.y + 4;
    }
  }
}

void listBuffers(const FrameCapture& capture, Table& table) {
  const Draw& draw = capture.draw();
  table.rows = {{"topology", kTopologyNames[size_t(draw.topology)]},
                {"indices", draw.indices.isBound() ? fmt::format("{} of {} bits", draw.indices.count(),
                                                                 8 * draw.indices.elementSize())
                                                   : "none"}};
  for (size_t slot = 0; slot < draw.attributes.size(); ++slot) {
    const Attribute& buffer = draw.attributes[slot];
    table.rows.emplace_back(capture.attributeName(slot),
                            buffer.isConstant()
                                ? "a constant"
                                : fmt::format("{} of {} x {}, stride {}", buffer.count(), buffer.components(),
                                              kTypeNames[size_t(buffer.type())], buffer.stride()));
  }
}

void describeVertexInput(const StageContext& context) {
  const FrameCapture& capture = context.capture;
  const Draw& draw = capture.draw();
  context.page.counts = {{Count::In, draw.count, draw.indices.isBound() ? "indices" : "vertices in order"},
                         {Count::Out, capture.geometry().vertices, "vertices to shade"},
                         {Count::Out, capture.geometry().primitives, fmt::format("{}s", kindOf(draw))}};
  listBuffers(capture, context.page.table("Buffers"));
  for (size_t corner = 0; const trace::Vertex& vertex : capture.primitive().vertices) {
    Table& table =
        context.page.table(fmt::format("Corner {}: vertex {}", cornerName(corner++), vertex.index));
    table.add(vertex.attributes);
    for (size_t slot = 0; slot < table.rows.size(); ++slot)
      table.rows[slot].name = capture.attributeName(slot);
  }

  context.grid.arrange(3);
  plotBuffers(context);
  Diagram3D model(context);
  for (const trace::Outline& outline : capture.outlines()) model.addFace(modelCorners(draw, outline), kFaint);
  model.addFollowed(modelCorners(capture.primitive()));
  model.show("The assembled primitives, with the first attribute as their position.",
             diagramKeys(capture, false));
  context.markedFigure("Where it ends up: the finished picture.", capture.picture(), capture.wholePicture());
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
