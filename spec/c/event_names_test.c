/* A game may make up its events' names as it goes. */
#include "host/archive.h"
#include "test.h"

#include "gait/scene.h"

#include <stdio.h>
#include <string.h>

static void a_hundred_thousand_names_all_reach_c_with_their_arguments(void **state) {
    (void)state;
    const ArchiveFile archive[] = {
        {"/main.lua", .bytes = "return require('gait').scene { state = { sent = 0 },\n"
                               "  setup = function(world) world:character { name = 'hero' } end,\n"
                               "  update = function(self, world) for _ = 1, 5000 do\n"
                               "    world:find('hero'):emit('hit_' .. self.sent, self.sent)\n"
                               "    self.sent = self.sent + 1\n"
                               "  end end }"},
        {0}};
    GaitWorldDef def = gait_world_def_default();
    def.files = archive_files(archive);
    GaitScene *scene;
    assert_int_equal(gait_scene_open("main.lua", &def, &scene), GAIT_OK);
    GaitWorld *world = gait_scene_world(scene);
    int heard = 0;
    for (int tick = 0; tick < 20; tick++) {
        assert_int_equal(gait_world_step(world), GAIT_OK);
        size_t count;
        const GaitEvent *events = gait_world_events(world, &count);
        for (const GaitEvent *event = events; event < events + count; event++) {
            if (strncmp(event->name, "hit_", 4) != 0) continue;
            char name[20];
            snprintf(name, sizeof name, "hit_%d", heard);
            assert_string_equal(event->name, name);
            assert_int_equal(event->argument_count, 1);
            assert_int_equal(event->arguments[0].integer, heard++);
        }
    }
    assert_int_equal(heard, 100000);
    gait_scene_close(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hundred_thousand_names_all_reach_c_with_their_arguments)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
