#include "navigation/search/search.h"

#include "navigation/search/corners.h"
#include "navigation/search/reach.h"

/* A search that has grown to this size asks whether its end is on an island, and again each time
 * that it has grown this many times larger. */
enum { FIRST_ISLAND_CHECK = 8192, ISLAND_CHECK_GROWTH = 4 };

/* A search that finds no path always counts as this much, because one that knows the answer from an
 * earlier search must count the same as one that does not. */
#define UNREACHABLE_WORK 64

/* Breaks the many ties of open ground in favour of what is nearer to the end. */
#define HEURISTIC_WEIGHT 1.001f

/* A search that has done this much work begins again, with its heuristic this many times heavier.
 * It then does a fraction of the work, for a path that costs at most that many times the least. */
#define MAX_EXACT_WORK 4096
#define HASTY_WEIGHT 2.0f

/* In metres: the longest way round a place that is to be avoided. */
#define AVOIDED_COST 100.0f

/* Of a metre on a forbidden layer, for a character that is on one already and has to leave it. */
#define ESCAPE_COST 1000.0f

/* Points are in metres from the query's start. */
typedef struct Node {
    NavPoly *poly;
    const NavEdge *edge; /* of the parent, by which it is entered; or else */
    const NavLink *link;
    vec3s entry;
    float cost, estimate; /* as far as `entry`, and of the whole path */
    uint32_t parent;
    bool closed;
    uint8_t barred; /* the ends of `edge` that it has not reached; see barred_ends */
} Node;

enum { LEFT_END = 1, RIGHT_END = 2, BOTH_ENDS = 3 };

typedef enum TaskKind { TASK_EXPAND, TASK_LIST_LINKS, TASK_TAKE_LINK } TaskKind;

typedef struct Task {
    float estimate;
    uint32_t order; /* in which they were made, for ties */
    uint32_t node;
    uint16_t kind, move;
    NavLink *link;
} Task;

struct Search {
    uint64_t number;
    ARRAY(Node) nodes;
    ARRAY(Task) heap;
    ARRAY(Portal) portals;
    Corners corners;
    Reach reach;

    const PathQuery *query;
    vec3s end;
    float weight; /* no metre costs less */
    uint32_t tasks_made, size, work;
};

Search *search_create(void) { return memory_calloc(1, sizeof(Search)); }

void search_destroy(Search *search) {
    if (!search) return;
    memory_free(search->nodes.items);
    memory_free(search->heap.items);
    memory_free(search->portals.items);
    corners_free(&search->corners);
    reach_free(&search->reach);
    memory_free(search);
}

static bool is_before(const Task *a, const Task *b) {
    return a->estimate < b->estimate || (a->estimate == b->estimate && a->order > b->order);
}

static void push(Search *search, Task task) {
    task.order = search->tasks_made++;
    if (!array_push(&search->heap, task)) {
        navmesh_fail(search->query->mesh);
        return;
    }
    Task *heap = search->heap.items;
    size_t at = search->heap.count - 1;
    for (; at && is_before(&task, &heap[(at - 1) / 2]); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = task;
}

static Task pop(Search *search) {
    Task *heap = search->heap.items;
    size_t count = --search->heap.count, at = 0;
    Task first = heap[0], last = heap[count];
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && is_before(&heap[child + 1], &heap[child]);
        if (!is_before(&heap[child], &last)) break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return first;
}

static bool is_forbidden(const Search *search, const NavPoly *poly) {
    return poly->layers && isinf(cost_of_layers(search->query->costs, poly->layers));
}

static float walk_cost(const Search *search, const NavPoly *poly, vec3s from, vec3s to) {
    float of_metre = cost_of_layers(search->query->costs, poly->layers);
    return glms_vec3_distance(from, to) * (isinf(of_metre) ? ESCAPE_COST : of_metre);
}

/* The ends of the edge from `left` to `right` that cannot be reached from a node but through a
 * place to be avoided. Only if both are barred is there no room to go round. */
static uint8_t barred_ends(const Search *search, const Node *node, vec3s left, vec3s right) {
    const PathQuery *query = search->query;
    if (!query->costs->avoided_count) return 0;
    Point origin = query->start.point;
    vec3s ends[2] = {node->entry, node->entry};
    if (node->edge) {
        const NavTile *tile = search->nodes.items[node->parent].poly->tile;
        ends[0] = point_offset(origin, nav_point(tile, node->edge->left));
        ends[1] = point_offset(origin, nav_point(tile, node->edge->right));
    }
    uint8_t barred = BOTH_ENDS;
    for (int from = 0; from < 2; from++) {
        if (node->barred >> from & 1) continue;
        if (!crosses_avoided(query, origin, ends[from], left)) barred &= ~LEFT_END;
        if (!crosses_avoided(query, origin, ends[from], right)) barred &= ~RIGHT_END;
    }
    /* One that has paid to come in goes on from the first end that is outside. */
    if (node->barred == BOTH_ENDS)
        barred = (crosses_avoided(query, origin, left, left) ? LEFT_END : 0) |
                 (crosses_avoided(query, origin, right, right) ? RIGHT_END : 0);
    return barred == BOTH_ENDS || crosses_avoided(query, origin, left, right) ? barred : 0;
}

static float avoided_cost(const Node *node, uint8_t barred) {
    return barred == BOTH_ENDS && node->barred != BOTH_ENDS ? AVOIDED_COST : 0;
}

static float remaining(const Search *search, const NavPoly *poly, vec3s from) {
    if (poly == search->query->end.poly) return walk_cost(search, poly, from, search->end);
    return glms_vec3_distance(from, search->end) * search->weight;
}

/* NULL if this search has not reached it. */
static Node *node_of(const Search *search, const NavPoly *poly) {
    return poly->search == search->number ? &search->nodes.items[poly->node] : NULL;
}

static bool may_enter(const Search *search, const NavPoly *from, const NavPoly *poly) {
    const Node *node = poly ? node_of(search, poly) : NULL;
    return poly && !(node && node->closed) &&
           (!is_forbidden(search, poly) || is_forbidden(search, from));
}

static bool improves(const Search *search, const Node *way) {
    const Node *node = node_of(search, way->poly);
    return !node || way->estimate < node->estimate;
}

static void enter(Search *search, const Node *way) {
    NavPoly *poly = way->poly;
    if (poly->search == search->number) {
        search->nodes.items[poly->node] = *way;
    } else if (array_push(&search->nodes, *way)) {
        poly->search = search->number;
        poly->node = (uint32_t)search->nodes.count - 1;
    } else {
        navmesh_fail(search->query->mesh);
        return;
    }
    push(search, (Task){.estimate = way->estimate, .node = poly->node, .kind = TASK_EXPAND});
}

/* Where the shortest way between two points by way of an edge touches it, as seen from above. */
static vec3s best_crossing(vec3s from, vec3s to, vec3s left, vec3s right) {
    vec3s along = glms_vec3_sub(right, left);
    from = glms_vec3_sub(from, left), to = glms_vec3_sub(to, left);
    float before = fabsf(cross_horizontal(along, from)), after = fabsf(cross_horizontal(along, to));
    float whole = (before + after) * dot_horizontal(along, along);
    float part = dot_horizontal(from, along) * after + dot_horizontal(to, along) * before;
    return whole > 0 ? vec3_add_scaled(left, along, glm_clamp_zo(part / whole)) : left;
}

static void push_move(Search *search, uint32_t index, int move) {
    const NavLinkSource *links = search->query->links;
    if (links && move < links->move_count)
        push(search,
             (Task){.estimate = search->nodes.items[index].estimate + links->penalties[move],
                    .node = index,
                    .kind = TASK_LIST_LINKS,
                    .move = (uint16_t)move});
}

static void expand(Search *search, uint32_t index) {
    search->nodes.items[index].closed = true;
    const Node node = search->nodes.items[index];
    NavTile *tile = node.poly->tile;
    search->size += 1 + (tile->search == search->number ? 0 : TILE_SIZE_IN_POLYS);
    tile->search = search->number;
    vec3s origin = point_offset(search->query->start.point, tile->origin);
    const NavEdge *edges = poly_edges(search->query->mesh, node.poly);
    for (const NavEdge *edge = edges; edge < edges + node.poly->edge_count; edge++) {
        if (!may_enter(search, node.poly, edge->beyond)) continue;
        vec3s left = glms_vec3_add(origin, edge->left), right = glms_vec3_add(origin, edge->right);
        vec3s entry = best_crossing(node.entry, search->end, left, right);
        uint8_t barred = barred_ends(search, &node, left, right);
        float cost = node.cost + walk_cost(search, node.poly, node.entry, entry) +
                     avoided_cost(&node, barred);
        Node way = {edge->beyond, edge,  NULL,
                    entry,        cost,  cost + remaining(search, edge->beyond, entry),
                    index,        false, barred};
        if (improves(search, &way)) enter(search, &way);
    }
    push_move(search, index, 0);
}

/* False if it leads nowhere, or nowhere by a better way than is known. */
static bool way_by_link(const Search *search, uint32_t index, NavLink *link, Node *way) {
    const Node *node = &search->nodes.items[index];
    NavPoly *poly = link_end(search->query->mesh, link);
    if (!may_enter(search, node->poly, poly)) return false;
    Point origin = search->query->start.point;
    vec3s start = point_offset(origin, link->start), end = point_offset(origin, link->end);
    bool is_barred = barred_ends(search, node, start, start) ||
                     crosses_avoided(search->query, origin, start, end);
    float cost = node->cost + walk_cost(search, node->poly, node->entry, start) +
                 (is_barred ? AVOIDED_COST : 0) + link->cost;
    *way =
        (Node){poly, NULL, link, end, cost, cost + remaining(search, poly, end), index, false, 0};
    return improves(search, way);
}

static void list_links(Search *search, uint32_t index, int move) {
    size_t count;
    NavLink *const *links =
        links_from(search->query, search->nodes.items[index].poly, move, &count);
    Node way;
    for (size_t i = 0; i < count; i++)
        if (way_by_link(search, index, links[i], &way))
            push(search, (Task){.estimate = way.estimate,
                                .node = index,
                                .kind = TASK_TAKE_LINK,
                                .link = links[i]});
    push_move(search, index, move + 1);
}

static void take_link(Search *search, uint32_t index, NavLink *link) {
    Node way;
    if (way_by_link(search, index, link, &way) && link_holds(search->query, link))
        enter(search, &way);
}

static void begin(Search *search, const PathQuery *query, float weight) {
    search->number++;
    search->query = query;
    search->end = point_offset(query->start.point, query->end.point);
    search->nodes.count = search->heap.count = 0;
    search->tasks_made = search->size = 0;
    float cheapest = 1;
    for (uint32_t rest = query->costs->layers; rest; rest &= rest - 1)
        cheapest = glm_min(cheapest, query->costs->of_layer[__builtin_ctz(rest)]);
    search->weight = cheapest * weight;
    enter(search, &(Node){.poly = query->start.poly,
                          .estimate = remaining(search, query->start.poly, glms_vec3_zero())});
}

static void remember_exhausted(Search *search) {
    Map polys = {0};
    for (size_t i = 0; i < search->nodes.count; i++)
        if (!map_set(&polys, (uintptr_t)search->nodes.items[i].poly, 1))
            navmesh_fail(search->query->mesh);
    reach_remember_exhausted(&search->reach, search->query, polys);
}

static PathOutcome explore(Search *search) {
    const PathQuery *query = search->query;
    uint32_t next_check = FIRST_ISLAND_CHECK;
    bool is_hasty = false;
    while (search->heap.count && !query->mesh->failed) {
        if (!is_hasty && search->work >= MAX_EXACT_WORK) {
            begin(search, query, HASTY_WEIGHT);
            is_hasty = true;
        }
        Task task = pop(search);
        const Node *node = &search->nodes.items[task.node];
        if (task.kind == TASK_EXPAND && node->closed) continue;
        if (task.kind == TASK_EXPAND && node->poly == query->end.poly) return PATH_FOUND;
        search->work++;
        switch ((TaskKind)task.kind) {
        case TASK_EXPAND: expand(search, task.node); break;
        case TASK_LIST_LINKS: list_links(search, task.node, task.move); break;
        case TASK_TAKE_LINK: take_link(search, task.node, task.link); break;
        }
        if (search->size < next_check) continue;
        if (reach_is_island(&search->reach, query, next_check, &search->work))
            return PATH_UNREACHABLE;
        if (search->size >= MAX_SEARCH_SIZE) return PATH_TOO_FAR;
        next_check *= ISLAND_CHECK_GROWTH;
    }
    remember_exhausted(search);
    return PATH_UNREACHABLE;
}

static bool list_portals(Search *search) {
    const Node *nodes = search->nodes.items;
    size_t count = 0;
    for (uint32_t i = search->query->end.poly->node; i; i = nodes[i].parent) count++;
    if (!array_reserve(&search->portals, count + 1)) return false;
    search->portals.count = count;
    for (uint32_t i = search->query->end.poly->node; i; i = nodes[i].parent) {
        const Node *node = &nodes[i];
        const NavTile *tile = nodes[node->parent].poly->tile;
        search->portals.items[--count] =
            node->link ? (Portal){node->link->end, node->link->end, node->poly, node->link}
                       : (Portal){nav_point(tile, node->edge->left),
                                  nav_point(tile, node->edge->right), node->poly, NULL};
    }
    return true;
}

NavPath search_run(Search *search, const PathQuery *query) {
    const NavPath unreachable = {.outcome = PATH_UNREACHABLE, .work = UNREACHABLE_WORK};
    if (reach_rules_out(&search->reach, query)) return unreachable;
    search->work = 0;
    begin(search, query, HEURISTIC_WEIGHT);
    PathOutcome outcome = explore(search);
    if (outcome == PATH_UNREACHABLE) return unreachable;
    if (outcome != PATH_FOUND) return (NavPath){.outcome = outcome, .work = search->work};
    Corners *corners = &search->corners;
    if (!list_portals(search) ||
        !corners_find(corners, query, search->portals.items, search->portals.count))
        navmesh_fail(query->mesh);
    return (NavPath){outcome, corners->list.items, corners->list.count,
                     search->work + corners->work};
}
