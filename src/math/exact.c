#include "math/exact.h"

#include <math.h>
#include <sleef.h>

SinCos sincos_degrees(double degrees) {
    if (!(fabs(degrees) <= 720)) degrees = fmod(degrees, 360);
    if (isnan(degrees)) return (SinCos){NAN, NAN};
    int quarters = (int)(degrees / 90 + (degrees < 0 ? -0.5 : 0.5));
    Sleef_double_2 rest =
        Sleef_cinz_sincosd1_u35purec((degrees - 90.0 * quarters) * RADIANS_PER_DEGREE);
    switch (quarters & 3) {
    case 0: return (SinCos){rest.x, rest.y};
    case 1: return (SinCos){rest.y, -rest.x};
    case 2: return (SinCos){-rest.x, -rest.y};
    default: return (SinCos){-rest.y, rest.x};
    }
}

double atan2_degrees(double y, double x) {
    /* Keys and held sticks give these most often. */
    if (y == 0) return x < 0 ? 180 : 0;
    if (x == 0) return y < 0 ? -90 : 90;
    /* As do the turns of one tick. The next term of this series is below the rounding. */
    if (fabs(y) < 0.01 * x) {
        double t = y / x, square = t * t;
        return t * (1 - square * (1.0 / 3 - square * (1.0 / 5 - square / 7))) * DEGREES_PER_RADIAN;
    }
    return Sleef_cinz_atan2d1_u35purec(y, x) * DEGREES_PER_RADIAN;
}

double exact_sin(double x) { return Sleef_cinz_sind1_u10purec(x); }
double exact_cos(double x) { return Sleef_cinz_cosd1_u10purec(x); }
double exact_tan(double x) { return Sleef_cinz_tand1_u10purec(x); }
double exact_asin(double x) { return Sleef_cinz_asind1_u10purec(x); }
double exact_acos(double x) { return Sleef_cinz_acosd1_u10purec(x); }
double exact_atan2(double y, double x) { return Sleef_cinz_atan2d1_u10purec(y, x); }
double exact_exp(double x) { return Sleef_cinz_expd1_u10purec(x); }
double exact_log(double x) { return Sleef_cinz_logd1_u10purec(x); }
double exact_pow(double base, double exponent) { return Sleef_cinz_powd1_u10purec(base, exponent); }
