#include "navigation/queue.h"

/* The polygons that a tick may visit. Each character adds about what its own tick costs. */
enum { BASE_BUDGET = 512, BUDGET_PER_CHARACTER = 2 };

/* What finding its two ends adds to a search, in polygons. */
#define REQUEST_WORK 12

/* Tickets that are this near to the front are served in whatever order they ask. So no tick's
 * budget goes unused, and nobody is passed more often than this. */
#define TICKET_WINDOW 256

static uint32_t budget(World *world) {
    return BASE_BUDGET + BUDGET_PER_CHARACTER * (uint32_t)world_character_count(world);
}

void queue_begin_tick(World *world) {
    PathQueue *queue = &world->state.paths;
    queue->debt = queue->debt > budget(world) ? queue->debt - budget(world) : 0;
    queue->front = queue->next_front;
    queue->next_front = 0;
    if (!queue->front) queue->last_ticket = 0;
}

bool queue_admits(World *world, uint32_t *ticket) {
    PathQueue *queue = &world->state.paths;
    uint64_t place = *ticket && *ticket <= queue->last_ticket ? *ticket : queue->last_ticket + 1ull;
    if (queue->debt < budget(world) && place < (uint64_t)queue->front + TICKET_WINDOW) {
        *ticket = 0;
        return true;
    }
    *ticket = place < UINT32_MAX ? (uint32_t)place : UINT32_MAX;
    if (*ticket > queue->last_ticket) queue->last_ticket = *ticket;
    if (!queue->next_front || *ticket < queue->next_front) queue->next_front = *ticket;
    return false;
}

void queue_charge(World *world, uint32_t work) { world->state.paths.debt += REQUEST_WORK + work; }
