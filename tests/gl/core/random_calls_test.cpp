// Calls every entry point of OpenGL ES 3.0 in a seeded random order, with right and wrong values. Most of its
// worth is under the sanitizers. Another seed: gl_tests -tc='random calls*' --rand-seed=N
#include <algorithm>
#include <climits>
#include <cmath>
#include <cstring>
#include <map>
#include <random>
#include <set>
#include <string_view>
#include <tuple>

#include "tests/gl/support/test_context.h"

namespace rastrum::test {
namespace {

constexpr std::pair<GLenum, const char*> kAllConstants[] = {
#include "gl3_constants.inc"
};

// Any constant would seldom be a right one, so most are chosen by the parameter's name.
const std::map<std::string_view, std::vector<GLenum>> kLikelyConstants = {
    {"target",
     {GL_TEXTURE_2D, GL_TEXTURE_3D, GL_TEXTURE_2D_ARRAY, GL_TEXTURE_CUBE_MAP, GL_TEXTURE_CUBE_MAP_NEGATIVE_X,
      GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER, GL_UNIFORM_BUFFER, GL_PIXEL_PACK_BUFFER,
      GL_PIXEL_UNPACK_BUFFER, GL_TRANSFORM_FEEDBACK_BUFFER, GL_FRAMEBUFFER, GL_READ_FRAMEBUFFER,
      GL_RENDERBUFFER, GL_ANY_SAMPLES_PASSED, GL_TRANSFORM_FEEDBACK,
      GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN}},
    {"internalformat",
     {GL_RGBA, GL_RGB, GL_LUMINANCE, GL_RGBA8, GL_R8, GL_RGB565, GL_SRGB8_ALPHA8, GL_RGBA16F, GL_R32F,
      GL_RGBA8UI, GL_RGB9_E5, GL_DEPTH_COMPONENT16, GL_DEPTH24_STENCIL8, GL_COMPRESSED_RGB8_ETC2}},
    {"format",
     {GL_RGBA, GL_RGB, GL_RED, GL_LUMINANCE, GL_RGBA_INTEGER, GL_DEPTH_COMPONENT, GL_COMPRESSED_RGB8_ETC2}},
    {"type",
     {GL_UNSIGNED_BYTE, GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_UNSIGNED_INT, GL_FLOAT, GL_HALF_FLOAT,
      GL_INT_2_10_10_10_REV, GL_VERTEX_SHADER}},
    {"mode", {GL_POINTS, GL_LINES, GL_LINE_LOOP, GL_TRIANGLES, GL_TRIANGLE_STRIP, GL_TRIANGLE_FAN}},
    {"primitiveMode", {GL_POINTS, GL_LINES, GL_TRIANGLES}},
    {"attachment",
     {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1, GL_DEPTH_ATTACHMENT, GL_DEPTH_STENCIL_ATTACHMENT}},
    {"textarget", {GL_TEXTURE_2D, GL_TEXTURE_CUBE_MAP_NEGATIVE_X}},
    {"renderbuffertarget", {GL_RENDERBUFFER}},
    {"readTarget", {GL_ARRAY_BUFFER, GL_UNIFORM_BUFFER}},
    {"writeTarget", {GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER}},
    {"buffer", {GL_COLOR, GL_DEPTH, GL_STENCIL, GL_DEPTH_STENCIL}},
    {"filter", {GL_NEAREST, GL_LINEAR}},
    {"face", {GL_FRONT, GL_BACK}},
    {"mask", {GL_COLOR_BUFFER_BIT, GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT}},
    {"access", {GL_MAP_READ_BIT, GL_MAP_WRITE_BIT, GL_MAP_WRITE_BIT | GL_MAP_FLUSH_EXPLICIT_BIT}},
    {"flags", {0}},
    {"pname",
     {GL_TEXTURE_BASE_LEVEL, GL_TEXTURE_MAX_LEVEL, GL_TEXTURE_MIN_LOD, GL_TEXTURE_MIN_FILTER,
      GL_UNPACK_ROW_LENGTH, GL_PACK_SKIP_ROWS}},
};

constexpr const char* kRandomCallsVertexShader = R"(#version 300 es
  in vec4 position; in vec2 uv; out vec2 at;
  uniform Block { vec4 shifts[4]; };
  void main() { at = uv; gl_PointSize = uv.x; gl_Position = position + shifts[gl_InstanceID]; })";
constexpr const char* kRandomCallsFragmentShader = R"(#version 300 es
  precision highp float;
  uniform sampler2D flat2d; uniform samplerCube cube; uniform vec4 tints[2]; uniform int pick;
  in vec2 at; out vec4 color;
  void main() { color = texture(flat2d, at) + texture(cube, at.xyx) + texelFetch(flat2d, ivec2(at), pick) + tints[pick]; })";

// Makes the values of calls. The memory that it points to is always as large as the other values say, since
// no driver can check that.
class RandomValues {
 public:
  explicit RandomValues(unsigned seed) : random_(seed) {}

  size_t below(size_t limit) { return random_() % limit; }
  template <class T>
  T oneOf(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }

  // `parameter` is a declaration, such as `GLenum target`.
  template <class T>
  T make(std::string_view call, std::string_view parameter) {
    const std::string_view name = parameter.substr(parameter.find_last_of(" *") + 1);
    if constexpr (std::is_same_v<T, GLsync>)
      return below(4) > 0 ? lastSync : reinterpret_cast<GLsync>(this);
    else if constexpr (std::is_pointer_v<T>)
      return static_cast<T>(pointer(call, parameter));
    else if constexpr (std::is_floating_point_v<T>)
      return real();
    else if (parameter.starts_with("GLenum") || parameter.starts_with("GLbitfield") ||
             name == "internalformat")
      return T(constant(name));
    else if constexpr (std::is_same_v<T, GLintptr>)
      return below(8) > 0 ? oneOf({0, 0, 4, 16, 64, 256}) : oneOf<T>({-1, 3, LONG_MAX});
    else
      return T(whole(call, name));
  }

  GLsync lastSync = nullptr;

 private:
  float real() {
    return below(8) > 0 ? float(below(9)) / 4 - 1 : oneOf({NAN, INFINITY, -3e38F, 1e-40F, 1e9F});
  }

  GLenum constant(std::string_view name) {
    const auto likely = kLikelyConstants.find(name);
    if (likely != kLikelyConstants.end() && below(6) > 0) return likely->second[below(likely->second.size())];
    return kAllConstants[below(std::size(kAllConstants))].first;
  }

  int whole(std::string_view call, std::string_view name) {
    static const std::set<std::string_view> kLengths = {
        "n",       "count",    "instancecount", "uniformCount", "numAttachments",
        "bufSize", "maxCount", "length",        "imageSize"};
    const bool movesPixels = call == "glPixelStorei" || call == "glReadPixels";
    if (name == "border") return below(9) == 0;
    if (name == "param" && !movesPixels && below(2) == 0) return oneOf({GL_NEAREST, GL_LINEAR_MIPMAP_LINEAR});
    if (!kLengths.contains(name) && !movesPixels && below(12) == 0) return oneOf({INT_MIN, INT_MAX, 1 << 20});
    return oneOf({-1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3, 4, 4, 8, 16, 33});
  }

  void* pointer(std::string_view call, std::string_view parameter) {
    if (parameter.starts_with("const GLchar")) {
      const std::string_view text =
          oneOf<const char*>({"at", "uv", "Block", "tints[1]", "gl_Position", "[", kRandomCallsVertexShader,
                              kRandomCallsFragmentShader});
      text_ = {};
      text.copy(text_.data(), text_.size());
      texts_.fill(text_.data());
      return parameter.starts_with("const GLchar *const*") ? static_cast<void*>(texts_.data()) : text_.data();
    }
    if (call == "glShaderSource") return nullptr;
    if (isOffset(call, parameter))
      return reinterpret_cast<void*>(
          oneOf<uintptr_t>({0, 0, 0, 4, 17, 1000, UINTPTR_MAX - 3}));  // NOLINT(performance-no-int-to-ptr)
    for (size_t i = 0; i < 64; ++i) {
      memory_[i] = parameter.starts_with("const GLenum") ? constant("attachment") : GLuint(whole(call, ""));
      if (const float value = real(); parameter.starts_with("const GLfloat"))
        std::memcpy(&memory_[i], &value, sizeof value);
    }
    return memory_.data();
  }

  static bool isOffset(std::string_view call, std::string_view parameter) {
    if (call == "glReadPixels") return getInteger(GL_PIXEL_PACK_BUFFER_BINDING) != 0;
    if (parameter == "const void *indices") return getInteger(GL_ELEMENT_ARRAY_BUFFER_BINDING) != 0;
    if (parameter == "const void *pointer") {
      if (getInteger(GL_ARRAY_BUFFER_BINDING) == 0) glBindBuffer(GL_ARRAY_BUFFER, 1);
      return true;
    }
    return call.find("Image") != std::string_view::npos && getInteger(GL_PIXEL_UNPACK_BUFFER_BINDING) != 0;
  }

  std::mt19937 random_;
  std::vector<GLuint> memory_ = std::vector<GLuint>(1 << 20);
  std::array<char, 1024> text_{};
  std::array<const char*, 64> texts_{};
};

// All the state that glGetFloatv gives.
std::vector<GLuint> visibleState() {
  static const std::vector<GLenum> kNames = [] {
    std::vector<GLenum> names;
    GLfloat values[64];
    for (const auto& [name, text] : kAllConstants)
      if (glGetFloatv(name, values); glGetError() == GL_NO_ERROR) names.push_back(name);
    return names;
  }();
  std::vector<GLuint> bits;
  for (const GLenum name : kNames) {
    GLfloat values[64] = {};
    glGetFloatv(name, values);
    std::memcpy(&*bits.insert(bits.end(), 4, 0), values, 4 * sizeof(GLfloat));
  }
  while (glGetError() != GL_NO_ERROR) continue;
  return bits;
}

struct RandomCall {
  template <class Result, class... Parameters>
  RandomCall(Result (*function)(Parameters...), std::string_view name, std::string_view parameters)
      : name(name),
        parameters(parameters),
        function(reinterpret_cast<void (*)()>(function)),
        attempt(attemptCall<Result, Parameters...>) {}

  // Returns whether the call was a right one.
  template <class Result, class... Parameters>
  static bool attemptCall(const RandomCall& call, RandomValues& values, bool watchesState) {
    [[maybe_unused]] auto nextParameter = [rest = call.parameters]() mutable {
      const std::string_view first = rest.substr(0, rest.find(", "));
      rest.remove_prefix(std::min(first.size() + 2, rest.size()));
      return first;
    };
    const std::tuple<Parameters...> arguments{values.make<Parameters>(call.name, nextParameter())...};
    const auto function = reinterpret_cast<Result (*)(Parameters...)>(call.function);
    const std::vector<GLuint> before = watchesState ? visibleState() : std::vector<GLuint>();
    if constexpr (std::is_same_v<Result, GLsync>)
      values.lastSync = std::apply(function, arguments);
    else
      std::apply(function, arguments);
    return call.checkOutcome(before);
  }

  bool checkOutcome(const std::vector<GLuint>& before) const {
    if (glGetError() == GL_NO_ERROR) return true;
    if (!before.empty())
      CHECK_MESSAGE(visibleState() == before, "a wrong ", std::string(name), " changed the state");
    return false;
  }

  std::string_view name, parameters;
  void (*function)();
  bool (*attempt)(const RandomCall&, RandomValues&, bool watchesState);
};

// Objects of each kind, and all that a draw needs.
void prepareToDraw(RandomValues& values) {
  const GLuint program = useProgram(kRandomCallsVertexShader, kRandomCallsFragmentShader);
  glUniform1i(glGetUniformLocation(program, "cube"), 1);
  GLuint names[4];
  for (const auto generate : {glGenQueries, glGenSamplers, glGenVertexArrays, glGenTransformFeedbacks})
    generate(4, names);
  std::array<float, 256> reals;
  for (float& real : reals) real = values.make<float>("", "");
  GLuint name = 0;
  for (const GLenum target :
       {GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER, GL_UNIFORM_BUFFER, GL_TRANSFORM_FEEDBACK_BUFFER}) {
    glBindBuffer(target, ++name);
    glBufferData(target, sizeof reals, reals.data(), GL_DYNAMIC_DRAW);
  }
  glBindBufferBase(GL_UNIFORM_BUFFER, 0, 3);
  for (const GLuint location : {0, 1}) {
    glVertexAttribPointer(location, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
    glEnableVertexAttribArray(location);
  }
  for (const GLuint texture : {1, 2}) {
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 16, 16, 0, GL_RGBA, GL_UNSIGNED_BYTE, reals.data());
    glGenerateMipmap(GL_TEXTURE_2D);
  }
  glBindFramebuffer(GL_FRAMEBUFFER, 1);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 1, 0);
  glBindFramebuffer(values.oneOf({GL_READ_FRAMEBUFFER, GL_DRAW_FRAMEBUFFER}), 0);
  REQUIRE(glGetError() == GL_NO_ERROR);
}

}  // namespace

TEST_CASE("random calls stay within their objects, and a wrong one changes no state") {
  const std::vector<RandomCall> calls = {
#define CALL(name, parameters) {name, #name, parameters}
#include "gl3_calls.inc"
#undef CALL
  };
  const auto named = [&](std::string_view name) {
    return &*std::ranges::find(calls, name, &RandomCall::name);
  };
  const RandomCall* const draws[] = {named("glDrawArrays"), named("glDrawElementsInstanced"),
                                     named("glClear")};
  std::set<std::string_view> succeeded;
  for (unsigned round = 0; round < 24; ++round) {
    const unsigned seed = doctest::getContextOptions()->rand_seed * 1000 + round;
    CAPTURE(seed);
    RandomValues values(seed);
    const TestContext context(20, 12, round % 4 == 3 ? 4 : 0);
    visibleState();
    prepareToDraw(values);
    for (int step = 0; step < 500; ++step) {
      const RandomCall& call = step % 8 == 0 ? *draws[values.below(3)] : calls[values.below(calls.size())];
      for (int tries = 0; tries < 20; ++tries)
        if (call.attempt(call, values, tries == 0 && step % 3 == 0)) {
          succeeded.insert(call.name);
          break;
        }
    }
  }
  CHECK(succeeded.size() > calls.size() * 3 / 4);
}

}  // namespace rastrum::test
