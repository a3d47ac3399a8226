// Light is worked out at corners and patterns need no texture, since many of the machines that
// show these pages draw in software. Everything is drawn with the camera at the origin, so that
// 32-bit floats are enough however far out the game is.
import { DoubleSide, Matrix4, ShaderMaterial, type ShaderMaterialParameters, Vector3 } from "three";

/** Every pattern repeats within this many metres. */
export const PATTERN_PERIOD = 240;

export const uniforms = {
  /** The camera's place in the world, modulo `PATTERN_PERIOD`. */
  patternOrigin: { value: new Vector3() },
  /** Of the ground, from the camera, m. */
  groundHeight: { value: 0 },
  /** Distance at which haze has taken half of a colour, m. */
  hazeDistance: { value: 500 },
  /** 1 for a cutaway, which stands on a dark sheet, and otherwise 0. */
  cutaway: { value: 0 },
  screenToWorld: { value: new Matrix4() },
};

const COMMON = `
  uniform vec3 patternOrigin;
  uniform float hazeDistance, cutaway;
  const vec3 SUN = vec3(0.48, 0.8, 0.36);
  const vec3 HAZE = vec3(0.76, 0.85, 0.92);
  vec3 hazed(vec3 colour, float range) {
    float square = range * range * (1.0 - cutaway);
    return mix(colour, HAZE, square / (square + hazeDistance * hazeDistance));
  }`;

// From -1 to 1, with soft edges, and fading to 0 where squares are smaller than pixels.
const CHEQUER = `
  float chequer(vec2 p) {
    vec2 blur = fwidth(p) + 1e-4;
    vec2 wave = clamp((abs(fract(p * 0.5) - 0.5) - 0.25) * 4.0 / blur, -1.0, 1.0);
    return wave.x * wave.y * max(0.0, 1.0 - max(blur.x, blur.y));
  }`;

function material(vertex: string, fragment: string, more: ShaderMaterialParameters = {}) {
  const fragmentShader = COMMON + CHEQUER + fragment;
  return new ShaderMaterial({ uniforms, vertexShader: COMMON + vertex, fragmentShader, ...more });
}

const FLAT = "varying vec4 colour; void main() { gl_FragColor = colour; }";

export const actorMaterial = material(
  `attribute vec4 finish;
  attribute float swing, stride;
  varying vec4 colour;
  void main() {
    vec4 place = instanceMatrix * vec4(position + vec3(0.0, 0.0, swing * stride), 1.0);
    mat3 turn = mat3(instanceMatrix);
    vec3 facing = mat3(normalize(turn[0]), normalize(turn[1]), normalize(turn[2])) * normal;
    float light = 0.76 + 0.3 * dot(facing, SUN) + 0.12 * dot(facing, -normalize(place.xyz));
    colour = vec4(finish.rgb * mix(vec3(1.0), instanceColor, finish.a) * light, 1.0);
    gl_Position = projectionMatrix * viewMatrix * place;
  }`,
  FLAT,
);

export const shadowMaterial = material(
  `varying vec2 spot;
  varying float depth;
  void main() {
    spot = position.xz * 2.0;
    depth = instanceColor.r;
    gl_Position = projectionMatrix * viewMatrix * instanceMatrix * vec4(position, 1.0);
  }`,
  `varying vec2 spot;
  varying float depth;
  void main() {
    gl_FragColor = vec4(0.02, 0.03, 0.07, depth * (1.0 - smoothstep(0.25, 1.0, dot(spot, spot))));
  }`,
  { transparent: true, depthWrite: false },
);

export const levelMaterial = material(
  `varying vec3 colour, place;
  varying vec2 pattern;
  void main() {
    place = (modelMatrix * vec4(position, 1.0)).xyz;
    vec3 facing = dot(normal, place) > 0.0 ? -normal : normal;
    vec3 world = place + patternOrigin + 0.013; // off the grid on which levels are built
    if (abs(facing.y) > 0.6) {
      pattern = world.xz / 2.0;
      colour = facing.y > 0.0 ? vec3(0.33, 0.35, 0.4) + 0.16 * cutaway : vec3(0.74, 0.76, 0.82);
    } else {
      pattern = vec2(abs(facing.x) > abs(facing.z) ? world.z : world.x, world.y) / vec2(2.0, 4.0);
      colour = mix(vec3(0.74, 0.79, 0.88), vec3(0.93, 0.9, 0.84), 0.5 + 0.8 * dot(facing, SUN));
    }
    colour *= 0.8 + 0.3 * dot(facing, SUN);
    gl_Position = projectionMatrix * viewMatrix * vec4(place, 1.0);
  }`,
  `varying vec3 colour, place;
  varying vec2 pattern;
  void main() {
    gl_FragColor = vec4(hazed(colour * (1.0 + 0.035 * chequer(pattern)), length(place)), 1.0);
  }`,
  { side: DoubleSide, polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 2 },
);

export const edgeMaterial = material(
  `varying vec4 colour;
  void main() {
    vec4 place = modelViewMatrix * vec4(position, 1.0);
    vec4 solid = vec4(0.1, 0.13, 0.2, 14.0 / (40.0 + length(place.xyz)));
    colour = mix(solid, vec4(0.5, 0.7, 1.0, 0.09), cutaway);
    gl_Position = projectionMatrix * place;
  }`,
  FLAT,
  { transparent: true, depthWrite: false },
);

/** Sky, far hills and an endless ground, behind everything else. */
export const backdropMaterial = material(
  `uniform mat4 screenToWorld;
  varying vec3 start, ray;
  vec3 unproject(float depth) {
    vec4 point = screenToWorld * vec4(position.xy, depth, 1.0);
    return point.xyz / point.w;
  }
  void main() {
    start = unproject(-1.0);
    ray = unproject(0.0) - start;
    gl_Position = vec4(position.xy, 1.0, 1.0);
  }`,
  `uniform float groundHeight;
  varying vec3 start, ray;
  void main() {
    vec3 way = normalize(ray);
    float range = abs(groundHeight - start.y) / max(-way.y, 1e-4);
    vec2 spot = start.xz + way.xz * range + patternOrigin.xz;
    float mown = 0.045 * chequer(spot / 6.0) + 0.018 * chequer(spot);
    vec3 colour = hazed(vec3(0.3, 0.52, 0.29) * (1.0 + mown), range);
    if (way.y > 0.0) {
      float ridge = 0.03 + 0.014 * sin(way.x * 9.0 + way.z * 4.0) + 0.007 * sin(way.z * 23.0);
      vec3 sky = mix(HAZE + 0.05, vec3(0.25, 0.5, 0.86), way.y / (way.y + 0.22));
      vec3 hills = mix(HAZE, vec3(0.52, 0.66, 0.76), min(1.0, way.y * 30.0));
      colour = mix(hills, sky, smoothstep(-0.001, 0.001, way.y - ridge));
    }
    gl_FragColor = vec4(mix(colour, vec3(0.06, 0.08, 0.13), cutaway), 1.0);
  }`,
  { depthWrite: false },
);
