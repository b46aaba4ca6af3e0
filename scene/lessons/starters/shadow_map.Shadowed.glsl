#version 330 core
const vec3 TO_LIGHT = vec3(-0.48, 0.8, 0.36);
layout(location = 0) in vec4 position;
layout(location = 1) in vec3 normal;
uniform mat4 modelToClip, modelToLight;
uniform mat3 normalToWorld;
out vec3 inMap;
out float cosine;

void main() {
  inMap = (modelToLight * position).xyz * 0.5 + 0.5;  // The light is orthographic, so w is 1.
  cosine = max(dot(normalize(normalToWorld * normal), TO_LIGHT), 0.0);
  gl_Position = modelToClip * position;
}

#version 330 core
uniform vec3 color;
uniform sampler2DShadow map;
in vec3 inMap;
in float cosine;
out vec4 fragColor;

void main() {
  float litShare = texture(map, inMap);
  fragColor = vec4(color * (0.3 + 0.7 * cosine * litShare), 1.0);
}
