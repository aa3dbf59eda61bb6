/* A grounded character's recent input: one sample for each 1/60 s, whatever the tick rate. */
#pragma once

#include "base/archive.h"

typedef struct InputSample {
    float input[2], raw[2];
} InputSample;

typedef struct InputHistory {
    InputSample *samples; /* oldest first */
    InputSample newest;   /* a copy of the last, so that a steady tick need not reach for them */
    uint16_t count, capacity;
    uint16_t repeats; /* at least this many of the newest equal the one before them */
} InputHistory;

/* Adds a tick's input, keeping at most `length` samples. False when memory runs out.
 * `moment` and `rate` are those of the character's clock. */
bool history_record(InputHistory *history, double moment, double rate, double tick_rate,
                    InputSample sample, size_t length);

static inline void history_clear(InputHistory *history) { history->count = history->repeats = 0; }

/* How many samples there are, leaving out repeats of the newest. */
static inline size_t history_span(const InputHistory *history) {
    return history->count - history->repeats;
}

/* One of those, from the oldest. */
static inline const InputSample *history_at(const InputHistory *history, size_t index) {
    return index + 1 == history_span(history) ? &history->newest : &history->samples[index];
}

/* All zero where there are no samples. */
InputSample history_average(const InputHistory *history);

void write_history(const InputHistory *history, Writer *writer);
void read_history(InputHistory *history, Reader *reader);
