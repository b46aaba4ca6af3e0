// STL, binary and ASCII. Its stored normals are often zero or stale, so the triangles are lit flat instead.
#include <utility>

#include "scene/formats/binary.h"
#include "scene/formats/large_vector.h"
#include "scene/formats/readers.h"
#include "scene/formats/stl/colors.h"
#include "scene/mesh/local_origin.h"
#include "scene/mesh/polygon_mesh.h"
#include "scene/text/tokenizer.h"

namespace rastrum {
namespace {

// An 80-byte comment and a count; then per triangle a normal, three corners and two spare bytes.
constexpr size_t kCountOffset = 80, kHeaderSize = 84, kTriangleSize = 50, kCornersOffset = 12,
                 kSpareOffset = 48;

uint64_t declaredTriangles(ByteView bytes) { return loadUnaligned<uint32_t>(&bytes[kCountOffset]); }

// Binary files begin with "solid" too. But their size follows from their count, and text has no zero byte.
bool isBinary(ByteView bytes) {
  if (bytes.size() < kHeaderSize) return false;
  if (bytes.size() == kHeaderSize + kTriangleSize * declaredTriangles(bytes)) return true;
  return !isUtf16(bytes) && asText(bytes).substr(kCountOffset, 1024).find('\0') != std::string_view::npos;
}

void addSolid(std::string name, std::vector<glm::vec3> positions, const glm::dvec3& origin, Model& model) {
  Mesh mesh{.name = std::move(name)};
  Primitive& primitive = mesh.primitives.emplace_back();
  primitive.bounds = boundsOf(positions);
  primitive.positions = std::move(positions);
  addObject(std::move(mesh), origin, model);
}

void readBinary(ByteView bytes, LoadContext& context, Model& model) {
  const size_t room = (bytes.size() - kHeaderSize) / kTriangleSize;
  size_t count = declaredTriangles(bytes);
  // A program that writes to a pipe cannot go back to fill in the count.
  if (count == 0 && bytes.size() == kHeaderSize + room * kTriangleSize) count = room;
  if (count > room)
    throw Error("it is cut short, or not STL: it declares {} triangles and holds {}", count, room);
  if (count < room)
    context.warn(fmt::format("there is more data after its {} triangles, which is left out", count));
  if (count > kMaxVertices / 3)
    throw Error("it has {} triangles, above the limit of {}", count, kMaxVertices / 3);
  if (count == 0) return;

  std::vector<glm::vec3> positions = largeVector<glm::vec3>(3 * count);
  std::vector<uint16_t> spareWords = largeVector<uint16_t>(count);
  for (size_t i = 0; i < count; ++i) {
    const uint8_t* triangle = &bytes[kHeaderSize + i * kTriangleSize];
    std::memcpy(&positions[3 * i].x, triangle + kCornersOffset, 3 * sizeof(glm::vec3));
    spareWords[i] = loadUnaligned<uint16_t>(triangle + kSpareOffset);
    if (i % 65536 == 0) context.reportProgress(0.8 * double(i) / double(count));
  }
  addSolid("", std::move(positions), glm::dvec3(0), model);
  stl::addColors(asText(bytes.first(kCountOffset)), spareWords, model.meshes[0].primitives[0],
                 model.materials[0]);
}

class AsciiReader {
 public:
  explicit AsciiReader(Model& model) : model_(model) {}

  void readLine(std::string_view line) {
    for (Tokenizer words(line); !words.empty();) {
      const std::string_view word = words.next();
      if (isKeyword(word, "vertex")) {
        readVertex(words);
      } else if (isKeyword(word, "endloop") || isKeyword(word, "endfacet") || isKeyword(word, "facet")) {
        endLoop();
      } else if (isKeyword(word, "solid")) {
        // This is also the second word of "end solid". The name runs to the end of the line.
        endSolid();
        open_ = !std::exchange(afterEnd_, false);
        name_ = open_ ? takeName(words) : "";
        if (!open_) return;
      } else if (isKeyword(word, "endsolid")) {
        return endSolid();
      } else if (word.starts_with('#')) {
        return;
      } else if (double ignored = 0; !isFiller(word) && !parseNumber(word, ignored)) {
        throw Error("{} is not a word of STL", inQuotes(word));
      }
      afterEnd_ = isKeyword(word, "end") && !words.empty();
    }
  }

  void finish(LoadContext& context) {
    if (open_ && !corners_.empty()) context.warn("there is no 'endsolid', so it may be cut short");
    endSolid();
  }

 private:
  static bool isFiller(std::string_view word) {
    return isKeyword(word, "normal") || isKeyword(word, "outer") || isKeyword(word, "loop") ||
           isKeyword(word, "end") || isKeyword(word, "color");
  }

  // A file may be all on one line, where the name ends at the first facet.
  static std::string takeName(Tokenizer& words) {
    const std::string_view line = words.rest();
    const size_t end = std::min(lowerCase(line.substr(0, 256)).find("facet normal"), line.size());
    words = Tokenizer(line.substr(end));
    return std::string(trimmed(line.substr(0, end)));
  }

  void readVertex(Tokenizer& words) {
    const glm::dvec3 vertex{words.number(), words.number(), words.number()};
    // A few programs write quads, which become fans.
    if (++loopSize_ > 3) corners_.insert(corners_.end(), {corners_[corners_.size() - 3], corners_.back()});
    corners_.push_back(vertex);
  }

  void endLoop() {
    if (loopSize_ == 1 || loopSize_ == 2) throw Error("a facet ends after {} of its 3 vertices", loopSize_);
    loopSize_ = 0;
  }

  void endSolid() {
    endLoop();
    open_ = false;
    if (corners_.empty()) return;
    const glm::dvec3 origin = localOrigin(corners_);
    addSolid(name_, relativeTo(origin, corners_), origin, model_);
    corners_.clear();
  }

  Model& model_;
  std::string name_;
  std::vector<glm::dvec3> corners_;
  size_t loopSize_ = 0;
  bool open_ = false, afterEnd_ = false;
};

void readAscii(ByteView bytes, LoadContext& context, Model& model) {
  std::string converted;
  Lines lines(decodeText(bytes, converted));
  AsciiReader reader(model);
  forEachLine(lines, context, [&](std::string_view line) { reader.readLine(line); });
  reader.finish(context);
}

}  // namespace

Model readStl(ByteView bytes, LoadContext& context) {
  Model model{.materials = {plainMaterial(false)}, .up = {0, 0, 1}};  // As on a printer's bed.
  (isBinary(bytes) ? readBinary : readAscii)(bytes, context, model);
  if (model.meshes.empty()) throw Error("it holds no triangles");
  return model;
}

}  // namespace rastrum
