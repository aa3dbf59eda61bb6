#include "navigation/links/links.h"

#include "navigation/links/candidates.h"
#include "navigation/links/description.h"
#include "navigation/links/lifts.h"
#include "navigation/links/proof.h"
#include "navigation/state/navigation.h"

#include <xxhash.h>

#define MAX_SETS 64              /* then the one that has gone unused for longest is dropped */
#define PLAYS_BEFORE_GUESSING 16 /* about a twentieth of a second */
#define MAX_GUESSES 64           /* runs of one search, after which it proves all that it meets */

/* Those of one move from one polygon. */
typedef struct Candidates {
    Links links;
    NavLink *pointers[]; /* to each of those */
} Candidates;

typedef struct LinkCache LinkCache;

/* The links of all characters with one description, on one mesh. */
typedef struct LinkSet {
    NavLinkSource source; /* first, so that the search's sources are these */
    LinkCache *cache;
    LinkContext context;
    Prover prover;
    uint64_t profile; /* a hash of the mesh's */
    Value declared;   /* the list that the moves are read from */
    LinkMove *moves;
    float *penalties;
    float longest; /* as the source's, but for lifts */
    bool rides;
    bool has_guessed;          /* in the latest run of the search */
    Map by_polygon;            /* of Candidates */
    uint64_t stamp;            /* of the bodies that those were found among */
    uint64_t made_at, used_at; /* counted in searches */
    bool has_surfaces;         /* near a link that has been played */
} LinkSet;

struct LinkCache {
    ARRAY(LinkSet *) sets;
    Map verdicts;
    uint64_t searches;
    Lifts lifts;
    LinkPointers lift_links;
};

/* Stands for every empty list, as most are. */
static const Candidates NO_CANDIDATES;

#define FOR_EACH_CANDIDATES(slot, set)                                                             \
    for (const MapSlot *(slot) = (set)->by_polygon.slots;                                          \
         (slot) && (slot) < (set)->by_polygon.slots + (set)->by_polygon.capacity; (slot)++)        \
        if ((slot)->value && (slot)->value != (uintptr_t)&NO_CANDIDATES)

static Candidates *candidates_in(const LinkSet *set, const MapSlot *slot) {
    return map_get_pointer(&set->by_polygon, slot->key);
}

static void drop_candidates(LinkSet *set) {
    FOR_EACH_CANDIDATES(slot, set) {
        memory_free(candidates_in(set, slot)->links.items);
        memory_free(candidates_in(set, slot));
    }
    map_free(&set->by_polygon);
    set->by_polygon = (Map){0};
}

static void set_destroy(LinkSet *set) {
    drop_candidates(set);
    value_free(&set->prover.subject.description);
    value_free(&set->declared);
    memory_free(set->moves);
    memory_free(set->penalties);
    memory_free(set);
}

static void cache_clear(LinkCache *cache) {
    while (cache->sets.count) set_destroy(cache->sets.items[--cache->sets.count]);
    map_clear(&cache->verdicts);
    lifts_clear(&cache->lifts);
}

static void cache_destroy(void *data) {
    LinkCache *cache = data;
    cache_clear(cache);
    memory_free(cache->sets.items);
    memory_free(cache->lift_links.items);
    map_free(&cache->verdicts);
    memory_free(cache);
}

/* NULL when memory runs out, here and in the next. */
static LinkCache *cache_of(World *world) {
    Navigation *navigation = navigation_of(world);
    if (!navigation || navigation->links.data) return navigation ? navigation->links.data : NULL;
    LinkCache *cache = memory_alloc(sizeof *cache);
    if (!cache) return NULL;
    *cache = (LinkCache){0};
    navigation->links = (NavigationPart){cache, cache_destroy};
    return cache;
}

static const Candidates *find_candidates(LinkSet *set, NavPoly *poly, int move, uint64_t key) {
    Links links = {0};
    candidates_from(&set->context, &set->moves[move], poly, &links);
    Candidates *made =
        links.count ? memory_alloc(sizeof *made + links.count * sizeof(NavLink *)) : NULL;
    const Candidates *kept = links.count ? made : &NO_CANDIDATES;
    if (!kept || !map_set(&set->by_polygon, key, (uintptr_t)kept)) {
        memory_free(links.items);
        memory_free(made);
        return NULL;
    }
    if (made) made->links = links;
    for (size_t i = 0; i < links.count; i++) made->pointers[i] = &links.items[i].nav;
    return kept;
}

static NavLink *const *from_poly(NavLinkSource *source, NavPoly *poly, int move, size_t *count) {
    LinkSet *set = (LinkSet *)source;
    LinkCache *cache = set->cache;
    if (set->moves[move].way == WAY_LIFT) {
        cache->lift_links.count = 0;
        lifts_from(&set->context, &set->moves[move], poly, &cache->lifts, &cache->lift_links);
        *count = cache->lift_links.count;
        return cache->lift_links.items;
    }
    const int32_t address[] = {poly->tile->x, poly->tile->z, (int32_t)poly->index, move};
    uint64_t key = XXH3_64bits(address, sizeof address);
    const Candidates *candidates = map_get_pointer(&set->by_polygon, key);
    if (!candidates) candidates = find_candidates(set, poly, move, key);
    if (!world_defer_failure(set->context.world, candidates ? GAIT_OK : GAIT_NO_MEMORY))
        candidates = &NO_CANDIDATES;
    *count = candidates->links.count;
    return candidates->pointers;
}

static bool holds(NavLinkSource *source, NavLink *candidate) {
    LinkSet *set = (LinkSet *)source;
    Link *link = (Link *)candidate;
    /* That changes with a body's attributes, which the candidates do not depend on. */
    uint64_t stamp = set->context.world->revision + 1;
    if (link->proved_at == stamp) return link->holds;
    bool guesses_again = link->guessed_in == set->used_at && !set->prover.plays_left;
    Certainty certainty = guesses_again ? GUESSED : link_prove(&set->context, &set->prover, link);
    link->proved_at = certainty == CERTAIN ? stamp : 0;
    link->guessed_in = certainty == GUESSED ? set->used_at : 0;
    set->has_surfaces |= certainty == CERTAIN_FOR_NOW;
    set->has_guessed |= certainty == GUESSED;
    return link->holds;
}

static GaitStatus read_moves(World *world, LinkSet *set) {
    Value arguments[] = {gait_integer((int64_t)set->prover.subject.hash),
                         set->prover.subject.description};
    GaitStatus status =
        world_request(world, "link_moves", arguments, COUNT_OF(arguments), &set->declared);
    size_t count = value_table(&set->declared).length;
    if (status || !count) return status;
    set->moves = memory_alloc(count * sizeof *set->moves);
    set->penalties = memory_alloc(count * sizeof *set->penalties);
    if (!set->moves || !set->penalties) return GAIT_NO_MEMORY;
    set->source = (NavLinkSource){.move_count = (int)count,
                                  .penalties = set->penalties,
                                  .from_poly = from_poly,
                                  .holds = holds};
    for (size_t i = 0; i < count; i++) {
        const LinkMove *move = &set->moves[i];
        set->moves[i] = link_move_read(&set->declared.table.items[i]);
        set->penalties[i] = move->cost;
        set->rides |= move->way == WAY_LIFT;
        set->longest = fmaxf(set->longest, link_move_reach(move, move->min_rise) + END_INSET);
    }
    return GAIT_OK;
}

static void drop_oldest(LinkCache *cache) {
    LinkSet **oldest = cache->sets.items;
    for (size_t i = 1; i < cache->sets.count; i++)
        if (cache->sets.items[i]->used_at < (*oldest)->used_at) oldest = &cache->sets.items[i];
    set_destroy(*oldest);
    *oldest = cache->sets.items[--cache->sets.count];
}

/* Takes ownership of the subject's description. */
static GaitStatus find_set(World *world, LinkCache *cache, LinkSubject subject, uint64_t profile,
                           LinkSet **out) {
    for (size_t i = 0; i < cache->sets.count; i++) {
        *out = cache->sets.items[i];
        if ((*out)->prover.subject.hash != subject.hash || (*out)->profile != profile) continue;
        value_free(&subject.description);
        return GAIT_OK;
    }
    if (cache->sets.count == MAX_SETS) drop_oldest(cache);
    LinkSet *set = *out = memory_alloc(sizeof *set);
    if (!set) {
        value_free(&subject.description);
        return GAIT_NO_MEMORY;
    }
    *set = (LinkSet){.cache = cache,
                     .prover = {subject, &cache->verdicts, 0},
                     .profile = profile,
                     .made_at = cache->searches};
    GaitStatus status = read_moves(world, set);
    if (!status && !array_push(&cache->sets, set)) status = GAIT_NO_MEMORY;
    if (status) set_destroy(set);
    return status;
}

/* NULL if the character has no links. */
static LinkSet *set_for(World *world, Character *character, NavMesh *mesh) {
    if (!character_can_cross_links(character)) return NULL;
    LinkCache *cache = cache_of(world);
    LinkSubject subject;
    LinkSet *set = NULL;
    GaitStatus status =
        cache ? link_description(world, character, &subject.description, &subject.hash)
              : GAIT_NO_MEMORY;
    if (!status)
        status = find_set(world, cache, subject,
                          XXH3_64bits(navmesh_profile(mesh), sizeof(NavProfile)), &set);
    if (!world_defer_failure(world, status)) return NULL;
    /* The space's revision covers triggers, which the mesh may know nothing of. */
    const uint64_t bodies[] = {navmesh_epoch(mesh), space_revision(world->space)};
    uint64_t stamp = XXH3_64bits(bodies, sizeof bodies);
    if (set->stamp != stamp) drop_candidates(set);
    set->context = (LinkContext){world, mesh};
    set->stamp = stamp, set->used_at = ++cache->searches;
    lifts_clear(&cache->lifts);
    if (set->rides) lifts_gather(&set->context, &cache->lifts);
    set->source.longest = fmaxf(set->longest, cache->lifts.longest);
    /* A lift's links follow from where it is, and a surface may be changed unseen. */
    bool is_steady = !set->has_surfaces && !cache->lifts.list.count;
    const uint64_t version[] = {set->made_at, stamp, world->revision,
                                is_steady ? 0 : cache->searches};
    set->source.version = XXH3_64bits(version, sizeof version);
    return set->source.move_count ? set : NULL;
}

/* From the end back, as a goal that cannot be reached most often lacks the last link. */
static bool prove_path(LinkSet *set, const PathQuery *query, NavPath path) {
    set->prover.plays_left = UINT32_MAX;
    for (size_t i = path.count; i-- > 0;)
        if (path.corners[i].link && !link_holds(query, (NavLink *)path.corners[i].link))
            return false;
    return true;
}

/* A search for a goal that cannot be reached would prove every link that it meets. So one that has
 * played many takes the rest to hold, and proves only those on the paths that it then finds. That
 * depends on what has been proved before, and so may settle nothing but that there is no path. */
NavPath links_search(Search *search, Character *character, PathQuery *query) {
    navmesh_pause(query->mesh, true);
    LinkSet *set = set_for(query->mesh->world, character, query->mesh);
    navmesh_pause(query->mesh, false);
    query->links = set ? &set->source : NULL;
    if (!set) return search_run(search, query);
    for (int round = 0; round < MAX_GUESSES; round++) {
        set->prover.plays_left = round ? 0 : PLAYS_BEFORE_GUESSING;
        set->has_guessed = false;
        NavPath path = search_run(search, query);
        if (!set->has_guessed || path.outcome == PATH_UNREACHABLE) return path;
        if (path.outcome != PATH_FOUND || query->mesh->failed || prove_path(set, query, path))
            break;
    }
    set->prover.plays_left = UINT32_MAX;
    return search_run(search, query);
}

GaitStatus link_describe(World *world, const NavLink *link, Value *out) {
    (void)world;
    return link_to_value((const Link *)link, out);
}

static LinkCache *existing_cache(const World *world) {
    return world->navigation ? world->navigation->links.data : NULL;
}

void links_forget(World *world) {
    if (existing_cache(world)) cache_clear(existing_cache(world));
}

void links_visit_proved(World *world, Character *character, ProvedLinkVisitor *visit,
                        void *context) {
    const LinkCache *cache = existing_cache(world);
    LinkSubject subject;
    if (!cache || link_description(world, character, &subject.description, &subject.hash)) return;
    value_free(&subject.description);
    for (size_t index = 0; index < cache->sets.count; index++) {
        const LinkSet *set = cache->sets.items[index];
        if (set->prover.subject.hash != subject.hash) continue;
        FOR_EACH_CANDIDATES(slot, set) {
            const Links *links = &candidates_in(set, slot)->links;
            for (size_t i = 0; i < links->count; i++)
                if (links->items[i].is_played)
                    visit(&links->items[i].nav, links->items[i].holds, context);
        }
    }
}
