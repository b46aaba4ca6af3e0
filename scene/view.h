#pragma once

#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>

namespace rastrum {

// Where a picture is taken from, in OpenGL's conventions: looking down -Z, with clip z from -w to w.
struct View {
  glm::dmat4 worldToView{1};  // A rotation and a translation.
  glm::dmat4 viewToClip{1};

  glm::dvec3 eye() const { return -(glm::dvec3(worldToView[3]) * glm::dmat3(worldToView)); }
  glm::dvec3 backward() const { return {worldToView[0].z, worldToView[1].z, worldToView[2].z}; }
  bool isOrthographic() const { return viewToClip[2][3] == 0; }

  // From world axes centred on the eye. Floats suffice there, however far the scene is from the origin.
  glm::dmat4 eyeRelativeToClip() const { return viewToClip * glm::dmat4(glm::dmat3(worldToView)); }

  // With clip z from w at the near plane to 0 at the far one, as models are drawn. Perspective crowds depths
  // towards the far plane, and floats crowd towards 0, so every distance gets the same relative precision.
  View withReversedDepth() const {
    View reversed = *this;
    for (int i = 0; i < 4; ++i) reversed.viewToClip[i].z = (viewToClip[i].w - viewToClip[i].z) / 2;
    return reversed;
  }
};

}  // namespace rastrum
