/* The classes that the add-on gives to Godot. */
#pragma once

#include "character/state.h"

extern const Class WORLD_CLASS, CHARACTER_CLASS, CAMERA_CLASS, DEVICES_CLASS, EDITOR_PLUGIN_CLASS;

/* A GaitWorld3D. */
typedef struct World {
    Instance instance;
    Simulation simulation; /* open while it is in the tree of a running game */
    double tick_rate;
    double unplayed; /* the part of a tick that has passed and has not been simulated */
    uint64_t ticks;
    bool has_devices;
    Var threads, auto_reload, max_clients, peer_timeout, replica_scene;
} World;

/* How far this frame is from the world's last tick but one to its last. */
double world_frame_alpha(const World *world);

#define NOTHING                                                                                    \
    { 0 }
#define RESULT(type)                                                                               \
    { "", type, NULL }
#define TEXT(name)                                                                                 \
    { name, TYPE(STRING), NULL }
#define VALUE(name, type)                                                                          \
    { name, type, NULL }
