#version 330 core
layout(location = 0) in vec4 position;
layout(location = 1) in vec4 color;
uniform mat4 modelToClip;
out vec4 vColor;

void main() {
  vColor = color;
  gl_Position = modelToClip * position;
}

#version 330 core
in vec4 vColor;
out vec4 fragColor;

void main() {
  fragColor = vColor;
}
