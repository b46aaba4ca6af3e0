// What desktop GLSL adds to the built-in variables and functions.
#include "tests/glsl/support/desktop.h"

namespace rastrum::test {
namespace {

// Each texel holds its own x, y and layer, as bytes.
Texture placesAsBytes(TextureType type, glm::ivec2 size, int layers = 1) {
  Texture texture({.type = type, .size = size, .layers = layers});
  for (int layer = 0; layer < texture.layerCount(); ++layer) {
    Image image(size);
    for (int y = 0; y < size.y; ++y)
      for (int x = 0; x < size.x; ++x) image(x, y) = Rgba8(x % 256, y, layer, 0);
    texture.write(viewOf(image), 0, layer);
  }
  return texture;
}

// The x, y and layer that were read, and then `extra`.
glm::ivec4 readBy(const std::string& samplerType, const Texture& texture, const std::string& read,
                  const std::string& extra = "0", int bufferTexels = 0) {
  const std::array bindings{
      glsl::SamplerBinding{.texture = &texture,
                           .sampling = {Filter::Nearest, Filter::Nearest, MipFilter::None},
                           .bufferTexels = bufferTexels}};
  return desktopResult("uniform " + samplerType + " s;", read + ".xyz * 255 + 0.5, " + extra,
                       {.samplers = bindings});
}

TEST_CASE("A 1D sampler reads the one row of a texture or of a layer") {
  const Texture row = placesAsBytes(TextureType::TwoD, {8, 1}),
                rows = placesAsBytes(TextureType::Array, {8, 1}, 5);
  CHECK(readBy("sampler1D", row, "textureProjOffset(s, vec2(0.8, 2), 2)", "textureSize(s, 0)") ==
        glm::ivec4(5, 0, 0, 8));
  CHECK(readBy("sampler1DArray", rows, "textureGrad(s, vec2(0.8, 3), 0.0, 0.0)", "textureSize(s, 0).y") ==
        glm::ivec4(6, 0, 3, 5));
  CHECK(readBy("sampler1DArray", rows, "texelFetch(s, ivec2(7, 4), 0)") == glm::ivec4(7, 0, 4, 0));
}

TEST_CASE("A rectangle is read by texels") {
  const Texture rectangle = placesAsBytes(TextureType::TwoD, {7, 3});
  CHECK(readBy("sampler2DRect", rectangle, "texture(s, gl_FragCoord.xy)", "textureSize(s).y") ==
        glm::ivec4(5, 2, 0, 3));
  CHECK(readBy("sampler2DRect", rectangle, "texelFetch(s, ivec2(6, 1))") == glm::ivec4(6, 1, 0, 0));
}

TEST_CASE("A buffer's texels run through the rows, and end at its own size") {
  constexpr int kTexels = glsl::kBufferTextureRow + 10;
  const Texture buffer = placesAsBytes(TextureType::TwoD, {glsl::kBufferTextureRow, 2});
  const auto fetch = [&](int index) {
    return readBy("samplerBuffer", buffer, fmt::format("texelFetch(s, {})", index), "textureSize(s)",
                  kTexels);
  };
  CHECK(fetch(kTexels - 1) == glm::ivec4(9, 1, 0, kTexels));
  CHECK(fetch(kTexels) == glm::ivec4(0, 0, 0, kTexels));
  CHECK(fetch(-1) == glm::ivec4(0, 0, 0, kTexels));
}

TEST_CASE("gl_FragCoord's qualifiers turn it over and move its centres") {
  const auto doubled = [](const std::string& layout) {
    return desktopResult("layout(" + layout + ") in vec4 gl_FragCoord;", "2 * gl_FragCoord.xy, 0, 0");
  };
  CHECK(doubled("pixel_center_integer") == glm::ivec4(10, 4, 0, 0));
  CHECK(doubled("origin_upper_left") == glm::ivec4(11, 11, 0, 0));
  CHECK(doubled("origin_upper_left, pixel_center_integer") == glm::ivec4(10, 10, 0, 0));
}

TEST_CASE("gl_PrimitiveID counts a draw's primitives") {
  const glsl::Program program(
      vertexShader("void main() { gl_Position = vec4((gl_VertexID + 0.5) / 1.5 - 1, 0, 0, 1); }"),
      fragmentShader("out ivec4 result; void main() { result = ivec4(gl_PrimitiveID); }"));
  CHECK(drawGlsl(program, {}, {3, 1}, Topology::Points, 3) ==
        std::vector{glm::ivec4(0), glm::ivec4(1), glm::ivec4(2)});
}

// The window's x of the pixel's centre is 0, half way between corners whose w are 1 and 3.
TEST_CASE("Each member of a block is interpolated in its own way") {
  const std::string block = " B { float smoothly; noperspective float linearly; flat float last; } b;\n";
  const glsl::Program program(vertexShader("out" + block + R"(void main() {
        gl_Position = gl_VertexID == 2 ? vec4(3, 0, 0, 3) : vec4(-1, gl_VertexID * 8 - 4, 0, 1);
        b.smoothly = b.linearly = b.last = gl_VertexID == 2 ? 100 : 0;
      })"),
                              fragmentShader("in" + block +
                                             "out ivec4 result; void main() { result = "
                                             "ivec4(round(vec3(b.smoothly, b.linearly, b.last)), 0); }"));
  CHECK(drawGlsl(program, {}, {1, 1})[0] == glm::ivec4(25, 50, 100, 0));
}

TEST_CASE("Four bytes are packed with the first lowest") {
  CHECK(desktopResult(
            "#extension GL_ARB_shading_language_packing : require\n",
            "packUnorm4x8(vec4(gl_FragCoord.x, 0, 0.2, -1)), packSnorm4x8(vec4(-gl_FragCoord.x, 0, 0, 1)), "
            "round(unpackSnorm4x8(uint(gl_FragCoord.x) * 0x3300u).y * 127), "
            "round(unpackUnorm4x8(uint(gl_FragCoord.x) << 29).w * 255)") ==
        glm::ivec4(0x003300ff, 0x7f000081, -1, 160));
}

}  // namespace
}  // namespace rastrum::test
