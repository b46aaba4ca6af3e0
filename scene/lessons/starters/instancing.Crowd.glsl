#version 330 core
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 place;  // These two step with the instance.
layout(location = 3) in vec3 color;
uniform mat4 worldToClip;
uniform float seconds;
out vec3 vColor;

void main() {
  float height = sin(0.5 * sqrt(float(gl_InstanceID)) - 2.0 * seconds);
  vColor = color * (0.4 + 0.6 * max(dot(normal, vec3(0.36, 0.8, 0.48)), 0.0));
  gl_Position = worldToClip * vec4(position + place + vec3(0.0, height, 0.0), 1.0);
}

#version 330 core
in vec3 vColor;
out vec4 fragColor;

void main() {
  fragColor = vec4(vColor, 1.0);
}
