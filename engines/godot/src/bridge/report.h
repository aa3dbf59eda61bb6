/* Messages for Godot's output and debugger. */
#pragma once

#include "binding/variant.h"
#include "gait/world.h"

/* A message of Gait's, taken apart. Its texts are temporaries. */
typedef struct Message {
    const char *file; /* as Godot names it; "" if the message has no place */
    int line;
    const char *text;
} Message;

Message message_read(const char *raw);

/* Each is about a node, and is put at the file and line that it starts with, if any. */
void report_error(Var node, const char *raw);
void report_warning(Var node, const char *raw);

/* Gives whether the call succeeded, and otherwise reports the world's error. */
bool succeeded(Var node, const GaitWorld *world, GaitStatus status);

/* "res://FILE:LINE: TEXT", or the text alone. */
const char *message_show(const char *raw);

/* Where scripts' `print` goes. */
GaitLog report_log(void);
