#version 330 core
layout(location = 0) in vec2 corner;
uniform mat4 worldToClip, model;
uniform float studsAcross = 4.0;  // 1..16
out vec3 position;
out vec2 uv;

void main() {
  vec4 world = model * vec4(corner, 0.0, 1.0);
  position = world.xyz;
  uv = (corner * 0.5 + 0.5) * studsAcross;
  gl_Position = worldToClip * world;
}

#version 330 core
const int LIT = 0, NORMAL = 1, MAP = 2;
uniform mat3 tangentToWorld;
uniform vec3 lamp, channelScales;
uniform sampler2D normals;
uniform int show;
uniform vec3 wallColor = vec3(1.0, 0.8, 0.25);
in vec3 position;
in vec2 uv;
out vec4 fragColor;

void main() {
  vec3 texel = texture(normals, uv).rgb;
  vec3 inTangentSpace = (2.0 * texel - 1.0) * channelScales;
  vec3 normal = normalize(tangentToWorld * inTangentSpace);
  vec3 toLight = normalize(lamp - position);
  vec3 color = wallColor * (0.15 + 0.85 * max(dot(normal, toLight), 0.0));
  if (show == NORMAL) color = normal * 0.5 + 0.5;
  if (show == MAP) color = texel;
  fragColor = vec4(color, 1.0);
}
