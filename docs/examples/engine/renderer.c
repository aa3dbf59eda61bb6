#include "renderer.h"

#include <SDL_opengl.h>
#include <math.h>

enum { WIDTH = 960, HEIGHT = 540 };
static const double DEGREE = 3.14159265358979323846 / 180;

SDL_Window *renderer_open(const char *title) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return NULL;
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    SDL_Window *window = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                          WIDTH, HEIGHT, SDL_WINDOW_OPENGL);
    if (!window || !SDL_GL_CreateContext(window)) return NULL;
    SDL_GL_SetSwapInterval(1);
    const GLenum features[] = {GL_DEPTH_TEST, GL_CULL_FACE,      GL_LIGHTING,
                               GL_LIGHT0,     GL_COLOR_MATERIAL, GL_NORMALIZE};
    for (size_t i = 0; i < sizeof features / sizeof *features; i++) glEnable(features[i]);
    glLightModelfv(GL_LIGHT_MODEL_AMBIENT, (const float[]){0.5f, 0.52f, 0.56f, 1});
    glLightfv(GL_LIGHT0, GL_DIFFUSE, (const float[]){0.6f, 0.57f, 0.5f, 1});
    glClearColor(0.62f, 0.76f, 0.9f, 1);

    /* A chequer of one-metre squares, laid on the level from above. */
    glTexImage2D(GL_TEXTURE_2D, 0, GL_LUMINANCE, 2, 2, 0, GL_LUMINANCE, GL_FLOAT,
                 (const float[]){1, 0.88f, 0.88f, 1});
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return window;
}

void renderer_close(SDL_Window *window) {
    SDL_GL_DeleteContext(SDL_GL_GetCurrentContext());
    SDL_DestroyWindow(window);
    SDL_Quit();
}

static void rotate(GaitQuat q) {
    double sine = sqrt(q.x * q.x + q.y * q.y + q.z * q.z);
    if (sine > 0) glRotated(2 * atan2(sine, q.w) / DEGREE, q.x / sine, q.y / sine, q.z / sine);
}

static void push_pose(GaitVec3 position, GaitQuat rotation) {
    glPushMatrix();
    glTranslated(position.x, position.y, position.z);
    rotate(rotation);
}

void renderer_begin(const GaitCameraState *camera) {
    double top = camera->near_plane * tan(camera->field_of_view / 2 * DEGREE);
    double right = top * WIDTH / HEIGHT;
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glFrustum(-right, right, -top, top, camera->near_plane, 200);

    /* The view is the inverse of the camera's pose. */
    GaitQuat q = camera->rotation;
    glMatrixMode(GL_MODELVIEW);
    glLoadIdentity();
    rotate((GaitQuat){-q.x, -q.y, -q.z, q.w});
    glTranslated(-camera->position.x, -camera->position.y, -camera->position.z);
    glLightfv(GL_LIGHT0, GL_POSITION, (const float[]){0.5f, 0.8f, -0.3f, 0});
}

static void draw_triangles(const float *vertices, const uint32_t *indices, size_t count) {
    glBegin(GL_TRIANGLES);
    for (const uint32_t *corner = indices; corner < indices + 3 * count; corner += 3) {
        const float *a = vertices + 3 * corner[0], *b = vertices + 3 * corner[1],
                    *c = vertices + 3 * corner[2];
        float u[] = {b[0] - a[0], b[1] - a[1], b[2] - a[2]},
              v[] = {c[0] - a[0], c[1] - a[1], c[2] - a[2]};
        glNormal3f(u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]);
        for (int i = 0; i < 3; i++) {
            const float *position = vertices + 3 * corner[i];
            glTexCoord2f(position[0] / 2 + 0.25f, position[2] / 2 + 0.25f);
            glVertex3fv(position);
        }
    }
    glEnd();
}

void renderer_draw_mesh(const float *vertices, const uint32_t *indices, size_t triangle_count,
                        const float color[3]) {
    glColor3fv(color);
    glEnable(GL_TEXTURE_2D);
    draw_triangles(vertices, indices, triangle_count);
    glDisable(GL_TEXTURE_2D);
}

void renderer_draw_box(GaitVec3 position, GaitQuat rotation, GaitVec3 size) {
    static const float corners[] = {-1, -1, -1, 1, -1, -1, -1, 1, -1, 1, 1, -1,
                                    -1, -1, 1,  1, -1, 1,  -1, 1, 1,  1, 1, 1};
    static const uint32_t indices[] = {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                                       2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5};
    push_pose(position, rotation);
    glScaled(size.x / 2, size.y / 2, size.z / 2);
    glColor3f(0.9f, 0.68f, 0.2f);
    draw_triangles(corners, indices, 12);
    glPopMatrix();
}

/* What a vertex shader would do: the weighted sum of up to four matrices. `w` is 1 for a position,
 * and 0 for a direction. */
static void skin(const GaitVertex *vertex, const float (*matrices)[16], const float in[3], float w,
                 float out[3]) {
    out[0] = out[1] = out[2] = 0;
    for (int i = 0; i < 4; i++) {
        const float *m = matrices[vertex->bindings[i]];
        for (int row = 0; row < 3; row++)
            out[row] += vertex->weights[i] * (m[row] * in[0] + m[4 + row] * in[1] +
                                              m[8 + row] * in[2] + m[12 + row] * w);
    }
}

void renderer_draw_skin(const GaitModel *model, const GaitDrawnCharacter *character) {
    push_pose(character->position, character->rotation);
    glBegin(GL_TRIANGLES);
    for (const GaitModelPart *part = model->parts; part < model->parts + model->part_count;
         part++) {
        /* Materials are in linear light, and the window is in sRGB. */
        const float *color = model->materials[part->material].color;
        glColor3f(powf(color[0], 1 / 2.2f), powf(color[1], 1 / 2.2f), powf(color[2], 1 / 2.2f));
        for (size_t i = part->first_index; i < part->first_index + part->index_count; i++) {
            const GaitVertex *vertex = &model->vertices[model->indices[i]];
            float normal[3], position[3];
            skin(vertex, character->skin, vertex->normal, 0, normal);
            skin(vertex, character->skin, vertex->position, 1, position);
            glNormal3fv(normal);
            glVertex3fv(position);
        }
    }
    glEnd();
    glPopMatrix();
}

bool renderer_save(const char *path) {
    SDL_Surface *image =
        SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 24, SDL_PIXELFORMAT_RGB24);
    for (int y = 0; image && y < HEIGHT; y++)
        glReadPixels(0, HEIGHT - 1 - y, WIDTH, 1, GL_RGB, GL_UNSIGNED_BYTE,
                     (char *)image->pixels + y * image->pitch);
    bool saved = image && SDL_SaveBMP(image, path) == 0;
    SDL_FreeSurface(image);
    return saved;
}
