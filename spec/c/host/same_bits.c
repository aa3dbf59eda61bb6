/* Prints hashes that must be the same on every target. With an argument, it first sets the most
 * awkward floating-point mode that it can, and a locale: German on Windows, and elsewhere the
 * user's. */
#include "host/archive.h"
#include "host/play.h"

#include <inttypes.h>
#include <locale.h>
#include <stdio.h>

static bool report(const char *name, uint64_t hash) {
    printf("%016" PRIx64 " %s\n", hash, name);
    return hash != 0;
}

int main(int count, char **arguments) {
    (void)arguments;
    GaitWorldDef def = gait_world_def_default(), project = def;
    project.files = archive_files(PROJECT);
    if (count > 1) {
        disturb_float_mode();
        def.threads = 2;
#ifdef _WIN32
        if (!setlocale(LC_ALL, "German")) return 1;
#else
        if (!setlocale(LC_ALL, "")) return 1;
#endif
    }
    static const char *const scenes[] = {"playground", "course",      "parkour",  "planets",
                                         "adventure",  "four_legged", "top_down", "rigs"};
    bool right = report("a crowd", play_crowd(&def, 512, 60));
    for (size_t i = 0; i < sizeof scenes / sizeof *scenes; i++)
        right &= report(scenes[i], play_scene(scenes[i], &def, 900));
    right &= report("a project", play_scene(PROJECT_SCENE, &project, 300));
    right &= report("a runaway", play_runaway("while true do end"));
    return !right;
}
