// Rounded boxes, one for each instance. Lengths are in pixels.
VARYING vec2 local;
VARYING vec2 texel;
flat VARYING vec3 shape; // half size less the radius, and the radius
flat VARYING vec4 tint;

#ifdef VERTEX
layout(location = 0) in vec4 center_half_size;
layout(location = 1) in vec4 along_radius_textured;
layout(location = 2) in vec2 atlas_center;
layout(location = 3) in vec4 color;
uniform vec2 screen;

void main() {
    vec2 half_size = center_half_size.zw, along = along_radius_textured.xy;
    float radius = along_radius_textured.z, textured = along_radius_textured.w;
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    // A solid shape gets a margin for its soft edge, and reads the atlas's white corner.
    local = corner * (half_size + 1.0 - textured);
    texel = mix(vec2(1.5), atlas_center + local, textured);
    shape = vec3(half_size - radius, radius);
    tint = color;
    vec2 pixel = center_half_size.xy + along * local.x + vec2(-along.y, along.x) * local.y;
    gl_Position = vec4((pixel / screen * 2.0 - 1.0) * vec2(1, -1), 0, 1);
}
#else
uniform sampler2D atlas;
out vec4 pixel;

void main() {
    vec2 past = abs(local) - shape.xy;
    float outside = length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - shape.z;
    float cover = clamp(0.5 - outside, 0.0, 1.0) * texelFetch(atlas, ivec2(texel), 0).r;
    pixel = vec4(tint.rgb, tint.a * cover);
}
#endif
