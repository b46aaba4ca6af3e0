#version 330 core
layout(location = 0) in vec2 corner;
uniform mat4 modelToClip;
out vec2 place;

void main() {
  place = corner * 20.0;
  gl_Position = modelToClip * vec4(place.x, -1.0, place.y, 1.0);
}

#version 330 core
in vec2 place;
out vec4 fragColor;

void main() {
  float odd = mod(floor(place.x) + floor(place.y), 2.0);
  fragColor = vec4(vec3(0.25 + 0.25 * odd), 1.0);
}
