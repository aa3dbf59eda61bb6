/* Stands a humanoid as a character stands: upright at the origin, facing -Z. */
#pragma once

#include "import/humanoid/physique.h"

/* Turns the model, with its clips, if its file has another axis up or faces another way. A take of
 * motion capture is turned to start out forward. */
bool humanoid_turn_forward(Importer *importer, bool may_yaw);

/* From its soles to the top of its head, at rest. */
float physique_height(const Physique *physique);

/* Scales the model, with its clips, and then moves it so that at rest its soles are at the origin.
 * That leaves `physique` out of date. */
bool humanoid_place(Importer *importer, const Physique *physique, float scale);
