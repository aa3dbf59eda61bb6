#include "world/input/players.h"

#include <stdlib.h>

#define DOWN 0.5

enum { SLOT_BYTES = 48 };

/* A control's key among the world's. There is one keyboard and mouse, but there are many pads. */
static const char *slot_of(const Control *control, int64_t pad, char slot[SLOT_BYTES]) {
    if (!control_is_on_pad(control)) return control->name;
    char *end = slot + strlen(control->name);
    memcpy(slot, control->name, (size_t)(end - slot));
    *end++ = ' ';
    if (pad >= 10) *end++ = (char)('0' + pad / 10 % 10);
    *end++ = (char)('0' + pad % 10);
    *end = '\0';
    return slot;
}

static double control_value(const World *world, const Control *control, int64_t pad) {
    const Value *held = value_get(&world->state.attributes, "controls");
    char slot[SLOT_BYTES];
    if (value_is_nil(held) || pad < 1 || pad > MAX_PADS) return 0;
    double value = gait_value_number(*value_get(held, slot_of(control, pad, slot)));
    return fabs(value) <= MAX_CONTROL_VALUE ? value : 0;
}

/* One player's devices, on which `moved` has the value `amount`. */
typedef struct Devices {
    const World *world;
    const Player *player;
    const Control *moved;
    double amount;
} Devices;

static double read_control(const void *context, const Control *control) {
    const Devices *devices = context;
    if (!control_is_on_pad(control) && !devices->player->has_keyboard) return 0;
    if (control == devices->moved) return devices->amount;
    return control_value(devices->world, control,
                         control_is_on_pad(control) ? devices->player->pad : 1);
}

/* Of several bindings, the one pushed furthest wins. */
static void update(World *world, Character *character, bool writes) {
    Player *player = character->scripted.player;
    double values[MAX_ACTIONS] = {0};
    for (size_t i = 0; i < player->bindings.count; i++) {
        const InputBinding *binding = &player->bindings.items[i];
        double value = input_binding_value(binding, read_control,
                                           &(Devices){.world = world, .player = player});
        if (fabs(value) > fabs(values[binding->action])) values[binding->action] = value;
    }
    for (int action = 0; action < MAX_ACTIONS; action++) {
        float value = (float)fmax(-MAX_ACTION_VALUE, fmin(MAX_ACTION_VALUE, values[action]));
        if (value != player->written[action] && writes && world_is_stepped(world, character))
            world_defer_failure(world, actions_set(&character->actions, action, value));
        player->written[action] = value;
    }
}

static const Value *map_part(const Character *character, const char *part) {
    return value_get(character->archetype->input_map, part);
}

/* Unless it says otherwise, a player leaves the keyboard to an earlier one with the same map. */
static bool has_keyboard(const World *world, size_t index) {
    const Character *character = world->players.items[index];
    if (!value_is_nil(map_part(character, "keyboard")))
        return value_is_true(map_part(character, "keyboard"));
    for (size_t i = 0; i < index; i++) {
        const Character *earlier = world->players.items[i];
        const Value *theirs = map_part(earlier, "keyboard");
        if (value_equal(map_part(earlier, "key"), map_part(character, "key")) &&
            (value_is_nil(theirs) || value_is_true(theirs)))
            return false;
    }
    return true;
}

static void update_all(World *world, bool writes) {
    for (size_t i = 0; i < world->players.count; i++) {
        world->players.items[i]->scripted.player->has_keyboard = has_keyboard(world, i);
        update(world, world->players.items[i], writes);
    }
}

static const Value *rebound_of(const Character *character) {
    return value_get(character_attribute(character, "player"), "rebound");
}

/* Those of `actions` that are not in `replaced`. */
static GaitStatus add_bindings(World *world, Player *player, const Value *actions,
                               const Value *replaced) {
    FOR_EACH_ENTRY(entry, actions) {
        const char *name = value_text(&entry->key);
        InputBinding binding;
        if (!name) return GAIT_BAD_VALUE;
        GaitStatus status = name_index(&world->names.actions, "action", name, true, &binding.action,
                                       world_error(world));
        FOR_EACH_ITEM(item, value_is_nil(value_get(replaced, name)) ? &entry->value : &NIL) {
            if (!status) status = input_binding_read(name, item, &binding, world_error(world));
            if (!status && !array_push(&player->bindings, binding)) status = GAIT_NO_MEMORY;
        }
        if (status) return status;
    }
    return GAIT_OK;
}

GaitStatus player_build(World *world, Character *character) {
    Player **slot = &character->scripted.player;
    if (value_is_nil(character->archetype->input_map) || character->removed) {
        if (*slot) memory_free((*slot)->bindings.items);
        memory_free(*slot);
        *slot = NULL;
        return value_put(&character->scripted.attributes, PATH("player"), &NIL);
    }
    if (!*slot) *slot = memory_calloc(1, sizeof(Player));
    Player *player = *slot;
    if (!player) return GAIT_NO_MEMORY;
    const Value *number = value_get(character_attribute(character, "player"), "number"),
                *pad = map_part(character, "pad");
    player->number = number->type == GAIT_TYPE_INTEGER ? number->integer : INT64_MAX;
    player->pad =
        pad->type == GAIT_TYPE_INTEGER && pad->integer > 0 ? pad->integer : player->number;
    player->bindings.count = 0;
    GaitStatus status =
        add_bindings(world, player, map_part(character, "actions"), rebound_of(character));
    return status ? status : add_bindings(world, player, rebound_of(character), &NIL);
}

static int by_number(const void *left, const void *right) {
    const Character *a = *(Character *const *)left, *b = *(Character *const *)right;
    int64_t first = a->scripted.player->number, second = b->scripted.player->number;
    if (first != second) return first < second ? -1 : 1;
    return a->motor.id < b->motor.id ? -1 : 1;
}

static void sort_players(World *world) {
    if (world->players.count > 1)
        qsort(world->players.items, world->players.count, sizeof(Character *), by_number);
}

static GaitStatus take_free_number(World *world, Character *character) {
    Value number = gait_integer(1);
    for (size_t i = 0; i < world->players.count; i++)
        number.integer += world->players.items[i]->scripted.player->number == number.integer;
    return value_put(&character->scripted.attributes, PATH("player", "number"), &number);
}

void player_sync(World *world, Character *character) {
    Player *player = character->scripted.player;
    bool playing = !value_is_nil(character->archetype->input_map) && !character->removed;
    if (!player && !playing) return;
    if (player) characters_remove(&world->players, character);
    if (player && !playing) {
        player->bindings.count = 0;
        update(world, character, true);
    }
    if (!player) world_defer_failure(world, take_free_number(world, character));
    world_defer_failure(world, player_build(world, character));
    if (character->scripted.player && !array_push(&world->players, character))
        world_defer_failure(world, GAIT_NO_MEMORY);
    sort_players(world);
    update_all(world, true);
}

void players_restored(World *world) {
    sort_players(world);
    /* One whose character file has been given an input map since has no number yet. */
    for (size_t i = 0; i < world->players.count; i++) {
        Character *character = world->players.items[i];
        if (character->scripted.player->number != INT64_MAX) continue;
        world_defer_failure(world, take_free_number(world, character));
        world_defer_failure(world, player_build(world, character));
        sort_players(world);
    }
    update_all(world, false);
}

GaitStatus player_control_values(const World *world, const Character *character, Value *out) {
    const Player *player = character->scripted.player;
    GaitStatus status = GAIT_OK;
    *out = NIL;
    for (int i = 0; !status && player && i < (int)world->names.actions.texts.count; i++) {
        Value value = gait_number(player->written[i]);
        if (player->written[i] != 0)
            status = value_put(out, PATH(names_text(&world->names.actions, i)), &value);
    }
    return status;
}

void player_apply_control_changes(World *world, Character *character, const Value *asked) {
    const Player *player = character->scripted.player;
    for (int i = 0; player && i < (int)world->names.actions.texts.count; i++) {
        const Value *then = value_get(asked, names_text(&world->names.actions, i));
        if (gait_value_number(*then) != player->written[i])
            world_defer_failure(world, actions_set(&character->actions, i, player->written[i]));
    }
}

static GaitStatus check_player(World *world, const Character *character, const char *action) {
    int index;
    if (!character->scripted.player)
        return world_fail(world, GAIT_BAD_VALUE, "the character has no input_map");
    return action ? name_index(&world->names.actions, "action", action, false, &index,
                               world_error(world))
                  : GAIT_OK;
}

GaitStatus player_bind(World *world, Character *character, const char *action,
                       const Value *bindings) {
    Value kept = NIL, none = gait_table((GaitTable){0});
    GaitStatus status = check_player(world, character, action);
    if (!status && !value_is_nil(bindings))
        status = input_bindings_check(action, value_is_true(bindings) ? bindings : &none, &kept,
                                      world_error(world));
    if (!status && world_is_stepped(world, character)) {
        status =
            value_put(&character->scripted.attributes, PATH("player", "rebound", action), &kept);
        player_sync(world, character);
    }
    value_free(&kept);
    return status;
}

GaitStatus player_bindings(World *world, const Character *character, const char *action,
                           Value *out) {
    Value all = NIL, none = gait_table((GaitTable){0});
    GaitStatus status = check_player(world, character, action);
    if (!status) status = value_copy(map_part(character, "actions"), &all);
    FOR_EACH_ENTRY(entry, rebound_of(character))
    if (!status) status = value_put(&all, PATH(value_text(&entry->key)), &entry->value);
    const Value *wanted = action ? value_get(&all, action) : &all;
    *out = NIL;
    if (!status) status = value_copy(value_is_nil(wanted) ? &none : wanted, out);
    value_free(&all);
    return status;
}

/* Movement counts once: it is what the action would gain if the control held that value. */
static GaitStatus add_delta(World *world, Character *character, const Control *control,
                            double amount) {
    const Player *player = character->scripted.player;
    for (size_t i = 0; i < player->bindings.count; i++) {
        const InputBinding *binding = &player->bindings.items[i];
        double gain =
            input_binding_value(binding, read_control, &(Devices){world, player, control, amount}) -
            input_binding_value(binding, read_control, &(Devices){world, player, control, 0});
        GaitStatus status = actions_add_delta(&character->actions, binding->action, gain);
        if (status) return world_fail(world, status, "feed: %s", gait_status_text(status));
    }
    return GAIT_OK;
}

static GaitStatus check_pad(World *world, int pad) {
    static const Field field = {.name = "device", .type = FIELD_INT, .min = 1, .max = MAX_PADS};
    Value number = gait_integer(pad);
    return field_check_in(&field, &number, &number, NULL, world_error(world));
}

GaitStatus controls_feed(World *world, const Control *control, double value, int pad) {
    static const Field field = {
        .name = "value", .type = FIELD_DOUBLE, .min = -MAX_CONTROL_VALUE, .max = MAX_CONTROL_VALUE};
    Value held = gait_number(value);
    char slot[SLOT_BYTES];
    GaitStatus status = field_check_in(&field, &held, &held, NULL, world_error(world));
    if (!status) status = check_pad(world, pad);
    if (status || world->isolated) return status;
    if (control->kind == CONTROL_DELTA) {
        for (size_t i = 0; !status && i < world->players.count; i++)
            status = add_delta(world, world->players.items[i], control, value);
        return status;
    }
    status = value_put(&world->state.attributes, PATH("controls", slot_of(control, pad, slot)),
                       value != 0 ? &held : &NIL);
    update_all(world, true);
    return status;
}

void controls_release(World *world) {
    Value kept = NIL;
    if (world->isolated) return;
    for (const Control *control = controls; control->name; control++)
        if (control->kind == CONTROL_POSITION)
            world_defer_failure(world,
                                value_put(&kept, PATH(control->name),
                                          value_get(value_get(&world->state.attributes, "controls"),
                                                    control->name)));
    world_defer_failure(world, value_put(&world->state.attributes, PATH("controls"), &kept));
    value_free(&kept);
    update_all(world, true);
}

static int by_name(const void *a, const void *b) { return value_compare_keys(a, b); }

GaitStatus controls_held(World *world, int pad, Value *out) {
    ARRAY(Value) names = {0};
    GaitStatus status = check_pad(world, pad);
    for (const Control *control = controls; !status && control->name; control++)
        if (control->kind != CONTROL_POSITION && fabs(control_value(world, control, pad)) >= DOWN &&
            !array_push(&names, gait_string(control->name)))
            status = GAIT_NO_MEMORY;
    if (names.count > 1) qsort(names.items, names.count, sizeof(Value), by_name);
    *out = gait_table((GaitTable){.items = names.items, .length = names.count});
    if (status) *out = NIL;
    if (!status) status = value_copy(out, out);
    memory_free(names.items);
    return status;
}
