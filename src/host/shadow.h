/* The sun's shadow map. What stands still is drawn into it only when that changes or the focus has
 * travelled; on other frames only the patches that moving things touched are drawn again. */
#pragma once

#include "host/pass.h"

typedef struct Shadow Shadow;

Shadow *shadow_create(void);
void shadow_destroy(Shadow *shadow);

/* Brings the map up to date, binds it to texture unit 1, and sets the shadow members of the
 * eye's viewpoint. Changes the bound framebuffer. False if a pass failed. */
bool shadow_update(Shadow *shadow, Pass *pass, const DrawList *draw_list, Viewpoint *eye);
