/* What the reliable stream carries. A message has its kind, the ticks since the one before, and an
 * object's key. A client acts on it when it comes to show that tick. */
#pragma once

typedef enum MessageKind {
    /* Everything is about to be described. The key is 1 if that includes the level. */
    MESSAGE_BEGIN,
    MESSAGE_END, /* it has been: whatever else the client has is to go */
    MESSAGE_REMOVAL,
    MESSAGE_BODY,
    MESSAGE_CHARACTER,
    MESSAGE_OWN_CHARACTER,
    MESSAGE_STATUS,
} MessageKind;

/* How a body's message gives its mesh, for a client that has none of that hash. */
typedef enum MeshForm { MESH_OMITTED, MESH_FROM_FILE, MESH_LISTED } MeshForm;

/* The bits of a status's first byte, for the parts that follow. */
enum { STATUS_SHARED = 1, STATUS_STATES = 2, STATUS_EQUIPPED = 4, STATUS_ABILITIES = 8 };
