VARYING vec3 ray;

#ifdef VERTEX
uniform vec2 spread; // tangents of half the field of view
uniform mat4 turn;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    ray = mat3(turn) * vec3(corner * spread, -1);
    gl_Position = vec4(corner, 1, 1);
}
#else
const vec3 ZENITH = vec3(0.27, 0.49, 0.84), NADIR = vec3(0.45, 0.55, 0.70);
out vec4 pixel;

void main() {
    vec3 direction = normalize(ray);
    float low = 1.0 - abs(direction.y);
    vec3 sky = mix(direction.y > 0.0 ? ZENITH : NADIR, HAZE, low * low * low * low);
    float from_sun = 1.0 - dot(direction, sun);
    sky += vec3(1.0, 0.85, 0.6) * max(0.002 / (from_sun + 0.001) - 0.004, 0.0);
    pixel = vec4(sky, 1);
}
#endif
