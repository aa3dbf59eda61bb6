#include "world/state/prop.h"

#define IMPULSE .min = -MAX_IMPULSE, .max = MAX_IMPULSE

static const Field of_prop[] = {
    FIELD(PropState, rest.position, FIELD_POINT),
    FIELD(PropState, rest.rotation, FIELD_QUAT),
    FIELD(PropState, rest_time, FIELD_FLOAT),
    FIELD(PropState, push, FIELD_VEC, IMPULSE),
    FIELD(PropState, angular_push, FIELD_VEC, IMPULSE),
    FIELD(PropState, push_tick, FIELD_U64, .max = 0x1p53),
};

static const Field of_contact[] = {
    FIELD(PropContact, other, FIELD_U32),
    FIELD(PropContact, triangle, FIELD_U32),
    FIELD(PropContact, point, FIELD_VEC),
    FIELD(PropContact, other_point, FIELD_VEC),
    FIELD(PropContact, impulse, FIELD_VEC, IMPULSE),
};

static const Field of_touch[] = {
    FIELD(PropTouch, other, FIELD_U32),
    FIELD(PropTouch, is_trigger, FIELD_BOOL),
};

const FieldTable prop_fields = FIELD_TABLE(of_prop), prop_contact_fields = FIELD_TABLE(of_contact),
                 prop_touch_fields = FIELD_TABLE(of_touch);

void prop_destroy(PropState *prop) {
    if (!prop) return;
    memory_free(prop->contacts.items);
    memory_free(prop->touches.items);
    memory_free(prop);
}
