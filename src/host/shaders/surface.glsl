// Every surface. It is built once for each mix of the flags that pass.c defines, since a software
// renderer pays for both sides of a branch. Boxes cover most pixels, and their faces are flat, so
// they are lit by the vertex and have a grid of two axes.
#if BOX
#define Axes vec2
#else
#define Axes vec3
#endif

#if TEXTURED
VARYING vec2 uv;
#endif
#if ALPHA
VARYING float vertex_alpha;
uniform vec3 coverage; // the material's alpha, the least that is drawn, and 1 if it blends
#endif
#if !DEPTH_ONLY
VARYING vec3 in_shadow_map;
VARYING vec3 underfoot; // from the viewer's feet, in radii of its stance
#endif
#if BOX
flat VARYING vec3 in_shade, in_sun; // sRGB
flat VARYING vec2 face_shift, face_half_size;
#elif !DEPTH_ONLY
VARYING vec3 normal;
VARYING vec3 albedo; // sRGB
#endif
#if GRID
VARYING Axes local; // metres
#endif
#if GRID && !BOX
VARYING vec3 crossing; // whether the planes across each axis cut the surface cleanly
#endif
uniform vec4 color;
uniform vec3 grid_shift;

// What a colour is multiplied by, on a surface that gets the share `lit` of the sun.
vec3 light(vec3 n, float lit) {
    const vec3 SUNLIGHT = vec3(0.72, 0.62, 0.44);
    const vec3 SKYLIGHT = vec3(0.47, 0.53, 0.66), BOUNCE = vec3(0.31, 0.28, 0.26);
    const vec3 SIDELIGHT = vec3(-0.13, 0.0, 0.065); // tells walls apart in the shade
    vec3 ambient = mix(BOUNCE, SKYLIGHT, 0.5 + 0.5 * n.y) + dot(n, SIDELIGHT);
    return sqrt(ambient + SUNLIGHT * (max(dot(n, sun), 0.0) * lit));
}

#ifdef VERTEX
layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec4 vertex_color;
#if SKINNED
layout(location = 4) in vec4 vertex_bindings;
layout(location = 5) in vec4 vertex_weights;
layout(std140) uniform Skin { mat4 skin[MAX_BINDINGS]; };
#endif
uniform mat4 pose, to_clip, to_shadow, to_stance;
uniform vec3 scale;

// Metres. Shadows are looked up this far off a surface, so that it does not shade itself.
const float SHADOW_LIFT = 0.03;

vec2 in_face(vec3 v) {
    return abs(vertex_normal.x) > 0.5 ? v.yz : abs(vertex_normal.y) > 0.5 ? v.xz : v.xy;
}

void main() {
    vec3 position = vertex_position, facing = vertex_normal;
#if SKINNED
    ivec4 bindings = ivec4(vertex_bindings * 255.0 + 0.5);
    mat4 blend = skin[bindings.x] * vertex_weights.x + skin[bindings.y] * vertex_weights.y +
                 skin[bindings.z] * vertex_weights.z + skin[bindings.w] * vertex_weights.w;
    position = (blend * vec4(position, 1)).xyz;
    facing = mat3(blend) * facing;
#endif
    position *= scale;
    facing = normalize(facing / scale);
    vec4 placed = pose * vec4(position, 1);
    vec3 n = mat3(pose) * facing;
    gl_Position = to_clip * placed;
#if TEXTURED
    uv = vertex_uv;
#endif
#if ALPHA
    vertex_alpha = vertex_color.a;
#endif
#if !DEPTH_ONLY
    vec3 sunward = n * clamp(8.0 * dot(n, sun), -1.0, 1.0);
    in_shadow_map = (to_shadow * (placed + vec4((sunward + 0.4 * sun) * SHADOW_LIFT, 0))).xyz;
    underfoot = (to_stance * placed).xyz;
#endif
#if BOX
    in_shade = color.rgb * light(n, 0.0);
    in_sun = color.rgb * light(n, 1.0);
    local = in_face(position);
    face_shift = in_face(grid_shift);
    face_half_size = in_face(scale);
#elif !DEPTH_ONLY
    normal = n;
    albedo = color.rgb * sqrt(vertex_color.rgb);
#endif
#if GRID && !BOX
    local = position + grid_shift;
    crossing = 1.0 - smoothstep(0.65, 0.8, abs(facing));
#endif
}
#else

#if TEXTURED
uniform sampler2D image;
#endif

#if !DEPTH_ONLY
uniform sampler2DShadow shadow_map;
uniform vec3 shadow_fade;
out vec4 pixel;

float sunlit() {
#if SOFT_SHADOWS
    vec3 across = vec3(0.6, -0.6, 0) / float(textureSize(shadow_map, 0).x);
    float lit = 0.25 * (texture(shadow_map, in_shadow_map + across.xxz) +
                        texture(shadow_map, in_shadow_map + across.xyz) +
                        texture(shadow_map, in_shadow_map + across.yxz) +
                        texture(shadow_map, in_shadow_map + across.yyz));
#else
    float lit = texture(shadow_map, in_shadow_map);
#endif
    vec2 from_focus = in_shadow_map.xy - shadow_fade.xy;
    float faded = max(dot(from_focus, from_focus) * shadow_fade.z * 3.0 - 2.0,
                      in_shadow_map.z * 20.0 - 19.0);
    return max(lit, min(faded, 1.0));
}

// Darker under the viewer, and most where the sun does not show its height already.
float open_sky(float lit) {
    float inside = max(1.0 - dot(underfoot.xz, underfoot.xz), 0.0);
    float below = clamp(min(1.3 - 4.0 * underfoot.y, 1.0 + 0.1 * underfoot.y), 0.0, 1.0);
    return 1.0 - (0.35 - 0.28 * lit) * inside * inside * below;
}
#endif

#if GRID
// Lines each metre and along a box's edges, over a faint chequer; all fade before they alias.
float grid() {
    const float HALF_LINE = 0.009, LINE = 0.2, CHEQUER = 0.018;
    Axes per_pixel = 1.0 / (fwidth(local) + 1e-5);
#if BOX
    Axes place = 0.5 * (local + face_shift) + 0.25;
#else
    Axes place = 0.5 * local + 0.25;
#endif
    Axes wave = 2.0 * abs(fract(place) - 0.5) - 0.5; // metres from a line, changing sign at each
    Axes gap = abs(wave);
#if BOX
    gap = min(gap, face_half_size - abs(local) - HALF_LINE);
#endif
    Axes shown = clamp(0.25 * per_pixel - 0.5, 0.0, 1.0);
    Axes cover = min((HALF_LINE - gap) * per_pixel + 0.75, 2.0 * HALF_LINE * per_pixel + 0.15);
    Axes line = shown * clamp(cover, 0.0, 1.0);
    Axes side = shown * clamp(wave * per_pixel, -1.0, 1.0);
#if BOX
    return 1.0 - LINE * max(line.x, line.y) + CHEQUER * side.x * side.y;
#else
    line *= crossing;
    side = mix(vec3(1), side, crossing);
    return 1.0 - LINE * max(line.x, max(line.y, line.z)) + CHEQUER * side.x * side.y * side.z;
#endif
}
#endif

void main() {
#if TEXTURED
    vec4 texel = texture(image, uv);
#else
    vec4 texel = vec4(1);
#endif
    float opacity = color.a;
#if ALPHA
    float alpha = coverage.x * vertex_alpha * texel.a;
    if (alpha < coverage.y) discard;
    opacity *= mix(1.0, alpha, coverage.z);
#endif
#if !DEPTH_ONLY
    float lit = sunlit(), marks = open_sky(lit);
#if BOX
    vec3 shade = mix(in_shade, in_sun, lit);
#else
    vec3 shade = albedo * light(gl_FrontFacing ? normal : -normal, lit);
#endif
#if TEXTURED
    shade *= texel.rgb;
#elif GRID
    marks *= grid();
#endif
    // Whole at 700 m, where drawing stops.
    float fog = min(1.35 / (1.0 + 245.0 * gl_FragCoord.w), 1.0);
    pixel = vec4(mix(shade * marks, HAZE, fog * sqrt(fog)), opacity);
#endif
}
#endif
