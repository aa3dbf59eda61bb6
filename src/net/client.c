#include "net/client.h"

#include "net/client_packets.h"
#include "world/input/players.h"
#include "world/render_offsets.h"
#include "world/state/events.h"

#include <stdio.h>
#include <xxhash.h>

void client_leave(World *world, const char *reason, const char *told) {
    Client *client = client_of(world);
    if (!client->has_left) connection_close(&client->endpoint, &client->connection, reason, told);
    client->has_left = true;
    client->connection.status.pace = 1;
}

static bool is_among(const Value *handles, int count, const Value *handle) {
    for (int i = 0; i < count; i++)
        if (value_equal(&handles[i], handle)) return true;
    return false;
}

/* Tells the proxies what has become predicted, and what is theirs again. */
static void share_with_proxies(Client *client) {
    const Prediction *prediction = &client->prediction;
    Value now[COUNT_OF(client->taken)];
    int count = 0;
    for (int i = 0; i < prediction->group.count; i++)
        now[count++] = gait_character(prediction->group.ids[i]);
    for (int i = 0; count && i < prediction->platforms.paths.count; i++)
        now[count++] = gait_body(prediction->platforms.paths.items[i].body);
    for (int i = 0; i < client->taken_count; i++)
        if (!is_among(now, count, &client->taken[i]))
            proxies_set_predicted(client->proxies, client->taken[i], false);
    for (int i = 0; i < count; i++)
        if (!is_among(client->taken, client->taken_count, &now[i]))
            proxies_set_predicted(client->proxies, now[i], true);
    memcpy(client->taken, now, (size_t)count * sizeof *now);
    client->taken_count = count;
}

static void note_character(Client *client, CharacterId id) {
    Connection *connection = &client->connection;
    if (connection->status.character == id) return;
    connection->status.character = id;
    client->bindings_hash = 0;
    endpoint_add_event(&client->endpoint, GAIT_NET_POSSESSED, connection->id, id, (Reader){0});
}

/* Only when the server's have changed, so that the player's own stay. */
static void apply_bindings(World *world, Client *client, Reader encoded) {
    Character *player = prediction_player(&client->prediction, world);
    uint64_t hash = XXH3_64bits(encoded.next, reader_left(&encoded));
    Reader skipped = encoded;
    skip_value(&skipped);
    if (hash == client->bindings_hash || skipped.failed || !player || !player->scripted.player)
        return;
    client->bindings_hash = hash;
    Value bindings = read_value(&encoded);
    FOR_EACH_ENTRY(entry, &bindings)
    if (value_text(&entry->key)) player_bind(world, player, value_text(&entry->key), &entry->value);
    value_free(&bindings);
}

/* The last tick that it has to have run, for its next input to come in time. */
static int64_t start_tick(const Client *client) {
    double age = (double)(client->endpoint.now - client->connection.heard_at);
    int64_t tick =
        client->server_tick + (int64_t)ceil(age + client->connection.link.round_trip) + WANTED_LEAD;
    return tick > client->correction.tick ? tick : client->correction.tick;
}

static bool has_group(const World *world, const Client *client, const Group *group) {
    for (int i = 0; i < group->count; i++)
        if (!world_find_character(world, group->ids[i])) return false;
    return proxies_own(client->proxies) == group->ids[0];
}

/* For what the server has sent, and this world cannot make. The cause may name the client's files,
 * so the server is not told it. */
static void give_up(World *world, GaitStatus status) {
    static const char summary[] = "the client cannot follow the server";
    char reason[MAX_REASON];
    snprintf(reason, sizeof reason, "%s: %s", summary,
             world->error.count ? text_of(&world->error) : gait_status_text(status));
    world_error(world);
    client_leave(world, reason, summary);
}

static void correct(World *world, Client *client, bool replays) {
    const Correction *correction = &client->correction;
    Prediction *prediction = &client->prediction;
    GaitNetStatus *status = &client->connection.status;
    Verdict verdict;
    if (!replays) {
        /* The server had only just begun to watch them, so the later news is the better. */
        bool has_later =
            client->platforms.count && client->platforms.items[0].tick > correction->tick;
        platforms_follow(&prediction->platforms, world,
                         has_later ? &client->platforms : &correction->platforms, correction->tick);
        client->pacing = pacing_start(client->connection.link.sent + 1);
        client->is_lost = false;
    }
    GaitStatus result =
        prediction_correct(prediction, world, correction, start_tick(client), &verdict);
    if (result) {
        give_up(world, result);
        return;
    }
    status->corrections += verdict.was_wrong;
    if (verdict.was_wrong) status->last_error = verdict.metres;
    status->replayed_ticks = prediction->replayed_ticks;
    note_character(client, correction->group.ids[0]);
    apply_bindings(world, client, correction->bindings);
}

/* The characters come with the proxies, so a correction may have to wait for them. */
static void handle_correction(World *world, Client *client) {
    const Correction *correction = &client->correction;
    bool replays = prediction_can_replay(&client->prediction, correction);
    if (!correction->group.count) {
        client->prediction.group = correction->group;
        client->is_lost = false;
        note_character(client, 0);
    } else if (start_tick(client) - correction->tick >= PREDICTED_TICKS) {
        client->is_lost = true;
    } else if (has_group(world, client, &correction->group)) {
        correct(world, client, replays);
    } else {
        return;
    }
    client->corrections_handled++;
}

static GaitStatus predict(World *world, Client *client) {
    Prediction *prediction = &client->prediction;
    if (!prediction_player(prediction, world)) {
        world->state.tick = client->server_tick;
        return GAIT_OK;
    }
    if (client->has_new_platforms)
        platforms_follow(&prediction->platforms, world, &client->platforms, prediction->tick);
    client->has_new_platforms = false;
    int ticks =
        client->is_lost ? 1 : pacing_step(&client->pacing, client->connection.link.sent + 1);
    client->connection.status.pace = client->pacing.pace;
    GaitStatus status = ticks > 1 ? prediction_skip(prediction, world, ticks - 1) : GAIT_OK;
    return status || !ticks ? status : prediction_advance(prediction, world);
}

static GaitStatus exchange(World *world, Client *client) {
    CharacterId own = client->connection.status.character;
    GaitStatus status = proxies_advance(client->proxies);
    client->connection.status.seen_tick = proxies_view_tick(client->proxies);
    if (status)
        give_up(world, status);
    else if (client->corrections_handled != client->corrections_received)
        handle_correction(world, client);
    if (client->has_left) return GAIT_OK;
    /* The host hears of a new character before that has had a tick of input. */
    status = client->connection.status.character == own ? predict(world, client) : GAIT_OK;
    share_with_proxies(client);
    proxies_follow_predicted(client->proxies);
    client_send_packet(world);
    return status;
}

static GaitStatus step(World *world) {
    Client *client = client_of(world);
    client->endpoint.now++;
    render_offsets_decay(world);
    connection_step(world, &client->connection);
    if (client->connection.failure)
        client_leave(world, client->connection.failure, client->connection.failure);
    GaitStatus status = client->has_left ? GAIT_OK : exchange(world, client);
    if (world->buffers_events) events_publish(world);
    return status;
}

static void rotate_cameras(World *world) {
    prediction_rotate_cameras(&client_of(world)->prediction, world);
}

static void destroy(World *world) {
    Client *client = client_of(world);
    if (client->proxies) proxies_destroy(client->proxies);
    link_free(&client->connection.link);
    memory_free(client->received.bytes.items);
    endpoint_free(&client->endpoint);
    memory_free(client);
    world->replication = NULL;
}

GaitStatus client_start(World *world, const GaitNetDef *def) {
    Client *client = memory_calloc(1, sizeof *client);
    if (!client) return GAIT_NO_MEMORY;
    client->endpoint.replication = (Replication){step, rotate_cameras, destroy, .is_client = true};
    client->endpoint.def = *def;
    client->pacing = pacing_start(0);
    client->proxies = proxies_create(world);
    world->replication = &client->endpoint.replication;
    GaitStatus status = client->proxies
                            ? connection_open(world, &client->connection, GAIT_NET_SERVER,
                                              proxies_level(client->proxies))
                            : GAIT_NO_MEMORY;
    if (status) destroy(world);
    return status;
}
