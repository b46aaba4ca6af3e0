#version 330 core
layout(location = 0) in vec4 position;
uniform mat4 modelToClip;

void main() {
  gl_Position = modelToClip * position;
}

#version 330 core
out vec4 fragColor;

void main() {
  fragColor = vec4(vec3(gl_FragCoord.z), 1.0);
}
