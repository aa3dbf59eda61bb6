/* Prints hashes that must be the same on every target. With an argument, it first sets the most
 * awkward floating-point mode that it can, and a locale: German on Windows, and elsewhere the
 * user's. */
#include "host/archive.h"
#include "host/play.h"

#include <inttypes.h>
#include <locale.h>
#include <stdio.h>

#define LIMB(side, top, middle, end, x, y)                                                         \
    "JOINT " side top " {\nOFFSET " x " " y " 1 CHANNELS 2 Xrotation Zrotation\n"                  \
    "JOINT " side middle " {\nOFFSET 1 -37 2 CHANNELS 1 Xrotation\n"                               \
    "JOINT " side end " {\nOFFSET 0 -33 -1 End Site {\nOFFSET 0 -5 13 } } } }\n"

/* The shipped clips on a take's skeleton, and the take on the shipped humanoid. */
/* clang-format off */
static const ArchiveFile RETARGETING[] = {
    {"/game/scenes/main.lua",
     .bytes = "return require('gait').scene {\n"
              "  state = { hands = {} },\n"
              "  setup = function(world)\n"
              "    world:box { center = { 0, -0.5, 0 }, size = { 99, 1, 99 } }\n"
              "    world:character { 'athlete', rig = { 'take.bvh', height = 1.7 },\n"
              "      use_root_motion_position = true }:set_input { forward = 1, horizontal = 0.3 }\n"
              "    world:character { 'humanoid', rig = { 'humanoid', clips = { 'take.bvh' } },\n"
              "      position = { 9, 0, 0 }, use_root_motion_position = true }:play 'take'\n"
              "  end,\n"
              "  update = function(self, world)\n"
              "    for i, character in ipairs(world:characters()) do\n"
              "      self.hands[i] = character:joint 'hand_l' - character:joint 'foot_r'\n"
              "    end\n"
              "  end }"},
    {"/game/scenes/take.bvh",
     .bytes = "HIERARCHY\nROOT Hips {\nOFFSET 0 80 0 CHANNELS 3 Xposition Zposition Yrotation\n"
              LIMB("Left", "UpLeg", "Leg", "Foot", "9", "-4")
              LIMB("Right", "UpLeg", "Leg", "Foot", "-9", "-4")
              "JOINT Spine {\nOFFSET 0 20 0 JOINT Head {\nOFFSET 0 40 2 }\n"
              LIMB("Left", "Arm", "ForeArm", "Hand", "19", "29")
              LIMB("Right", "Arm", "ForeArm", "Hand", "-19", "29")
              "} }\nMOTION\nFrames: 3\nFrame Time: 0.9\n"
              "3 1 20 -21 2 9 17 -3 31 25 9 -33 -19 -8 -41\n"
              "23 61 27 2 1 14 -7 -2 47 3 7 -21 5 -6 -29\n"
              "47 119 31 19 3 28 -23 -1 8 -22 8 -45 27 -9 -17\n"},
    {.path = NULL}};

/* Trips over rubble and a slope, by paths that are queued, and over a door that comes to rest. */
static const ArchiveFile NAVIGATION[] = {
    {"/game/scenes/main.lua",
     .bytes = "local gait = require 'gait'\n"
              "local function place(i) return { i * 37 % 29 - 14, 0.1, i * 53 % 31 - 15 } end\n"
              "return gait.scene {\n"
              "  setup = function(world)\n"
              "    world:box { center = { 0, -0.5, 0 }, size = { 40, 1, 40 } }\n"
              "    world:box { name = 'door', center = { 0, 1, 17 }, size = { 6, 2, 1 },\n"
              "      velocity = { 0, 0, -4 } }\n"
              "    for i = 1, 60 do\n"
              "      local turn = gait.quat({ i % 3, 1, i % 5 }, i * 23)\n"
              "      world:box { center = place(i), size = { 2, 0.7, 1 }, rotation = turn }\n"
              "      world:capsule { center = place(i + 300), radius = 0.4, rotation = turn }\n"
              "    end\n"
              "    for i = 1, 40 do\n"
              "      local walker = world:character { position = { i * 0.9 - 18, 0, 19 },\n"
              "        abilities = { 'jump', { 'navigate', destination = place(i + 600) } } }\n"
              "      walker:start 'navigate'\n"
              "    end\n"
              "  end,\n"
              "  update = function(self, world)\n"
              "    if world.tick == 90 then world:find('door').velocity = { 0, 0, 0 } end\n"
              "  end }"},
    {.path = NULL}};
/* clang-format on */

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
    project.files = archive_files(RETARGETING);
    right &= report("retargeting", play_scene(PROJECT_SCENE, &project, 90));
    project.files = archive_files(NAVIGATION);
    right &= report("navigation", play_scene(PROJECT_SCENE, &project, 300));
    right &= report("a runaway", play_runaway("while true do end"));
    return !right;
}
