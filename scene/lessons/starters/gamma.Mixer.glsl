#version 330 core
layout(location = 0) in vec4 position;
uniform mat4 modelToClip;
out vec3 vPosition;

void main() {
  vPosition = position.xyz;
  gl_Position = modelToClip * position;
}

#version 330 core
const int COSINE = 0, RAMP = 1, STRIPES = 2;
const vec3 TO_LIGHT = vec3(0.6, 0.48, 0.64);
uniform vec3 from, to;
uniform int by;
uniform float decoding, encoding;
in vec3 vPosition;
out vec4 fragColor;

float shareAt(vec3 position) {
  if (by == COSINE) return max(dot(normalize(position), TO_LIGHT), 0.0);
  if (by == RAMP) return position.x * 0.5 + 0.5;
  if (by == STRIPES) return step(0.5, fract(gl_FragCoord.y * 0.5));
  return 0.5;
}

void main() {
  float share = shareAt(vPosition);
  vec3 light = mix(pow(from, vec3(decoding)), pow(to, vec3(decoding)), share);
  fragColor = vec4(pow(light, vec3(1.0 / encoding)), 1.0);
}
