// Draws a workload through OpenGL, as a careful program would: everything is uploaded once, state is set only
// where it changes, and each material gets a shader with only its own features.
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

#include <map>
#include <string>
#include <vector>

#include "bench/workload.h"
#include "scene/drawing/prepared_model.h"

namespace rastrum::bench {

// Opens a context without a window, and returns the driver's name and version.
std::string openGlContext();

class GlPainter {
 public:
  GlPainter(const Workload& workload, ThreadPool& threads);
  ~GlPainter();
  GlPainter(const GlPainter&) = delete;
  GlPainter& operator=(const GlPainter&) = delete;

  // Returns when the resolved picture is in the driver's memory.
  void drawFrame() const;
  Image picture() const;

 private:
  struct GlMesh {
    const Surface* surface;
    GLuint vertexArray, program;
    GLint placement, baseColor;
    std::array<GLuint, 2> maps;
  };

  GlMesh upload(const Surface& surface);
  GLuint upload(const Texture& source);
  GLuint program(const std::string& defines);
  GLuint framebuffer(int samples);
  void drawMeshes(bool blended) const;

  const Workload& workload_;
  PreparedModel prepared_;
  std::vector<GlMesh> meshes_;
  std::map<const Texture*, GLuint> textures_;
  std::map<std::string, GLuint> programs_;
  std::vector<GLuint> buffers_, renderbuffers_;
  GLuint drawn_ = 0, resolved_ = 0, skyProgram_ = 0, noAttributes_ = 0;
};

}  // namespace rastrum::bench
