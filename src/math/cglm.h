/* cglm with its SIMD paths off: they add in another order on each processor, and so round
 * differently. It has no switch for that, but goes by the compiler's macros. The build includes
 * this first in every file that can see cglm. */
#ifndef GAIT_MATH_CGLM_H
#define GAIT_MATH_CGLM_H

/* All that cglm takes from the system, which must see the macros as they are. */
#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#pragma push_macro("__SSE__")
#pragma push_macro("__SSE2__")
#pragma push_macro("__SSE3__")
#pragma push_macro("__SSE4_1__")
#pragma push_macro("__SSE4_2__")
#pragma push_macro("__AVX__")
#pragma push_macro("__ARM_NEON")
#pragma push_macro("__wasm_simd128__")
#undef __SSE__
#undef __SSE2__
#undef __SSE3__
#undef __SSE4_1__
#undef __SSE4_2__
#undef __AVX__
#undef __ARM_NEON
#undef __wasm_simd128__

#include <cglm/struct.h>

#pragma pop_macro("__SSE__")
#pragma pop_macro("__SSE2__")
#pragma pop_macro("__SSE3__")
#pragma pop_macro("__SSE4_1__")
#pragma pop_macro("__SSE4_2__")
#pragma pop_macro("__AVX__")
#pragma pop_macro("__ARM_NEON")
#pragma pop_macro("__wasm_simd128__")

#endif
