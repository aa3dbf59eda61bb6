/* Trigonometry and exponentials that give the same bits on every processor, which libm's do not.
 * The simulation uses only these; sqrt, floor and fmod are exact everywhere already. That also
 * rules out the cglm functions that take or give an angle: see math/rotation.h. */
#pragma once

#define PI 3.14159265358979323846
#define RADIANS_PER_DEGREE (PI / 180)
#define DEGREES_PER_RADIAN (180 / PI)

typedef struct SinCos {
    double sin, cos;
} SinCos;

/* Exactly 0 and ±1 at multiples of 90°. */
SinCos sincos_degrees(double degrees);
double atan2_degrees(double y, double x);

/* In radians, as their namesakes in libm. */
double exact_sin(double x);
double exact_cos(double x);
double exact_tan(double x);
double exact_asin(double x);
double exact_acos(double x);
double exact_atan2(double y, double x);
double exact_exp(double x);
double exact_log(double x);
double exact_pow(double base, double exponent);
