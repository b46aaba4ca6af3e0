// Making, binding, filling and copying buffer objects (sections 2.10 and 6.1.9).
#include <cstring>

#include "gl/vertices/chapters.h"

namespace rastrum::gl {
namespace {

constexpr int kUniformOffsetAlignment = 16;

struct BufferTarget {
  GLenum name, query;
  std::shared_ptr<Buffer> BufferBindings::* binding;
  bool isDesktopOnly = false;
};

// GL_ELEMENT_ARRAY_BUFFER belongs to the vertex array.
constexpr BufferTarget kBufferTargets[] = {
    {GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING, &BufferBindings::array},
    {GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING, &BufferBindings::uniform},
    {GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER_BINDING, &BufferBindings::copyRead},
    {GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER_BINDING, &BufferBindings::copyWrite},
    {GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING, &BufferBindings::pixelPack},
    {GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING, &BufferBindings::pixelUnpack},
    {GL_TRANSFORM_FEEDBACK_BUFFER, GL_TRANSFORM_FEEDBACK_BUFFER_BINDING, &BufferBindings::transformFeedback},
    {GL_TEXTURE_BUFFER, GL_TEXTURE_BUFFER_BINDING, &BufferBindings::texture, true}};

std::shared_ptr<Buffer>& bufferBinding(Context& context, GLenum target) {
  if (target == GL_ELEMENT_ARRAY_BUFFER) return context.vertices.array->indices;
  for (const BufferTarget& known : kBufferTargets)
    if (known.name == target && (context.isDesktop() || !known.isDesktopOnly))
      return context.buffers.*known.binding;
  refuseEnum("buffer target", target);
}

BufferRange& indexedBinding(Context& context, GLenum target, GLuint index) {
  if (target != GL_UNIFORM_BUFFER && target != GL_TRANSFORM_FEEDBACK_BUFFER)
    refuseEnum("indexed buffer target", target);
  using Ranges = std::span<BufferRange>;
  const Ranges ranges = target == GL_UNIFORM_BUFFER
                            ? Ranges(context.buffers.uniformRanges).first(uniformBufferBindingCount(context))
                            : Ranges(context.vertices.feedback->ranges);
  require(index < ranges.size(), GL_INVALID_VALUE, "there is no binding {}: the target has {}", index,
          ranges.size());
  return ranges[index];
}

void GenBuffers(Context& context, GLsizei count, GLuint* names) {
  context.shared->buffers.generate(count, names);
}

GLboolean IsBuffer(Context& context, GLuint name) { return context.shared->buffers.find(name) != nullptr; }

void DeleteBuffers(Context& context, GLsizei count, const GLuint* names) {
  context.shared->buffers.remove(count, names, [&](const std::shared_ptr<Buffer>& buffer) {
    const auto unbind = [&](std::shared_ptr<Buffer>& binding) {
      if (binding == buffer) binding.reset();
    };
    buffer->mapping = {};
    for (const BufferTarget& target : kBufferTargets) unbind(context.buffers.*target.binding);
    for (BufferRange& range : context.buffers.uniformRanges) unbind(range.buffer);
    for (BufferRange& range : context.vertices.feedback->ranges) unbind(range.buffer);
    for (AttributeArray& attribute : context.vertices.array->attributes) unbind(attribute.buffer);
    unbind(context.vertices.array->indices);
  });
}

void BindBuffer(Context& context, GLenum target, GLuint name) {
  std::shared_ptr<Buffer>& binding = bufferBinding(context, target);
  requireGenerated(context, context.shared->buffers, name);
  binding = name == 0 ? nullptr : context.shared->buffers.findOrMake(name);
}

void bindIndexed(Context& context, GLenum target, BufferRange& range, GLuint name, size_t offset,
                 size_t size) {
  require(target != GL_TRANSFORM_FEEDBACK_BUFFER || !context.vertices.feedback->isActive,
          GL_INVALID_OPERATION, "transform feedback is active");
  BindBuffer(context, target, name);
  range = {bufferBinding(context, target), offset, size};
}

void BindBufferBase(Context& context, GLenum target, GLuint index, GLuint name) {
  bindIndexed(context, target, indexedBinding(context, target, index), name, 0, 0);
}

void BindBufferRange(Context& context, GLenum target, GLuint index, GLuint name, GLintptr offset,
                     GLsizeiptr size) {
  if (name == 0) return BindBufferBase(context, target, index, name);
  BufferRange& range = indexedBinding(context, target, index);
  require(offset >= 0 && size > 0, GL_INVALID_VALUE, "{} bytes from offset {} are no range", size, offset);
  const int alignment = target == GL_UNIFORM_BUFFER ? kUniformOffsetAlignment : 4;
  require(offset % alignment == 0, GL_INVALID_VALUE, "the offset, {}, is no multiple of {}", offset,
          alignment);
  require(target == GL_UNIFORM_BUFFER || size % 4 == 0, GL_INVALID_VALUE, "the size, {}, is no multiple of 4",
          size);
  bindIndexed(context, target, range, name, offset, size);
}

void BufferData(Context& context, GLenum target, GLsizeiptr size, const void* data, GLenum usage) {
  // The nine usages lie in three rows of four numbers.
  if (usage < GL_STREAM_DRAW || usage > GL_DYNAMIC_COPY || usage % 4 == 3) refuseEnum("buffer usage", usage);
  require(size >= 0, GL_INVALID_VALUE, "the size, {}, is negative", size);
  Buffer& buffer = boundBuffer(context, target);
  require(size <= INT32_MAX, GL_OUT_OF_MEMORY, "a buffer holds at most {} bytes", INT32_MAX);
  buffer.respecify(size, data);
  buffer.usage = usage;
}

void writeBuffer(Buffer& buffer, size_t offset, size_t size, const void* data) {
  if (size == 0 || data == nullptr) return;
  using enum Buffer::Contents;
  std::memmove(&buffer.bytesToWrite(size == buffer.size() ? Replaced : Kept)[offset], data, size);
}

void BufferSubData(Context& context, GLenum target, GLintptr offset, GLsizeiptr size, const void* data) {
  Buffer& buffer = boundBuffer(context, target);
  requireRange(offset, size, buffer.size());
  requireUnmapped(&buffer);
  writeBuffer(buffer, offset, size, data);
}

void GetBufferSubData(Context& context, GLenum target, GLintptr offset, GLsizeiptr size, void* data) {
  const Buffer& buffer = boundBuffer(context, target);
  requireRange(offset, size, buffer.size());
  requireUnmapped(&buffer);
  if (data != nullptr) std::ranges::copy(buffer.bytes().subspan(offset, size), static_cast<std::byte*>(data));
}

void CopyBufferSubData(Context& context, GLenum readTarget, GLenum writeTarget, GLintptr readOffset,
                       GLintptr writeOffset, GLsizeiptr size) {
  Buffer &from = boundBuffer(context, readTarget), &to = boundBuffer(context, writeTarget);
  requireRange(readOffset, size, from.size());
  requireRange(writeOffset, size, to.size());
  require(&from != &to || std::abs(readOffset - writeOffset) >= size, GL_INVALID_VALUE,
          "the two ranges overlap");
  requireUnmapped(&from);
  requireUnmapped(&to);
  writeBuffer(to, writeOffset, size, from.bytes().data() + readOffset);
}

GLenum accessOf(const Context& context, const Buffer& buffer) {
  const GLbitfield access = buffer.mapping.access & (GL_MAP_READ_BIT | GL_MAP_WRITE_BIT);
  if (access == GL_MAP_WRITE_BIT || !context.isDesktop()) return GL_WRITE_ONLY;
  return access == GL_MAP_READ_BIT ? GL_READ_ONLY : GL_READ_WRITE;
}

template <class Integer>
void getBufferParameter(Context& context, GLenum target, GLenum name, Integer* out) {
  const auto buffer = [&]() -> const Buffer& { return boundBuffer(context, target); };
  switch (name) {
    case GL_BUFFER_SIZE: *out = Integer(buffer().size()); break;
    case GL_BUFFER_USAGE: *out = Integer(buffer().usage); break;
    case GL_BUFFER_MAPPED: *out = buffer().isMapped(); break;
    case GL_BUFFER_ACCESS_FLAGS: *out = Integer(buffer().mapping.access); break;
    case GL_BUFFER_MAP_OFFSET: *out = Integer(buffer().mapping.offset); break;
    case GL_BUFFER_MAP_LENGTH: *out = Integer(buffer().mapping.bytes.size()); break;
    case GL_BUFFER_ACCESS: *out = Integer(accessOf(context, buffer())); break;
    default: refuseEnum("buffer parameter", name);
  }
}

constexpr auto& GetBufferParameteriv = getBufferParameter<GLint>;
constexpr auto& GetBufferParameteri64v = getBufferParameter<GLint64>;

// The bytes may then hold anything, so they stay as they are (ARB_invalidate_subdata).
void InvalidateBufferSubData(Context& context, GLuint name, GLintptr offset, GLsizeiptr size) {
  const Buffer* const buffer = context.shared->buffers.find(name).get();
  require(buffer != nullptr, GL_INVALID_VALUE, "there is no buffer {}", name);
  requireRange(offset, size, buffer->size());
  const Buffer::Mapping& mapped = buffer->mapping;
  if (size_t(offset) < mapped.offset + mapped.bytes.size() && size_t(offset + size) > mapped.offset)
    requireUnmapped(buffer);
}

void InvalidateBufferData(Context& context, GLuint name) {
  InvalidateBufferSubData(context, name, 0, 0);
  requireUnmapped(context.shared->buffers.find(name).get());
}

std::optional<StateValue> indexedBufferState(Context& context, GLenum name, GLuint index) {
  const auto uniform = [&] { return indexedBinding(context, GL_UNIFORM_BUFFER, index); };
  const auto captured = [&] { return indexedBinding(context, GL_TRANSFORM_FEEDBACK_BUFFER, index); };
  switch (name) {
    case GL_UNIFORM_BUFFER_BINDING: return nameOf(uniform().buffer.get());
    case GL_UNIFORM_BUFFER_START: return uniform().offset;
    case GL_UNIFORM_BUFFER_SIZE: return uniform().size;
    case GL_TRANSFORM_FEEDBACK_BUFFER_BINDING: return nameOf(captured().buffer.get());
    case GL_TRANSFORM_FEEDBACK_BUFFER_START: return captured().offset;
    case GL_TRANSFORM_FEEDBACK_BUFFER_SIZE: return captured().size;
    default: return std::nullopt;
  }
}

std::optional<StateValue> bufferState(Context& context, GLenum name, std::optional<GLuint> index) {
  if (index) return indexedBufferState(context, name, *index);
  for (const BufferTarget& target : kBufferTargets)
    if (target.query == name && (context.isDesktop() || !target.isDesktopOnly))
      return nameOf((context.buffers.*target.binding).get());
  switch (name) {
    case GL_ELEMENT_ARRAY_BUFFER_BINDING: return nameOf(context.vertices.array->indices.get());
    case GL_MAX_UNIFORM_BUFFER_BINDINGS: return uniformBufferBindingCount(context);
    case GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT: return kUniformOffsetAlignment;
    default: return std::nullopt;
  }
}

const EntryPoint kBufferCalls[] = {RASTRUM_CALL(GenBuffers),
                                   RASTRUM_DESKTOP_CALL(InvalidateBufferData),
                                   RASTRUM_DESKTOP_CALL(InvalidateBufferSubData),
                                   RASTRUM_CALL(IsBuffer),
                                   RASTRUM_CALL(DeleteBuffers),
                                   RASTRUM_CALL(BindBuffer),
                                   RASTRUM_CALL(BindBufferBase),
                                   RASTRUM_CALL(BindBufferRange),
                                   RASTRUM_CALL(BufferData),
                                   RASTRUM_CALL(BufferSubData),
                                   RASTRUM_DESKTOP_CALL(GetBufferSubData),
                                   RASTRUM_CALL(CopyBufferSubData),
                                   RASTRUM_CALL(GetBufferParameteriv),
                                   RASTRUM_CALL(GetBufferParameteri64v)};

}  // namespace

GLuint uniformBufferBindingCount(const Context& context) {
  return context.isDesktop() ? kMaxUniformBufferBindings : 24;
}

Buffer& boundBuffer(Context& context, GLenum target) {
  const std::shared_ptr<Buffer>& buffer = bufferBinding(context, target);
  require(buffer != nullptr, GL_INVALID_OPERATION, "no buffer is bound to the target");
  return *buffer;
}

const Chapter kBufferObjects{kBufferCalls, bufferState};

}  // namespace rastrum::gl
