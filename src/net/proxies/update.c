#include "proxies/update.h"

const Sample ZERO_SAMPLE;

typedef enum Coding {
    CODING_END,
    CODING_DIFFERENCE, /* in a Golomb code of that order */
    CODING_ANGLE,      /* the same, the short way round a turn of `bits` */
    CODING_NUMBER,     /* not a difference, as one value says nothing of the next */
    CODING_FIXED,      /* likewise, in `bits` */
    CODING_MASK,       /* the bits that have flipped */
    CODING_GROUP,
} Coding;

/* A member of a struct of int32_t. One bit says whether it has changed. */
typedef struct CodedField {
    uint16_t offset, size; /* in words, the second of one item */
    uint8_t count;         /* of items; if above 1, each has such a bit too */
    uint8_t coding, order, bits;
    const struct CodedField *members;
} CodedField;

#define WORDS(Struct, member) (sizeof(((Struct *)0)->member) / (sizeof(int32_t)))
#define LIST(Struct, member, items, ...)                                                           \
    {                                                                                              \
        offsetof(Struct, member) / sizeof(int32_t), WORDS(Struct, member) / (items), items,        \
            __VA_ARGS__                                                                            \
    }
#define ONE(Struct, member, ...) LIST(Struct, member, 1, __VA_ARGS__)
#define DIFFERENCE(golomb_order) .coding = CODING_DIFFERENCE, .order = (golomb_order)
#define ANGLE(turn, golomb_order) .coding = CODING_ANGLE, .order = (golomb_order), .bits = (turn)
#define NUMBER(golomb_order) .coding = CODING_NUMBER, .order = (golomb_order)
#define FIXED(width) .coding = CODING_FIXED, .bits = (width)
#define MASK(golomb_order) .coding = CODING_MASK, .order = (golomb_order)
#define GROUP(fields) .coding = CODING_GROUP, .members = (fields)

/* Each order is about the number of bits in a usual value. */
static const CodedField body_coding[] = {
    ONE(BodySample, rotation, DIFFERENCE(8)), ONE(BodySample, sleeping, FIXED(1)), {0}};

static const CodedField state_coding[] = {
    ONE(StateSample, node, NUMBER(6)), ONE(StateSample, entered, FIXED(ENTERED_BITS)),
    ONE(StateSample, fade, NUMBER(4)), ONE(StateSample, how, FIXED(5)),
    ONE(StateSample, rate, NUMBER(8)), {0}};

static const CodedField reach_coding[] = {
    ONE(ReachSample, weight, DIFFERENCE(6)),   ONE(ReachSample, turn_weight, DIFFERENCE(6)),
    ONE(ReachSample, pull, DIFFERENCE(6)),     ONE(ReachSample, point, DIFFERENCE(4)),
    ONE(ReachSample, rotation, DIFFERENCE(4)), {0}};

static const CodedField goal_coding[] = {ONE(GoalSample, aim_weight, DIFFERENCE(6)),
                                         ONE(GoalSample, aim_side, DIFFERENCE(6)),
                                         ONE(GoalSample, aim_angles, ANGLE(YAW_BITS, 3)),
                                         ONE(GoalSample, look_weight, DIFFERENCE(6)),
                                         ONE(GoalSample, look_point, DIFFERENCE(6)),
                                         ONE(GoalSample, planted, DIFFERENCE(6)),
                                         LIST(GoalSample, reaches, LIMB_COUNT, GROUP(reach_coding)),
                                         {0}};

static const CodedField ragdoll_coding[] = {
    ONE(RagdollSample, stage, FIXED(2)),
    ONE(RagdollSample, bones, FIXED(RAGDOLL_BONES)),
    ONE(RagdollSample, time, DIFFERENCE(5)),
    ONE(RagdollSample, fade, NUMBER(6)),
    ONE(RagdollSample, fade_from, NUMBER(7)),
    ONE(RagdollSample, hips, DIFFERENCE(4)),
    ONE(RagdollSample, parents, FIXED(4)),
    LIST(RagdollSample, turns, RAGDOLL_BONES, DIFFERENCE(4)),
    {0}};

static const CodedField rare_coding[] = {
    ONE(RareSample, frame, DIFFERENCE(7)),
    ONE(RareSample, size, DIFFERENCE(6)),
    ONE(RareSample, clock_rate, DIFFERENCE(6)),
    ONE(RareSample, later_abilities, MASK(3)),
    LIST(RareSample, states, ANIMATOR_MAX_LAYERS - 1, GROUP(state_coding)),
    LIST(RareSample, phases, ANIMATOR_MAX_LAYERS - 1, FIXED(PHASE_BITS)),
    ONE(RareSample, goals, GROUP(goal_coding)),
    ONE(RareSample, ragdoll, GROUP(ragdoll_coding)),
    {0}};

static const CodedField character_coding[] = {
    ONE(CharacterSample, phase, FIXED(PHASE_BITS)),
    ONE(CharacterSample, yaw, ANGLE(YAW_BITS, 5)),
    ONE(CharacterSample, look, ANGLE(LOOK_BITS, 2)),
    ONE(CharacterSample, flags, MASK(0)),
    ONE(CharacterSample, abilities, MASK(3)),
    ONE(CharacterSample, state, GROUP(state_coding)),
    LIST(CharacterSample, inputs, ANIMATOR_MAX_INPUTS, DIFFERENCE(7)),
    ONE(CharacterSample, rare, GROUP(rare_coding)),
    {0}};

static const CodedField *coding_of(ObjectKey key) {
    return key_is_body(key) ? body_coding : character_coding;
}

static bool words_differ(const uint32_t *a, const uint32_t *b, size_t count) {
    return count == 1 ? *a != *b : memcmp(a, b, count * sizeof *a) != 0;
}

static void write_word(BitWriter *bits, const CodedField *field, uint32_t word, uint32_t base) {
    uint32_t half = 1u << field->bits >> 1;
    switch (field->coding) {
    case CODING_DIFFERENCE: put_signed(bits, (int32_t)(word - base), field->order); break;
    case CODING_ANGLE:
        put_signed(bits, (int64_t)((word - base + half) & (2 * half - 1)) - half, field->order);
        break;
    case CODING_NUMBER: put_unsigned(bits, word, field->order); break;
    case CODING_FIXED: put_bits(bits, word, field->bits); break;
    default:
        for (uint32_t rest = word ^ base; rest; put_flag(bits, rest &= rest - 1))
            put_unsigned(bits, (uint64_t)__builtin_ctz(rest), field->order);
    }
}

static uint32_t read_word(BitReader *bits, const CodedField *field, uint32_t base) {
    switch (field->coding) {
    case CODING_DIFFERENCE: return base + (uint32_t)get_signed(bits, field->order);
    case CODING_ANGLE:
        return (base + (uint32_t)get_signed(bits, field->order)) & ((1u << field->bits) - 1);
    case CODING_NUMBER: return (uint32_t)get_at_most(bits, field->order, INT32_MAX);
    case CODING_FIXED: return get_bits(bits, field->bits);
    default:
        do base ^= 1u << get_at_most(bits, field->order, 31);
        while (get_flag(bits));
        return base;
    }
}

/* A list ends after its last item that has changed. */
static void write_fields(BitWriter *bits, const CodedField *field, const uint32_t *words,
                         const uint32_t *base) {
    for (; field->coding; field++) {
        size_t size = field->size, at = field->offset, end = at + size * field->count;
        while (at < end && put_flag(bits, words_differ(words + at, base + at, end - at))) {
            while (at + size < end && !put_flag(bits, words_differ(words + at, base + at, size)))
                at += size;
            if (field->members) write_fields(bits, field->members, words + at, base + at);
            for (size_t i = at; !field->members && i < at + size; i++)
                write_word(bits, field, words[i], base[i]);
            at += size;
        }
    }
}

/* `words` begin as the baseline's. */
static void read_fields(BitReader *bits, const CodedField *field, uint32_t *words) {
    for (; field->coding; field++) {
        size_t size = field->size, at = field->offset, end = at + size * field->count;
        while (at < end && get_flag(bits)) {
            while (at + size < end && !get_flag(bits)) at += size;
            if (field->members) read_fields(bits, field->members, words + at);
            for (size_t i = at; !field->members && i < at + size; i++)
                words[i] = read_word(bits, field, words[i]);
            at += size;
        }
    }
}

enum { MOVE_ORDER = 5, CORNER_ORDER = 2, AGE_ORDER = 3, KEY_ORDER = 7 };

/* A body's steps are finer, and so it takes more of them. */
static int order_for(ObjectKey key, int order) { return key_is_body(key) ? order + 3 : order; }

/* Much motion is level. */
static void write_offset(BitWriter *bits, const int64_t *steps, const int64_t *from, int order) {
    put_signed(bits, steps[0] - from[0], order);
    put_signed(bits, steps[2] - from[2], order);
    if (put_flag(bits, steps[1] != from[1])) put_signed(bits, steps[1] - from[1], order);
}

/* Adds to `steps`. A place in a parent's frame may be across the world from its origin. */
static void read_offset(BitReader *bits, ObjectKey key, int64_t *steps, int order) {
    steps[0] += get_signed(bits, order);
    steps[2] += get_signed(bits, order);
    if (get_flag(bits)) steps[1] += get_signed(bits, order);
    double limit = (key_is_body(key) ? 1 : 4) * GAIT_MAX_COORDINATE * position_steps(key);
    for (int i = 0; i < 3; i++) bits->reader->failed |= fabs((double)steps[i]) > limit;
}

static void write_frame(BitWriter *bits, const Place *place, const Place *from) {
    if (!put_flag(bits, !places_are_joined(place, from))) return;
    put_unsigned(bits, place->parent, KEY_ORDER);
    put_signed(bits, (int32_t)(place->teleports - from->teleports), 0);
}

/* Changes `place`. */
static void read_frame(BitReader *bits, ObjectKey key, Place *place) {
    if (!get_flag(bits)) return;
    place->parent = get_unsigned(bits, KEY_ORDER);
    place->teleports += (uint32_t)get_signed(bits, 0);
    bits->reader->failed |=
        place->parent && (key_is_body(key) || place->parent == key || !key_is_valid(place->parent));
}

/* A corner is expected on the line from the baseline to the later place, or else at whichever of
 * those is in its frame. Its tick lies between theirs. */
static void expect_corner(const Place *corner, const Place *later, const Place *baseline,
                          int64_t steps[3]) {
    bool has_baseline = baseline->tick && places_are_joined(corner, baseline);
    bool has_later = places_are_joined(corner, later);
    for (int i = 0; i < 3; i++) {
        int64_t back = has_baseline ? baseline->steps[i] - later->steps[i] : 0;
        if (has_later) back = back * (later->tick - corner->tick) / (later->tick - baseline->tick);
        steps[i] = later->steps[i] + back;
    }
}

void update_write(BitWriter *bits, ObjectKey key, const Sample *sample, const Trail *trail,
                  const Sample *baseline, Tick baseline_tick) {
    Place later = sample->place, base = baseline->place;
    later.tick = trail->tick, base.tick = baseline_tick;
    write_frame(bits, &later, &base);
    write_offset(bits, later.steps, base.steps, order_for(key, MOVE_ORDER));
    for (const Place *corner = trail->corners;
         put_flag(bits, corner < trail->corners + trail->count && corner->tick > baseline_tick);
         later = *corner++) {
        int64_t expected[3];
        expect_corner(corner, &later, &base, expected);
        put_unsigned(bits, later.tick - corner->tick - 1, AGE_ORDER);
        write_frame(bits, corner, &later);
        write_offset(bits, corner->steps, expected, order_for(key, CORNER_ORDER));
    }
    write_fields(bits, coding_of(key), (const uint32_t *)&sample->body,
                 (const uint32_t *)&baseline->body);
}

static void read_trail(BitReader *bits, ObjectKey key, const Place *later, const Place *baseline,
                       Trail *trail) {
    Reader *reader = bits->reader;
    trail->tick = later->tick, trail->count = 0;
    while (!reader->failed && get_flag(bits)) {
        Tick gap = 1 + (Tick)get_at_most(bits, AGE_ORDER, MAX_CORNER_AGE);
        reader->failed |= trail->count == MAX_CORNERS || gap >= later->tick - baseline->tick;
        if (reader->failed) return;
        Place *corner = &trail->corners[trail->count++];
        *corner = *later;
        corner->tick -= gap;
        read_frame(bits, key, corner);
        expect_corner(corner, later, baseline, corner->steps);
        read_offset(bits, key, corner->steps, order_for(key, CORNER_ORDER));
        later = corner;
    }
}

void update_read(BitReader *bits, ObjectKey key, Tick tick, const Sample *baseline, Sample *sample,
                 Trail *trail) {
    memcpy(sample, baseline, sample_size(key));
    sample->place.tick = tick;
    read_frame(bits, key, &sample->place);
    read_offset(bits, key, sample->place.steps, order_for(key, MOVE_ORDER));
    read_trail(bits, key, &sample->place, &baseline->place, trail);
    read_fields(bits, coding_of(key), (uint32_t *)&sample->body);
}

bool samples_differ(ObjectKey key, const Sample *a, const Sample *b) {
    size_t start = key_is_body(key) ? offsetof(Sample, body) : offsetof(Sample, character.yaw);
    return memcmp(a, b, offsetof(Place, tick)) != 0 ||
           memcmp((const char *)a + start, (const char *)b + start, sample_size(key) - start) != 0;
}
