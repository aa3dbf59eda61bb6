/* Stands for your engine's renderer. It uses OpenGL 1.1 and skins on the CPU, only to be short. */
#pragma once

#include <SDL.h>
#include <gait/world.h>

/* NULL on failure, with SDL's error. */
SDL_Window *renderer_open(const char *title);
void renderer_close(SDL_Window *window);

void renderer_begin(const GaitCameraState *camera);
void renderer_draw_mesh(const float *vertices, const uint32_t *indices, size_t triangle_count,
                        const float color[3]);
void renderer_draw_box(GaitVec3 position, GaitQuat rotation, GaitVec3 size);
void renderer_draw_skin(const GaitModel *model, const GaitDrawnCharacter *character);

/* The frame that has been drawn, as a BMP. */
bool renderer_save(const char *path);
