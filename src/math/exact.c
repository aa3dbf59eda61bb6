/* Everything here is built from +, -, *, / and sqrt, which IEEE 754 defines to the last bit. Each
 * function brings its argument near zero, and sums a Taylor series until the terms fall below the
 * rounding. */
#include "math/exact.h"

#include "base/array.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

/* The sum of two doubles, the second below the rounding of the first: about 106 bits. */
typedef struct DoubleDouble {
    double high, low;
} DoubleDouble;

/* Knuth's: a + b with no error. */
static inline DoubleDouble two_sum(double a, double b) {
    double sum = a + b, b_part = sum - a;
    return (DoubleDouble){sum, (a - (sum - b_part)) + (b - b_part)};
}

/* Veltkamp's: two halves of 26 bits, whose products are exact. */
static inline DoubleDouble split(double a) {
    double scaled = a * (0x1p27 + 1), high = scaled - (scaled - a);
    return (DoubleDouble){high, a - high};
}

/* Dekker's: a * b with no error. */
static inline DoubleDouble two_product(double a, double b) {
    DoubleDouble x = split(a), y = split(b);
    double product = a * b;
    return (DoubleDouble){product, x.high * y.high - product + x.high * y.low + x.low * y.high +
                                       x.low * y.low};
}

static inline DoubleDouble multiply(DoubleDouble a, DoubleDouble b) {
    DoubleDouble product = two_product(a.high, b.high);
    product.low += a.high * b.low + a.low * b.high;
    return product;
}

/* For |x| below 2^51. */
static inline double nearest_whole(double x) { return (x + 0x1.8p52) - 0x1.8p52; }

/* Horner's rule in x², on pairs of terms, which halves the chain of operations that wait for each
 * other. The coefficients start with that of the highest power. */
static inline double horner(double x, const double *coefficients, size_t count) {
    double square = x * x;
    double sum = count % 2 ? coefficients[0] : coefficients[0] * x + coefficients[1];
#pragma GCC unroll 8
    for (size_t i = 2 - count % 2; i < count; i += 2)
        sum = sum * square + (coefficients[i] * x + coefficients[i + 1]);
    return sum;
}
#define POLYNOMIAL(x, coefficients) horner(x, coefficients, COUNT_OF(coefficients))

static const double HALF_PI[] = {0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54,
                                 -0x1.f1976b7ed8fbcp-110};

/* Of so many quarter turns and `rest` radians, which is within an eighth of a turn. */
static inline SinCos sincos_reduced(int64_t quarters, DoubleDouble rest) {
    static const double sine[] = {
        1.0 / 355687428096000, -1.0 / 1307674368000, 1.0 / 6227020800, -1.0 / 39916800,
        1.0 / 362880,          -1.0 / 5040,          1.0 / 120,        -1.0 / 6};
    static const double cosine[] = {
        1.0 / 20922789888000, -1.0 / 87178291200, 1.0 / 479001600, -1.0 / 3628800,
        1.0 / 40320,          -1.0 / 720,         1.0 / 24};
    double x = rest.high, square = x * x, half = square / 2, start = 1 - half;
    double s = x + (x * square * POLYNOMIAL(square, sine) + rest.low * start);
    double c = start +
               ((1 - start - half) + (square * square * POLYNOMIAL(square, cosine) - x * rest.low));
    const double by_quarter[] = {s, c, -s, -c};
    return (SinCos){by_quarter[quarters & 3], by_quarter[(quarters + 1) & 3]};
}

SinCos sincos_degrees(double degrees) {
    if (!(fabs(degrees) <= 720)) degrees = fmod(degrees, 360);
    if (isnan(degrees)) return (SinCos){NAN, NAN};
    double quarters = nearest_whole(degrees * (1.0 / 90));
    return sincos_reduced((int64_t)quarters,
                          (DoubleDouble){(degrees - 90 * quarters) * RADIANS_PER_DEGREE, 0});
}

static SinCos sincos_radians(double x) {
    if (!isfinite(x)) return (SinCos){NAN, NAN};
    if (x == 0) return (SinCos){x, 1};
    /* So far out, this errs by less than the gap between one double and the next. */
    if (fabs(x) > 0x1p45) x = fmod(x, 2 * PI);
    double quarters = nearest_whole(x * (2 / PI));
    DoubleDouble rest = {x, 0};
    for (size_t i = 0; i < COUNT_OF(HALF_PI); i++) {
        DoubleDouble part = two_product(-quarters, HALF_PI[i]);
        DoubleDouble high = two_sum(rest.high, part.high), sum = two_sum(high.high, part.low);
        rest = two_sum(sum.high, sum.low + high.low + rest.low);
    }
    return sincos_reduced((int64_t)quarters, rest);
}

double exact_sin(double x) { return sincos_radians(x).sin; }
double exact_cos(double x) { return sincos_radians(x).cos; }

double exact_tan(double x) {
    SinCos angle = sincos_radians(x);
    return angle.sin / angle.cos;
}

/* For t from 0 to 1: the angle of the eighth below it, and then the angle that is left. */
static inline double atan_to_one(double t) {
    static const double of_eighths[] = {0.0,
                                        0.12435499454676144,
                                        0.24497866312686414,
                                        0.35877067027057225,
                                        0.4636476090008061,
                                        0.5585993153435624,
                                        0.6435011087932844,
                                        0.7188299996216245,
                                        0.7853981633974483};
    static const double series[] = {1.0 / 17, -1.0 / 15, 1.0 / 13, -1.0 / 11,
                                    1.0 / 9,  -1.0 / 7,  1.0 / 5,  -1.0 / 3};
    int eighths = (int)(8 * t);
    double base = eighths / 8.0, x = (t - base) / (1 + t * base), square = x * x;
    return of_eighths[eighths] + (x + x * square * POLYNOMIAL(square, series));
}

double exact_atan2(double y, double x) {
    if (isnan(x) || isnan(y)) return NAN;
    double across = fabs(y), along = fabs(x), angle;
    if (across == along)
        angle = across == 0 ? 0 : PI / 4;
    else if (across < along)
        angle = atan_to_one(across / along);
    else
        angle = HALF_PI[0] - (atan_to_one(along / across) - HALF_PI[1]);
    if (signbit(x)) angle = PI - (angle - 2 * HALF_PI[1]);
    return copysign(angle, y);
}

double atan2_degrees(double y, double x) {
    /* Keys and held sticks give these most often. */
    if (y == 0) return x < 0 ? 180 : 0;
    if (x == 0) return y < 0 ? -90 : 90;
    return exact_atan2(y, x) * DEGREES_PER_RADIAN;
}

double exact_asin(double x) { return exact_atan2(x, sqrt((1 - x) * (1 + x))); }
double exact_acos(double x) { return exact_atan2(sqrt((1 - x) * (1 + x)), x); }

/* The first part has 40 bits, so that its product with any exponent is exact. */
static const DoubleDouble LOG_OF_TWO = {0x1.62e42fefa2000p-1, 0x1.9ef35793c7673p-41};

static inline double power_of_two(int exponent) {
    uint64_t bits = (uint64_t)(exponent + 1023) << 52;
    double power;
    memcpy(&power, &bits, sizeof power);
    return power;
}

static inline double exp_of_sum(DoubleDouble x) {
    static const double series[] = {1.0 / 87178291200, 1.0 / 6227020800, 1.0 / 479001600,
                                    1.0 / 39916800,    1.0 / 3628800,    1.0 / 362880,
                                    1.0 / 40320,       1.0 / 5040,       1.0 / 720,
                                    1.0 / 120,         1.0 / 24,         1.0 / 6};
    if (isnan(x.high)) return NAN;
    if (fabs(x.high) > 746) return x.high > 0 ? INFINITY : 0; /* beyond every double */
    double twos = nearest_whole(x.high * (1 / LOG_OF_TWO.high));
    DoubleDouble rest = two_sum(x.high - twos * LOG_OF_TWO.high, x.low - twos * LOG_OF_TWO.low);
    DoubleDouble square = two_product(rest.high, rest.high), linear = two_sum(1, rest.high);
    DoubleDouble sum = two_sum(linear.high, square.high / 2);
    double small = square.high * rest.high * POLYNOMIAL(rest.high, series) + square.low / 2;
    double result = sum.high + (small + rest.low * sum.high + linear.low + sum.low);
    /* In two steps, as the whole factor may not be a normal number. */
    int half = (int)twos / 2;
    return result * power_of_two(half) * power_of_two((int)twos - half);
}

double exact_exp(double x) { return exp_of_sum((DoubleDouble){x, 0}); }

/* For a finite x above 0, to about 64 bits, which pow needs. Near 1, log x = 2 (s + s³/3 + s⁵/5 +
 * ...), where s = (x - 1) / (x + 1). */
static DoubleDouble log_as_sum(double x) {
    static const double series[] = {1.0 / 25, 1.0 / 23, 1.0 / 21, 1.0 / 19, 1.0 / 17, 1.0 / 15,
                                    1.0 / 13, 1.0 / 11, 1.0 / 9,  1.0 / 7,  1.0 / 5};
    static const DoubleDouble third = {0x1.5555555555555p-2, 0x1.5555555555555p-56};
    int twos;
    double near_one = frexp(x, &twos);
    if (near_one < 0.7071) {
        near_one *= 2;
        twos--;
    }
    DoubleDouble divisor = two_sum(near_one, 1), s = {(near_one - 1) / divisor.high, 0};
    DoubleDouble back = multiply(s, divisor);
    s.low = (near_one - 1 - back.high - back.low) / divisor.high;
    DoubleDouble square = multiply(s, s);
    DoubleDouble factor =
        two_sum(third.high, square.high * POLYNOMIAL(square.high, series) + third.low);
    DoubleDouble tail = multiply(multiply(square, s), factor), half = two_sum(s.high, tail.high);
    DoubleDouble sum = two_sum(twos * LOG_OF_TWO.high, 2 * half.high);
    return two_sum(sum.high, sum.low + (twos * LOG_OF_TWO.low + 2 * (half.low + s.low + tail.low)));
}

double exact_log(double x) {
    if (!(x > 0)) return x == 0 ? -INFINITY : NAN;
    return isinf(x) ? x : log_as_sum(x).high;
}

static double pow_of_size(double base, double exponent) {
    if (base == 1) return 1;
    /* With such an exponent, even the doubles next to 1 overflow or vanish. */
    if (base == 0 || isinf(base) || fabs(exponent) > 0x1p64)
        return (base > 1) == (exponent > 0) ? INFINITY : 0;
    return exp_of_sum(multiply(log_as_sum(base), (DoubleDouble){exponent, 0}));
}

double exact_pow(double base, double exponent) {
    if (exponent == 0 || base == 1) return 1;
    if (isnan(base) || isnan(exponent)) return NAN;
    if (exponent == 2) return base * base; /* as Lua's ^ has it */
    double size = pow_of_size(fabs(base), exponent);
    if (!signbit(base)) return size;
    if (floor(exponent) != exponent) return base == 0 || isinf(base) ? size : NAN;
    return fabs(fmod(exponent, 2)) == 1 ? -size : size;
}
