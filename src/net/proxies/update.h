/* An update is an object's sample and trail, coded as differences from a baseline: a sample that
 * the client has acknowledged. */
#pragma once

#include "proxies/bits.h"
#include "proxies/trail.h"

/* A client keeps this many of an object's samples, and so the baseline has to be among them. */
enum { KEPT_SAMPLES = 32 };

/* The baseline of an object that has none. */
extern const Sample ZERO_SAMPLE;

/* `baseline_tick` is when that was sent, or 0. Corners from before then are left out. */
void update_write(BitWriter *bits, ObjectKey key, const Sample *sample, const Trail *trail,
                  const Sample *baseline, Tick baseline_tick);

/* Any sample that it gives can be shown, and is within the world. */
void update_read(BitReader *bits, ObjectKey key, Tick tick, const Sample *baseline, Sample *sample,
                 Trail *trail);

/* Whether a client that has the one needs the other. */
bool samples_differ(ObjectKey key, const Sample *a, const Sample *b);
