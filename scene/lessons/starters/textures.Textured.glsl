#version 330 core
layout(location = 0) in vec2 corner;
uniform mat4 modelToClip;
uniform float repeat;
out vec2 uv;

void main() {
  uv = corner * (repeat / 2.0) + 0.5;
  gl_Position = modelToClip * vec4(corner, 0.0, 1.0);
}

#version 330 core
uniform sampler2D picture, mask;
in vec2 uv;
out vec4 fragColor;

void main() {
  vec3 color = texture(picture, uv).rgb;
  bool hasMask = textureSize(mask, 0).x > 0;
  if (hasMask)
    color *= texture(mask, uv).rgb;
  fragColor = vec4(color, 1.0);
}
