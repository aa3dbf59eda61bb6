#include "proxies/sample.h"

#include "math/rotation.h"

vec3s detail_point_between(const int32_t from[3], const int32_t to[3], float fraction) {
    vec3s point;
    for (int i = 0; i < 3; i++) point.raw[i] = detail_between(from[i], to[i], fraction);
    return point;
}

double angle_between(int32_t from, int32_t to, int bits, double fraction) {
    double step = 360.0 / (1 << bits);
    return yaw_wrap(from * step + fraction * yaw_delta(from * step, to * step));
}

Turn turn_of(versors rotation, int steps) {
    Turn turn;
    float scale = copysignf((float)steps, rotation.w);
    for (int i = 0; i < 4; i++) turn.parts[i] = (int32_t)rintf(rotation.raw[i] * scale);
    turn.parts[3] -= steps;
    return turn;
}

static versors rotation_of(const Turn *turn, int steps) {
    const int32_t *parts = turn->parts;
    versors q = {
        {(float)parts[0], (float)parts[1], (float)parts[2], (float)parts[3] + (float)steps}};
    return glms_quat_normalize(q);
}

versors turn_between(const Turn *from, const Turn *to, int steps, float fraction) {
    return glms_quat_nlerp(rotation_of(from, steps), rotation_of(to, steps), fraction);
}

bool history_reserve(History *history, size_t size, size_t limit) {
    if (history->count < history->capacity || history->count >= limit) return true;
    size_t capacity = 2 * (size_t)history->count + 1;
    if (capacity > limit) capacity = limit;
    uint8_t *bytes = memory_alloc(capacity * size);
    if (!bytes) return false;
    for (uint32_t i = 0; i < history->count; i++)
        memcpy(bytes + i * size, history_item(history, i), size);
    memory_free(history->bytes);
    *history = (History){bytes, (uint32_t)size, 0, history->count, (uint32_t)capacity};
    return true;
}

void history_drop_oldest(History *history) {
    history->first = (history->first + 1) % history->capacity;
    history->count--;
}

void history_push(History *history, const Sample *sample) {
    if (history->count == history->capacity) history_drop_oldest(history);
    memcpy(history_item(history, history->count++), sample, history->size);
}

uint32_t history_count_until(const History *history, double tick) {
    return (uint32_t)LOWER_BOUND(i, history->count,
                                 history_item(history, (uint32_t)i)->place.tick <= tick);
}
