#include "import/fbx.h"

#include "platform/module.h"
#include "platform/process.h"

#include <string.h>

#define CONVERTER "gait-fbx" PROGRAM_SUFFIX

/* Far more than it needs, so that a busy machine does not refuse a sound file. */
#define BASE_SECONDS 30
#define SECONDS_PER_MIB 5

/* In FBX an image takes the colour's place. The colour is kept for an image that is missing. */
static void whiten_under_images(Model *model) {
    for (size_t i = 0; i < model->materials.count; i++) {
        ModelMaterial *material = &model->materials.items[i];
        for (int k = 0; k < 3 && material->image != NO_IMAGE; k++) material->color[k] = 1;
    }
}

static bool read_output(Importer *importer, Bytes output) {
    if (output.size == 0) return import_fail(importer, GAIT_BAD_DATA, "it is a damaged FBX file");
    if (strncmp((const char *)output.data, "glTF", 4) != 0)
        return import_fail(importer, GAIT_BAD_DATA, "%s", output.data);
    if (!read_gltf(importer, output)) return false;
    whiten_under_images(importer->model);
    return true;
}

bool read_fbx(Importer *importer, Bytes file) {
    char converter[FILE_PATH_MAX];
    if (!module_find(CONVERTER, converter))
        return import_fail(importer, GAIT_BAD_DATA,
                           "FBX needs the program " CONVERTER ", which is not beside Gait's "
                           "library; put it there, or export the model as glTF");
    ProcessDef def = {converter, file.data, file.size,
                      BASE_SECONDS + SECONDS_PER_MIB * (int)(file.size >> 20)};
    ProcessOutput output = {0};
    bool read = false;
    switch (process_run(&def, &output)) {
    case PROCESS_ENDED: read = read_output(importer, (Bytes){output.bytes, output.size}); break;
    case PROCESS_NOT_STARTED:
        import_fail(importer, GAIT_BAD_DATA, "FBX needs %s, which could not be started", converter);
        break;
    case PROCESS_TIMED_OUT:
        import_fail(importer, GAIT_BAD_DATA, CONVERTER " had not read it after %d seconds",
                    def.seconds);
        break;
    case PROCESS_NO_MEMORY: import_out_of_memory(importer); break;
    }
    memory_free(output.bytes);
    return read;
}
