// The peer's shaders: scene/shading/classic.cpp and the base layer of pbr.cpp, term for term, in GLSL.
#pragma once

namespace rastrum::bench {

// The workloads' eye is at the origin, and their nodes only move and scale.
constexpr const char* kVertexShader = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 color;
layout(location = 3) in vec2 uv;
layout(location = 7) in vec4 tangent;
layout(location = 8) in uvec4 joint;
layout(location = 9) in vec4 weight;
uniform mat4 toClip, joints[4];
uniform vec4 placement, baseColor;
out Varyings { vec3 position; vec3 normal; vec4 color; vec2 uv; vec4 tangent; } to;

void main() {
#ifdef SKY
  vec2 corner = vec2(gl_VertexID % 2, gl_VertexID / 2) * 4.0 - 1.0;
  to.position = vec3(corner / vec2(toClip[0][0], toClip[1][1]), -1);
  gl_Position = vec4(corner, 1, 1);
#else
#ifdef SKINNED
  mat4 skin = joints[joint.x] * weight.x + joints[joint.y] * weight.y + joints[joint.z] * weight.z + joints[joint.w] * weight.w;
  to.position = (skin * vec4(position, 1)).xyz * placement.w + placement.xyz;
  to.normal = mat3(skin) * normal;
#else
  to.position = position * placement.w + placement.xyz;
  to.normal = normal;
#endif
  to.color = color * baseColor;
  to.uv = uv;
  to.tangent = tangent;
  gl_Position = toClip * vec4(to.position, 1);
#endif
})";

constexpr const char* kFragmentShader = R"(
in Varyings { vec3 position; vec3 normal; vec4 color; vec2 uv; vec4 tangent; } to;
uniform vec4 baseColor;
uniform vec3 diffuse[9];
uniform float brightest;
uniform sampler2D baseColorMap, normalMap, albedoTable;
uniform samplerCube sky, reflections;
out vec4 result;

float largest(vec3 c) { return max(c.r, max(c.g, c.b)); }

vec3 specularAlbedo(vec2 albedo, vec3 reflectance) {
  vec3 mean = reflectance + (1.0 - reflectance) / 21.0;
  return (reflectance * albedo.x + albedo.y) / (1.0 - mean * (1.0 - albedo.x - albedo.y));
}

vec3 toScreen(vec3 light) {
  float darkest = min(min(light.r, light.g), min(light.b, 0.08));
  vec3 color = light - (darkest - 6.25 * darkest * darkest);
  float peak = largest(color), newPeak = 1.0 - 0.0576 / (peak - 0.52);
  if (peak > 0.76) color = mix(vec3(newPeak), color * (newPeak / peak), 1.0 / (0.15 * (peak - newPeak) + 1.0));
  vec3 r = sqrt(clamp(color, 0.0, 1.0));
  vec3 curve = -0.04011129 + r * (1.517976 + r * (-1.402857 + r * (2.031819 + r * (-1.623878 + r * 0.5173742))));
  return mix(color * 12.92, curve, greaterThan(color, vec3(0.0031308)));
}

vec3 broadLight(vec3 n, float linearWeight, float squareWeight) {
  vec3 a = n * linearWeight, b = n * squareWeight;
  return max(diffuse[0] + diffuse[1] * a.x + diffuse[2] * a.y + diffuse[3] * a.z + diffuse[4] * (n.x * b.y) +
             diffuse[5] * (n.y * b.z) + diffuse[6] * (n.z * b.x) + diffuse[7] * (n.x * b.x - n.y * b.y) +
             diffuse[8] * (3.0 * n.z * b.z - squareWeight), 0.0);
}

vec3 physical(vec3 base) {
  vec3 view = -normalize(to.position), surface = normalize(to.normal);
  vec3 along = to.tangent.xyz;
  vec4 texel = texture(normalMap, to.uv);
  vec2 slope = texel.ra * 2.0 - 1.0;
  vec3 n = normalize(mat3(along, cross(surface, along) * sign(to.tangent.w), surface) * vec3(slope, sqrt(max(1.0 - dot(slope, slope), 0.0))));
  float roughness = texel.g, metallic = texel.b;

  vec3 body = broadLight(n, 1.0, 1.0), ray = reflect(-view, n), mirrored = vec3(0);
  float broadShare = clamp(min(10.0 * roughness - 4.0, 2.0 - 10.0 * metallic), 0.0, 1.0);
  if (broadShare > 0.0) mirrored = broadLight(ray, 1.65 - 0.65 * roughness, 4.0 - 3.0 * roughness) * broadShare;
  if (broadShare < 1.0) {
    vec3 root = textureLod(reflections, ray, 5.0 * sqrt(roughness)).rgb;
    mirrored += root * root * (brightest * (1.0 - broadShare));
  }
  vec2 albedo = textureLod(albedoTable, (vec2(clamp(dot(n, view), 1e-4, 1.0), roughness) * 31.0 + 0.5) / 32.0, 0.0).rg;
  albedo *= albedo;
  vec3 offDielectric = specularAlbedo(albedo, vec3(0.04));
  return toScreen(mix(offDielectric, specularAlbedo(albedo, base), metallic) * mirrored +
                  base * ((1.0 - largest(offDielectric)) * (1.0 - metallic)) * body);
}

vec3 phong(vec3 base) {
  const vec3 light = normalize(vec3(0.85, 0.8, 0.75));
  vec3 toEye = -to.position;
  float normalScale = inversesqrt(max(dot(to.normal, to.normal), 1e-36)), eyeLength = length(toEye);
  float normalLight = dot(to.normal, light);
  float towardsHalf = max(dot(to.normal, toEye) + normalLight * eyeLength, 0.0) * normalScale;
  float squaredHalf = 2.0 * eyeLength * (eyeLength + dot(toEye, light));
  float highlight = clamp(towardsHalf * towardsHalf / squaredHalf, 1.0 / 64.0, 1.0);
  highlight *= highlight;
  highlight *= highlight;
  highlight *= highlight;
  highlight *= highlight;
  return base * (0.25 + 0.75 * max(normalLight * normalScale, 0.0)) + 0.4 * highlight;
}

void main() {
#ifdef COLORS
  result = to.color;
#else
  result = baseColor;
#endif
#ifdef TEXTURE
  result *= texture(baseColorMap, to.uv);
#endif
#if defined(SKY)
  result = vec4(texture(sky, to.position).rgb, 1);
#elif defined(PHONG)
  result.rgb = phong(result.rgb);
#elif defined(PBR)
  result.rgb = physical(result.rgb);
#endif
})";

}  // namespace rastrum::bench
