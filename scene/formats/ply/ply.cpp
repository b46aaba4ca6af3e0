// PLY meshes and point clouds: what the elements and properties that programs write mean.
#include <algorithm>
#include <utility>

#include "scene/formats/image_survey.h"
#include "scene/formats/large_vector.h"
#include "scene/formats/ply/records.h"
#include "scene/formats/readers.h"
#include "scene/mesh/local_origin.h"
#include "scene/mesh/polygon_mesh.h"
#include "scene/mesh/vertex_welder.h"

namespace rastrum {
namespace ply {
namespace {

// The places of the properties that make up one vector.
template <int N>
struct PropertyIndices {
  glm::vec<N, int> places;

  explicit operator bool() const { return glm::all(glm::greaterThanEqual(places, glm::vec<N, int>(0))); }

  glm::vec<N, double> in(const Records& records) const {
    glm::vec<N, double> value;
    for (int i = 0; i < N; ++i) value[i] = records.number(places[i]);
    return value;
  }
};

PropertyIndices<3> findColor(const Element& element) {
  return {{element.findNumber({"red", "r", "diffuse_red"}),
           element.findNumber({"green", "g", "diffuse_green"}),
           element.findNumber({"blue", "b", "diffuse_blue"})}};
}

bool isWhole(const Element& element, const PropertyIndices<3>& color) {
  return element.properties[color.places.x].type < Type::Float;
}

glm::vec2 flipped(const glm::dvec2& uv) { return {uv.x, 1 - uv.y}; }

class Reader {
 public:
  Reader(const Header& header, const Lines& data, LoadContext& context)
      : header_(header), records_(header.format, data), context_(context) {}

  Model read() {
    const auto vertices = std::ranges::find(header_.elements, "vertex", &Element::name);
    if (vertices == header_.elements.end()) throw Error("it has no 'vertex' element");
    vertexCount_ = std::min(vertices->count, kMaxVertices);
    mesh_.objects.resize(1);
    mesh_.parts.resize(std::max<size_t>(header_.textureFiles.size(), 1));

    for (const Element& element : header_.elements) {
      if (&element == &*vertices)
        readVertices(element);
      else if (element.name == "face" && mesh_.corners.empty())
        readFaces(element);
      else if (element.name == "tristrips" && mesh_.corners.empty())
        readStrips(element);
      else if (element.name == "edge")
        readEdges(element);
      else
        skip(element);
    }
    if (records_.hasMore()) context_.warn("there is more data than its header declares, which is left out");
    mesh_.origin = localOrigin(points_, mesh_.corners.empty() ? mesh_.parts[0].lines : mesh_.corners);
    mesh_.vertices.positions = relativeTo(mesh_.origin, std::exchange(points_, {}));
    if (!cornerUvs_.empty() || !cornerColors_.empty()) weldCorners();

    Model model;
    addMaterials(model);
    addToModel(std::move(mesh_), context_, model);
    return model;
  }

 private:
  void skip(const Element& element) {
    records_.forEach(element, context_, [] {});
  }

  void readVertices(const Element& element) {
    const auto find = [&](std::string_view x, std::string_view y, std::string_view z) {
      return PropertyIndices<3>{{element.findNumber({x}), element.findNumber({y}), element.findNumber({z})}};
    };
    const PropertyIndices<3> position = find("x", "y", "z"), color = findColor(element),
                             splat = find("f_dc_0", "f_dc_1", "f_dc_2");
    const PropertyIndices<3> normal =
        find("nx", "ny", "nz") ? find("nx", "ny", "nz") : find("normal_x", "normal_y", "normal_z");
    const PropertyIndices<2> uv{{element.findNumber({"s", "u", "texture_u", "texture_s"}),
                                 element.findNumber({"t", "v", "texture_v", "texture_t"})}};
    if (!position) throw Error("its vertices lack one of the properties x, y and z");

    Primitive& vertices = mesh_.vertices;
    if (uv) vertices.uvSets.resize(1);
    reserveLarge(points_, element.count);
    records_.forEach(element, context_, [&] {
      points_.push_back(position.in(records_));
      if (normal) vertices.normals.push_back(unitOrZero(normal.in(records_)));
      if (uv) vertices.uvSets[0].push_back(flipped(uv.in(records_)));
      // A Gaussian splat's colour is the constant term of its spherical harmonics.
      if (color)
        vertices.colors.emplace_back(color.in(records_), 1);
      else if (splat)
        vertices.colors.emplace_back(glm::clamp(0.5 + 0.28209479 * splat.in(records_), 0.0, 1.0), 1);
    });
    if (color) scaleColors(vertices.colors, isWhole(element, color));
  }

  uint32_t vertexAt(double index) const {
    if (!(index >= 0 && index < double(vertexCount_)) || index != double(uint32_t(index)))
      throw Error("there is no vertex {}: the file has {}, counted from 0", index, vertexCount_);
    return uint32_t(index);
  }

  static int findCorners(const Element& element) {
    const int corners = element.findList({"vertex_indices", "vertex_index"});
    if (corners < 0 && element.count > 0)
      throw Error("element {} has no list 'vertex_indices'", inQuotes(element.name));
    return corners;
  }

  void readFaces(const Element& element) {
    const int corners = findCorners(element), uvs = element.findList({"texcoord"}),
              texture = element.findNumber({"texnumber"});
    // MeshLab writes face colours beside vertex colours, which are the finer of the two.
    const PropertyIndices<3> color =
        mesh_.vertices.colors.empty() ? findColor(element) : PropertyIndices<3>{glm::ivec3(-1)};
    reserveLarge(mesh_.corners, 3 * element.count);
    reserveLarge(mesh_.faceSizes, element.count);
    records_.forEach(element, context_, [&] {
      const std::span<const double> face = records_.list(corners);
      if (face.size() < 3) return;
      for (const double index : face) mesh_.corners.push_back(vertexAt(index));
      if (uvs >= 0) addCornerUvs(records_.list(uvs));
      if (color) cornerColors_.resize(mesh_.corners.size(), glm::vec4(color.in(records_), 1));
      const double part = texture < 0 ? 0 : records_.number(texture);
      mesh_.endFace(face.size(), part > 0 && part < double(mesh_.parts.size()) ? int(part) : 0,
                    kCreasedGroup);
    });
    if (color) scaleColors(cornerColors_, isWhole(element, color));
  }

  void addCornerUvs(std::span<const double> uvs) {
    for (size_t i = 0; i + 1 < uvs.size(); i += 2) cornerUvs_.push_back(flipped({uvs[i], uvs[i + 1]}));
    cornerUvs_.resize(mesh_.corners.size(), glm::vec2(0));
  }

  // Triangle strips, with -1 between them.
  void readStrips(const Element& element) {
    const int corners = findCorners(element);
    records_.forEach(element, context_, [&] {
      const std::span<const double> strips = records_.list(corners);
      for (size_t i = 0, length = 0; i < strips.size(); ++i) {
        length = strips[i] == -1 ? 0 : length + 1;
        if (length < 3) continue;
        uint32_t a = vertexAt(strips[i - 2]), b = vertexAt(strips[i - 1]);
        const uint32_t c = vertexAt(strips[i]);
        if (length % 2 == 0) std::swap(a, b);
        if (a == b || b == c || c == a) continue;
        mesh_.corners.insert(mesh_.corners.end(), {a, b, c});
        mesh_.endFace(3, 0, kCreasedGroup);
      }
    });
  }

  void readEdges(const Element& element) {
    const PropertyIndices<2> ends{{element.findNumber({"vertex1"}), element.findNumber({"vertex2"})}};
    if (!ends) return skip(element);
    records_.forEach(element, context_, [&] {
      for (int end = 0; end < 2; ++end) mesh_.parts[0].lines.push_back(vertexAt(ends.in(records_)[end]));
    });
  }

  // Makes a vertex of each distinct pair of a point and the UV and colour that a face gives it.
  void weldCorners() {
    const Primitive points = std::exchange(mesh_.vertices, {});
    const auto attributesAt = [&](uint32_t point) {
      return std::pair(points.uvSets.empty() ? glm::vec2(0) : points.uvSets[0][point],
                       points.colors.empty() ? glm::vec4(1) : points.colors[point]);
    };
    VertexWelder<std::pair<glm::vec2, glm::vec4>> welder;
    for (size_t corner = 0; corner < mesh_.corners.size(); ++corner) {
      auto attributes = attributesAt(mesh_.corners[corner]);
      if (!cornerUvs_.empty()) attributes.first = cornerUvs_[corner];
      if (!cornerColors_.empty()) attributes.second = cornerColors_[corner];
      mesh_.corners[corner] = welder.vertexFor(mesh_.corners[corner], attributes);
    }
    for (uint32_t& end : mesh_.parts[0].lines) end = welder.vertexFor(end, attributesAt(end));

    Primitive& vertices = mesh_.vertices;
    vertices.uvSets.resize(!cornerUvs_.empty() || !points.uvSets.empty());
    for (size_t vertex = 0; vertex < welder.points().size(); ++vertex) {
      const auto& [uv, color] = welder.attributes()[vertex];
      vertices.positions.push_back(points.positions[welder.points()[vertex]]);
      if (!points.normals.empty()) vertices.normals.push_back(points.normals[welder.points()[vertex]]);
      if (!vertices.uvSets.empty()) vertices.uvSets[0].push_back(uv);
      if (!cornerColors_.empty() || !points.colors.empty()) vertices.colors.push_back(color);
    }
  }

  void addMaterials(Model& model) {
    std::vector<AssetFinder::Result> files;
    if (!mesh_.vertices.uvSets.empty())
      for (const std::string& name : header_.textureFiles)
        files.push_back(context_.assets().find(name, AssetFinder::Search::Nearby));
    ImageSurvey survey(context_);
    survey.decodeAhead(files);

    for (size_t part = 0; part < mesh_.parts.size(); ++part) {
      EncodedImage image = part < files.size() ? survey.decoded(files[part]) : EncodedImage();
      mesh_.parts[part].material = int(part);
      model.materials.push_back(plainMaterial(!image.path.empty() || !mesh_.vertices.colors.empty()));
      if (image.path.empty()) continue;
      model.materials.back().baseColorTexture.image = int(model.images.size());
      model.images.push_back({.source = std::move(image)});
    }
    // A scan that has both holds its colours twice, and their product would be too dark.
    if (!model.images.empty()) mesh_.vertices.colors = {};
  }

  const Header& header_;
  Records records_;
  LoadContext& context_;
  size_t vertexCount_ = 0;
  std::vector<glm::dvec3> points_;
  PolygonMesh mesh_;
  std::vector<glm::vec2> cornerUvs_;
  std::vector<glm::vec4> cornerColors_;
};

}  // namespace
}  // namespace ply

Model readPly(ByteView bytes, LoadContext& context) {
  std::string converted;
  Lines lines(decodeText(bytes, converted));
  const ply::Header header = ply::readHeader(lines);
  return ply::Reader(header, lines, context).read();
}

}  // namespace rastrum
