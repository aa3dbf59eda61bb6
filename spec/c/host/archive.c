#include "host/archive.h"

#include <stdio.h>
#include <string.h>

/* What follows the folder and its slash, or NULL. */
static const char *within(const ArchiveFile *file, const char *folder) {
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    bool inside = strncmp(file->path, folder, length) == 0 && file->path[length] == '/';
    return inside ? file->path + length + 1 : NULL;
}

static GaitFileInfo info(void *list, const char *path) {
    for (const ArchiveFile *file = list; file->path; file++) {
        if (within(file, path)) return (GaitFileInfo){.kind = GAIT_FILE_FOLDER};
        if (strcmp(file->path, path) == 0)
            return (GaitFileInfo){GAIT_FILE_REGULAR, file->size ? file->size : strlen(file->bytes),
                                  file->version};
    }
    return (GaitFileInfo){.kind = GAIT_FILE_MISSING};
}

static bool read_file(void *list, const char *path, void *bytes, size_t size) {
    const ArchiveFile *file = list;
    while (strcmp(file->path, path) != 0) file++;
    if (file->bytes) memcpy(bytes, file->bytes, size);
    return file->bytes != NULL;
}

static void list_folder(void *list, const char *path, GaitFileVisitor *visit, void *context) {
    for (const ArchiveFile *file = list; file->path; file++) {
        const char *rest = within(file, path);
        char name[100];
        if (!rest) continue;
        snprintf(name, sizeof name, "%.*s", (int)strcspn(rest, "/"), rest);
        visit(context, name);
    }
}

GaitFiles archive_files(const ArchiveFile *list) {
    return (GaitFiles){info, read_file, list_folder, (void *)list};
}

const ArchiveFile PROJECT[] = {
    {"/game/scenes/main.lua",
     .bytes = "local sums = require 'lib.sums'\n"
              "return require('gait').scene {\n"
              "  state = { text = '', numbers = {}, fading = 1e-300 },\n"
              "  setup = function(world)\n"
              "    world:level { file = '../levels/Hill.obj' }\n"
              "    world:level { file = '../levels/ramp.gltf' }\n"
              "    world:character { 'hero', input_map = 'default', position = { 0, 2, 0 } }\n"
              "  end,\n"
              "  update = function(self, world)\n"
              "    self.fading = self.fading * 0.7\n"
              "    self.numbers, self.text = sums(math.random() + world.tick / 7)\n"
              "  end }"},
    {"/game/scripts/characters/hero.lua",
     .bytes = "return require('gait').character { 'humanoid', speed = 3.3, rig = 'humanoid' }"},
    {"/game/scripts/lib/sums.lua",
     .bytes = "return function(x)\n"
              "  local ties, keys = {}, {}\n"
              "  for i = 1, 20 do ties[i] = { i % 3, i } end\n"
              "  table.sort(ties, function(a, b) return a[1] < b[1] end)\n"
              "  for key in pairs { b = 1, A = 1, a = 1, ['\\xe4'] = 1, Z = 1, [x] = 1 } do\n"
              "    keys[#keys + 1] = key\n"
              "  end\n"
              "  local text = ('%.2f %g %.17g %e %.3a %5.1f %q'):format(x, x, x, x, x, 0.25, x)\n"
              "  return { math.sin(x), math.cos(x * 1e9), math.tan(x), math.exp(x), math.log(x),\n"
              "    math.log(x, 2), math.log(x, 10), math.asin(x % 1), math.acos(x % 1),\n"
              "    math.atan(x, -3), x ^ 0.37, 1.1 ^ -x, math.sqrt(x), math.fmod(x, 0.3),\n"
              "    x // 0.7, tonumber(x .. ''), ties[7][2], tonumber '2.2250738585072011e-308' },\n"
              "    text .. table.concat(keys, ' ') .. x * 1e100 .. ('\\xe4i'):upper()\n"
              "      .. tostring('a' < 'B') .. tostring(('\\xe4'):find '%a') .. tostring(tonumber "
              "'1,5')\n"
              "end"},
    {"/game/levels/Hill.obj",
     .bytes = "o hill-friction=0.85\nv -40.1 0.3 -40.7\nv -40.3 -0.9 40.1\nv 40.9 0.7 40.3\n"
              "v 40.7 -0.1 -40.9\nv 1.1 1.3 -0.7\nf 1 2 5\nf 2 3 5\nf 3 4 5\nf 4 1 5\n"},
    {"/game/levels/ramp.gltf",
     .bytes =
         "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"mesh\":0,"
         "\"translation\":[0.1,1.1,-3.3],\"rotation\":[0.1,0.3,0.1,0.9434],"
         "\"scale\":[3.3,1,3.7]}],\"meshes\":[{\"primitives\":[{\"attributes\":"
         "{\"POSITION\":0}}]}],\"accessors\":[{\"bufferView\":0,\"componentType\":5126,"
         "\"count\":3,\"type\":\"VEC3\"}],\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],"
         "\"buffers\":[{\"uri\":\"ramp.bin\",\"byteLength\":36}]}"},
    {"/game/levels/ramp.bin", (const char *)(const float[]){0, 0, 0, 0, 0, 1, 1, 0, 0}, 36, 0},
    {"/game/mods/moon/mod.json", .bytes = "{ \"name\": \"moon\", \"version\": \"1.0.0\" }"},
    {"/game/mods/moon/mod.lua", .bytes = "print('moon', 0.5) return require('gait').mod {}"},
    {0}};
