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
const int PHONG = 0, BLINN = 1;
uniform vec3 eye, lamp, baseColor;
uniform int formula;
uniform float shininess, strength;
in vec3 vPosition, vNormal;
out vec4 fragColor;

void main() {
  vec3 normal = normalize(vNormal);
  vec3 toLight = normalize(lamp - vPosition);
  vec3 toEye = normalize(eye - vPosition);
  float facing = max(dot(normal, toLight), 0.0);

  float aim;
  if (formula == PHONG)
    aim = dot(reflect(-toLight, normal), toEye);
  else
    aim = dot(normalize(toLight + toEye), normal);
  // A highlight has the lamp's colour and not the surface's, and the far side has none.
  float highlight = facing > 0.0 ? pow(max(aim, 0.0), shininess) : 0.0;
  fragColor = vec4(baseColor * (0.15 + 0.6 * facing) + strength * highlight, 1.0);
}
