#include "world/definitions/input_binding.h"

#include "base/field.h"
#include "math/exact.h"

#include <math.h>
#include <stdio.h>

#define DEFAULT_DEAD_ZONE 0.15
#define DOWN 0.5 /* from here on, an analogue control counts as a button that is held */

static const Field keys[] = {
    {.name = "positive", .type = FIELD_ANY},
    {.name = "negative", .type = FIELD_ANY},
    {.name = "modifier", .type = FIELD_ANY},
    {.name = "unless", .type = FIELD_ANY},
    {.name = "dead_zone", .type = FIELD_DOUBLE, .max = 0.99},
    {.name = "curve", .type = FIELD_DOUBLE, .min = 0.1, .max = 10},
    {.name = "scale", .type = FIELD_DOUBLE, .min = -1e4, .max = 1e4},
    {.name = "invert", .type = FIELD_BOOL},
    {.name = "shared", .type = FIELD_BOOL},
};

/* Also writes its name as the table of controls has it. */
static GaitStatus read_control(const Value *name, const Control **control, Text *error) {
    *control = value_text(name) ? control_find(value_text(name), error) : NULL;
    if (*control) memcpy((char *)name->string.text, (*control)->name, strlen((*control)->name));
    if (*control || value_is_nil(name)) return GAIT_OK;
    if (value_text(name)) return GAIT_UNKNOWN_NAME;
    text_add(error, "a control is a name such as \"key:w\", not ");
    value_describe(name, error);
    return GAIT_BAD_VALUE;
}

static double number_or(const Value *table, const char *key, double otherwise) {
    const Value *value = value_get(table, key);
    return value_is_nil(value) ? otherwise : gait_value_number(*value);
}

GaitStatus input_binding_read(const char *action, const Value *table, InputBinding *binding,
                              Text *error) {
    char where[MAX_NAME_LENGTH + 32];
    snprintf(where, sizeof where, "a binding of '%s'", action);
    GaitStatus status =
        fields_check(&(FieldTable)FIELD_TABLE(keys), 1, (Value *)table, "key", where, error);
    size_t length = value_table(table).length;
    const Value *names[] = {length ? table->table.items : &NIL, value_get(table, "positive"),
                            value_get(table, "negative"), value_get(table, "modifier"),
                            value_get(table, "unless")};
    const Control **slots[] = {&binding->control, &binding->positive, &binding->negative,
                               &binding->modifier, &binding->unless};
    if (!status && length != (value_is_nil(names[1]) && value_is_nil(names[2]))) {
        text_add(error, "%s needs either one control, or positive and negative", where);
        return GAIT_BAD_VALUE;
    }
    for (size_t i = 0; !status && i < COUNT_OF(names); i++)
        status = read_control(names[i], slots[i], error);
    binding->dead_zone = number_or(table, "dead_zone", DEFAULT_DEAD_ZONE);
    binding->curve = number_or(table, "curve", 1);
    binding->scale =
        number_or(table, "scale", 1) * (value_is_true(value_get(table, "invert")) ? -1 : 1);
    return status;
}

GaitStatus input_bindings_check(const char *action, const Value *given, Value *kept, Text *error) {
    Value list =
        given->type == GAIT_TYPE_TABLE && !given->table.count ? *given : value_of_list(given, 1);
    GaitStatus status = value_copy(&list, kept);
    FOR_EACH_ITEM(item, kept) {
        Value name = *item, wrapped = value_of_list(&name, 1);
        if (!status && name.type != GAIT_TYPE_TABLE) {
            status = value_copy(&wrapped, (Value *)item);
            value_free(&name);
        }
        if (!status) status = input_binding_read(action, item, &(InputBinding){0}, error);
    }
    if (status) value_free(kept);
    return status;
}

typedef struct Source {
    const InputBinding *binding;
    ControlReader *read;
    const void *context;
} Source;

/* A stick's dead zone is round, and its curve acts on the length, so that neither bends the
 * heading. */
static double shaped(const Source *source, const Control *control) {
    const Control *partner = control_partner(control);
    double value = source->read(source->context, control), dead_zone = source->binding->dead_zone;
    if (value == 0 || !(partner || control->kind == CONTROL_TRIGGER)) return value;
    double other = partner ? source->read(source->context, partner) : 0;
    double length = sqrt(value * value + other * other);
    if (length <= dead_zone) return 0;
    double strength = (fmin(length, 1) - dead_zone) / (1 - dead_zone);
    return value / length * exact_pow(strength, source->binding->curve);
}

static double half(const Source *source, const Control *control, double sign) {
    if (!control) return 0;
    bool has_sign = control_partner(control) || control->kind == CONTROL_DELTA;
    double value = shaped(source, control) * (has_sign ? sign : 1);
    return value > 0 ? value : 0;
}

double input_binding_value(const InputBinding *binding, ControlReader *read, const void *context) {
    if (binding->modifier && read(context, binding->modifier) < DOWN) return 0;
    if (binding->unless && read(context, binding->unless) >= DOWN) return 0;
    Source source = {binding, read, context};
    double value = binding->control
                       ? shaped(&source, binding->control)
                       : half(&source, binding->positive, 1) - half(&source, binding->negative, -1);
    return value * binding->scale;
}
