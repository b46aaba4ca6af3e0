// Attribute arrays (sections 2.9 and 6.1.12).
#include "gl/vertices/chapters.h"

namespace rastrum::gl {
namespace {

struct AttributeType {
  GLenum name;
  bool isInteger;
  // How the pipeline reads it. Where it cannot, `unit` is what an integer of 1 stands for.
  std::optional<ComponentType> plain, normalized;
  double unit = 1;
};

constexpr auto kAttributeTypes = [] {
  using enum ComponentType;
  return std::to_array<AttributeType>({
      {GL_FLOAT, false, Float, Float},
      {GL_DOUBLE, false, std::nullopt, std::nullopt},
      {GL_HALF_FLOAT, false, Half, Half},
      {GL_HALF_FLOAT_OES, false, Half, Half},
      {GL_BYTE, true, Sint8, Snorm8},
      {GL_UNSIGNED_BYTE, true, Uint8, Unorm8},
      {GL_SHORT, true, Sint16, Snorm16},
      {GL_UNSIGNED_SHORT, true, Uint16, Unorm16},
      {GL_INT, true, Sint32, std::nullopt, 1.0 / INT32_MAX},
      {GL_UNSIGNED_INT, true, Uint32, std::nullopt, 1.0 / UINT32_MAX},
      {GL_FIXED, false, std::nullopt, std::nullopt, 0x1p-16},
      {GL_INT_2_10_10_10_REV, false, PackedSint, PackedSnorm},
      {GL_UNSIGNED_INT_2_10_10_10_REV, false, PackedUint, PackedUnorm},
  });
}();

AttributeArray& attributeArray(Context& context, GLuint index) {
  return context.vertices.array->attributes[checkedAttribute(index)];
}

void setPointer(Context& context, GLuint index, GLint components, GLenum type, bool isNormalized,
                bool isInteger, GLsizei stride, const void* pointer) {
  AttributeArray& array = attributeArray(context, index);
  const auto* const known = std::ranges::find(kAttributeTypes, type, &AttributeType::name);
  if (known == kAttributeTypes.end() || (isInteger && !known->isInteger) ||
      type == (context.isDesktop() ? GL_HALF_FLOAT_OES : GL_DOUBLE))
    refuseEnum("attribute type", type);
  const bool isBgra = components == GL_BGRA && context.isDesktop() && !isInteger;
  if (isBgra) components = 4;
  require(
      !isBgra || (isNormalized && (type == GL_UNSIGNED_BYTE || known->plain >= ComponentType::PackedUnorm)),
      GL_INVALID_OPERATION, "GL_BGRA is for unsigned bytes and packed types, normalized");
  require(!context.isCore() || context.vertices.array != context.vertices.defaultArray, GL_INVALID_OPERATION,
          "no vertex array is bound");
  require(components >= 1 && components <= 4, GL_INVALID_VALUE, "an attribute has 1 to 4 components, not {}",
          components);
  require(stride >= 0, GL_INVALID_VALUE, "the stride, {}, is negative", stride);
  require(components == 4 || known->plain < ComponentType::PackedUnorm, GL_INVALID_OPERATION,
          "a packed attribute has 4 components, not {}", components);
  const bool isInClientMemory = !context.buffers.array && pointer != nullptr;
  require(!isInClientMemory || context.vertices.array == context.vertices.defaultArray, GL_INVALID_OPERATION,
          "a vertex array object needs a buffer bound to GL_ARRAY_BUFFER");

  array.buffer = context.buffers.array;
  array.pointer = pointer;
  array.components = components;
  array.type = type;
  array.stride = stride;
  array.isNormalized = isNormalized;
  array.isInteger = isInteger;
  array.isInClientMemory = isInClientMemory;
  array.isBgra = isBgra;
  array.componentType = isNormalized ? known->normalized : known->plain;
  array.unit = known->unit;
  array.elementSize = type == GL_DOUBLE
                          ? components * int(sizeof(double))
                          : layoutOf(array.componentType.value_or(ComponentType::Sint32), components).bytes;
}

void VertexAttribPointer(Context& context, GLuint index, GLint components, GLenum type, GLboolean normalized,
                         GLsizei stride, const void* pointer) {
  setPointer(context, index, components, type, normalized != GL_FALSE, false, stride, pointer);
}

void VertexAttribIPointer(Context& context, GLuint index, GLint components, GLenum type, GLsizei stride,
                          const void* pointer) {
  setPointer(context, index, components, type, false, true, stride, pointer);
}

void EnableVertexAttribArray(Context& context, GLuint index) {
  attributeArray(context, index).isEnabled = true;
}
void DisableVertexAttribArray(Context& context, GLuint index) {
  attributeArray(context, index).isEnabled = false;
}
void VertexAttribDivisor(Context& context, GLuint index, GLuint divisor) {
  attributeArray(context, index).divisor = divisor;
}

StateValue attributeParameter(Context& context, GLuint index, GLenum name) {
  const AttributeArray& array = attributeArray(context, index);
  const glm::dvec4& current = context.vertices.current[index].value;
  switch (name) {
    case GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING: return nameOf(array.buffer.get());
    case GL_VERTEX_ATTRIB_ARRAY_ENABLED: return array.isEnabled;
    case GL_VERTEX_ATTRIB_ARRAY_SIZE: return array.isBgra ? GL_BGRA : array.components;
    case GL_VERTEX_ATTRIB_ARRAY_STRIDE: return array.stride;
    case GL_VERTEX_ATTRIB_ARRAY_TYPE: return array.type;
    case GL_VERTEX_ATTRIB_ARRAY_NORMALIZED: return array.isNormalized;
    case GL_VERTEX_ATTRIB_ARRAY_INTEGER: return array.isInteger;
    case GL_VERTEX_ATTRIB_ARRAY_DIVISOR: return array.divisor;
    case GL_CURRENT_VERTEX_ATTRIB: return std::vector{current.x, current.y, current.z, current.w};
    default: refuseEnum("attribute parameter", name);
  }
}

template <class Number>
void getAttribute(Context& context, GLuint index, GLenum name, Number* out) {
  attributeParameter(context, index, name).writeTo(out);
}

constexpr auto& GetVertexAttribfv = getAttribute<GLfloat>;
constexpr auto& GetVertexAttribdv = getAttribute<GLdouble>;
constexpr auto& GetVertexAttribiv = getAttribute<GLint>;
constexpr auto& GetVertexAttribIiv = getAttribute<GLint>;
constexpr auto& GetVertexAttribIuiv = getAttribute<GLuint>;

void GetVertexAttribPointerv(Context& context, GLuint index, GLenum name, void** out) {
  if (name != GL_VERTEX_ATTRIB_ARRAY_POINTER) refuseEnum("attribute pointer", name);
  *out = const_cast<void*>(attributeArray(context, index).pointer);
}

std::optional<StateValue> attributeState(Context&, GLenum name, std::optional<GLuint> index) {
  if (name == GL_MAX_VERTEX_ATTRIBS && !index) return kMaxAttributes;
  return std::nullopt;
}

const EntryPoint kAttributeCalls[] = {
    RASTRUM_CALL(VertexAttribPointer),     RASTRUM_CALL(VertexAttribIPointer),
    RASTRUM_CALL(EnableVertexAttribArray), RASTRUM_CALL(DisableVertexAttribArray),
    RASTRUM_CALL(VertexAttribDivisor),     RASTRUM_ALIAS(VertexAttribDivisor, EXT),
    RASTRUM_CALL(GetVertexAttribfv),       RASTRUM_CALL(GetVertexAttribiv),
    RASTRUM_CALL(GetVertexAttribIiv),      RASTRUM_CALL(GetVertexAttribIuiv),
    RASTRUM_CALL(GetVertexAttribPointerv), RASTRUM_DESKTOP_CALL(GetVertexAttribdv)};

}  // namespace

const Chapter kVertexAttributes{kAttributeCalls, attributeState};

}  // namespace rastrum::gl
