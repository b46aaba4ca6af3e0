// Transform feedback shows what the vertex shader was given.
#include <algorithm>
#include <cmath>
#include <random>

#include "tests/gl/support/drawing.h"

namespace rastrum::test {
namespace {

constexpr const char* kEchoShader = R"(#version 300 es
  layout(location = 0) in vec4 given; out vec4 echo;
  void main() { echo = given; })";

template <class T = float>
std::vector<T> echoVertices(int first, int count, int instances = 1) {
  glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0,
                   makeBuffer(GL_TRANSFORM_FEEDBACK_BUFFER, std::vector<T>(size_t{4} * count * instances)));
  glBeginTransformFeedback(GL_POINTS);
  glDrawArraysInstanced(GL_POINTS, first, count, instances);
  glEndTransformFeedback();
  return readBuffer<T>(GL_TRANSFORM_FEEDBACK_BUFFER);
}

struct IntegerType {
  GLenum name;
  int bits;  // 10 for the packed ones.
  bool isSigned;

  // Sections 2.1.6 and 2.9.2.
  double component(const GLubyte* element, int index, bool isNormalized) const {
    const int width = bits == 10 && index == 3 ? 2 : bits;
    double value = 0;
    for (int bit = 0, at = index * bits; bit < width; ++bit, ++at)
      value += std::ldexp((element[at / 8] >> at % 8 & 1) * (isSigned && bit == width - 1 ? -1 : 1), bit);
    if (name == GL_FIXED) return value / 65536;
    return isNormalized ? std::max(value / (std::exp2(width - int(isSigned)) - 1), -1.0) : value;
  }
};

constexpr IntegerType kIntegerTypes[] = {{GL_BYTE, 8, true},
                                         {GL_UNSIGNED_BYTE, 8, false},
                                         {GL_SHORT, 16, true},
                                         {GL_UNSIGNED_SHORT, 16, false},
                                         {GL_INT, 32, true},
                                         {GL_UNSIGNED_INT, 32, false},
                                         {GL_FIXED, 32, true},
                                         {GL_INT_2_10_10_10_REV, 10, true},
                                         {GL_UNSIGNED_INT_2_10_10_10_REV, 10, false}};

}  // namespace

TEST_CASE("integers become floats by the specification's formulas, at any offset and stride") {
  const TestContext context;
  useCapturing(kEchoShader, {"echo"});
  glEnableVertexAttribArray(0);
  std::mt19937 random(1);
  std::vector<GLubyte> bytes(1000);
  for (GLubyte& byte : bytes) byte = GLubyte(random());
  const GLuint buffer = makeBuffer(GL_ARRAY_BUFFER, bytes);

  for (int round = 0; round < 300; ++round) {
    const IntegerType& type = kIntegerTypes[round % std::size(kIntegerTypes)];
    const bool isNormalized = random() % 2 == 0, isInBuffer = random() % 2 == 0;
    const int size = type.bits == 10 ? 4 : 1 + int(random() % 4), stride = int(random() % 20);
    const int offset = int(random() % 9), first = int(random() % 5), count = 1 + int(random() % 40);
    glBindBuffer(GL_ARRAY_BUFFER, isInBuffer ? buffer : 0);
    glVertexAttribPointer(0, size, type.name, isNormalized, stride,
                          isInBuffer ? bufferOffset(offset) : &bytes[offset]);
    const std::vector<float> echoed = echoVertices(first, count);

    int wrong = 0;
    for (int i = 0; i < 4 * count; ++i) {
      const int step = stride != 0 ? stride : type.bits == 10 ? 4 : size * type.bits / 8;
      const double expected =
          i % 4 < size ? type.component(&bytes[offset + (first + i / 4) * step], i % 4, isNormalized)
                       : double(i % 4 == 3);
      wrong += int(!(std::abs(echoed[i] - expected) <= std::abs(expected) * 2e-7));
    }
    CHECK_MESSAGE(wrong == 0, "round ", round);
  }
}

TEST_CASE("integer attributes keep all their bits, from an array or the current value") {
  const TestContext context;
  useCapturing(R"(#version 300 es
    layout(location = 0) in uvec4 given; flat out uvec4 echo;
    void main() { echo = given; })",
               {"echo"});
  glVertexAttribI4ui(0, 0xffffffff, 0x7f800001, 16777217, 0);
  CHECK(echoVertices<GLuint>(0, 1) == std::vector<GLuint>{0xffffffff, 0x7f800001, 16777217, 0});
  const GLuint values[] = {0xfffffffe, 1};
  glVertexAttribIPointer(0, 2, GL_UNSIGNED_INT, 0, values);
  glEnableVertexAttribArray(0);
  CHECK(echoVertices<GLuint>(0, 1) == std::vector<GLuint>{0xfffffffe, 1, 0, 1});
}

TEST_CASE("with a divisor, an array advances by instance and ignores the first vertex") {
  const TestContext context;
  useCapturing(kEchoShader, {"echo"});
  makeBuffer(GL_ARRAY_BUFFER, std::vector<float>{10, 11, 12});
  glVertexAttribPointer(0, 1, GL_FLOAT, GL_FALSE, 0, nullptr);
  glEnableVertexAttribArray(0);
  glVertexAttribDivisor(0, 3);
  const std::vector<float> echoed = echoVertices(100, 2, 9);
  for (size_t vertex = 0; vertex < 18; ++vertex) CHECK(echoed[4 * vertex] == 10 + vertex / 2 / 3);
}

TEST_CASE("a vertex array keeps its arrays, and a buffer that is deleted while another is bound") {
  const TestContext context;
  useCapturing(kEchoShader, {"echo"});
  GLuint array = 0;
  glGenVertexArrays(1, &array);
  glBindVertexArray(array);
  const GLuint buffer = makeBuffer(GL_ARRAY_BUFFER, std::vector<float>{5, 6});
  glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
  glEnableVertexAttribArray(0);

  glBindVertexArray(0);
  glDeleteBuffers(1, &buffer);
  glVertexAttrib1f(0, 7);
  CHECK(echoVertices(0, 1) == std::vector<float>{7, 0, 0, 1});
  glBindVertexArray(array);
  CHECK(echoVertices(0, 1) == std::vector<float>{5, 6, 0, 1});
}

}  // namespace rastrum::test
