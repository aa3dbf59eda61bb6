#include "import/model.h"

#include <stb/stb_image.h>
#include <webp/decode.h>

/* Pixels along a side. */
#define MAX_IMAGE_SIZE 16384

unsigned char *model_image_decode(const ModelImage *image, int *width, int *height) {
    if (WebPGetInfo(image->bytes, image->size, width, height))
        return WebPDecodeRGBA(image->bytes, image->size, width, height);
    int channels;
    if (!stbi_info_from_memory(image->bytes, (int)image->size, width, height, &channels) ||
        *width > MAX_IMAGE_SIZE || *height > MAX_IMAGE_SIZE)
        return NULL;
    return stbi_load_from_memory(image->bytes, (int)image->size, width, height, &channels, 4);
}
