#include <climits>
#include <string>

#include "tests/gl/support/test_context.h"

namespace rastrum::test {
namespace {

std::string textOf(const GLubyte* text) { return reinterpret_cast<const char*>(text); }

}  // namespace

TEST_CASE("the strings name the driver, and both lists of extensions agree") {
  const TestContext context;
  CHECK(textOf(glGetString(GL_RENDERER)).starts_with("rastrum"));
  CHECK(textOf(glGetString(GL_VERSION)).starts_with("OpenGL ES 3.0 "));
  const GLint count = getInteger(GL_NUM_EXTENSIONS);
  std::string joined;
  for (GLint i = 0; i < count; ++i) joined += (i > 0 ? " " : "") + textOf(glGetStringi(GL_EXTENSIONS, i));
  CHECK(joined == textOf(glGetString(GL_EXTENSIONS)));
  CHECK(glGetStringi(GL_EXTENSIONS, count) == nullptr);
  CHECK(glGetError() == GL_INVALID_VALUE);
}

TEST_CASE("the first error is kept until it is read") {
  const TestContext context;
  glGetString(GL_BLEND);
  glLineWidth(-1);
  CHECK(glGetError() == GL_INVALID_ENUM);
  CHECK(glGetError() == GL_NO_ERROR);
}

TEST_CASE("as integers, colours are scaled and other floats are rounded") {
  const TestContext context;
  glClearColor(1, 0, 0, 0);
  glPolygonOffset(2.6F, -1e30F);
  CHECK(getInteger(GL_COLOR_CLEAR_VALUE) == INT_MAX);
  CHECK(getInteger(GL_POLYGON_OFFSET_FACTOR) == 3);
  CHECK(getInteger(GL_POLYGON_OFFSET_UNITS) == INT_MIN);
  GLboolean flags[4];
  glGetBooleanv(GL_COLOR_CLEAR_VALUE, flags);
  CHECK((flags[0] == GL_TRUE && flags[1] == GL_FALSE));
}

TEST_CASE("lack of memory is GL_OUT_OF_MEMORY") {
  const TestContext context;
  glBindBuffer(GL_ARRAY_BUFFER, 1);
  glBufferData(GL_ARRAY_BUFFER, LONG_MAX, nullptr, GL_STATIC_DRAW);
  CHECK(glGetError() == GL_OUT_OF_MEMORY);
}

TEST_CASE("a fence is signaled, and waiting for a deleted one fails") {
  const TestContext context;
  GLsync sync = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
  CHECK(glClientWaitSync(sync, GL_SYNC_FLUSH_COMMANDS_BIT, 0) == GL_ALREADY_SIGNALED);
  glDeleteSync(sync);
  CHECK(!glIsSync(sync));
  CHECK(glClientWaitSync(sync, 0, 0) == GL_WAIT_FAILED);
  CHECK(glGetError() == GL_INVALID_VALUE);
}

TEST_CASE("the debug callback is told of an error, with the call and its values") {
  const TestContext context;
  RASTRUM_FIND(PFNGLDEBUGMESSAGECALLBACKKHRPROC, glDebugMessageCallbackKHR);
  static std::string told;
  glDebugMessageCallbackKHR([](GLenum, GLenum, GLuint, GLenum, GLsizei length, const GLchar* text,
                               const void*) { told.assign(text, length); },
                            nullptr);
  glEnable(GL_DEBUG_OUTPUT_KHR);
  glDrawArrays(GL_LINES, 5, -1);
  CHECK(glGetError() == GL_INVALID_VALUE);
  CHECK(told.starts_with("GL_INVALID_VALUE in glDrawArrays(mode = GL_LINES, first = 5, count = -1): "));
}

TEST_CASE("a debug group's filters end with it") {
  const TestContext context;
  RASTRUM_FIND(PFNGLDEBUGMESSAGECONTROLKHRPROC, glDebugMessageControlKHR);
  RASTRUM_FIND(PFNGLDEBUGMESSAGEINSERTKHRPROC, glDebugMessageInsertKHR);
  RASTRUM_FIND(PFNGLGETDEBUGMESSAGELOGKHRPROC, glGetDebugMessageLogKHR);
  RASTRUM_FIND(PFNGLPUSHDEBUGGROUPKHRPROC, glPushDebugGroupKHR);
  RASTRUM_FIND(PFNGLPOPDEBUGGROUPKHRPROC, glPopDebugGroupKHR);
  constexpr GLenum kSource = GL_DEBUG_SOURCE_APPLICATION_KHR, kType = GL_DEBUG_TYPE_OTHER_KHR;
  const auto say = [&](GLuint id, const char* text, GLenum severity = GL_DEBUG_SEVERITY_HIGH_KHR) {
    glDebugMessageInsertKHR(kSource, kType, id, severity, -1, text);
  };
  const GLuint muted = 1;
  say(0, "off");
  glEnable(GL_DEBUG_OUTPUT_KHR);
  say(0, "low", GL_DEBUG_SEVERITY_LOW_KHR);
  glPushDebugGroupKHR(kSource, 0, 1, "group");
  glDebugMessageControlKHR(kSource, kType, GL_DONT_CARE, 1, &muted, GL_FALSE);
  say(muted, "a");
  say(2, "b");
  glPopDebugGroupKHR();
  say(muted, "c");

  char texts[16] = {};
  CHECK(glGetDebugMessageLogKHR(9, sizeof texts, nullptr, nullptr, nullptr, nullptr, nullptr, texts) == 4);
  CHECK(std::string(texts, 8) == std::string("g\0b\0g\0c\0", 8));
  glPopDebugGroupKHR();
  CHECK(glGetError() == GL_STACK_UNDERFLOW_KHR);
}

TEST_CASE("a label belongs to an object of one kind, and is cut to fit") {
  const TestContext context;
  RASTRUM_FIND(PFNGLOBJECTLABELKHRPROC, glObjectLabelKHR);
  RASTRUM_FIND(PFNGLGETOBJECTLABELKHRPROC, glGetObjectLabelKHR);
  const GLuint program = glCreateProgram();
  glObjectLabelKHR(GL_PROGRAM_KHR, program, -1, "skybox");
  char label[4];
  GLsizei length = 0;
  glGetObjectLabelKHR(GL_PROGRAM_KHR, program, sizeof label, &length, label);
  CHECK(std::string(label) == "sky");
  CHECK(length == 3);
  glObjectLabelKHR(GL_SHADER_KHR, program, -1, "x");
  CHECK(glGetError() == GL_INVALID_VALUE);
}

}  // namespace rastrum::test
