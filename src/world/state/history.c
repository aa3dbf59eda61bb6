#include "world/state/history.h"

#include "world/definitions/settings.h"

/* How many sixtieths of a second began during this tick. */
static size_t samples_due(double moment, double rate, double tick_rate) {
    if (tick_rate == 60 && rate == 1) return 1;
    double now = moment * 60 / tick_rate;
    double before = (moment - rate) * 60 / tick_rate;
    return (size_t)(floor(now) - floor(before));
}

static bool reserve(InputHistory *history, size_t length) {
    if (length <= history->capacity) return true;
    InputSample *samples = memory_realloc(history->samples, length * sizeof *samples);
    if (!samples) return false;
    history->samples = samples;
    history->capacity = (uint16_t)length;
    return true;
}

static bool is_newest(const InputHistory *history, InputSample sample) {
    if (history->count == 0) return false;
    const InputSample *newest = &history->newest;
    return newest->input[0] == sample.input[0] && newest->input[1] == sample.input[1] &&
           newest->raw[0] == sample.raw[0] && newest->raw[1] == sample.raw[1];
}

static void append(InputHistory *history, InputSample sample, size_t length) {
    InputSample *items = history->samples;
    size_t count = history->count, kept = count < length ? count : length - 1;
    size_t repeats = is_newest(history, sample) ? history->repeats + 1 : 0;
    /* Zero may differ from minus zero in its bits, which a skipped append would not have stored. */
    if (repeats) sample = history->newest;
    memmove(items, items + count - kept, kept * sizeof *items);
    items[kept] = history->newest = sample;
    history->count = (uint16_t)(kept + 1);
    history->repeats = (uint16_t)(repeats < kept ? repeats : kept);
}

static void drop_newest(InputHistory *history) {
    size_t count = --history->count;
    if (count > 0) history->newest = history->samples[count - 1];
    history->repeats = 0;
}

bool history_record(InputHistory *history, double moment, double rate, double tick_rate,
                    InputSample sample, size_t length) {
    bool is_steady = history->count == length && history->repeats + 1u == length;
    if (is_steady && is_newest(history, sample)) return true;
    if (!reserve(history, length)) return false;
    /* Between samples, at a high tick rate, the newest is kept up to date. */
    size_t due = samples_due(moment, rate, tick_rate);
    if (due == 0 && is_newest(history, sample)) return true;
    if (due == 0 && history->count > 0) drop_newest(history);
    do append(history, sample, length);
    while (due-- > 1);
    return true;
}

InputSample history_average(const InputHistory *history) {
    InputSample average = {0};
    size_t count = history->count;
    for (int axis = 0; axis < 2 && count > 0; axis++) {
        double input = 0, raw = 0;
        for (size_t i = 0; i < count; i++) {
            input += history->samples[i].input[axis];
            raw += history->samples[i].raw[axis];
        }
        average.input[axis] = (float)(input / (double)count);
        average.raw[axis] = (float)(raw / (double)count);
    }
    return average;
}

void write_history(const InputHistory *history, Writer *writer) {
    write_u32(writer, (uint32_t)history->count);
    write_bytes(writer, history->samples, history->count * sizeof(InputSample));
}

void read_history(InputHistory *history, Reader *reader) {
    uint32_t count = read_count(reader);
    reader->failed |= count > MAX_HISTORY || !reserve(history, count);
    for (uint32_t i = 0; i < count && !reader->failed; i++) {
        InputSample sample;
        read_bytes(reader, &sample, sizeof sample);
        float sum = sample.input[0] + sample.input[1] + sample.raw[0] + sample.raw[1];
        reader->failed |= !isfinite(sum);
        history->samples[history->count++] = history->newest = sample;
    }
}
