#include "import/heightmap.h"

#include "import/importer.h"

#include <stb/stb_image.h>
#include <string.h>

static const char SIGNATURE[] = "\x89PNG\r\n\x1a\n";
static const char DAMAGED[] = "the PNG is damaged or cut short";

/* Where a PNG's header has these, in bytes from the start of the file. */
enum { AT_WIDTH = 16, AT_HEIGHT = 20, AT_BIT_DEPTH = 24, AT_COLOR_TYPE = 25, HEADER_BYTES = 33 };
enum { COLOR_TYPE_HAS_COLOR = 2 };

typedef struct Pixel {
    uint16_t grey, alpha;
} Pixel;

static GaitStatus refuse(Text *error, const char *cause) {
    text_add(error, "%s", cause);
    return GAIT_BAD_DATA;
}

static uint32_t big_endian(const unsigned char *bytes) {
    return (uint32_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

/* The decoder would widen 8 bits and mix colours without a word, and does not say what it found. */
static GaitStatus check_header(Bytes file, Text *error) {
    if (bytes_start_with(file, GIT_LFS_POINTER)) return refuse(error, GIT_LFS_ADVICE);
    if (!bytes_start_with(file, SIGNATURE))
        return refuse(error, "it is not a PNG; a height map must be a 16-bit greyscale PNG");
    if (file.size < HEADER_BYTES) return refuse(error, DAMAGED);
    if (file.data[AT_COLOR_TYPE] & COLOR_TYPE_HAS_COLOR)
        return refuse(error, "it is in colour; save it as a 16-bit greyscale PNG");
    if (file.data[AT_BIT_DEPTH] != 16) {
        text_add(error, "it is %d-bit, which would make terraces; save it as a 16-bit PNG",
                 file.data[AT_BIT_DEPTH]);
        return GAIT_BAD_DATA;
    }
    uint32_t width = big_endian(file.data + AT_WIDTH), height = big_endian(file.data + AT_HEIGHT);
    if (width <= HEIGHTFIELD_MAX_SIDE && height <= HEIGHTFIELD_MAX_SIDE) return GAIT_OK;
    text_add(error, "it is %u by %u pixels, and a height map may have at most %d along a side",
             width, height, HEIGHTFIELD_MAX_SIDE);
    return GAIT_TOO_LARGE;
}

static GaitStatus field_of(const Pixel *pixels, HeightfieldDef def, double height_scale, Mesh **out,
                           Text *error) {
    float *heights = memory_alloc(def.count * sizeof *heights);
    bool *holes = memory_alloc(def.count * sizeof *holes);
    for (size_t i = 0; heights && holes && i < def.count; i++) {
        heights[i] = (float)(pixels[i].grey * height_scale / UINT16_MAX);
        holes[i] = pixels[i].alpha <= UINT16_MAX / 2;
    }
    def.heights = heights, def.holes = holes;
    GaitStatus status = heights && holes ? heightfield_create(&def, out, error) : GAIT_NO_MEMORY;
    memory_free(heights);
    memory_free(holes);
    return status;
}

static GaitStatus decode(Bytes file, float spacing, double height_scale, Mesh **out, Text *error) {
    int columns, rows, channels;
    Pixel *pixels = (Pixel *)stbi_load_16_from_memory(file.data, (int)file.size, &columns, &rows,
                                                      &channels, STBI_grey_alpha);
    if (!pixels) return refuse(error, DAMAGED);
    HeightfieldDef def = {.count = (size_t)columns * rows, .columns = columns, .spacing = spacing};
    GaitStatus status = field_of(pixels, def, height_scale, out, error);
    memory_free(pixels);
    return status;
}

GaitStatus heightmap_load(const Files *files, const char *path, float spacing, double height_scale,
                          Mesh **out, Text *error) {
    Bytes file;
    const char *fault =
        read_whole_file(&(Importer){.files = &(ModelFiles){.from = files}}, path, &file);
    if (fault) return refuse(error, fault);
    GaitStatus status = check_header(file, error);
    if (!status) status = decode(file, spacing, height_scale, out, error);
    memory_free(file.data);
    return status;
}
