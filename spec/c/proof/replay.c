/* Writes a trial as a Lua scene, for `gait play` or `gait run`. */
#include "collision/mesh/heightfield.h"
#include "collision/mesh/hull.h"
#include "trial.h"

#include <inttypes.h>
#include <stdarg.h>

void replay_normalize(float *components, int count) {
    bool changed = true;
    for (int pass = 1; changed; pass++) {
        if (pass % 8 == 0) components[pass / 8 % count] += 1e-4f; /* out of a cycle */
        double squared = 0;
        for (int i = 0; i < count; i++) squared += (double)components[i] * components[i];
        changed = false;
        for (int i = 0; i < count; i++) {
            float scaled = (float)(components[i] / sqrt(squared));
            changed |= scaled != components[i];
            components[i] = scaled;
        }
    }
}

void replay_begin(const Trial *trial) {
    if (!trial->replay) return;
    fprintf(trial->replay,
            "-- Replays the trial of seed %" PRIu64 ". Load it with tick_rate = %d.\n"
            "local gait = require \"gait\"\n\n"
            "local bodies, characters, orders = {}, {}, {}\n",
            trial->rng.seed, trial->tick_rate);
}

static void write_string(FILE *out, const char *text) {
    fputc('"', out);
    for (; *text; text++)
        fprintf(out, *text == '"' || *text == '\\' || (unsigned char)*text < ' ' ? "\\%03d" : "%c",
                *text);
    fputc('"', out);
}

static void write_triangles(FILE *out, const Corners *corners) {
    fputs("\"mesh\", { vertices = {\n", out);
    for (size_t i = 0; i < corners->count; i++)
        fprintf(out, " { %.9g, %.9g, %.9g },%s", XYZ(corners->items[i]), i % 3 == 2 ? "\n" : "");
    fputc('}', out);
}

static void write_hull(FILE *out, const Mesh *hull) {
    size_t count;
    const vec3s *points = hull_points(hull, &count);
    fputs("\"hull\", { points = {\n", out);
    for (size_t i = 0; i < count; i++) fprintf(out, " { %.9g, %.9g, %.9g },\n", XYZ(points[i]));
    fputc('}', out);
}

static void write_heightfield(FILE *out, const HeightGrid *grid) {
    fprintf(out, "\"heightfield\", { columns = %u, spacing = %.9g, heights = {\n", grid->columns,
            grid->spacing);
    for (uint32_t i = 0; i < grid->columns * grid->rows; i++) {
        if (isnan(grid->heights[i]))
            fputs(" false,", out);
        else
            fprintf(out, " %.9g,", grid->heights[i]);
        if ((i + 1) % grid->columns == 0) fputc('\n', out);
    }
    fputc('}', out);
}

/* The name of the call that makes it, and the first keys of that call's table. */
static void write_shape(const Trial *trial, const Body *body, const Corners *corners) {
    FILE *out = trial->replay;
    if (trial->level) {
        fputs("\"mesh\", { file = ", out);
        write_string(out, trial->level->path);
    } else if (body->shape == BODY_MESH) {
        write_triangles(out, corners);
    } else if (body->shape == BODY_HULL) {
        write_hull(out, body->mesh);
    } else if (body->shape == BODY_HEIGHTFIELD) {
        write_heightfield(out, heightfield_grid(body->mesh));
    } else if (body->shape == BODY_BOX) {
        fprintf(out, "\"box\", { size = " VEC, XYZ(glms_vec3_scale(body->half_size, 2)));
    } else if (body->shape == BODY_SPHERE) {
        fprintf(out, "\"sphere\", { radius = %.9g", body->radius);
    } else {
        fprintf(out, "\"%s\", { radius = %.9g, height = %.9g",
                body->shape == BODY_CAPSULE ? "capsule" : "cylinder", body->radius, body->height);
    }
}

void replay_body(const Trial *trial, const Body *body, const Corners *corners) {
    FILE *out = trial->replay;
    if (!out) return;
    fprintf(out, "bodies[%u] = { ", body->id);
    write_shape(trial, body, corners);
    versors turn = body->pose.rotation;
    fprintf(out, ", %s = " VEC ", rotation = { %.17g, %.17g, %.17g, %.17g }, moving = %s%s%s } }\n",
            shape_has_mesh(body->shape) ? "position" : "center", XYZ(body->pose.position),
            XYZ(turn), turn.w, body->moving ? "true" : "false",
            body->crushes ? ", crushes = true" : "", body->one_way ? ", one_way = true" : "");
}

void replay_resize(Trial *trial, const Body *body) {
    if (body->shape == BODY_SPHERE) {
        replay_order(trial, "b[%u].radius = %.9g", body->id, body->radius);
        return;
    }
    vec3s low, high;
    body_bounds(body, &low, &high);
    replay_order(trial, "b[%u].size = " VEC, body->id, XYZ(glms_vec3_sub(high, low)));
}

void replay_character(const Trial *trial, const Motor *motor) {
    FILE *out = trial->replay;
    const MotorParams *params = &motor->params;
    if (!out) return;
    fprintf(out,
            "characters[%u] = { name = \"c%u\", position = " VEC ", yaw = %.17g,\n  capsules = {",
            motor->id, motor->id, XYZ(motor->position), motor->yaw);
    for (const Capsule *c = motor->shape.capsules; c < motor->shape.capsules + motor->shape.count;
         c++)
        fprintf(out, " " CAPSULE ",", XYZ(c->a), XYZ(c->b), c->radius);
    fprintf(out,
            " },\n  collide_characters = %s, max_slope = %.9g, step_height = %.9g,\n  motor = { "
            "speed = 10, snap_distance = %.9g, mass = %.9g, push_force = %.9g,\n    "
            "push_characters = %s%s } }\n",
            trial->colliding ? "true" : "false", params->max_slope, params->step_height,
            params->snap_distance, params->mass, params->push_force,
            params->push_characters ? "true" : "false",
            isinf(params->damping)
                ? ", acceleration = math.huge, damping = math.huge, adjust_on_slope = false"
                : "");
}

void replay_order(Trial *trial, const char *format, ...) {
    FILE *out = trial->replay;
    if (!out) return;
    if (trial->noted_tick != trial->tick + 1)
        fprintf(out, "%sorders[%d] = function(c, b)\n", trial->noted_tick ? "end\n" : "",
                trial->tick + 1);
    trial->noted_tick = trial->tick + 1;
    va_list arguments;
    va_start(arguments, format);
    fputs("  ", out);
    vfprintf(out, format, arguments);
    fputc('\n', out);
    va_end(arguments);
}

static const char scene[] =
    "local steered = gait.movement {\n"
    "  name = \"steered\",\n"
    "  input = function(self, character) return character:axis \"horizontal\", character:axis "
    "\"forward\" end,\n"
    "  yaw = function(self, character) return 0, character:axis \"turn\" end,\n"
    "}\n\n"
    "return gait.scene {\n"
    "  state = { tick = 0 },\n"
    "  setup = function(world)\n"
    "    for _, body in ipairs(bodies) do\n"
    "      local shape, options = body[1], body[2]\n"
    "      if options.vertices then\n"
    "        options.triangles = {}\n"
    "        for i = 1, #options.vertices // 3 do options.triangles[i] = { 3 * i - 2, 3 * i - 1, 3 "
    "* i } end\n"
    "      end\n"
    "      world[shape](world, options)\n"
    "    end\n"
    "    for _, options in ipairs(characters) do\n"
    "      options.movement = steered\n"
    "      world:character(options)\n"
    "    end\n"
    "  end,\n"
    "  update = function(self, world)\n"
    "    self.tick = self.tick + 1\n"
    "    if orders[self.tick] then orders[self.tick](world:characters(), world:bodies()) end\n"
    "  end,\n"
    "}\n";

static void write_last_ticks(const Trial *trial, const Actor *actor) {
    static const char *const grounds[] = {"air", "steep", "ground"};
    fprintf(trial->replay, "-- The last ticks of c%u:\n", actor->motor.id);
    for (int tick = trial->tick > TICKS_LOGGED ? trial->tick - TICKS_LOGGED : 0; tick < trial->tick;
         tick++) {
        const TickLog *m = &actor->log[tick % TICKS_LOGGED];
        fprintf(trial->replay,
                "-- %d input %.2f %.2f %.0f, move %.5f %.5f %.5f, velocity %.2f %.2f %.2f, %s b%u "
                "%.3f %.3f %.3f%s\n",
                tick + 1, m->intent.x, m->intent.y, m->intent.steer, XYZ(m->move), XYZ(m->velocity),
                grounds[m->ground.kind], m->ground.body, XYZ(m->ground.normal),
                m->crushed ? ", crushed" : "");
    }
}

void replay_end(const Trial *trial) {
    if (!trial->replay) return;
    fprintf(trial->replay, "%s\n-- Where the trial left them after %d ticks:\n",
            trial->noted_tick ? "end\n" : "", trial->tick);
    for (const Actor *actor = trial->actors; actor < trial->actors + TRIAL_ACTORS; actor++)
        fprintf(trial->replay, "-- c%u %.17g %.17g %.17g\n", actor->motor.id,
                XYZ(actor->motor.position));
    fputs(scene, trial->replay);
    if (trial->verdict.fault) write_last_ticks(trial, &trial->actors[trial->verdict.character - 1]);
}
