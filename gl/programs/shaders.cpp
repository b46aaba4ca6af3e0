// Shader objects (sections 2.12.1, 2.12.2 and 6.1.12).
#include <cstdlib>

#include "gl/programs/chapters.h"
#include "gl/programs/program_objects.h"
#include "gl/programs/variables.h"
#include "glsl/cache.h"

namespace rastrum::gl {
namespace {

glsl::Stage stageOfType(const Context& context, GLenum type) {
  if (type == GL_VERTEX_SHADER) return glsl::Stage::Vertex;
  if (type == GL_FRAGMENT_SHADER) return glsl::Stage::Fragment;
  if (type == GL_GEOMETRY_SHADER && context.isDesktop()) return glsl::Stage::Geometry;
  refuseEnum("type of shader", type);
}

GLuint CreateShader(Context& context, GLenum type) {
  stageOfType(context, type);
  auto& shader = createShaderOrProgram<ShaderObject>(context);
  shader.type = type;
  return shader.name;
}

void DeleteShader(Context& context, GLuint name) {
  if (name != 0) markDeleted(*context.shared, *shaderNamed(context, name));
}

GLboolean IsShader(Context& context, GLuint name) {
  return std::dynamic_pointer_cast<ShaderObject>(context.shared->shadersAndPrograms.find(name)) != nullptr;
}

void ShaderSource(Context& context, GLuint name, GLsizei count, const GLchar* const* strings,
                  const GLint* lengths) {
  const auto shader = shaderNamed(context, name);
  require(count >= 0, GL_INVALID_VALUE, "the count, {}, is negative", count);
  require(count == 0 || strings != nullptr, GL_INVALID_VALUE, "the array of strings is null");
  std::string source;
  for (GLsizei i = 0; i < count; ++i) {
    const bool hasLength = strings[i] != nullptr && lengths != nullptr && lengths[i] >= 0;
    const std::string_view piece =
        hasLength ? std::string_view(strings[i], lengths[i]) : givenText(strings[i]);
    source += piece.substr(0, piece.find('\0'));  // Programs often count the final zero.
  }
  shader->source = std::move(source);
}

// Null if it is turned off, or has no place. It is never destroyed, since a program may draw until its very
// end.
const glsl::Cache* shaderCache() {
  static const glsl::Cache* const cache = []() -> const glsl::Cache* {
    const char* const setting = std::getenv("RASTRUM_SHADER_CACHE");
    const auto folder = glsl::Cache::userFolder();
    return folder && (setting == nullptr || setting != std::string_view("0")) ? new glsl::Cache(*folder)
                                                                              : nullptr;
  }();
  return cache;
}

void CompileShader(Context& context, GLuint name) {
  const auto shader = shaderNamed(context, name);
  const auto [major, minor] = context.version();
  shader->compiled = glsl::Shader(stageOfType(context, shader->type), shader->source,
                                  100 * major + 10 * minor, shaderCache());
  shader->compiledSource = shader->source;
}

void ReleaseShaderCompiler(Context&) {}  // It is only a hint.

void ShaderBinary(Context&, GLsizei, const GLuint*, GLenum format, const void*, GLsizei) {
  refuseEnum("format of shader binaries", format);
}

GLint shaderParameter(const ShaderObject& shader, GLenum parameter) {
  switch (parameter) {
    case GL_SHADER_TYPE: return GLint(shader.type);
    case GL_DELETE_STATUS: return shader.isDeleted;
    case GL_COMPILE_STATUS: return shader.isCompiled();
    case GL_INFO_LOG_LENGTH: return storedLength(shader.log());
    case GL_SHADER_SOURCE_LENGTH: return storedLength(shader.source);
    default: refuseEnum("parameter of a shader", parameter);
  }
}

void GetShaderiv(Context& context, GLuint name, GLenum parameter, GLint* out) {
  *out = shaderParameter(*shaderNamed(context, name), parameter);
}

void GetShaderInfoLog(Context& context, GLuint name, GLsizei capacity, GLsizei* length, GLchar* out) {
  copyText(shaderNamed(context, name)->log(), capacity, length, out);
}

void GetShaderSource(Context& context, GLuint name, GLsizei capacity, GLsizei* length, GLchar* out) {
  copyText(shaderNamed(context, name)->source, capacity, length, out);
}

// Every precision has 32 bits. The answers are logarithms to base 2.
void GetShaderPrecisionFormat(Context& context, GLenum shaderType, GLenum precisionType, GLint* range,
                              GLint* precision) {
  stageOfType(context, shaderType);
  if (precisionType < GL_LOW_FLOAT || precisionType > GL_HIGH_INT) refuseEnum("precision", precisionType);
  const bool isFloat = precisionType <= GL_HIGH_FLOAT;
  range[0] = isFloat ? 127 : 31;
  range[1] = isFloat ? 127 : 30;
  *precision = isFloat ? 23 : 0;
}

constexpr int kUniformComponents = 4 * glsl::kMaxUniformVectors,
              kCombinedComponents =
                  kUniformComponents + glsl::kMaxBlocksInStage * (glsl::kMaxBlockBytes >> 2);

std::optional<StateValue> shaderState(Context& context, GLenum name, std::optional<GLuint> index) {
  if (index) return std::nullopt;
  // Only extensions define this for ES, but programs written for both APIs ask for it all the same.
  if (name == GL_MAX_CLIP_DISTANCES && !context.isDesktop()) return 0;
  switch (name) {
    case GL_SHADER_COMPILER: return GL_TRUE;
    case GL_NUM_SHADER_BINARY_FORMATS: return 0;
    case GL_SHADER_BINARY_FORMATS: return std::vector<double>();
    case GL_MAX_VERTEX_UNIFORM_VECTORS:
    case GL_MAX_FRAGMENT_UNIFORM_VECTORS: return glsl::kMaxUniformVectors;
    case GL_MAX_VERTEX_UNIFORM_COMPONENTS:
    case GL_MAX_FRAGMENT_UNIFORM_COMPONENTS: return kUniformComponents;
    case GL_MAX_VERTEX_UNIFORM_BLOCKS:
    case GL_MAX_FRAGMENT_UNIFORM_BLOCKS: return glsl::kMaxBlocksInStage;
    case GL_MAX_COMBINED_UNIFORM_BLOCKS: return 2 * glsl::kMaxBlocksInStage;
    case GL_MAX_UNIFORM_BLOCK_SIZE: return glsl::kMaxBlockBytes;
    case GL_MAX_COMBINED_VERTEX_UNIFORM_COMPONENTS:
    case GL_MAX_COMBINED_FRAGMENT_UNIFORM_COMPONENTS: return kCombinedComponents;
    case GL_MAX_VARYING_VECTORS: return glsl::kMaxVaryingVectors;
    case GL_MAX_VARYING_COMPONENTS:
    case GL_MAX_VERTEX_OUTPUT_COMPONENTS:
    case GL_MAX_FRAGMENT_INPUT_COMPONENTS: return 4 * glsl::kMaxVaryingVectors;
    case GL_MAX_VERTEX_TEXTURE_IMAGE_UNITS:
    case GL_MAX_TEXTURE_IMAGE_UNITS: return glsl::kMaxSamplersInStage;
    case GL_MIN_PROGRAM_TEXEL_OFFSET: return glsl::kMinTexelOffset;
    case GL_MAX_PROGRAM_TEXEL_OFFSET: return glsl::kMaxTexelOffset;
    default: return std::nullopt;
  }
}

std::optional<StateValue> desktopShaderState(Context&, GLenum name, std::optional<GLuint> index) {
  if (index) return std::nullopt;
  switch (name) {
    case GL_MAX_GEOMETRY_UNIFORM_COMPONENTS: return kUniformComponents;
    case GL_MAX_GEOMETRY_UNIFORM_BLOCKS: return glsl::kMaxBlocksInStage;
    case GL_MAX_COMBINED_UNIFORM_BLOCKS: return 3 * glsl::kMaxBlocksInStage;
    case GL_MAX_COMBINED_GEOMETRY_UNIFORM_COMPONENTS: return kCombinedComponents;
    case GL_MAX_GEOMETRY_INPUT_COMPONENTS:
    case GL_MAX_GEOMETRY_OUTPUT_COMPONENTS: return kMaxVaryingFloats;
    case GL_MAX_GEOMETRY_OUTPUT_VERTICES: return glsl::kMaxGeometryVertices;
    case GL_MAX_GEOMETRY_TOTAL_OUTPUT_COMPONENTS: return glsl::kMaxGeometryComponents;
    case GL_MAX_GEOMETRY_TEXTURE_IMAGE_UNITS: return glsl::kMaxSamplersInStage;
    case GL_MAX_UNIFORM_LOCATIONS: return glsl::kMaxUniformLocations;
    default: return std::nullopt;
  }
}

const EntryPoint kShaderCalls[] = {RASTRUM_CALL(CreateShader),
                                   RASTRUM_CALL(DeleteShader),
                                   RASTRUM_CALL(IsShader),
                                   RASTRUM_CALL(ShaderSource),
                                   RASTRUM_CALL(CompileShader),
                                   RASTRUM_CALL(ReleaseShaderCompiler),
                                   RASTRUM_CALL(ShaderBinary),
                                   RASTRUM_CALL(GetShaderiv),
                                   RASTRUM_CALL(GetShaderInfoLog),
                                   RASTRUM_CALL(GetShaderSource),
                                   RASTRUM_CALL(GetShaderPrecisionFormat)};

}  // namespace

const Chapter kShaders{kShaderCalls, shaderState, desktopShaderState};

}  // namespace rastrum::gl
