/* How a world reaches scripts without knowing their language. A hook always returns: it contains a
 * script's failure itself. One that gives a status has put the message in the world's `error`.
 *
 * Wherever a Character is NULL, the instance is the scene's. */
#pragma once

#include "world/state/body.h"
#include "world/state/character.h"

typedef struct GaitWorld World;

typedef struct Event {
    CharacterId character;
    int name;       /* NO_NAME where nothing listens for it, and it is only for the host */
    bool cut;       /* part of an endless chain: to be reported, not acted on */
    Value given[2]; /* the arguments of one of Gait's own, up to a nil; they are borrowed */
    /* Of one that was emitted: its name, and then its arguments. It is owned. */
    Value *emitted;
    size_t emitted_count;
    int32_t payload; /* where a script sent it: the scripting side's own list of its arguments */
    BodyId prop;     /* where it is about one, and about no character */
} Event;

/* What the scripting side has to put back when a call into the world ends. */
typedef struct ScriptFrame {
    void *thread;
    int base;
} ScriptFrame;

typedef struct Hooks {
    /* Scripts are run only between these two, which nest. The outermost leave reports faults. */
    ScriptFrame (*enter)(World *);
    GaitStatus (*leave)(World *, ScriptFrame outer, bool is_outermost);
    /* Around the filling of a cache, for whose time no script is to blame. They nest. */
    void (*pause)(World *, bool paused);

    /* Passes the raw input, and writes the two results unless the callback fails. */
    void (*movement)(World *, Character *, Callback, float results[2]);
    /* Returns the callback's answer; a failure is false. `other` is for `blocks` and `stops`. */
    bool (*ability)(World *, Character *, Instance *, Callback, const char *other);
    /* Any other function, with what the instance is for, and then `dt` unless that is NULL.
     * This and the next return the phase that the function has named, or NULL. */
    const Phase *(*call)(World *, Character *, Instance *, int32_t function, const double *dt);
    /* An instance's handler, and then once for the observers. `about` is NULL if it has gone. */
    const Phase *(*handle_event)(World *, Character *about, Instance *, int32_t function,
                                 const Event *);
    void (*observe)(World *, Character *about, const Event *);
    /* Suspends an ability for the mistake in the world's `error`, which is about that phase. */
    void (*phase_fault)(World *, Character *, Instance *, const char *phase);

    /* For an instance that has a `self`: its values have changed; it has a later version of its
     * script; it is going, but a restore may bring it back. With none, `upgrade` is for `shared`.
     */
    void (*refresh)(World *, Character *, Instance *);
    void (*upgrade)(World *, Character *, Instance *, const Value *old_defaults);
    void (*retire_self)(World *, Character *, Instance *);
    /* A body, character or camera that has a handle is going; one has come back with a restore. */
    void (*invalidate_handle)(World *, Identity *);
    void (*restore_handle)(World *, Value handle, Identity *);
    void (*release)(World *, int32_t reference);

    /* Declared state. With `lenient`, what is not plain data is left out. */
    GaitStatus (*save_state)(World *, Character *, Writer *, bool lenient);
    void (*load_state)(World *, Character *, Reader state);
    GaitStatus (*fetch_surface)(World *, BodyInfo *, bool lenient, Value *surface);

    /* Fills in a new archetype, for a character of that name; or adds a movement type or a view. */
    GaitStatus (*archetype)(World *, Archetype *, const char *name);
    GaitStatus (*load_mode)(World *, Archetype *, Kind, const char *key);
    /* Calls the library's function of that name. `result` is owned, and may be NULL. */
    GaitStatus (*request)(World *, const char *name, const Value *arguments, size_t count,
                          Value *result);
} Hooks;
