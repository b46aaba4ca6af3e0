#version 330 core
layout(location = 0) in vec4 position;
layout(location = 1) in vec3 normal;
uniform mat4 worldToClip, model;
uniform mat3 normalToWorld;
uniform vec3 baseColor;
uniform float ambient, diffuse;
uniform bool pointLight;
uniform vec3 lamp = vec3(0.8, 1.0, 1.6);  // -4..4
out vec3 vPosition, vNormal, vColor;

vec3 shade(vec3 position, vec3 normal) {
  vec3 toLight = normalize(pointLight ? lamp - position : lamp);
  float cosine = max(dot(normalize(normal), toLight), 0.0);
  return baseColor * (ambient + diffuse * cosine);
}

void main() {
  vec4 world = model * position;
  vPosition = world.xyz;
  vNormal = normalToWorld * normal;
  vColor = shade(vPosition, vNormal);
  gl_Position = worldToClip * world;
}

#version 330 core
uniform vec3 baseColor;
uniform float ambient, diffuse;
uniform bool pointLight;
uniform vec3 lamp = vec3(0.8, 1.0, 1.6);  // -4..4
uniform bool perFragment;
in vec3 vPosition, vNormal, vColor;
out vec4 fragColor;

vec3 shade(vec3 position, vec3 normal) {
  vec3 toLight = normalize(pointLight ? lamp - position : lamp);
  float cosine = max(dot(normalize(normal), toLight), 0.0);
  return baseColor * (ambient + diffuse * cosine);
}

void main() {
  vec3 color = vColor;
  if (perFragment)
    color = shade(vPosition, vNormal);
  fragColor = vec4(color, 1.0);
}
