#include "motor/move/cast_down.h"

#include "motor/move/contact_filter.h"

static float cast_radius(const MoveContext *context, float radius) {
    return radius + (context->skin - CAST_CLEARANCE);
}

static bool gather_in(MoveContext *context, Capsule region) {
    context->query.region = region;
    return context_gather(context);
}

/* Makes the distances from `first` on, which are from the height `start`, ones from height zero. */
static void finish_hits(MoveContext *context, size_t first, float start) {
    filter_hits(context, first);
    Contacts *hits = &context->hits;
    for (Contact *hit = hits->items + first; hit < hits->items + hits->count; hit++) {
        hit->distance -= start;
        hit->floor = is_walkable(context, hit->normal);
    }
}

/* `lift` is the height of the sphere's centre above the point whose height the hits are to give. */
static void cast_sphere(MoveContext *context, vec3s center, float lift, float radius, float above,
                        float below) {
    radius = cast_radius(context, radius);
    context->hits.count = 0;
    Capsule region = {vec3_of(center.x, center.y - below, center.z),
                      vec3_of(center.x, center.y + above, center.z), radius};
    if (gather_in(context, region))
        had_memory(context, nearby_cast_down(context->nearby, center, radius, -above, below,
                                             &context->hits));
    finish_hits(context, 0, center.y - lift);
}

void cast_sphere_down(MoveContext *context, vec3s center, float radius, float above, float below) {
    cast_sphere(context, center, 0, radius, above, below);
}

/* A capsule that holds another on its way down: an upright one round a leg, or else a fatter one.
 */
static Capsule swept_region(Capsule capsule, float depth) {
    vec3s center = capsule_center(capsule), arm = capsule_half_axis(capsule);
    float aside = horizontal_length(arm);
    if (aside < depth / 2)
        return (Capsule){vec3_of(center.x, center.y - fabsf(arm.y) - depth, center.z),
                         vec3_of(center.x, center.y + fabsf(arm.y), center.z),
                         capsule.radius + aside};
    capsule.a.y -= depth / 2, capsule.b.y -= depth / 2;
    capsule.radius += depth / 2;
    return capsule;
}

/* Appends the hits of one capsule, with the feet going from `start` down by `depth`. */
static void cast_capsule(MoveContext *context, Capsule capsule, vec3s start, float depth) {
    capsule = (Capsule){glms_vec3_add(capsule.a, start), glms_vec3_add(capsule.b, start),
                        cast_radius(context, capsule.radius)};
    Contacts *hits = &context->hits;
    size_t first = hits->count, kept = first;
    if (gather_in(context, swept_region(capsule, depth)))
        had_memory(context, nearby_sweep(context->nearby, capsule, vec3_of(0, -1, 0), depth, hits));
    /* What it overlaps at the start would hold it higher still. */
    for (size_t i = first; i < hits->count; i++)
        if (hits->items[i].distance > 0) hits->items[kept++] = hits->items[i];
    hits->count = kept;
    finish_hits(context, first, start.y);
}

void cast_down(MoveContext *context, vec3s position, float above, float below) {
    const Capsule *capsules = context->capsules;
    /* Only the lower end of an upright capsule can come down on anything. */
    if (context->is_vertical) {
        cast_sphere(context, glms_vec3_add(position, capsules->a), capsules->a.y, capsules->radius,
                    above, below);
        return;
    }
    context->hits.count = 0;
    vec3s start = vec3_of(position.x, position.y + above, position.z);
    float bottom = position.y - below;
    for (int i = 0; i < context->motor->shape.count; i++) {
        cast_capsule(context, capsules[i], start, start.y - bottom);
        EACH_CONTACT(hit, context->hits) {
            if (is_tread(context, hit)) bottom = glm_max(bottom, hit_height(hit) - TOUCH);
        }
    }
}

bool is_sphere_free(MoveContext *context, vec3s center, float radius) {
    Capsule sphere = {center, center, cast_radius(context, radius)};
    context->hits.count = 0;
    if (!gather_in(context, sphere) ||
        !had_memory(context, nearby_planes(context->nearby, &sphere, -TOUCH, &context->hits)))
        return false;
    filter_hits(context, 0);
    return context->hits.count == 0;
}
