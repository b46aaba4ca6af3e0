// Objects and their names (OpenGL ES 3.0, section 2.1.3). A binding or an attachment holds a shared_ptr, so
// an object outlives its name for as long as it is in use.
#pragma once

#include <memory>
#include <string>
#include <unordered_map>

#include "gl/core/api.h"

namespace rastrum::gl {

struct Object {
  GLuint name = 0;
  std::string label;
};

inline GLuint nameOf(const Object* object) { return object != nullptr ? object->name : 0; }

template <class T>
class NameTable {
 public:
  // glGen*: names that have no object yet.
  void generate(GLsizei count, GLuint* names) {
    require(count >= 0, GL_INVALID_VALUE, "the count, {}, is negative", count);
    for (GLsizei i = 0; i < count; ++i) {
      while (next_ == 0 || objects_.contains(next_)) ++next_;
      objects_[names[i] = next_++];
    }
  }

  bool isGenerated(GLuint name) const { return objects_.contains(name); }

  // Null if the name has no object.
  std::shared_ptr<T> find(GLuint name) const {
    const auto found = objects_.find(name);
    return found != objects_.end() ? found->second : nullptr;
  }

  // glBind*: the first use of a name makes its object.
  template <class Made = T, class... Arguments>
  std::shared_ptr<T> findOrMake(GLuint name, Arguments&&... arguments) {
    std::shared_ptr<T>& object = objects_[name];
    if (!object) (object = std::make_shared<Made>(std::forward<Arguments>(arguments)...))->name = name;
    return object;
  }

  // glDelete*: frees the names, and calls unbind(object) for those that had one.
  template <class Unbind>
  void remove(GLsizei count, const GLuint* names, const Unbind& unbind) {
    require(count >= 0, GL_INVALID_VALUE, "the count, {}, is negative", count);
    for (GLsizei i = 0; i < count; ++i)
      if (const auto entry = objects_.extract(names[i]); entry && entry.mapped()) unbind(entry.mapped());
  }

 private:
  std::unordered_map<GLuint, std::shared_ptr<T>> objects_;
  GLuint next_ = 1;
};

}  // namespace rastrum::gl
