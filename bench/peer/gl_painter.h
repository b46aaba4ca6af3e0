// Draws a workload through OpenGL, as a careful program would: everything is uploaded once, state is set only
// where it changes, and each material gets a shader with only its own features.
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

#include <map>
#include <string>
#include <vector>

#include "bench/peer/gl_context.h"
#include "bench/workload.h"
#include "scene/drawing/prepared_model.h"

namespace rastrum::bench {

class GlPainter {
 public:
  // It has no twin of the cascaded shadow maps.
  static bool canDraw(const Workload& workload) { return !workload.settings.shadows; }

  GlPainter(const GlContext& context, const Workload& workload, ThreadPool& threads);
  ~GlPainter();
  GlPainter(const GlPainter&) = delete;
  GlPainter& operator=(const GlPainter&) = delete;

  // Draws the next frame, and returns when the resolved picture is in the driver's memory.
  void drawFrame();
  // Draws the frame that Workload::check() knows.
  Image checkedPicture();

 private:
  struct GlMesh {
    const Surface* surface;
    GLuint vertexArray, program;
    GLint placement, baseColor, joints;
    std::array<GLuint, 2> maps;
  };

  GlMesh upload(const Surface& surface);
  GLuint upload(const Texture& source);
  GLuint program(const std::string& defines);
  GLuint framebuffer(int samples);
  void drawMeshes(bool blended) const;

  const GlContext& context_;
  const Workload& workload_;
  PreparedModel prepared_;
  PreparedSettings lighting_;
  Pose pose_;
  int frame_ = 0;
  std::vector<GlMesh> meshes_;
  std::map<const Texture*, GLuint> textures_;
  std::map<std::string, GLuint> programs_;
  std::vector<GLuint> buffers_, renderbuffers_;
  GLuint drawn_ = 0, resolved_ = 0, skyProgram_ = 0, noAttributes_ = 0;
};

}  // namespace rastrum::bench
