#include "import/floors.h"

#define MIN_UPRIGHTNESS 0.85f /* the cosine of about 30 degrees */

/* Square metres. A plain of a few vast triangles must not outweigh the town that stands on it. */
#define MAX_WEIGHT 25.0f

/* `side` is 1 for triangles that face up, and -1 for those that face down. */
static float weight_of(const Model *model, size_t triangle, float side) {
    vec3s across = model_face_vector(model, 3 * triangle);
    float twice_area = glms_vec3_norm(across);
    return side * across.y > MIN_UPRIGHTNESS * twice_area ? fminf(twice_area / 2, MAX_WEIGHT) : 0;
}

static double total_weight(const Model *model, float side) {
    double total = 0;
    for (size_t i = 0; i < model->indices.count / 3; i++) total += weight_of(model, i, side);
    return total;
}

/* Steps by powers of the plastic ratio, which spread any run of points evenly. */
static vec3s point_in(const Model *model, size_t triangle, size_t sample) {
    float u = fmod(0.3 + 0.7548776662 * sample, 1), v = fmod(0.3 + 0.5698402910 * sample, 1);
    if (u + v > 1) {
        u = 1 - u;
        v = 1 - v;
    }
    vec3s a = model_corner(model, 3 * triangle);
    vec3s point = vec3_add_scaled(a, glms_vec3_sub(model_corner(model, 3 * triangle + 1), a), u);
    return vec3_add_scaled(point, glms_vec3_sub(model_corner(model, 3 * triangle + 2), a), v);
}

size_t model_sample_floors(const Model *model, vec3s *points, size_t capacity) {
    float side = total_weight(model, 1) > 0 ? 1 : -1;
    double spacing = total_weight(model, side) / capacity, passed = 0;
    size_t count = 0;
    for (size_t i = 0; i < model->indices.count / 3; i++) {
        passed += weight_of(model, i, side);
        for (; count < capacity && (count + 0.5) * spacing < passed; count++)
            points[count] = point_in(model, i, count);
    }
    return count;
}
