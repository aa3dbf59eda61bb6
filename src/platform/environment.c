#include "platform/environment.h"

#include <locale.h>
#include <stdint.h>

/* <fenv.h> knows nothing of flush-to-zero, and takes a hundred times as long as these. */
#if defined(__x86_64__)

typedef struct FloatMode {
    uint32_t sse;
    uint16_t x87; /* the C library rounds text by it */
} FloatMode;

enum { SSE_EXCEPTION_FLAGS = 0x3f, X87_ROUNDING_AND_MASKS = 0xc3f };
static const FloatMode STANDARD_MODE = {0x1f80, 0x37f};

static FloatMode get_float_mode(void) {
    /* Apart, as one load of both would have to wait for the two stores to finish. */
    uint32_t sse;
    uint16_t x87;
    __asm__ volatile("stmxcsr %0; fnstcw %1" : "=m"(sse), "=m"(x87));
    return (FloatMode){sse, x87};
}

/* An x87 flag left raised would trap as soon as it was unmasked. */
static void set_float_mode(FloatMode mode) {
    __asm__ volatile("ldmxcsr %0; fnclex; fldcw %1" : : "m"(mode.sse), "m"(mode.x87) : "memory");
}

static bool is_standard(FloatMode mode) {
    return (mode.sse & ~SSE_EXCEPTION_FLAGS) == STANDARD_MODE.sse &&
           !((mode.x87 ^ STANDARD_MODE.x87) & X87_ROUNDING_AND_MASKS);
}

#elif defined(__aarch64__)

typedef uint64_t FloatMode;
static const FloatMode STANDARD_MODE = 0;

static FloatMode get_float_mode(void) {
    FloatMode mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}

static void set_float_mode(FloatMode mode) {
    __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory");
}

static bool is_standard(FloatMode mode) { return mode == STANDARD_MODE; }

#elif defined(__wasm__)

/* WebAssembly has only the one mode. */
typedef bool FloatMode;
static const FloatMode STANDARD_MODE = true;
static FloatMode get_float_mode(void) { return STANDARD_MODE; }
static void set_float_mode(FloatMode mode) { (void)mode; }
static bool is_standard(FloatMode mode) { return mode; }

#else
#error "Gait cannot set this processor's floating-point mode"
#endif

#ifdef _WIN32

/* A thread cannot have its own here, so Lua is built to ignore it: see cmake/lua_windows.h. */
typedef char Locale;
static void enter_c_locale(const Locale *locale) { (void)locale; }
static void leave_c_locale(const Locale *locale) { (void)locale; }

#else

typedef struct Locale {
    locale_t host, c;
} Locale;

/* C libraries keep "C" in static storage, so making it cannot fail, and it need not be freed. */
static void enter_c_locale(Locale *locale) {
    if (!locale->c) locale->c = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    locale->host = uselocale(locale->c);
}

static void leave_c_locale(const Locale *locale) { uselocale(locale->host); }

#endif

typedef struct Environment {
    int depth;
    FloatMode mode; /* the host's, while depth is above 0 */
    Locale locale;
} Environment;

/* NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): so is what it stands for */
static _Thread_local Environment this_thread;

static void replace_hosts(Environment *environment) {
    environment->mode = get_float_mode();
    if (!is_standard(environment->mode)) set_float_mode(STANDARD_MODE);
    enter_c_locale(&environment->locale);
}

static void restore_hosts(const Environment *environment) {
    leave_c_locale(&environment->locale);
    if (!is_standard(environment->mode)) set_float_mode(environment->mode);
}

void environment_enter(void) {
    if (this_thread.depth++ == 0) replace_hosts(&this_thread);
}

void environment_leave(void) {
    if (--this_thread.depth == 0) restore_hosts(&this_thread);
}

int environment_suspend(void) {
    int depth = this_thread.depth;
    this_thread.depth = 0;
    if (depth) restore_hosts(&this_thread);
    return depth;
}

void environment_resume(int depth) {
    this_thread.depth = depth;
    if (depth) replace_hosts(&this_thread);
}

bool environment_float_mode_is_standard(void) { return is_standard(get_float_mode()); }
