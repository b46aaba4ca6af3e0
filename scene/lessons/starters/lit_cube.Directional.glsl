#version 330 core
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
uniform mat4 projection, modelView, normalToView;
uniform vec3 toLight;
uniform float normalW;
uniform vec3 ambientColor = vec3(0.6);
uniform vec3 lightColor = vec3(0.5, 0.5, 0.75);
out vec3 lighting;

void main() {
  vec3 turned = (normalToView * vec4(normal, normalW)).xyz;
  float cosine = max(dot(turned, toLight), 0.0);
  lighting = ambientColor + lightColor * cosine;
  gl_Position = projection * (modelView * vec4(position * 2.0, 1.0));
}

#version 330 core
in vec3 lighting;
out vec4 fragColor;

void main() {
  fragColor = vec4(lighting, 1.0);
}
