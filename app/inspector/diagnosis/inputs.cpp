// Causes in what a draw is given: its arrays, uniforms and textures. A value is blamed only if the draw gets
// further with another.
#include <fmt/ranges.h>

#include <cstring>
#include <glm/matrix.hpp>
#include <map>

#include "app/inspector/diagnosis/evidence.h"
#include "app/inspector/resources.h"

namespace rastrum::inspector {
namespace {

using capture::ArraySource;
using capture::AttributeRecord;
using capture::PlayedDraw;

// ---- Arrays

bool shareBytes(const ArraySource& a, const ArraySource& b, uint64_t vertices) {
  constexpr uint64_t kFirstFew = 8;
  for (uint64_t i = 0; i < std::min(vertices, kFirstFew); ++i)
    for (uint64_t j = 0; j < std::min(vertices, kFirstFew); ++j)
      if (const uint64_t atA = a.offset + i * a.stride, atB = b.offset + j * b.stride;
          atA < atB + b.elementSize && atB < atA + a.elementSize)
        return true;
  return false;
}

// Among the attributes that read one buffer.
Finding strideIn(const Suspect& suspect, const std::vector<const AttributeRecord*>& attributes) {
  const auto vertices = uint64_t(capture::vertexRangeOf(suspect.record(), suspect.capture.data).second + 1);
  const auto nameOfArray = [&](const AttributeRecord* attribute) {
    return attributeAt(suspect.program(), attribute->location);
  };
  uint64_t vertexBytes = 0;
  for (const AttributeRecord* const attribute : attributes) vertexBytes += attribute->array->elementSize;

  for (const AttributeRecord* const attribute : attributes) {
    const ArraySource& a = *attribute->array;
    const std::string start =
        fmt::format("attribute `{}` has a stride of {} bytes", nameOfArray(attribute), a.stride);
    if (a.stride < a.elementSize)
      return mistake("stride",
                     fmt::format("{}, less than its own {}. A stride is counted in bytes, not in floats",
                                 start, a.elementSize));
    for (const AttributeRecord* const other : attributes) {
      const ArraySource& b = *other->array;
      // Programs do read one array twice, or a vertex's neighbours.
      const bool mayBeMeant = a.stride == b.stride && a.offset % a.stride == b.offset % a.stride &&
                              a.bufferSize != vertices * vertexBytes;
      if (other != attribute && !mayBeMeant && shareBytes(a, b, vertices) &&
          (a.stride < b.stride || (a.stride == b.stride && a.offset < b.offset)))
        return mistake("stride", fmt::format("{}, so it reads the bytes of `{}` too. A stride is the size of "
                                             "a whole vertex, at least {} bytes here",
                                             start, nameOfArray(other), vertexBytes));
    }
    if (suspect.evidence.count(trace::Fate::NoArea) == suspect.evidence.geometry.primitives &&
        suspect.evidence.progress() == Progress::Uncovered && vertices > 0 && a.offset < a.stride &&
        a.bufferSize % vertices == 0 && a.bufferSize / vertices > a.stride)
      return symptom(
          "stride",
          fmt::format(
              "its triangles have no area, and {}, though {} holds {} for each of the draw's vertices", start,
              a.buffer, a.bufferSize / vertices));
  }
  return std::nullopt;
}

// ---- Uniforms

std::span<std::byte> bytesOf(PlayedDraw& draw, const glsl::Uniform& uniform) {
  return std::span(draw.uniforms).subspan(uniform.offset, uniform.scalars() * sizeof(float));
}

std::vector<float> floatsOf(const PlayedDraw& draw, const glsl::Uniform& uniform) {
  std::vector<float> values(uniform.scalars());
  std::memcpy(values.data(), &draw.uniforms[uniform.offset], values.size() * sizeof(float));
  return values;
}

// In an affine matrix, the last row starts with zeros. Under perspective, it starts nearly as the one above.
bool isShapedAsTransform(const glm::mat4& matrix) {
  const glm::vec3 z = glm::transpose(matrix)[2], w = glm::transpose(matrix)[3];
  return w == glm::vec3(0) || glm::distance(z, w) < 0.25F * glm::length(w);
}

// Ones, or the identity.
void makeNeutral(PlayedDraw& draw, const glsl::Uniform& uniform) {
  const glsl::Type& type = uniform.type;
  for (int index = 0; index < uniform.scalars(); ++index) {
    const int32_t one = int(type.columns == 1 || index % type.rows == index / type.rows % type.columns);
    const int32_t word = type.scalar == glsl::Scalar::Float ? std::bit_cast<int32_t>(float(one)) : one;
    std::memcpy(&bytesOf(draw, uniform)[index * sizeof word], &word, sizeof word);
  }
}

// An input that looks forgotten, and a way to give it a value.
struct Omission {
  Cause cause;
  std::function<void(PlayedDraw&)> mend;
};

Finding omissionOf(const Suspect& suspect, const glsl::Uniform& uniform) {
  const std::vector<float> values = floatsOf(*suspect.evidence.played, uniform);
  if (uniform.type.scalar == glsl::Scalar::Float &&
      std::ranges::any_of(values, [](float value) { return !std::isfinite(value); }))
    return mistake("nan", fmt::format("uniform `{}` holds NaN or infinity. Look for a division by zero, or "
                                      "the normalizing of a zero vector, where the program works it out",
                                      uniform.name));
  if (std::ranges::any_of(values, [](float value) { return value != 0; })) return std::nullopt;
  if (std::ranges::count(suspect.record().unsetUniforms, uniform.name) > 0)
    return mistake("uniform never set",
                   fmt::format("uniform `{}` was never set, so it is zero. Check its name in "
                               "glGetUniformLocation, and call glUniform after glUseProgram",
                               uniform.name));
  if (uniform.type.columns == 1) return std::nullopt;
  return mistake(
      "zero matrix",
      fmt::format("matrix `{}` is all zeros. Start it from the identity, as in glm::mat4(1)", uniform.name));
}

Cause disabledAttribute(const Suspect& suspect, int location) {
  return mistake("disabled attribute",
                 fmt::format("attribute `{}` is not enabled, so every vertex gets (0, 0, 0, 1). Call "
                             "glEnableVertexAttribArray({}) with its vertex array bound",
                             attributeAt(suspect.program(), location), location));
}

// Slots whose attribute has neither an array nor a value of the program's.
std::vector<size_t> unfedSlots(const Suspect& suspect) {
  std::vector<size_t> slots;
  for (size_t slot = 0; slot < suspect.program().locationOfSlot.size(); ++slot)
    if (const Attribute& attribute = suspect.evidence.played->geometry.attributes[slot];
        attribute.isConstant() && attribute.constantValue() == glm::vec4(0, 0, 0, 1))
      slots.push_back(slot);
  return slots;
}

std::vector<Omission> omissionsOf(const Suspect& suspect) {
  std::vector<Omission> all;
  for (const glsl::Uniform& uniform : suspect.program().uniforms)
    if (uniform.block < 0 && !uniform.type.sampler)
      if (const Finding cause = omissionOf(suspect, uniform))
        all.push_back({*cause, [&uniform](PlayedDraw& draw) { makeNeutral(draw, uniform); }});
  for (const size_t slot :
       suspect.evidence.progress() > Progress::Collapsed ? unfedSlots(suspect) : std::vector<size_t>())
    all.push_back(
        {disabledAttribute(suspect, suspect.program().locationOfSlot[slot]), [slot](PlayedDraw& draw) {
           draw.geometry.attributes[slot] = Attribute::constant({0.6F, 0.6F, 0.6F, 1});
         }});
  return all;
}

// The first that is enough by itself, or else the first that all the others together cannot do without.
Finding blame(const Suspect& suspect, const std::vector<Omission>& omissions) {
  const auto helps = [&](const std::function<bool(const Omission&)>& isMended) {
    const std::optional<Evidence> after = suspect.trial([&](PlayedDraw& draw) {
      for (const Omission& omission : omissions)
        if (isMended(omission)) omission.mend(draw);
    });
    return after && after->progress() > suspect.evidence.progress();
  };
  for (const Omission& one : omissions)
    if (helps([&](const Omission& each) { return &each == &one; })) return one.cause;
  if (omissions.size() < 2 || !helps([](const Omission&) { return true; })) return std::nullopt;
  for (const Omission& one : omissions)
    if (!helps([&](const Omission& each) { return &each != &one; })) return one.cause;
  return omissions.front().cause;
}

// ---- Textures

Cause wrongUnit(const capture::SamplerRecord& sampler, std::string_view there,
                const capture::IdleTexture& idle) {
  return mistake(
      "texture unit",
      fmt::format("sampler `{}` reads unit {}, {}, while {} is bound to unit {}. Set the sampler to {} with "
                  "glUniform1i, or bind the texture to GL_TEXTURE{}",
                  sampler.name, sampler.unit, there, idle.name, idle.unit, idle.unit, sampler.unit));
}

Finding faultOf(const Suspect& suspect, const capture::SamplerRecord& sampler) {
  using enum capture::TextureFault;
  const std::vector<capture::IdleTexture>& idle = suspect.record().idleTextures;
  const std::string start = fmt::format("sampler `{}` reads black, since {}", sampler.name, sampler.bound);
  switch (sampler.fault) {
    case NoMipLevels:
      return mistake("incomplete texture", start +
                                               " lacks the mip levels that its minifying filter needs. Call "
                                               "glGenerateMipmap, or set GL_TEXTURE_MIN_FILTER to GL_LINEAR");
    case NoImage:
      return mistake("incomplete texture", start +
                                               " has no image, or lacks a face. Check that its file was "
                                               "loaded, and that glTexImage gave no error");
    case Unsuitable:
      return mistake("incomplete texture",
                     start +
                         " suits neither that type of sampler nor its filters. Integers need an integer "
                         "sampler and GL_NEAREST, and a shadow sampler needs depth");
    case Unbound:
      if (!idle.empty()) return wrongUnit(sampler, "which has no texture", idle.front());
      return mistake("texture unit", fmt::format("sampler `{}` reads black, since unit {} has no texture of "
                                                 "its kind. Bind one after glActiveTexture(GL_TEXTURE{})",
                                                 sampler.name, sampler.unit, sampler.unit));
    default: return std::nullopt;
  }
}

}  // namespace

Finding wrongStride(const Suspect& suspect) {
  // By name and size, since buffers may share a label.
  std::map<std::pair<std::string, uint64_t>, std::vector<const AttributeRecord*>> byBuffer;
  for (const AttributeRecord& attribute : suspect.record().attributes)
    if (attribute.array && !attribute.array->buffer.empty() && attribute.array->stride > 0 &&
        attribute.divisor == 0)
      byBuffer[{attribute.array->buffer, attribute.array->bufferSize}].push_back(&attribute);
  for (const auto& [buffer, attributes] : byBuffer)
    if (Finding found = strideIn(suspect, attributes)) return found;
  return std::nullopt;
}

// A shader may multiply from the other side, so the shape alone proves nothing.
Finding transposedMatrix(const Suspect& suspect) {
  const Evidence& before = suspect.evidence;
  std::vector<const glsl::Uniform*> matrices;
  std::vector<std::string> names;
  for (const glsl::Uniform& uniform : suspect.program().uniforms) {
    const std::optional<glm::mat4> matrix = before.played->matrixOf(uniform);
    if (!matrix || isShapedAsTransform(*matrix) || !isShapedAsTransform(glm::transpose(*matrix))) continue;
    matrices.push_back(&uniform);
    names.push_back(fmt::format("`{}`", uniform.name));
  }
  if (matrices.empty()) return std::nullopt;

  const std::optional<Evidence> after = suspect.trial([&](PlayedDraw& draw) {
    for (const glsl::Uniform* const uniform : matrices) {
      const glm::mat4 transposed = glm::transpose(*draw.matrixOf(*uniform));
      std::memcpy(bytesOf(draw, *uniform).data(), &transposed, sizeof transposed);
    }
  });
  if (!after || (after->cornersInView <= before.cornersInView &&
                 (before.progress() > Progress::Uncovered || after->progress() <= Progress::Uncovered)))
    return std::nullopt;
  return mistake("transposed matrix",
                 fmt::format("{} {} {} transposed: with rows and columns swapped, the draw comes into view. "
                             "Flip the `transpose` argument of glUniformMatrix4fv",
                             names.size() > 1 ? "matrices" : "matrix", fmt::join(names, " and "),
                             names.size() > 1 ? "are" : "is"));
}

Finding missingInput(const Suspect& suspect) {
  const Progress progress = suspect.evidence.progress();
  if (progress == Progress::Seen || progress == Progress::Uncovered ||
      (progress == Progress::Rejected && suspect.evidence.count(trace::Outcome::Discarded) == 0))
    return std::nullopt;
  if (Finding found = blame(suspect, omissionsOf(suspect))) return found;
  for (size_t block = 0; block < suspect.program().blocks.size(); ++block)
    if (suspect.evidence.played->blocks[block].empty())
      return mistake("uniform never set",
                     fmt::format("uniform block `{}` has no buffer, so all in it is zero. Check "
                                 "glUniformBlockBinding and glBindBufferBase",
                                 suspect.program().blocks[block].name));
  // No one value can stand in for positions.
  if (const std::vector<size_t> slots = unfedSlots(suspect);
      progress == Progress::Collapsed && !slots.empty())
    return disabledAttribute(suspect, suspect.program().locationOfSlot[slots.front()]);
  return std::nullopt;
}

// Shaders often have samplers that they do not use in every draw, so an empty unit counts only if it shows.
Finding unusableTexture(const Suspect& suspect) {
  const Progress progress = suspect.evidence.progress();
  if (progress <= Progress::Uncovered) return std::nullopt;
  const capture::DrawRecord& draw = suspect.record();
  for (const capture::SamplerRecord& sampler : draw.samplers)
    if (progress == Progress::Black || sampler.fault == capture::TextureFault::NoMipLevels)
      if (Finding found = faultOf(suspect, sampler)) return found;

  for (const capture::SamplerRecord& sampler : draw.samplers)
    if (progress == Progress::Black && !draw.idleTextures.empty() &&
        std::ranges::count(draw.unsetUniforms, sampler.name) > 0 &&
        std::ranges::count(draw.samplers, sampler.unit, &capture::SamplerRecord::unit) > 1)
      return wrongUnit(draw.samplers.back().unit == sampler.unit ? draw.samplers.back() : sampler,
                       "as another sampler does", draw.idleTextures.front());
  return std::nullopt;
}

}  // namespace rastrum::inspector
