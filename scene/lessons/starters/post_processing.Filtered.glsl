#version 330 core
layout(location = 0) in vec2 corner;
out vec2 uv;

void main() {
  uv = corner * 0.5 + 0.5;
  gl_Position = vec4(corner, 0.0, 1.0);
}

#version 330 core
const int INVERT = 0, GREY = 1, BLUR = 2, SHARPEN = 3, EDGES = 4;
uniform sampler2D scene;
uniform int effect;
uniform vec2 step;  // From one of the kernel's samples to the next.
uniform float split;
in vec2 uv;
out vec4 fragColor;

vec3 withEffect(vec3 color) {
  if (effect == INVERT) return 1.0 - color;
  if (effect == GREY) return vec3(dot(color, vec3(0.2126, 0.7152, 0.0722)));

  // The weight of the middle, of each of its four sides, and of each corner.
  vec3 kernel = vec3(8.0, -1.0, -1.0);
  if (effect == BLUR) kernel = vec3(4.0, 2.0, 1.0) / 16.0;
  if (effect == SHARPEN) kernel = vec3(5.0, -1.0, 0.0);
  vec3 sum = vec3(0.0);
  for (int y = -1; y <= 1; ++y)
    for (int x = -1; x <= 1; ++x)
      sum += kernel[x * x + y * y] * texture(scene, uv + vec2(x, y) * step).rgb;
  return effect == EDGES ? abs(sum) : sum;
}

void main() {
  vec3 color = texture(scene, uv).rgb;
  vec3 filtered = withEffect(color);
  fragColor = vec4(uv.x < split ? color : filtered, 1.0);
}
