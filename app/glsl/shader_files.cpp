#include "app/glsl/shader_files.h"

#include <algorithm>

#include "app/glsl/provided.h"
#include "app/io/extension.h"
#include "glsl/limits.h"
#include "scene/file.h"

namespace rastrum {
namespace {

constexpr std::string_view kShaderExtensions[][2] = {{".vert", ".frag"}, {".vs", ".fs"}, {".vsh", ".fsh"}};

// Without a byte order mark, with line feeds alone, and with plain spaces for a web page's no-break ones.
std::string readShaderText(const std::filesystem::path& path) {
  const Bytes bytes = readFile(path, glsl::kMaxSourceBytes + 1);
  if (bytes.size() > glsl::kMaxSourceBytes)
    throw Error("{}: a shader may have up to {} bytes", path.string(), glsl::kMaxSourceBytes);
  if (std::ranges::count(bytes, 0) > 0) throw Error("{}: this is not text in UTF-8 or ASCII", path.string());
  std::string_view given = asText(bytes);
  if (given.starts_with("\xEF\xBB\xBF")) given.remove_prefix(3);
  std::string text;
  while (!given.empty()) {
    const bool isNoBreakSpace = given.starts_with("\xC2\xA0");
    text += isNoBreakSpace ? ' ' : given[0] == '\r' ? '\n' : given[0];
    given.remove_prefix(isNoBreakSpace || given.starts_with("\r\n") ? 2 : 1);
  }
  return text;
}

bool isForShadertoy(const GlslOutline& fragment) {
  return fragment.words.contains("mainImage") && !fragment.words.contains("main");
}

// WebGL 1 asks for no #version, so that is the first guess.
std::string versionOfPair(const GlslOutline& vertex, const GlslOutline& fragment) {
  for (const GlslOutline* stage : {&fragment, &vertex})
    if (!stage->version.empty()) return stage->version;
  const auto isModern = [](const GlslOutline& stage) {
    const auto& words = stage.words;
    return (words.contains("texture") && !words.contains("texture2D") && !words.contains("textureCube")) ||
           std::ranges::any_of(stage.declarations, [](const GlslOutline::Declaration& declared) {
             return declared.storage == "in" || declared.storage == "out";
           });
  };
  return isForShadertoy(fragment) ? "300 es" : isModern(vertex) || isModern(fragment) ? "330" : "100";
}

bool hasVaryingKeyword(std::string_view version) { return version < "130"; }

std::string shadertoyUniforms(const GlslOutline& fragment) {
  constexpr std::string_view kUniforms[][3] = {{"vec3", "iResolution"},
                                               {"float", "iTime"},
                                               {"float", "iTimeDelta"},
                                               {"float", "iFrameRate"},
                                               {"int", "iFrame"},
                                               {"vec4", "iMouse"},
                                               {"vec4", "iDate"},
                                               {"float", "iSampleRate"},
                                               {"float", "iChannelTime", "[4]"},
                                               {"vec3", "iChannelResolution", "[4]"},
                                               {"sampler2D", "iChannel0"},
                                               {"sampler2D", "iChannel1"},
                                               {"sampler2D", "iChannel2"},
                                               {"sampler2D", "iChannel3"}};
  std::string text;
  for (const auto& [type, name, size] : kUniforms)
    if (fragment.find(name) == nullptr) text += fmt::format("uniform {} {}{};\n", type, name, size);
  return text;
}

void surround(GlslSource& source, const GlslOutline& outline, const std::string& version) {
  const bool isToy = source.stage == glsl::Stage::Fragment && isForShadertoy(outline);
  if (!outline.version.empty() && !isToy) return;
  source.prologue = "#version " + version + "\n";
  if (version == "100" && source.stage == glsl::Stage::Fragment)
    source.prologue += "#extension GL_OES_standard_derivatives : enable\n";
  if (version == "100" || version == "300 es")
    source.prologue += "precision highp float; precision highp int;\n";
  if (isToy) {
    const bool isOld = hasVaryingKeyword(version);
    source.prologue += "#define HW_PERFORMANCE 0\n" + shadertoyUniforms(outline);
    source.epilogue = fmt::format(
        "{}void main() {{ vec4 rastrum_result = vec4(0); mainImage(rastrum_result, gl_FragCoord.xy); "
        "{} = vec4(rastrum_result.rgb, 1); }}\n",
        isOld ? "" : "out vec4 rastrum_FragColor;\n", isOld ? "gl_FragColor" : "rastrum_FragColor");
  }
  // Before GLSL 3.30, the number is that of the directive's own line.
  source.prologue += version > "100" && version < "300" ? "#line 0\n" : "#line 1\n";
}

std::string vertexShaderFor(const GlslOutline& fragment, const std::string& version) {
  // By VertexData: an attribute's declaration, and the varying that is made of it.
  constexpr std::string_view kParts[][2] = {
      {"vec4 rastrum_position", "rastrum_model * rastrum_position"},
      {"vec3 rastrum_normal", "normalize(rastrum_worldNormalMatrix * rastrum_normal), 0"},
      {"vec2 rastrum_uv", "rastrum_uv, 0, 1"},
      {"vec4 rastrum_color", "rastrum_color"},
      {"vec4 rastrum_tangent",
       "normalize((rastrum_model * vec4(rastrum_tangent.xyz, 0)).xyz), rastrum_tangent.w"}};
  const bool isOld = hasVaryingKeyword(version);
  std::set<std::string_view> attributes{kParts[0][0]};
  std::string declarations, statements;
  for (const GlslOutline::Declaration& input : fragment.declarations) {
    const std::optional<VertexData> data = vertexDataNamed(input.name);
    if (!data || (input.storage != "in" && input.storage != "varying")) continue;
    // Each branch of an #if may declare it.
    if (&input != fragment.find(input.name)) continue;
    const auto& [attribute, value] = kParts[size_t(*data)];
    attributes.insert(attribute);
    declarations += fmt::format("{}{} {} {};\n", input.isFlat ? "flat " : "", isOld ? "varying" : "out",
                                input.type, input.name);
    statements += fmt::format("  {} = {}(vec4({}));\n", input.name, input.type, value);
  }
  std::string text =
      "uniform mat4 rastrum_model, rastrum_modelViewProjection;\nuniform mat3 rastrum_worldNormalMatrix;\n";
  for (const std::string_view attribute : attributes)
    text += fmt::format("{} {};\n", isOld ? "attribute" : "in", attribute);
  return fmt::format(
      "{}{}\nvoid main() {{\n{}  gl_Position = rastrum_modelViewProjection * rastrum_position;\n}}\n", text,
      declarations, statements);
}

}  // namespace

bool isShaderFile(const std::filesystem::path& path) {
  const std::string extension = extensionOf(path);
  return extension == ".glsl" || std::ranges::any_of(kShaderExtensions, [&](const auto& pair) {
           return std::ranges::count(pair, extension) > 0;
         });
}

ShaderPaths shaderPathsOf(const std::filesystem::path& either) {
  const auto with = [&](std::string_view extension) {
    return std::filesystem::path(either).replace_extension(extension);
  };
  for (const auto& [vertex, fragment] : kShaderExtensions) {
    if (extensionOf(either) == vertex) return {either, with(fragment)};
    if (extensionOf(either) == fragment) return {with(vertex), either};
  }
  return {with(".vert"), either};
}

ShaderFiles::ShaderFiles(const ShaderPaths& paths, std::string_view otherVertexShader) {
  std::error_code unreachable;
  hasVertexFile = exists(paths[0], unreachable);
  auto& [vertex, fragment] = sources;
  fragment = {glsl::Stage::Fragment, readShaderText(paths[1]), paths[1].string()};
  vertex = hasVertexFile ? GlslSource{glsl::Stage::Vertex, readShaderText(paths[0]), paths[0].string()}
                         : GlslSource{glsl::Stage::Vertex, std::string(otherVertexShader),
                                      "the built-in vertex shader"};
  outlines = {GlslOutline(vertex.text), GlslOutline(fragment.text)};
  if (!outlines[1].words.contains("main") && !isForShadertoy(outlines[1]))
    throw Error("{}: it has no function main or mainImage", fragment.name);
  if (hasVertexFile && !outlines[0].words.contains("main"))
    throw Error("{}: it has no function main", vertex.name);
  const std::string version = versionOfPair(outlines[0], outlines[1]);
  if (!hasVertexFile && otherVertexShader.empty())
    outlines[0] = GlslOutline(vertex.text = vertexShaderFor(outlines[1], version));
  for (const size_t stage : {0, 1}) surround(sources[stage], outlines[stage], version);
}

const GlslOutline::Declaration* ShaderFiles::find(std::string_view name) const {
  const GlslOutline::Declaration* found = outlines[1].find(name);
  return found != nullptr ? found : outlines[0].find(name);
}

}  // namespace rastrum
