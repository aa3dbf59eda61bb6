/* gait/model.h. */
#include "api/call.h"
#include "api/models.h"
#include "collision/mesh/heightfield.h"

#include <limits.h>

GaitStatus gait_character_model(GaitWorld *world, GaitCharacterId character,
                                const GaitModel **out) {
    API_CALL;
    FIND_CHARACTER(found, character);
    REQUIRE(out);
    return api_result(world, models_publish(world, character_model(found), out));
}

GaitStatus gait_body_model(GaitWorld *world, GaitBodyId body, const GaitModel **out) {
    API_CALL;
    FIND_BODY(found, body);
    REQUIRE(out);
    RETURN_ENTERED(models_publish_body(world, body, out));
}

GaitStatus gait_body_triangles(const GaitWorld *world, GaitBodyId body, float (*triangles)[9],
                               size_t capacity, size_t *count) {
    READ_CALL;
    FIND_BODY(found, body);
    REQUIRE_LIST(triangles, capacity, count);
    if (found->mesh) *count = mesh_triangle_count(found->mesh);
    if (*count && *count <= capacity) mesh_copy_triangles(found->mesh, (vec3s *)triangles);
    return GAIT_OK;
}

GaitStatus gait_body_heights(const GaitWorld *world, GaitBodyId body, GaitHeights *out) {
    READ_CALL;
    FIND_BODY(found, body);
    REQUIRE(out);
    const HeightGrid *grid =
        found->shape == BODY_HEIGHTFIELD ? heightfield_grid(found->mesh) : &(HeightGrid){0};
    *out = (GaitHeights){grid->heights, NULL, grid->columns, grid->rows, grid->spacing};
    return GAIT_OK;
}

GaitStatus gait_image_decode(const GaitImage *image, GaitPixels *out) {
    ENVIRONMENT_SCOPE;
    if (!image || !out) return GAIT_BAD_VALUE;
    *out = (GaitPixels){0};
    return image->bytes && image->size <= INT_MAX ? models_decode(image, out) : GAIT_BAD_DATA;
}

void gait_pixels_free(GaitPixels *pixels) {
    if (!pixels) return;
    memory_free(pixels->rgba);
    *pixels = (GaitPixels){0};
}
