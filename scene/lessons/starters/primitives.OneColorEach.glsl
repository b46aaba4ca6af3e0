#version 330 core
layout(location = 0) in vec4 position;
layout(location = 1) in vec3 color;
uniform mat4 toClip;
flat out vec3 vColor;  // A primitive takes it from its last vertex.

void main() {
  vColor = color;
  gl_Position = toClip * position;
}

#version 330 core
flat in vec3 vColor;
out vec4 fragColor;

void main() {
  fragColor = vec4(vColor, 0.8);  // Slightly clear, so that overlaps show.
}
