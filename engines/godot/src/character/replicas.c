#include "character/replicas.h"

#include "character/character.h"
#include "character/signals.h"

void replicas_begin(Simulation *simulation) {
    for (size_t i = 0; i < simulation->characters.count; i++)
        character_despawn(simulation->characters.items[i]);
    simulation->is_client = true;
}

/* Nil once the character has gone. */
static Var name_of(GaitWorld *gait, GaitCharacterId id) {
    GaitValue name;
    if (gait_character_get(gait, id, "name", &name)) return NIL;
    return v_string(name.type == GAIT_TYPE_STRING ? name.string.text : "");
}

static void release_the_gone(const Simulation *simulation) {
    for (size_t i = 0; i < simulation->characters.count; i++) {
        TEMPORARIES;
        Character *character = simulation->characters.items[i];
        if (!character->id ||
            are_equal(name_of(simulation->gait, character->id), character->replica_name))
            continue;
        character_despawn(character);
        if (character->is_made_for_replica) call(character->instance.self, "queue_free");
    }
}

static Character *waiting_node(const Simulation *simulation, Var name) {
    for (size_t i = 0; i < simulation->characters.count; i++) {
        Character *character = simulation->characters.items[i];
        if (!character->id && !character->is_absent && !character->is_made_for_replica &&
            are_equal(make(STRING, get(character->instance.self, "name")), name))
            return character;
    }
    return NULL;
}

static Character *as_character(Var node) {
    return is_class(node, "GaitCharacter3D") ? instance_of(node) : NULL;
}

static Character *new_node(Var world, Var scene, Var name) {
    Var node = call(scene, "instantiate");
    if (!is_null(scene) && !as_character(node)) {
        report_error(world, "the root of replica_scene has to be a GaitCharacter3D");
        call(node, "queue_free");
        node = NIL;
    }
    if (is_null(node)) node = instantiate("GaitCharacter3D");
    if (!to_bool(call(name, "is_empty"))) set(node, "name", name);
    as_character(node)->is_made_for_replica = true;
    call(world, "add_child", node, v_bool(true));
    return as_character(node);
}

void replicas_update(Simulation *simulation, Var world, Var scene) {
    GaitValue revision;
    gait_world_get(simulation->gait, "revision", &revision);
    if (revision.integer == simulation->replicas_revision) return;
    simulation->replicas_revision = revision.integer;
    release_the_gone(simulation);
    size_t count = gait_world_characters(simulation->gait, NULL, 0);
    GaitCharacterId *ids = temporary_memory(count * sizeof *ids);
    gait_world_characters(simulation->gait, ids, count);
    /* A new node's script may take the world out of the tree. */
    for (size_t i = 0; i < count && simulation->gait; i++) {
        TEMPORARIES;
        if (!is_null(value_to_godot(&simulation->handles, gait_character(ids[i])))) continue;
        Var name = name_of(simulation->gait, ids[i]);
        Character *character = waiting_node(simulation, name);
        if (!character) character = new_node(world, scene, name);
        if (!character || character->simulation != simulation) continue;
        keep(&character->replica_name, name);
        character_adopt(character, ids[i]);
        signal_defer(world, "replica_added", ARGUMENTS(character->instance.self));
    }
}
