#version 330 core
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
uniform mat4 modelToClip;
out float shade;

void main() {
  shade = dot(abs(normal), vec3(0.6, 1.0, 0.8));
  vec3 pulledApart = position + normal * 0.2;
  gl_Position = modelToClip * vec4(pulledApart, 1.0);
}

#version 330 core
uniform vec3 frontColor = vec3(0.3, 0.5, 1.0);
uniform vec3 backColor = vec3(0.95, 0.3, 0.3);
in float shade;
out vec4 fragColor;

void main() {
  vec3 color = gl_FrontFacing ? frontColor : backColor;
  fragColor = vec4(color * shade, 1.0);
}
