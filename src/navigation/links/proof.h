/* Deciding whether a link holds. The library plays it; the verdict is kept by a hash of all that
 * went into that, so a change to the world costs only the proofs that it is near. */
#pragma once

#include "navigation/links/link.h"

/* A character as link_description gives it. */
typedef struct LinkSubject {
    Value description;
    uint64_t hash;
} LinkSubject;

typedef struct Prover {
    LinkSubject subject;
    Map *verdicts;
    uint32_t plays_left; /* each proof that is not among the verdicts takes one */
} Prover;

typedef enum Certainty {
    CERTAIN,         /* for as long as no body is changed */
    CERTAIN_FOR_NOW, /* a surface near it may be changed unseen, or memory has run out */
    GUESSED          /* there were no plays left, and it is taken to hold */
} Certainty;

/* Sets its `run_up` and `holds`. */
Certainty link_prove(const LinkContext *context, Prover *prover, Link *link);

/* Owned plain data, as scripts get it: { ability, name, from, to, run_up, style, lift }. */
GaitStatus link_to_value(const Link *link, Value *out);
