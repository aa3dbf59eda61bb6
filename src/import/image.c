#include "import/model.h"

#include <stb/stb_image.h>
#include <webp/decode.h>

/* Pixels along a side. WebP itself allows no more. */
#define MAX_IMAGE_SIZE 16384

static unsigned char *decode_webp(const ModelImage *image, int width, int height) {
    size_t size = (size_t)4 * width * height;
    unsigned char *pixels = memory_alloc(size);
    if (pixels && WebPDecodeRGBAInto(image->bytes, image->size, pixels, size, 4 * width))
        return pixels;
    memory_free(pixels);
    return NULL;
}

unsigned char *model_image_decode(const ModelImage *image, int *width, int *height) {
    int channels;
    bool is_webp = WebPGetInfo(image->bytes, image->size, width, height);
    if (!is_webp &&
        !stbi_info_from_memory(image->bytes, (int)image->size, width, height, &channels))
        return NULL;
    if (*width > MAX_IMAGE_SIZE || *height > MAX_IMAGE_SIZE) return NULL;
    if (is_webp) return decode_webp(image, *width, *height);
    return stbi_load_from_memory(image->bytes, (int)image->size, width, height, &channels, 4);
}
