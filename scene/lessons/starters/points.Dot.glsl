#version 330 core
layout(location = 0) in vec4 position;
uniform float size;

void main() {
  gl_Position = position;
  gl_PointSize = size;
}

#version 330 core
uniform vec3 color;
uniform bool round;
out vec4 fragColor;

void main() {
  float fromCentre = length(gl_PointCoord - 0.5);
  if (round && fromCentre > 0.5)
    discard;
  fragColor = vec4(color, 1.0);
}
