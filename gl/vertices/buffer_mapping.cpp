// Mapping buffers (section 2.10.3). The program gets the buffer's own bytes, so there is nothing to flush.
#include "gl/vertices/chapters.h"

namespace rastrum::gl {
namespace {

void checkAccess(GLbitfield access) {
  constexpr GLbitfield kOnlyForWriting =
      GL_MAP_INVALIDATE_RANGE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT | GL_MAP_UNSYNCHRONIZED_BIT;
  constexpr GLbitfield kKnown =
      kOnlyForWriting | GL_MAP_READ_BIT | GL_MAP_WRITE_BIT | GL_MAP_FLUSH_EXPLICIT_BIT;
  const bool reads = (access & GL_MAP_READ_BIT) != 0, writes = (access & GL_MAP_WRITE_BIT) != 0;
  require((access & ~kKnown) == 0, GL_INVALID_VALUE, "the access has unknown bits, {:#x}", access & ~kKnown);
  require(reads || writes, GL_INVALID_OPERATION, "the access neither reads nor writes");
  require(!reads || (access & kOnlyForWriting) == 0, GL_INVALID_OPERATION,
          "what is read cannot be invalidated or unsynchronized");
  require(writes || (access & GL_MAP_FLUSH_EXPLICIT_BIT) == 0, GL_INVALID_OPERATION,
          "only what is written can be flushed");
}

void* MapBufferRange(Context& context, GLenum target, GLintptr offset, GLsizeiptr length, GLbitfield access) {
  Buffer& buffer = boundBuffer(context, target);
  requireRange(offset, length, buffer.size());
  checkAccess(access);
  require(length > 0, GL_INVALID_OPERATION, "the range is empty");
  requireUnmapped(&buffer);

  if ((access & GL_MAP_WRITE_BIT) != 0) {
    using enum Buffer::Contents;
    buffer.bytesToWrite((access & GL_MAP_UNSYNCHRONIZED_BIT) != 0 ? Unsynchronized : Kept);
  }
  buffer.mapping = {{&buffer.storage()->bytes[offset], size_t(length)}, size_t(offset), access};
  return buffer.mapping.bytes.data();
}

void* MapBuffer(Context& context, GLenum target, GLenum access) {
  if (access != GL_WRITE_ONLY &&
      (!context.isDesktop() || (access != GL_READ_ONLY && access != GL_READ_WRITE)))
    refuseEnum("buffer access", access);
  return MapBufferRange(
      context, target, 0, GLsizeiptr(boundBuffer(context, target).size()),
      (access != GL_WRITE_ONLY ? GL_MAP_READ_BIT : 0) | (access != GL_READ_ONLY ? GL_MAP_WRITE_BIT : 0));
}

void FlushMappedBufferRange(Context& context, GLenum target, GLintptr offset, GLsizeiptr length) {
  const Buffer& buffer = boundBuffer(context, target);
  require((buffer.mapping.access & GL_MAP_FLUSH_EXPLICIT_BIT) != 0, GL_INVALID_OPERATION,
          "buffer {} is not mapped with GL_MAP_FLUSH_EXPLICIT_BIT", buffer.name);
  requireRange(offset, length, buffer.mapping.bytes.size());
}

GLboolean UnmapBuffer(Context& context, GLenum target) {
  Buffer& buffer = boundBuffer(context, target);
  require(buffer.isMapped(), GL_INVALID_OPERATION, "buffer {} is not mapped", buffer.name);
  buffer.mapping = {};
  return GL_TRUE;
}

void GetBufferPointerv(Context& context, GLenum target, GLenum name, void** out) {
  if (name != GL_BUFFER_MAP_POINTER) refuseEnum("buffer pointer", name);
  *out = boundBuffer(context, target).mapping.bytes.data();
}

const EntryPoint kMappingCalls[] = {RASTRUM_CALL(MapBufferRange),
                                    RASTRUM_ALIAS(MapBufferRange, EXT),
                                    RASTRUM_DESKTOP_CALL(MapBuffer),
                                    RASTRUM_ALIAS(MapBuffer, OES),
                                    RASTRUM_CALL(FlushMappedBufferRange),
                                    RASTRUM_ALIAS(FlushMappedBufferRange, EXT),
                                    RASTRUM_CALL(UnmapBuffer),
                                    RASTRUM_ALIAS(UnmapBuffer, OES),
                                    RASTRUM_CALL(GetBufferPointerv),
                                    RASTRUM_ALIAS(GetBufferPointerv, OES)};

}  // namespace

const Chapter kBufferMapping{kMappingCalls};

}  // namespace rastrum::gl
