#include "world/snapshot/lists.h"

#include "world/characters/animator_parameters.h"
#include "world/characters/triggers.h"

/* Indices differ between worlds, so these two are stored by name, in alphabetical order, leaving
 * out what is zero. */
enum { LATCHED = 2, HELD = 4, PRESSED = 8, RELEASED = 16, MISSED_PRESS = 32, MISSED_RELEASE = 64 };
enum { GIVEN = 2, GIVEN_BOOLEAN = 4 };

static void write_actions(const Names *names, const Actions *actions, Writer *writer) {
    uint64_t used = actions->down | actions->latched | actions->held | actions->pressed |
                    actions->released | actions->missed_presses | actions->missed_releases |
                    (actions->more ? actions->more->moving : 0);
    for (size_t i = 0; used; i++) {
        int action = names->sorted.items[i];
        uint64_t bit = bit_of(action);
        if (!(used & bit)) continue;
        used ^= bit;
        uint8_t flags = (actions->latched & bit ? LATCHED : 0) | (actions->held & bit ? HELD : 0) |
                        (actions->pressed & bit ? PRESSED : 0) |
                        (actions->released & bit ? RELEASED : 0) |
                        (actions->missed_presses & bit ? MISSED_PRESS : 0) |
                        (actions->missed_releases & bit ? MISSED_RELEASE : 0);
        float values[2] = {actions_get(actions, action), actions_delta(actions, action)};
        if (!flags && values[0] == 0 && values[1] == 0) continue;
        write_u8(writer, LIST_ENTRY | flags);
        write_name(writer, names_text(names, action));
        write_bytes(writer, values, sizeof values);
    }
    write_u8(writer, LIST_END);
}

static void read_actions(Names *names, Actions *actions, Reader *reader) {
    for (uint8_t flags; (flags = read_u8(reader)) != LIST_END;) {
        int action = read_name_index(reader, names);
        uint64_t bit = bit_of(action);
        float values[2];
        read_bytes(reader, values, sizeof values);
        reader->failed |= actions_set(actions, action, values[0]) ||
                          actions_add_delta(actions, action, values[1]);
        actions->latched = (actions->latched & ~bit) | (flags & LATCHED ? bit : 0);
        actions->held |= flags & HELD ? bit : 0;
        actions->pressed |= flags & PRESSED ? bit : 0;
        actions->released |= flags & RELEASED ? bit : 0;
        actions->missed_presses |= flags & MISSED_PRESS ? bit : 0;
        actions->missed_releases |= flags & MISSED_RELEASE ? bit : 0;
    }
}

void write_inputs(const World *world, const Character *character, Writer *writer) {
    const Names *names = &world->names.parameters;
    write_actions(&world->names.actions, &character->actions, writer);
    const ScriptData *own = &character->scripted;
    size_t count = character->parameters || own->given_parameters ? names->sorted.count : 0;
    for (size_t i = 0; i < count; i++) {
        int index = names->sorted.items[i], stored = index - FIRST_STORED_PARAMETER;
        float value = stored >= 0 && character->parameters ? character->parameters[stored] : 0;
        uint8_t flags = (own->given_parameters & bit_of(index) ? GIVEN : 0) |
                        (own->given_booleans & bit_of(index) ? GIVEN_BOOLEAN : 0);
        if (!flags && value == 0) continue;
        write_u8(writer, LIST_ENTRY | flags);
        write_name(writer, names_text(names, index));
        write_bytes(writer, &value, sizeof value);
    }
    write_u8(writer, LIST_END);
}

void read_inputs(World *world, Character *character, Reader *reader) {
    read_actions(&world->names.actions, &character->actions, reader);
    for (uint8_t flags; (flags = read_u8(reader)) != LIST_END;) {
        int index = read_name_index(reader, &world->names.parameters);
        float value;
        read_bytes(reader, &value, sizeof value);
        reader->failed |=
            index < FIRST_STORED_PARAMETER || parameter_store(character, index, value);
        if (flags & GIVEN) parameter_mark_set(world, character, index, flags & GIVEN_BOOLEAN);
    }
}

static void write_active_clips(const ActiveClip *clips, int32_t count, Writer *writer) {
    for (int i = 0; i < count; i++) write_record(writer, active_clip_fields, NULL, &clips[i]);
}

static void write_pose_state(const Playback *playback, Writer *writer) {
    const PoseState *state = &playback->pose;
    for (int i = 0; i < playback->layer_count; i++) {
        write_record(writer, layer_clips_fields, NULL, &state->layers[i]);
        write_active_clips(state->layers[i].items, state->layers[i].count, writer);
    }
    write_u8(writer, (uint8_t)state->transition_count);
    for (int i = 0; i < state->transition_count; i++)
        write_record(writer, inertialisation_fields, NULL, &state->transitions[i]);
    write_active_clips(state->transition_clips, state->transition_clip_count, writer);
}

/* A character with no rig has no layers, and nothing follows their count. */
static void write_playback(const Playback *playback, Writer *writer) {
    write_u8(writer, playback ? (uint8_t)playback->layer_count : 0);
    if (!playback) return;
    for (int i = 0; i < playback->layer_count; i++) {
        write_u8(writer, (uint8_t)playback->layers[i].count);
        for (int k = 0; k < playback->layers[i].count; k++)
            write_record(writer, playing_state_fields, NULL, &playback->layers[i].playing[k]);
    }
    write_u8(writer, (uint8_t)playback->input_count);
    for (int i = 0; i < playback->input_count; i++)
        write_record(writer, input_playback_fields, NULL, &playback->inputs[i]);
    write_pose_state(playback, writer);
}

static int32_t read_at_most(Reader *reader, int limit) {
    uint8_t count = read_u8(reader);
    reader->failed |= count > limit;
    return reader->failed ? 0 : count;
}

static void read_active_clips(World *world, ActiveClip *clips, int32_t count,
                              const Layouts *layouts, Reader *reader) {
    for (int i = 0; i < count && !reader->failed; i++)
        read_record(reader, &layouts->active_clip, &world->names.layers, &clips[i]);
}

/* An earlier release's snapshot has none, and binding then makes it from the playing states. */
static void read_pose_state(World *world, Playback *playback, const Layouts *layouts,
                            Reader *reader) {
    PoseState *state = &playback->pose;
    if (layouts->active_clip.count == 0) return;
    for (int i = 0; i < playback->layer_count; i++) {
        read_record(reader, &layouts->layer_clips, &world->names.layers, &state->layers[i]);
        read_active_clips(world, state->layers[i].items, state->layers[i].count, layouts, reader);
    }
    state->transition_count = read_at_most(reader, POSE_MAX_TRANSITIONS);
    for (int i = 0; i < state->transition_count; i++) {
        Inertialisation *transition = &state->transitions[i];
        read_record(reader, &layouts->inertialisation, &world->names.layers, transition);
        state->transition_clip_count += transition->from_count + transition->to_count;
    }
    reader->failed |= state->transition_clip_count > POSE_MAX_TRANSITION_CLIPS;
    read_active_clips(world, state->transition_clips, state->transition_clip_count, layouts,
                      reader);
}

static void read_playback(World *world, Character *character, const Layouts *layouts,
                          Reader *reader) {
    int32_t layer_count = read_at_most(reader, ANIMATOR_MAX_LAYERS);
    if (layer_count == 0) return;
    character->animation = memory_calloc(1, sizeof(Animation));
    reader->failed |= !character->animation;
    if (reader->failed) return;
    Playback *playback = &character->animation->playback;
    playback->layer_count = layer_count;
    for (LayerPlayback *layer = playback->layers; layer < playback->layers + layer_count; layer++) {
        layer->count = read_at_most(reader, LAYER_MAX_PLAYING);
        for (int i = 0; i < layer->count; i++)
            read_record(reader, &layouts->play, &world->names.layers, &layer->playing[i]);
    }
    playback->input_count = read_at_most(reader, ANIMATOR_MAX_INPUTS);
    for (int i = 0; i < playback->input_count; i++)
        read_record(reader, &layouts->input, &world->names.layers, &playback->inputs[i]);
    read_pose_state(world, playback, layouts, reader);
}

void write_progress(const Character *character, Writer *writer) {
    const TriggerOverlaps *overlaps = character->overlaps;
    write_playback(character->animation ? &character->animation->playback : NULL, writer);
    write_history(&character->history, writer);
    write_u32(writer, overlaps ? (uint32_t)overlaps->inside.count : 0);
    if (overlaps)
        write_bytes(writer, overlaps->inside.items, overlaps->inside.count * sizeof(BodyId));
}

void read_progress(World *world, Character *character, const Layouts *layouts, Reader *reader) {
    read_playback(world, character, layouts, reader);
    read_history(&character->history, reader);
    for (uint32_t left = read_count(reader); left > 0 && !reader->failed; left--)
        reader->failed |= !triggers_begin_move(character) ||
                          !array_push(&character->overlaps->inside, read_u32(reader));
}
