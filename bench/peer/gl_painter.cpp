#include "bench/peer/gl_painter.h"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>

#include "bench/peer/gl_shaders.h"
#include "raster/error.h"
#include "raster/trace.h"
#include "scene/shading/environment.h"

namespace rastrum::bench {
namespace {

// Texture units, in the order of the samplers' names.
constexpr std::array kSamplerNames{"baseColorMap", "normalMap", "albedoTable", "sky", "reflections"};
constexpr int kAlbedoUnit = 2, kSkyUnit = 3, kReflectionsUnit = 4;

constexpr GLuint kJointsSlot = kTangentSlot + 1, kWeightsSlot = kJointsSlot + 1;

void bindTexture(int unit, GLenum target, GLuint texture) {
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(target, texture);
}

}  // namespace

GlPainter::GlPainter(const GlContext& context, const Workload& workload, ThreadPool& threads)
    : context_(context),
      workload_(workload),
      prepared_(workload.model, workload.settings, threads),
      lighting_(workload.settings, threads),
      pose_(*workload.model) {
  context_.makeCurrent();
  glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_CULL_FACE);
  glDisable(GL_DITHER);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  for (const std::vector<Surface>& ofMesh : prepared_.surfaces) meshes_.push_back(upload(ofMesh[0]));
  glGenVertexArrays(1, &noAttributes_);
  if (lighting_.displaySky) {
    skyProgram_ = program("#define SKY\n");
    bindTexture(kSkyUnit, GL_TEXTURE_CUBE_MAP, upload(*lighting_.displaySky));
  }
  if (const auto& environment = lighting_.environment) {
    const GLuint reflections = upload(environment->reflections), albedo = upload(environment->albedo);
    bindTexture(kReflectionsUnit, GL_TEXTURE_CUBE_MAP, reflections);
    bindTexture(kAlbedoUnit, GL_TEXTURE_2D, albedo);
  }
  resolved_ = framebuffer(0);
  drawn_ = workload.samples > 1 ? framebuffer(workload.samples) : resolved_;
  glViewport(0, 0, workload.size.x, workload.size.y);
}

GlPainter::~GlPainter() {
  context_.makeCurrent();
  for (const GlMesh& mesh : meshes_) glDeleteVertexArrays(1, &mesh.vertexArray);
  for (const auto& [source, texture] : textures_) glDeleteTextures(1, &texture);
  for (const auto& [defines, id] : programs_) glDeleteProgram(id);
  glDeleteVertexArrays(1, &noAttributes_);
  glDeleteFramebuffers(2, std::array{drawn_, resolved_}.data());
  glDeleteRenderbuffers(GLsizei(renderbuffers_.size()), renderbuffers_.data());
  glDeleteBuffers(GLsizei(buffers_.size()), buffers_.data());
}

// Both sides get the very same texels, mip levels included.
GLuint GlPainter::upload(const Texture& source) {
  GLuint& texture = textures_[&source];
  if (texture != 0) return texture;
  const bool isCube = source.layerCount() == kCubeFaces;
  const bool keepsBytes = source.format() == Format::Rgba8;
  const GLenum target = isCube ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D;
  glGenTextures(1, &texture);
  bindTexture(0, target, texture);
  glTexParameteri(target, GL_TEXTURE_MIN_FILTER,
                  source.levelCount() > 1 ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
  glTexParameteri(target, GL_TEXTURE_MAX_LEVEL, source.levelCount() - 1);

  // But an sRGB texture goes as a GL program would give it, in bytes, for the driver to decode.
  if (!keepsBytes && !isCube) {
    const auto image =
        std::ranges::find_if(prepared_.textures, [&](const auto& both) { return &both[1] == &source; });
    const Image pixels = decodeImage(workload_.model->images[image - prepared_.textures.begin()]);
    glTexImage2D(target, 0, GL_SRGB8_ALPHA8, pixels.width(), pixels.height(), 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 pixels.pixels().data());
    glGenerateMipmap(target);
    return texture;
  }
  for (int level = 0; level < source.levelCount(); ++level) {
    FloatImage texels(source.size(level));
    for (int face = 0; face < source.layerCount(); ++face) {
      for (int y = 0; y < texels.height(); ++y)
        for (int x = 0; x < texels.width(); ++x)
          texels(x, y) = trace::texelValue(source, level, face, {x, y});
      glTexImage2D(isCube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + face : target, level,
                   keepsBytes ? GL_RGBA8 : GL_RGBA16, texels.width(), texels.height(), 0, GL_RGBA, GL_FLOAT,
                   texels.pixels().data());
    }
  }
  return texture;
}

GlPainter::GlMesh GlPainter::upload(const Surface& surface) {
  GlMesh mesh{&surface};
  glGenVertexArrays(1, &mesh.vertexArray);
  glBindVertexArray(mesh.vertexArray);
  const auto addBuffer = [&](GLenum target, const void* data, size_t bytes) {
    glGenBuffers(1, &buffers_.emplace_back());
    glBindBuffer(target, buffers_.back());
    glBufferData(target, GLsizeiptr(bytes), data, GL_STATIC_DRAW);
  };
  for (GLuint slot = 0; slot <= kTangentSlot; ++slot) {
    const Attribute& attribute = surface.geometry.attributes[slot];
    if (attribute.isConstant()) continue;
    addBuffer(GL_ARRAY_BUFFER, attribute.address(0), attribute.count() * attribute.stride());
    glVertexAttribPointer(slot, attribute.components(), GL_FLOAT, GL_FALSE, 0, nullptr);
    glEnableVertexAttribArray(slot);
  }
  const bool isSkinned = !surface.primitive->influences.empty();
  if (isSkinned) {
    const auto& [joints, weights] = surface.primitive->influences[0];
    addBuffer(GL_ARRAY_BUFFER, joints.data(), std::span(joints).size_bytes());
    glVertexAttribIPointer(kJointsSlot, 4, GL_UNSIGNED_SHORT, 0, nullptr);
    addBuffer(GL_ARRAY_BUFFER, weights.data(), std::span(weights).size_bytes());
    glVertexAttribPointer(kWeightsSlot, 4, GL_FLOAT, GL_FALSE, 0, nullptr);
    for (const GLuint slot : {kJointsSlot, kWeightsSlot}) glEnableVertexAttribArray(slot);
  }
  if (const Indices& indices = surface.geometry.indices; indices.isBound())
    addBuffer(GL_ELEMENT_ARRAY_BUFFER, indices.data(), indices.count() * indices.elementSize());

  // The workloads' normal maps hold roughness and metalness too.
  const std::array maps{&surface.maps->baseColor, &surface.maps->normal};
  std::ranges::transform(maps, mesh.maps.begin(),
                         [&](const Map* map) { return *map ? upload(*map->sampler.texture) : 0; });
  const Shading shading = workload_.settings.shading;
  mesh.program = program(fmt::format("#define {}\n{}{}{}",
                                     shading == Shading::Pbr     ? "PBR"
                                     : shading == Shading::Phong ? "PHONG"
                                                                 : "UNLIT",
                                     surface.hasColors ? "#define COLORS\n" : "",
                                     surface.maps->baseColor ? "#define TEXTURE\n" : "",
                                     isSkinned ? "#define SKINNED\n" : ""));
  mesh.placement = glGetUniformLocation(mesh.program, "placement");
  mesh.baseColor = glGetUniformLocation(mesh.program, "baseColor");
  mesh.joints = glGetUniformLocation(mesh.program, "joints");
  return mesh;
}

GLuint GlPainter::program(const std::string& defines) {
  GLuint& id = programs_[defines];
  if (id != 0) return id;
  id = glCreateProgram();
  std::array<char, 4096> log{};
  for (const GLenum stage : {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
    const GLuint shader = glCreateShader(stage);
    const std::array parts{"#version 330 core\n", defines.c_str(),
                           stage == GL_VERTEX_SHADER ? kVertexShader : kFragmentShader};
    glShaderSource(shader, parts.size(), parts.data(), nullptr);
    glCompileShader(shader);
    if (log[0] == 0) glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    glAttachShader(id, shader);
    glDeleteShader(shader);
  }
  glLinkProgram(id);
  GLint linked = GL_FALSE;
  glGetProgramiv(id, GL_LINK_STATUS, &linked);
  if (linked == GL_FALSE) throw Error("the driver refused a shader: {}", log.data());

  glUseProgram(id);
  for (int unit = 0; unit < std::ssize(kSamplerNames); ++unit)
    glUniform1i(glGetUniformLocation(id, kSamplerNames[unit]), unit);
  glUniformMatrix4fv(glGetUniformLocation(id, "toClip"), 1, GL_FALSE,
                     glm::value_ptr(glm::mat4(workload_.view.viewToClip)));
  if (const auto& environment = lighting_.environment) {
    glUniform3fv(glGetUniformLocation(id, "diffuse"), 9, &environment->diffuse[0].x);
    glUniform1f(glGetUniformLocation(id, "brightest"), environment->brightest);
  }
  return id;
}

GLuint GlPainter::framebuffer(int samples) {
  GLuint id = 0;
  glGenFramebuffers(1, &id);
  glBindFramebuffer(GL_FRAMEBUFFER, id);
  for (const auto& [attachment, format] :
       {std::pair{GL_COLOR_ATTACHMENT0, GL_RGBA8}, {GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F}}) {
    glGenRenderbuffers(1, &renderbuffers_.emplace_back());
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffers_.back());
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, workload_.size.x, workload_.size.y);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffers_.back());
  }
  return id;
}

void GlPainter::drawMeshes(bool blended) const {
  GlMesh bound{};
  for (const Instance& instance : pose_.instances()) {
    const GlMesh& mesh = meshes_[instance.mesh];
    const Surface& surface = *mesh.surface;
    if ((surface.material->alphaMode == AlphaMode::Blend) != blended) continue;
    if (mesh.program != bound.program) glUseProgram(mesh.program);
    for (int unit = 0; unit < std::ssize(mesh.maps); ++unit)
      if (mesh.maps[unit] != bound.maps[unit]) bindTexture(unit, GL_TEXTURE_2D, mesh.maps[unit]);
    if (mesh.surface != bound.surface) {
      glBindVertexArray(mesh.vertexArray);
      glUniform4fv(mesh.baseColor, 1, &surface.material->baseColor.x);
    }
    bound = mesh;
    glUniform4fv(mesh.placement, 1,
                 glm::value_ptr(glm::vec4(glm::dvec3(instance.world[3]), instance.world[0].x)));
    if (!instance.joints.empty())
      glUniformMatrix4fv(mesh.joints, GLsizei(instance.joints.size()), GL_FALSE,
                         glm::value_ptr(instance.joints[0]));
    const auto mode = GLenum(surface.geometry.topology);
    const auto count = GLsizei(surface.primitive->elementCount());
    surface.geometry.indices.isBound() ? glDrawElements(mode, count, GL_UNSIGNED_INT, nullptr)
                                       : glDrawArrays(mode, 0, count);
  }
}

void GlPainter::drawFrame() {
  context_.makeCurrent();
  if (workload_.moves()) pose_.evaluate(*workload_.model, workload_.momentOf(frame_++));
  glBindFramebuffer(GL_FRAMEBUFFER, drawn_);
  glDepthMask(GL_TRUE);
  const glm::vec4 background = workload_.settings.background;
  glClearColor(background.r, background.g, background.b, background.a);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  drawMeshes(false);

  glDepthMask(GL_FALSE);
  if (skyProgram_ != 0) {
    glDepthFunc(GL_LEQUAL);
    glUseProgram(skyProgram_);
    glBindVertexArray(noAttributes_);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glDepthFunc(GL_LESS);
  }
  glEnable(GL_BLEND);
  drawMeshes(true);
  glDisable(GL_BLEND);

  if (drawn_ != resolved_) {
    const glm::ivec2 size = workload_.size;
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved_);
    glBlitFramebuffer(0, 0, size.x, size.y, 0, 0, size.x, size.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  }
  glFinish();
}

Image GlPainter::checkedPicture() {
  frame_ = kCheckedFrame;
  drawFrame();
  Image image(workload_.size);
  glBindFramebuffer(GL_FRAMEBUFFER, resolved_);
  for (int y = 0; y < image.height(); ++y)
    glReadPixels(0, y, image.width(), 1, GL_RGBA, GL_UNSIGNED_BYTE, &image(0, image.height() - 1 - y));
  if (const GLenum code = glGetError()) throw Error("OpenGL reports error {:#x}", code);
  return image;
}

}  // namespace rastrum::bench
