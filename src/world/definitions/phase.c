#include "world/definitions/phase.h"

const Phase *phases_find(Phases phases, const char *name) {
    for (size_t i = 0; name && i < phases.count; i++)
        if (strcmp(phases.items[i].name, name) == 0) return &phases.items[i];
    return NULL;
}

void phases_describe_unknown(Phases phases, const char *name, const char *ability, Text *text) {
    Suggestion suggestion = {.word = name};
    for (size_t i = 0; i < phases.count; i++)
        suggestion_consider(&suggestion, phases.items[i].name);
    text_add(text, "unknown phase '%.300s' in %s", name, ability);
    text_add_suggestion(text, &suggestion);
}
