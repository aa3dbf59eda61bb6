/* gait-fbx reads an FBX file on standard input. On standard output it writes a GLB, or else the
 * reason why it cannot. It is a program of its own because assimp may abort, crash or spin. */
#include "converter/glb.h"

#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <iostream>
#include <sstream>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#else
#include <sys/resource.h>
#endif

namespace {

#ifdef _WIN32

void prepare_process() {
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
}

void limit_resources(size_t) {}

#else

void prepare_process() {
    rlimit none = {0, 0};
    setrlimit(RLIMIT_CORE, &none);
}

/* This ends a spin sooner than the library's timeout can, and even if the host has gone. */
void limit_resources(size_t file_size) {
    constexpr rlim_t base_seconds = 5, seconds_per_mib = 2;
    rlim_t seconds = base_seconds + seconds_per_mib * (file_size >> 20);
    rlimit limit = {seconds, seconds};
    setrlimit(RLIMIT_CPU, &limit);
#ifndef GAIT_SANITIZED /* a sanitizer reserves terabytes */
    /* A damaged count would have assimp fill all memory. */
    constexpr rlim_t base_bytes = rlim_t(2) << 30, bytes_per_byte = 500;
    rlim_t bytes = base_bytes + bytes_per_byte * file_size;
    limit = {bytes, bytes};
    setrlimit(RLIMIT_AS, &limit);
#endif
}

#endif

std::string read_input() {
    std::ostringstream bytes;
    bytes << std::cin.rdbuf();
    return bytes.str();
}

void convert(std::string file, std::ostream &out) {
    limit_resources(file.size());
    Document document = take_document(file);
    Assimp::Importer importer;
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_OPTIMIZE_EMPTY_ANIMATION_CURVES, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_CAMERAS, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_LIGHTS, false);
    const aiScene *scene = importer.ReadFileFromMemory(file.data(), file.size(), 0, "fbx");
    if (!scene) throw std::runtime_error(importer.GetErrorString());

    Nodes nodes = read_nodes(*scene, document);
    Spaces spaces(document, nodes);
    Glb glb = empty_glb(nodes.list.size());
    Conversion conversion = {*scene, nodes, spaces, glb};
    add_materials(conversion);
    Pose bind_pose = add_meshes(conversion);
    /* Blender's FBX leaves bones as they were on the current frame, where its glTF has them at
     * rest. */
    add_nodes(conversion, document.is_from_blender ? bind_pose : Pose());
    add_clips(conversion);
    write_glb(glb, out);
}

} // namespace

#ifdef GAIT_SANITIZED
/* assimp leaks what it has read of a file that it refuses. */
extern "C" __attribute__((visibility("default"))) const char *__lsan_default_suppressions() {
    return "leak:libassimp";
}
#endif

int main() {
    prepare_process();
    std::ios::sync_with_stdio(false);
    try {
        convert(read_input(), std::cout);
        return 0;
    } catch (const std::exception &fault) {
        std::cout << fault.what();
        return 1;
    }
}
