// Wavefront OBJ: polygons, lines and points.
#include <algorithm>
#include <utility>

#include "scene/formats/obj/mtl.h"
#include "scene/formats/obj/statement.h"
#include "scene/formats/obj/vertex_colors.h"
#include "scene/formats/readers.h"
#include "scene/mesh/local_origin.h"
#include "scene/mesh/polygon_mesh.h"
#include "scene/mesh/vertex_welder.h"

namespace rastrum {
namespace obj {
namespace {

constexpr uint32_t kAbsent = UINT32_MAX;
constexpr size_t kMaxObjects = 65536;  // Later ones join the last.

// One of the lists that faces point into. A face may come before its vertices, so the end checks the range.
template <class Item>
struct List {
  const char* name;
  std::vector<Item> items;
  size_t needed = 0, neededOnLine = 0;

  // Indices count from 1, or back from the last item so far.
  uint32_t resolve(std::string_view word, size_t line, size_t most) {
    int64_t index = 0;
    if (!parseInteger(word, index)) throw Error("{} is not the number of a {}", inQuotes(word), name);
    if (index == 0) throw Error("there is no {} 0: OBJ counts from 1", name);
    if (index < -int64_t(items.size()) || index > int64_t(most))
      throw Error("there is no {} {}: {} come before this line", name, index, items.size());
    if (index < 0) return uint32_t(int64_t(items.size()) + index);
    if (size_t(index) > needed) std::tie(needed, neededOnLine) = std::pair(index, line);
    return uint32_t(index - 1);
  }

  void checkRange() const {
    if (needed > items.size())
      throw Error("line {}: there is no {} {}: the file has {}", neededOnLine, name, needed, items.size());
  }

  // Exporters that strip UVs or normals often leave their numbers in the faces.
  std::vector<Item> gather(const std::vector<glm::uvec2>& vertices, int which) const {
    if (items.empty()) return {};
    checkRange();
    std::vector<Item> result(vertices.size(), Item(0));
    for (size_t i = 0; i < vertices.size(); ++i)
      if (vertices[i][which] != kAbsent) result[i] = items[vertices[i][which]];
    return result;
  }
};

// Numbers names in the order that they come.
int numberOf(std::string_view name, std::map<std::string, int, std::less<>>& numbers) {
  return numbers.try_emplace(std::string(name), int(numbers.size())).first->second;
}

class Reader {
 public:
  Reader(std::string_view text, LoadContext& context)
      : context_(context), lines_(text), mostItems_(std::min(text.size() / 4, kMaxVertices)) {}

  Model read() {
    Statement statement;
    forEachLine(lines_, context_, [&](std::string_view line) {
      statement.read(line, lines_);
      readStatement(statement);
    });
    currentPart();
    makeVertices();
    mesh_.objects.resize(objectNumbers_.size());
    for (const auto& [name, number] : objectNumbers_) mesh_.objects[number] = name;

    Model model;
    std::vector<std::string> materialNames(materialNumbers_.size());
    for (const auto& [name, number] : materialNumbers_) materialNames[number] = name;
    const std::vector<int> materials =
        addMaterials(libraries_, materialNames, !colors_.empty(), context_, model);
    for (PolygonMesh::Part& part : mesh_.parts) part.material = materials[part.material];
    addToModel(std::move(mesh_), context_, model);
    showColorsOnce(model);
    keepAtlasesOpaque(model);
    return model;
  }

 private:
  void readStatement(const Statement& statement) {
    const std::string_view keyword = statement.keyword();
    if (keyword == "v")
      readPoint(statement.values());
    else if (keyword == "f" || keyword == "fo")
      readFace(statement.values());
    else if (keyword == "vt")
      readUv(statement.values());
    else if (keyword == "vn")
      readNormal(statement.values());
    else if (keyword == "l")
      readLine(statement.values());
    else if (keyword == "p")
      readPoints(statement.values());
    else if (keyword == "s")
      readSmoothing(statement.values().next());
    else if (keyword == "o" || keyword == "g")
      beginObject(keyword, statement.name());
    else if (keyword == "usemtl")
      select(material_, withoutQuotes(statement.name()));
    else if (keyword == "mtllib")
      libraries_.emplace_back(statement.name());
    else if (!keyword.empty())
      skip(keyword);
  }

  void skip(std::string_view keyword) {
    constexpr std::string_view kHarmless[] = {"bevel", "c_interp",   "d_interp",  "lod",   "maplib",
                                              "mg",    "shadow_obj", "trace_obj", "usemap"};
    constexpr std::string_view kFreeForm[] = {"bmat",  "con",  "cstype", "ctech", "curv", "curv2",
                                              "deg",   "end",  "hole",   "parm",  "scrv", "sp",
                                              "stech", "step", "surf",   "trim",  "vp"};
    if (std::ranges::count(kFreeForm, keyword) > 0)
      context_.warn("free-form curves and surfaces are left out; export them as polygons");
    else if (std::ranges::count(kHarmless, keyword) == 0)
      context_.warn(
          fmt::format("lines that begin with {} are left out: OBJ has no such statement", inQuotes(keyword)));
  }

  // A fourth number alone is a weight for curves; three more are a colour.
  void readPoint(Tokenizer words) {
    points_.items.push_back({words.number(), words.number(), words.number()});
    glm::dvec3 color;
    if (!words.tryNumber(color.r) || !words.tryNumber(color.g) || !words.tryNumber(color.b)) return;
    colors_.resize(points_.items.size(), glm::vec4(0));
    colors_.back() = glm::vec4(color, 1);
  }

  void readUv(Tokenizer words) {
    const double u = words.number(), v = words.empty() ? 0 : words.number();
    uvs_.items.emplace_back(u, 1 - v);
  }

  void readNormal(Tokenizer words) {
    normals_.items.push_back(unitOrZero({words.number(), words.number(), words.number()}));
  }

  // "point", "point/uv", "point//normal" or "point/uv/normal".
  uint32_t readCorner(std::string_view word) {
    const auto field = [&] {
      const std::string_view text(word.begin(), std::ranges::find(word, '/'));
      word.remove_prefix(std::min(text.size() + 1, word.size()));
      return text;
    };
    const auto optional = [&](auto& list, std::string_view text) {
      return text.empty() || text == "0" ? kAbsent : list.resolve(text, lines_.number(), kMaxVertices);
    };
    const uint32_t point = points_.resolve(field(), lines_.number(), mostItems_);
    const uint32_t uv = optional(uvs_, field());
    return welder_.vertexFor(point, {uv, optional(normals_, word)});
  }

  void readFace(Tokenizer words) {
    const Tokenizer all = words;
    size_t size = 0;
    for (; !words.empty(); ++size) mesh_.corners.push_back(readCorner(words.next()));
    if (size >= 3) return mesh_.endFace(size, currentPart(), smoothing_);
    mesh_.corners.resize(mesh_.corners.size() - size);
    // Old exporters write a loose edge this way. So would a file that is cut short.
    context_.warn("a face has fewer than three corners; one with two is drawn as a line");
    readLine(all);
  }

  void readLine(Tokenizer words) {
    std::vector<uint32_t>& lines = mesh_.parts[currentPart()].lines;
    for (uint32_t from = kAbsent; !words.empty();) {
      const uint32_t to = readCorner(words.next());
      if (from != kAbsent) lines.insert(lines.end(), {from, to});
      from = to;
    }
  }

  void readPoints(Tokenizer words) {
    std::vector<uint32_t>& points = mesh_.parts[currentPart()].points;
    while (!words.empty()) points.push_back(readCorner(words.next()));
  }

  void readSmoothing(std::string_view word) {
    int64_t number = isKeyword(word, "on") ? 1 : 0;
    parseInteger(word, number);
    smoothing_ = number == 0
                     ? kFlatGroup
                     : smoothingNumbers_.try_emplace(number, smoothingNumbers_.size() + 1).first->second;
  }

  // Groups stand in for objects in files that have none.
  void beginObject(std::string_view keyword, std::string_view name) {
    hasObjects_ |= keyword == "o";
    if ((keyword == "o" || !hasObjects_) && objectNumbers_.size() < kMaxObjects) select(object_, name);
  }

  void select(std::string& current, std::string_view name) {
    current = name;
    part_ = -1;
  }

  int currentPart() {
    if (part_ >= 0) return part_;
    const std::pair key(numberOf(object_, objectNumbers_), numberOf(material_, materialNumbers_));
    if (materialNumbers_.size() > kMaxMaterials)
      throw Error("it has more than the limit of {} materials", kMaxMaterials);
    const auto [known, isNew] = partNumbers_.try_emplace(key, int(mesh_.parts.size()));
    if (isNew) mesh_.parts.push_back({.object = key.first, .material = key.second});
    return part_ = known->second;
  }

  void makeVertices() {
    points_.checkRange();
    // Vertices that nothing uses are a point cloud, whose normals, if there are as many, go in order.
    if (welder_.points().empty()) {
      const bool hasNormals = normals_.items.size() == points_.items.size();
      for (uint32_t point = 0; point < points_.items.size(); ++point)
        welder_.vertexFor(point, {kAbsent, hasNormals ? point : kAbsent});
    }
    scaleColors(colors_);
    if (!colors_.empty()) colors_.resize(points_.items.size(), glm::vec4(0));

    Primitive& vertices = mesh_.vertices;
    mesh_.origin = localOrigin(points_.items, welder_.points());
    const std::vector<glm::vec3> positions = relativeTo(mesh_.origin, std::exchange(points_.items, {}));
    for (const uint32_t point : welder_.points()) {
      vertices.positions.push_back(positions[point]);
      // Alpha is 0 where a vertex had no colour.
      if (!colors_.empty()) vertices.colors.push_back(colors_[point].a > 0 ? colors_[point] : glm::vec4(1));
    }
    vertices.normals = normals_.gather(welder_.attributes(), 1);
    if (std::vector<glm::vec2> uvs = uvs_.gather(welder_.attributes(), 0); !uvs.empty())
      vertices.uvSets.push_back(std::move(uvs));
    mesh_.pointOfVertex = welder_.points();
    welder_ = {};
  }

  LoadContext& context_;
  Lines lines_;
  size_t mostItems_;  // That a file of this size could hold.

  List<glm::dvec3> points_{"vertex"};
  List<glm::vec2> uvs_{"texture vertex"};
  List<glm::vec3> normals_{"normal"};
  std::vector<glm::vec4> colors_;
  VertexWelder<glm::uvec2> welder_;  // By the numbers of UV and normal.
  PolygonMesh mesh_;

  std::vector<std::string> libraries_;
  std::map<std::string, int, std::less<>> objectNumbers_, materialNumbers_;
  std::map<std::pair<int, int>, int> partNumbers_;
  std::map<int64_t, uint32_t> smoothingNumbers_;
  std::string object_, material_;
  bool hasObjects_ = false;
  int part_ = -1;  // Until something is drawn with the current object and material.
  uint32_t smoothing_ = kCreasedGroup;
};

}  // namespace
}  // namespace obj

Model readObj(ByteView bytes, LoadContext& context) {
  std::string converted;
  return obj::Reader(decodeText(bytes, converted), context).read();
}

}  // namespace rastrum
