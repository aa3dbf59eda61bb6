#include "import/humanoid/names.h"

#include "base/text.h"

#include <string.h>

#define NAME_MAX_LETTERS 64

typedef enum NamedSide { NAMED_LEFT = SIDE_LEFT, NAMED_RIGHT = SIDE_RIGHT, NAMED_CENTRE } NamedSide;

/* "mixamorig:LeftForeArm" is on the left, and has the words "fore" and "arm". */
typedef struct JointName {
    char letters[NAME_MAX_LETTERS]; /* its words in lower case, with nothing between them */
    uint64_t word_starts;           /* a bit for each letter */
    NamedSide side;
    bool marked_control; /* as by "IK" */
    bool marked_animal;  /* it is a front or a hind leg's */
} JointName;

/* Lists of words have a space on each side of each. */
static const char NOISE[] = " def bone joint jnt bn bind skin stretch bend finger f m c j b x ";
static const char CONTROLS[] = " ik fk mch org ctrl ctl control pole target tweak vis wgt ";

/* The names of a joint, the surest first. One that starts with '?' means several things, and counts
 * only where no other joint of that side has it. In this order, "leg" is the shin unless there is a
 * better one, and "shoulder" is the upper arm unless there is a better one. */
static const struct {
    HumanoidJoint joint;
    const char *names;
} VOCABULARY[] = {
    {HUMANOID_HIPS, " hips pelvis hip "},
    {HUMANOID_NECK, " neck lowerneck necklower necktwist "},
    {HUMANOID_HEAD, " head "},
    {HUMANOID_SHIN_L, " shin calf lowerleg leglower lowleg loleg knee tibia ?leg "},
    {HUMANOID_THIGH_L, " thigh upperleg legupper upleg femur ?leg hip "},
    {HUMANOID_FOOT_L, " ankle foot "},
    {HUMANOID_TOE_L, " toebase ball toes toe foot "},
    {HUMANOID_FOREARM_L, " forearm lowerarm armlower lowarm loarm elbow radius "},
    {HUMANOID_UPPER_ARM_L, " upperarm armupper uparm humerus ?arm shoulder shldr "},
    {HUMANOID_HAND_L, " wrist hand "},
    {HUMANOID_SHOULDER_L, " clavicle collar shoulder scapula "},
    {HUMANOID_FINGERS_L, " thumb thumbmetacarpal thumbproximal "},
    {HUMANOID_FINGERS_L + 1 * HUMANOID_FINGER_JOINTS, " index indexproximal "},
    {HUMANOID_FINGERS_L + 2 * HUMANOID_FINGER_JOINTS, " middle mid middleproximal "},
    {HUMANOID_FINGERS_L + 3 * HUMANOID_FINGER_JOINTS, " ring ringproximal "},
    {HUMANOID_FINGERS_L + 4 * HUMANOID_FINGER_JOINTS, " little pinky littleproximal "},
};

typedef struct Word {
    const char *letters;
    size_t length;
} Word;

/* The next word of a list, which is empty at the end. */
static Word take_listed(const char **list) {
    Word word = {*list + 1, strcspn(*list + 1, " ")};
    *list += word.length ? word.length + 1 : 0;
    return word;
}

static bool is_listed(Word word, const char *list) {
    for (Word listed; (listed = take_listed(&list)).length;)
        if (listed.length == word.length && memcmp(listed.letters, word.letters, word.length) == 0)
            return true;
    return false;
}

static bool is_upper(char letter) { return letter >= 'A' && letter <= 'Z'; }
static bool is_lower(char letter) { return letter >= 'a' && letter <= 'z'; }

/* Capitals make one word, but for the last of them if small letters follow it: "IKFoot". */
static size_t word_length(const char *text) {
    size_t length = 0;
    while (is_upper(text[length])) length++;
    if (length > 1) return length - is_lower(text[length]);
    while (is_lower(text[length])) length++;
    return length;
}

/* How many letters at its start give a side, as in "lefthand" and "rfemur". */
static size_t side_length(Word word) {
    static const char *const SIDES[] = {"left", "right"};
    for (size_t i = 0; i < COUNT_OF(SIDES); i++)
        if (strncmp(word.letters, SIDES[i], strlen(SIDES[i])) == 0) return strlen(SIDES[i]);
    if (*word.letters != 'l' && *word.letters != 'r') return 0;
    Word rest = {word.letters + 1, word.length - 1};
    for (size_t i = 0; i < COUNT_OF(VOCABULARY); i++)
        if (is_listed(rest, VOCABULARY[i].names)) return 1;
    return rest.length == 0;
}

static void add_word(JointName *name, Word word) {
    size_t side = side_length(word), end = strlen(name->letters);
    if (side) name->side = *word.letters == 'l' ? NAMED_LEFT : NAMED_RIGHT;
    word = (Word){word.letters + side, word.length - side};
    name->marked_control |= is_listed(word, CONTROLS);
    name->marked_animal |= is_listed(word, " front back hind rear ");
    if (!word.length || is_listed(word, NOISE) || end + word.length >= NAME_MAX_LETTERS) return;
    name->word_starts |= UINT64_C(1) << end;
    memcpy(name->letters + end, word.letters, word.length);
}

static JointName name_read(const char *text) {
    JointName name = {.side = NAMED_CENTRE};
    for (const char *at = text; *at; at++)
        if (*at == ':' || *at == '|') text = at + 1;
    while (*text) {
        size_t length = word_length(text);
        char letters[NAME_MAX_LETTERS] = {0};
        for (size_t i = 0; i < length && i + 1 < sizeof letters; i++)
            letters[i] = lower_case(text[i]);
        if (length) add_word(&name, (Word){letters, strlen(letters)});
        text += length ? length : 1;
    }
    return name;
}

/* The most words at the end of a name that are in the vocabulary: "forearm" rather than "arm". */
static Word known_ending(const JointName *name) {
    size_t length = strlen(name->letters);
    for (size_t start = 0; start < length; start++) {
        Word ending = {name->letters + start, length - start};
        if (!(name->word_starts >> start & 1)) continue;
        if (is_listed(ending, " leg arm ")) return ending;
        for (size_t i = 0; i < COUNT_OF(VOCABULARY); i++)
            if (is_listed(ending, VOCABULARY[i].names)) return ending;
    }
    return (Word){"", 0};
}

typedef struct Candidate {
    JointName name;
    Word ending;
    int rank; /* the higher the likelier to be part of the body; 0 cannot be, or is taken */
} Candidate;

static int rank_of(const Figure *figure, int32_t joint, const JointName *name) {
    const FigureJoint *own = &figure->joints[joint];
    if (name->marked_animal) return 0;
    if (own->deforms && (figure->skin.count || !name->marked_control)) return 2;
    bool is_bone = own->carries || figure->rig->skeleton.items[joint].bone;
    /* A bone with no weights is as good as any, where it hangs from one that has them. */
    if (is_bone && !name->marked_control && figure->joints[figure_parent(figure, joint)].deforms)
        return 2;
    return is_bone && !name->marked_control;
}

static int32_t find_named(const Figure *figure, const Candidate *candidates, Word word,
                          NamedSide side, int rank) {
    bool must_be_alone = *word.letters == '?';
    word = (Word){word.letters + must_be_alone, word.length - must_be_alone};
    int32_t found = NO_JOINT;
    for (int32_t i = figure->count - 1; i > 0; i--) {
        const Candidate *candidate = &candidates[i];
        if (candidate->rank != rank || candidate->name.side != side ||
            candidate->ending.length != word.length ||
            memcmp(candidate->ending.letters, word.letters, word.length) != 0)
            continue;
        if (must_be_alone && found != NO_JOINT) return NO_JOINT;
        found = i;
    }
    return found;
}

static int32_t find_best(const Figure *figure, const Candidate *candidates, const char *names,
                         NamedSide side, int min_rank) {
    for (int rank = 2; rank >= min_rank; rank--) {
        const char *list = names;
        for (Word word; (word = take_listed(&list)).length;) {
            int32_t found = find_named(figure, candidates, word, side, rank);
            if (found != NO_JOINT) return found;
        }
    }
    return NO_JOINT;
}

/* Toes may be named as fingers are. */
static void rule_out_under(const Figure *figure, Candidate *candidates, int32_t joint) {
    for (int32_t i = joint; joint != NO_JOINT && i < figure->count; i++)
        if (figure_is_under(figure, i, joint)) candidates[i].rank = 0;
}

static void map_joint(const Figure *figure, Candidate *candidates, size_t entry, Side side,
                      int32_t *map) {
    HumanoidJoint left = VOCABULARY[entry].joint, joint = humanoid_on_side(left, side);
    bool is_central = left < HUMANOID_THIGH_L;
    if (is_central && side == SIDE_RIGHT) return;
    if (left == HUMANOID_FINGERS_L)
        rule_out_under(figure, candidates, map[humanoid_on_side(HUMANOID_FOOT_L, side)]);
    /* Controls are often called "hips", "neck" and "head", with nothing to mark them. */
    if (map[joint] == NO_JOINT)
        map[joint] = find_best(figure, candidates, VOCABULARY[entry].names,
                               is_central ? NAMED_CENTRE : (NamedSide)side, is_central ? 2 : 1);
    if (map[joint] != NO_JOINT) candidates[map[joint]].rank = 0;
}

bool map_by_names(const Figure *figure, int32_t map[HUMANOID_JOINT_COUNT]) {
    Candidate *candidates = memory_calloc((size_t)figure->count, sizeof(Candidate));
    if (!candidates) return false;
    for (int32_t i = 1; i < figure->count; i++) {
        Candidate *candidate = &candidates[i];
        candidate->name = name_read(figure->rig->skeleton.items[i].name);
        candidate->ending = known_ending(&candidate->name);
        candidate->rank = rank_of(figure, i, &candidate->name);
    }
    for (int joint = 0; joint < HUMANOID_JOINT_COUNT; joint++)
        if (map[joint] > 0) candidates[map[joint]].rank = 0;
    for (size_t entry = 0; entry < COUNT_OF(VOCABULARY); entry++)
        for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++)
            map_joint(figure, candidates, entry, side, map);
    memory_free(candidates);
    return true;
}
