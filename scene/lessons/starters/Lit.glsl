#version 330 core
layout(location = 0) in vec4 position;
layout(location = 1) in vec3 normal;
uniform mat4 worldToClip, model;
uniform mat3 normalToWorld;
uniform vec3 color;
out vec4 vColor;

void main() {
  vec3 toLight = vec3(0.36, 0.8, 0.48);
  float facing = dot(normalize(normalToWorld * normal), toLight);
  vColor = vec4(color * (0.4 + 0.6 * max(facing, 0.0)), 1.0);
  gl_Position = worldToClip * (model * position);
}

#version 330 core
in vec4 vColor;
out vec4 fragColor;

void main() {
  fragColor = vColor;
}
