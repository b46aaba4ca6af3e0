#include <cstdio>
#include <string>

#include "tests/gl/support/desktop.h"

namespace rastrum::test {
namespace {

// GL_CONTEXT_PROFILE_MASK, or the EGL error.
GLint profileFor(std::vector<EGLint> attributes) {
  attributes.push_back(EGL_NONE);
  EGLDisplay display = testDisplay();
  eglBindAPI(EGL_OPENGL_API);
  EGLContext context = eglCreateContext(display, nullptr, nullptr, attributes.data());
  const EGLint error = eglGetError();
  eglBindAPI(EGL_OPENGL_ES_API);
  if (context == nullptr) return error;
  eglMakeCurrent(display, nullptr, nullptr, context);
  const GLint profile = getInteger(GL_CONTEXT_PROFILE_MASK);
  eglMakeCurrent(display, nullptr, nullptr, nullptr);
  eglDestroyContext(display, context);
  return profile;
}

std::string saidByClient(const std::string& variables, const char* major) {
  const std::string command = "DISPLAY= " + variables + " '" RASTRUM_DESKTOP_CLIENT "' " + major + " 2>&1";
  FILE* const output = popen(command.c_str(), "r");  // NOLINT(cert-env33-c)
  std::string said(1000, 0);
  said.resize(std::fread(said.data(), 1, said.size(), output));
  pclose(output);
  return said;
}

}  // namespace

TEST_CASE("a desktop context has the profile that its attributes ask for") {
  constexpr EGLint kMajor = EGL_CONTEXT_MAJOR_VERSION, kMinor = EGL_CONTEXT_MINOR_VERSION,
                   kProfile = EGL_CONTEXT_OPENGL_PROFILE_MASK,
                   kForward = EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE;
  CHECK(profileFor({}) == GL_CONTEXT_COMPATIBILITY_PROFILE_BIT);
  CHECK(profileFor({kMajor, 3}) == GL_CONTEXT_COMPATIBILITY_PROFILE_BIT);
  CHECK(profileFor({kMajor, 3, kForward, EGL_TRUE}) == GL_CONTEXT_CORE_PROFILE_BIT);
  CHECK(profileFor({kMajor, 3, kMinor, 2}) == GL_CONTEXT_CORE_PROFILE_BIT);
  CHECK(profileFor({kMajor, 3, kMinor, 3, kProfile, EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT}) ==
        EGL_BAD_MATCH);
  CHECK(profileFor({kMajor, 3, kMinor, 3, kProfile, 3}) == EGL_BAD_MATCH);
  CHECK(profileFor({kMajor, 2, kMinor, 2}) == EGL_BAD_MATCH);
  CHECK(profileFor({kMajor, 2, kForward, EGL_TRUE}) == EGL_BAD_MATCH);
  CHECK(profileFor({kMajor, 4, kMinor, 1}) == EGL_BAD_MATCH);
  CHECK(profileFor({EGL_CONTEXT_FLAGS_KHR, 8}) == EGL_BAD_ATTRIBUTE);
}

TEST_CASE("only the core profile needs a vertex array and generated names") {
  for (const DesktopProfile profile : {DesktopProfile::Core, DesktopProfile::Compatibility}) {
    const TestContext context(profile);
    const bool isCore = profile == DesktopProfile::Core;
    CHECK(10 * getInteger(GL_MAJOR_VERSION) + getInteger(GL_MINOR_VERSION) == 33);
    glBindBuffer(GL_ARRAY_BUFFER, 77);
    CHECK(glGetError() == (isCore ? GL_INVALID_OPERATION : GL_NO_ERROR));
    useFlatColor();
    glDrawArrays(GL_POINTS, 0, 1);
    CHECK(glGetError() == (isCore ? GL_INVALID_OPERATION : GL_NO_ERROR));
    CHECK((glGetString(GL_EXTENSIONS) == nullptr) == isCore);
    CHECK(glGetError() == (isCore ? GL_INVALID_ENUM : GL_NO_ERROR));
  }
}

TEST_CASE("OpenGL ES has none of desktop OpenGL's calls, switches or state") {
  const TestContext context;
  glClearDepth(0);
  CHECK(getInteger(GL_DEPTH_CLEAR_VALUE) == INT32_MAX);
  glEnable(GL_DEPTH_CLAMP);
  CHECK(glGetError() == GL_INVALID_ENUM);
  getInteger(GL_POINT_SIZE);
  CHECK(glGetError() == GL_INVALID_ENUM);
}

TEST_CASE("the first fixed function is named, and so is each call that the driver lacks, once") {
  const std::string named =
      "rastrum: glMatrixMode needs OpenGL's fixed functions, which this driver lacks: the picture may be "
      "wrong\n"
      "rastrum: this driver lacks glDispatchCompute, so it does nothing: the picture may be wrong\n";
  CHECK(saidByClient("", "1") == "3.3 (Comp\n" + named + "0\n");
  CHECK(saidByClient("", "4").empty());
  CHECK(saidByClient("RASTRUM_GL_VERSION=4.1", "4") == "4.1 (Core\n" + named + "0x502\n");
}

TEST_CASE("a setting that the driver ignores is named once, at the first draw that it should change") {
  const auto lacks = [](const std::string& what) {
    return "rastrum: this driver lacks " + what + ", so it does nothing: the picture may be wrong\n";
  };
  // Each digit is a draw's mode. The second three draws have four samples.
  CHECK(saidByClient("", "1 draw") == "01" + lacks("GL_LINE_SMOOTH") + "4" + lacks("GL_POLYGON_SMOOTH") +
                                          "0" + lacks("GL_POINT_FADE_THRESHOLD_SIZE") + "14014" +
                                          lacks("GL_CLAMP's border colour") +
                                          lacks("glPolygonMode for one face alone"));
}

}  // namespace rastrum::test
