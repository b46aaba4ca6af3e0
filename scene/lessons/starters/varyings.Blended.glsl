#version 330 core
layout(location = 0) in vec4 position;
layout(location = 1) in vec3 color;
uniform mat4 toClip;
out vec3 blended;
flat out vec3 ofLastVertex;

void main() {
  blended = color;
  ofLastVertex = color;
  gl_Position = toClip * position;
}

#version 330 core
const int SMOOTH = 0, FLAT = 1, POSITION = 2;
uniform int show;
uniform vec2 pictureSize;
in vec3 blended;
flat in vec3 ofLastVertex;
out vec4 fragColor;

void main() {
  if (show == POSITION)
    fragColor = vec4(gl_FragCoord.xy / pictureSize, 0.0, 1.0);
  else
    fragColor = vec4(show == FLAT ? ofLastVertex : blended, 1.0);
}
