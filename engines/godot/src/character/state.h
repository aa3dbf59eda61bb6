/* A GaitCharacter3D, and the simulation that it is part of. The other files of this folder are
 * operations on these. */
#pragma once

#include "binding/class.h"
#include "bridge/report.h"
#include "mirror/mirror.h"

typedef struct Character Character;

/* A Gait world and its nodes. Each GaitWorld3D has one in a game. In the editor all characters
 * share one, which is never stepped, and tells them what their scripts declare. */
typedef struct Simulation {
    GaitWorld *gait; /* NULL while it is closed */
    Handles handles;
    Mirror mirror;
    LIST(Character *) characters; /* with those that have failed to spawn */
    bool is_preview;
    bool is_networked, is_client;
    int64_t replicas_revision; /* of the world, when a client's nodes were last matched to it */
    bool interpolates;         /* Godot's physics interpolation is on */
    int64_t reloads;
    Var last_reload_error;
    uint64_t checked_version; /* of the scripts, when the findings were last found to hold */
    Var findings;             /* a Dictionary of `gait check`'s, by path, since the last reload */
    Var models;               /* a Dictionary of meshes, by the id of the GaitModel, likewise */
    GaitVec3 mouse_motion;    /* x and y, in pixels, since the last tick */
} Simulation;

enum { MAX_CAPSULES = 4 };

/* A kinematic body in Godot's physics, which has no node of its own. */
typedef struct Proxy {
    Var body;   /* its RID; nil while there is none */
    Var shapes; /* an Array of RIDs */
    GaitCapsule capsules[MAX_CAPSULES];
    size_t capsule_count;
    GDExtensionObjectPtr server;
} Proxy;

typedef struct Bone {
    int joint;
    int64_t index;
} Bone;

/* The nodes that show its animation. */
typedef struct Visuals {
    ObjectId skeleton, tree; /* or zero */
    ObjectId own_rig;        /* the skeleton, if the character has made it */
    uint64_t model;          /* the GaitModel of that */
    LIST(Bone) bones;        /* parents first */
    Var links;               /* an Array that says which of the tree's properties get what */
    ObjectId motion_frame;   /* the node in whose axes the tree's root motion is; or zero */
    bool are_stale;
} Visuals;

typedef struct Visit {
    GaitBodyId trigger;
    ObjectId area;
} Visit;

typedef enum InputSource { INPUT_SCRIPT, INPUT_GAIT_MAP, INPUT_GODOT_ACTIONS } InputSource;

struct Character {
    Instance instance;
    Simulation *simulation; /* NULL unless it is under a world */
    GaitCharacterId id;     /* zero until it has been spawned */
    bool is_absent;      /* from the tree, since the last tick. It may only be changing parents. */
    Transform transform; /* the node's, as Gait last left it */
    int64_t teleport_count;
    uint32_t layers_revision; /* that its solid_layers were set for */
    bool has_masked_layers;
    InputSource reads_input;
    Proxy proxy;
    Visuals visuals;
    LIST(Visit) visits; /* the triggers that it is in */
    Var spawn_error;
    Var replica_name;         /* on a client: that of the server's character which it shows */
    bool is_made_for_replica; /* and so is freed when that goes */
    Var waiting_actions, waiting_fields; /* Dictionaries of what was set before it was spawned */

    /* Its properties. */
    Var character_file, parameters, input_source, input_map, action_prefix, mouse_sensitivity,
        physics_proxy, collision_layer, collision_mask, draw_rig, skeleton, animation_tree;
};

/* Reports a call of Gait's that has failed. */
static inline bool character_succeeded(const Character *character, GaitStatus status) {
    return succeeded(character->instance.self, character->simulation->gait, status);
}
