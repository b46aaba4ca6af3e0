#version 330 core
layout(location = 0) in vec4 position;
layout(location = 1) in vec3 normal;
uniform mat4 worldToClip, model;
out vec3 vPosition, vNormal;

void main() {
  vec4 world = model * position;
  vPosition = world.xyz;
  vNormal = mat3(model) * normal;
  gl_Position = worldToClip * world;
}

#version 330 core
uniform vec3 eye;
uniform samplerCube sky;
in vec3 vPosition, vNormal;
out vec4 fragColor;

void main() {
  vec3 normal = normalize(vNormal);
  vec3 bounced = reflect(vPosition - eye, normal);
  bounced.z = -bounced.z;  // Cube maps are laid out left-handed.
  fragColor = vec4(texture(sky, bounced).rgb, 1.0);
}
