#version 330 core
layout(location = 0) in vec2 corner;
out vec2 clip;

void main() {
  clip = corner;
  gl_Position = vec4(corner, 1.0, 1.0);  // z = w is the greatest depth.
}

#version 330 core
uniform mat4 clipToDirection;
uniform mat3 worldToCube;
uniform samplerCube sky;
in vec2 clip;
out vec4 fragColor;

void main() {
  vec3 direction = (clipToDirection * vec4(clip, 1.0, 1.0)).xyz;
  fragColor = vec4(texture(sky, worldToCube * direction).rgb, 1.0);
}
