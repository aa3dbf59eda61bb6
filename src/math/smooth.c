#include "math/smooth.h"

#include "math/exact.h"

double factor_per_tick(double fraction, double dt) {
    if (fraction >= 1) return 1;
    if (dt == 1.0 / 60) return fraction;
    return 1 - exact_exp(exact_log(1 - fraction) * dt * 60);
}

double smoothing_factor(double time, double dt) { return time > 0 ? 1 - exact_exp(-dt / time) : 1; }
