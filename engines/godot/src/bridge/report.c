#include "bridge/report.h"

#include "bridge/files.h"

#include <stdlib.h>

Message message_read(const char *raw) {
    size_t length = strcspn(raw, ":\n");
    if (raw[0] == '/' && raw[length] == ':') {
        char *end;
        long line = strtol(raw + length + 1, &end, 10);
        if (line > 0 && strncmp(end, ": ", 2) == 0)
            return (Message){path_to_godot(format("%.*s", (int)length, raw)), (int)line,
                             format("%s", end + 2)};
    }
    return (Message){"", 0, format("%s", raw)};
}

const char *message_show(const char *raw) {
    Message message = message_read(raw);
    return message.line ? format("%s:%d: %s", message.file, message.line, message.text)
                        : message.text;
}

/* The debugger's list shows the function and the text, and hides the file until it is unfolded. */
static void report(GDExtensionInterfacePrintError print, Var node, const char *raw) {
    Message message = message_read(raw);
    if (message.line)
        print(message.text, format("%s:%d", strrchr(message.file, '/') + 1, message.line),
              message.file, message.line, false);
    else
        print(format("%s: %s", to_text(get(node, "name")), message.text), "Gait", "", 0, false);
}

void report_error(Var node, const char *raw) { report(godot.print_error, node, raw); }
void report_warning(Var node, const char *raw) { report(godot.print_warning, node, raw); }

bool succeeded(Var node, const GaitWorld *world, GaitStatus status) {
    if (status) report_error(node, gait_world_error(world));
    return !status;
}

static void write_line(void *user, const char *line) {
    TEMPORARIES;
    (void)user;
    Var text = v_string(line);
    godot.print(NULL, (const void *[]){&text}, 1);
}

GaitLog report_log(void) { return (GaitLog){write_line, NULL}; }
