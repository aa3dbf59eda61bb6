/* A parameter takes its value from the last layer that has one which fits. It is computed from
 * scratch whenever a layer changes, so nothing is ever saved and put back.
 *
 * `character` is NULL for the scene's instance. */
#pragma once

#include "world/state/world.h"

typedef enum Layer {
    LAYER_DEFAULT,
    LAYER_PRESET, /* where the script is listed, the tuning, and mods */
    LAYER_ASSIGNMENT,
    LAYER_STATE,
    LAYER_ABILITY,
} Layer;

extern const char *const layer_names[];

/* `source` is the name of the state or the ability, and otherwise NULL. */
typedef void LayerVisit(void *context, const Value *values, Layer layer, const char *source);

/* Visits those that are not empty, from LAYER_PRESET on. */
void layers_visit(const Character *character, const Instance *instance, LayerVisit *visit,
                  void *context);

typedef struct ResolvedValue {
    Value value; /* borrowed, until a layer changes */
    Layer layer;
    const char *source;
} ResolvedValue;

/* `field` is one of the instance's script's. */
ResolvedValue layers_find(const Character *character, const Instance *instance, const Field *field);

/* Whether any layer above its preset has values. */
bool layers_differ(const Character *character, const Instance *instance);

/* Computes its settings and whether it is suspended, and tells its `self`. It calls no script, so
 * an ability that may no longer run is not stopped. */
void instance_resolve(World *world, Character *character, Instance *instance);
