/* Deciding whether a link holds. The library plays it; the verdict is kept by a hash of all that
 * went into that, so a change to the world costs only the proofs that it is near. */
#pragma once

#include "navigation/links/link.h"

/* A character as link_description gives it. */
typedef struct LinkSubject {
    Value description;
    uint64_t hash;
} LinkSubject;

/* Sets its `run_up` and `holds`. Returns whether those stand for as long as no body is changed. */
bool link_prove(const LinkContext *context, const LinkSubject *subject, Map *verdicts, Link *link);

/* Owned plain data, as scripts get it: { ability, name, from, to, run_up, style, lift }. */
GaitStatus link_to_value(const Link *link, Value *out);
