// Every surface. It is built once for each mix of the flags that pass.c defines, since
// a software renderer pays for both sides of a branch.
#if TEXTURED
VARYING vec2 uv;
#endif
#if !DEPTH_ONLY
VARYING vec3 normal;
VARYING vec3 albedo; // sRGB
VARYING vec3 in_shadow_map;
VARYING vec3 underfoot; // from the viewer's feet, in radii of its stance
#endif
#if GRID
VARYING vec3 local;    // metres
VARYING vec3 crossing; // whether the planes across each axis cut the surface cleanly
#endif
uniform vec4 color;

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
    gl_Position = to_clip * placed;
#if TEXTURED
    uv = vertex_uv;
#endif
#if !DEPTH_ONLY
    normal = mat3(pose) * facing;
    albedo = color.rgb * sqrt(vertex_color.rgb);
    vec3 sunward = normal * clamp(8.0 * dot(normal, sun), -1.0, 1.0);
    in_shadow_map = (to_shadow * (placed + vec4((sunward + 0.4 * sun) * SHADOW_LIFT, 0))).xyz;
    underfoot = (to_stance * placed).xyz;
#endif
#if GRID
    local = position;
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

const vec3 SUNLIGHT = vec3(0.72, 0.62, 0.44);
const vec3 SKYLIGHT = vec3(0.47, 0.53, 0.66), BOUNCE = vec3(0.31, 0.28, 0.26);
// Tells walls apart where the sun does not reach.
const vec3 SIDELIGHT = vec3(-0.13, 0.0, 0.065);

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
    return max(lit, clamp(faded, 0.0, 1.0));
}

// Darker under the viewer, and most where the sun does not show its height already.
float open_sky(float lit) {
    float inside = max(1.0 - dot(underfoot.xz, underfoot.xz), 0.0);
    float below = clamp(min(1.3 - 4.0 * underfoot.y, 1.0 + 0.1 * underfoot.y), 0.0, 1.0);
    return 1.0 - (0.6 - 0.4 * lit) * inside * inside * below;
}

vec3 light() {
    vec3 n = gl_FrontFacing ? normal : -normal;
    vec3 ambient = mix(BOUNCE, SKYLIGHT, 0.5 + 0.5 * n.y) + dot(n, SIDELIGHT);
    float lit = sunlit();
    return sqrt(ambient * open_sky(lit) + SUNLIGHT * (max(dot(n, sun), 0.0) * lit));
}
#endif

#if GRID
uniform vec3 grid_shift, box;

// Lines each metre and along a box's edges, over a faint chequer; all fade before they alias.
float grid() {
    const float HALF_LINE = 0.009;
    vec3 per_pixel = 1.0 / (fwidth(local) + 1e-5);
    vec3 place = (local + grid_shift) * 0.5;
    vec3 wave = 2.0 * abs(place - floor(place + 0.25) - 0.25) - 0.5; // 0 on a line
    vec3 shown = crossing * clamp(0.25 * per_pixel - 0.5, 0.0, 1.0);

    vec3 half_line = HALF_LINE * per_pixel; // in pixels
    vec3 gap = min(abs(wave), box - abs(local) - HALF_LINE) * per_pixel;
    vec3 line = shown * clamp(min(half_line + 0.75 - gap, 2.0 * half_line + 0.15), 0.0, 1.0);
    vec3 side = mix(vec3(1), clamp(wave * per_pixel, -1.0, 1.0), crossing);
    float seen = min(shown.x - crossing.x, min(shown.y - crossing.y, shown.z - crossing.z)) + 1.0;
    return 1.0 - 0.2 * max(line.x, max(line.y, line.z)) + 0.018 * seen * side.x * side.y * side.z;
}
#endif

void main() {
#if TEXTURED
    vec4 texel = texture(image, uv);
#if CUT_OUT
    if (texel.a < 0.5) discard;
#endif
#endif
#if !DEPTH_ONLY
    vec3 shade = albedo * light();
#if TEXTURED
    shade *= texel.rgb;
#elif GRID
    shade *= grid();
#endif
    // Whole at 700 m, where drawing stops.
    float depth = 1.0 / gl_FragCoord.w;
    float fog = min(1.35 * depth / (depth + 245.0), 1.0);
    pixel = vec4(mix(shade, HAZE, fog * sqrt(fog)), color.a);
#endif
}
#endif
