#include "proxies/view_clock.h"

/* Seconds: a longer gap is an outage, which no delay worth having would bridge. */
#define MAX_GAP 0.25

/* Ticks of delay that are given up on each tick, while the gaps are shorter than they were. */
#define RELAXATION 0.005

/* The view runs this much faster or slower for each tick that it is out, up to the limit. More than
 * that would be seen in the way that characters move. */
#define GAIN 0.02
#define MAX_PACE_CHANGE 0.1

/* Seconds: a view that is further behind skips ahead. */
#define MAX_CATCH_UP 0.25

void view_clock_advance(ViewClock *clock, const World *world) {
    if (!clock->newest) return;
    double rate = world->state.tick_rate, interval = proxy_interval(world);
    double lag = ++clock->age - clock->newest;
    /* Until it has seen how sections arrive, it allows for one gap. */
    if (clock->age == 1) clock->lag = lag + 2 * interval;
    clock->lag = fmin(fmax(clock->lag - RELAXATION, lag), lag + MAX_GAP * rate);
    double wanted = clock->age - clock->lag - interval, error = wanted - (clock->view + 1);
    if (clock->age == 1 || error > MAX_CATCH_UP * rate)
        clock->view = fmax(wanted, 0);
    else
        clock->view += 1 + fmax(-MAX_PACE_CHANGE, fmin(GAIN * error, MAX_PACE_CHANGE));
    clock->view = fmin(clock->view, clock->newest);
}

double max_view_delay(const World *world) {
    return (MAX_GAP + MAX_CATCH_UP) * world->state.tick_rate + proxy_interval(world);
}
