#version 330 core
const int NONE = 0, PULSE = 1, WAVE = 2, RIPPLE = 3;
layout(location = 0) in vec4 position;  // w is the face's number.
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
uniform mat4 modelToClip;
uniform vec3 faceColors[6];
uniform float milliseconds;
uniform int warp;
out vec3 vColor;
out vec2 vUv;

float push(vec3 p) {
  if (warp == PULSE) return 0.2 * abs(cos(milliseconds * 0.002));
  if (warp == WAVE) return 0.5 * abs(cos(milliseconds * 0.003 + p.y));
  if (warp == RIPPLE) return 0.5 * abs(cos(milliseconds * 0.003 + p.y * 2.0 + p.x * 2.0 + p.z));
  return 0.0;
}

void main() {
  vColor = faceColors[int(position.w)];
  vUv = uv;
  vec3 pushed = position.xyz + normal * push(position.xyz);
  gl_Position = modelToClip * vec4(pushed, 1.0);
}

#version 330 core
const int COLOR = 0, TEXTURE = 1, MULTIPLY = 2, BRIGHTEN = 3, ADD = 4;
uniform sampler2D picture;
uniform int combine;
in vec3 vColor;
in vec2 vUv;
out vec4 fragColor;

vec3 combined(vec3 color, vec3 texel) {
  switch (combine) {
    case COLOR: return color;
    case TEXTURE: return texel;
    case MULTIPLY: return color * texel;
    case BRIGHTEN: return color * texel * 1.5;
    case ADD: return color + texel;
  }
  return mix(color, texel, 0.8);
}

void main() {
  vec3 texel = texture(picture, vUv).rgb;
  fragColor = vec4(combined(vColor, texel), 1.0);
}
