/* Writes a trial as a Lua scene, for `gait play` or `gait run`. */
#include "trial.h"

#include <inttypes.h>
#include <stdarg.h>

void script_normalize(float *components, int count) {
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

void script_begin(const Trial *trial) {
    if (!trial->script) return;
    fprintf(trial->script,
            "-- Replays the trial of seed %" PRIu64 ". Load it with tick_rate = %d.\n"
            "local gait = require \"gait\"\n\n"
            "local bodies, characters, orders = {}, {}, {}\n",
            trial->dice.seed, trial->tick_rate);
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

void script_body(const Trial *trial, const Body *body, const Corners *corners) {
    FILE *out = trial->script;
    if (!out) return;
    fprintf(out, "bodies[%u] = { ", body->id);
    if (trial->level) {
        fputs("\"mesh\", { file = ", out);
        write_string(out, trial->level->path);
    } else if (body->shape == BODY_MESH) {
        write_triangles(out, corners);
    } else if (body->shape == BODY_BOX) {
        fprintf(out, "\"box\", { size = " VEC, XYZ(glms_vec3_scale(body->half_size, 2)));
    } else {
        fprintf(out, "\"sphere\", { radius = %.9g", body->radius);
    }
    versors turn = body->pose.rotation;
    fprintf(out, ", %s = " VEC ", rotation = { %.17g, %.17g, %.17g, %.17g }, moving = %s%s } }\n",
            body->shape == BODY_MESH ? "position" : "center", XYZ(body->pose.position), XYZ(turn),
            turn.w, body->moving ? "true" : "false", body->crushes ? ", crushes = true" : "");
}

void script_character(const Trial *trial, const Motor *motor) {
    FILE *out = trial->script;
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
            "speed = 10, snap_distance = %.9g%s } }\n",
            trial->colliding ? "true" : "false", params->max_slope, params->step_height,
            params->snap_distance,
            isinf(params->damping)
                ? ", acceleration = math.huge, damping = math.huge, adjust_on_slope = false"
                : "");
}

void script_order(Trial *trial, const char *format, ...) {
    FILE *out = trial->script;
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

static void write_last_moments(const Trial *trial, const Actor *actor) {
    static const char *const grounds[] = {"air", "steep", "ground"};
    fprintf(trial->script, "-- The last ticks of c%u:\n", actor->motor.id);
    for (int tick = trial->tick > MOMENTS_KEPT ? trial->tick - MOMENTS_KEPT : 0; tick < trial->tick;
         tick++) {
        const Moment *m = &actor->moments[tick % MOMENTS_KEPT];
        fprintf(trial->script,
                "-- %d input %.2f %.2f %.0f, move %.5f %.5f %.5f, velocity %.2f %.2f %.2f, %s b%u "
                "%.3f %.3f %.3f%s\n",
                tick + 1, m->intent.x, m->intent.y, m->intent.steer, XYZ(m->move), XYZ(m->velocity),
                grounds[m->ground.kind], m->ground.body, XYZ(m->ground.normal),
                m->crushed ? ", crushed" : "");
    }
}

void script_end(const Trial *trial) {
    if (!trial->script) return;
    fprintf(trial->script, "%s\n-- Where the trial left them after %d ticks:\n",
            trial->noted_tick ? "end\n" : "", trial->tick);
    for (const Actor *actor = trial->actors; actor < trial->actors + TRIAL_ACTORS; actor++)
        fprintf(trial->script, "-- c%u %.17g %.17g %.17g\n", actor->motor.id,
                XYZ(actor->motor.position));
    fputs(scene, trial->script);
    if (trial->verdict.fault)
        write_last_moments(trial, &trial->actors[trial->verdict.character - 1]);
}
