/* An eye that a wall pushes toward its character rises over the head, or else slides along the
 * wall, so that it stays outside the body. */
#pragma once

#include "world/camera/sight.h"

/* `eye` is clear. It is `length` from the head, and not the `wanted`. `wall` is the normal of what
 * holds it there, or zero. Returns where it goes instead. */
Point dodge_body(const Sight *sight, Character *character, Point eye, float length, float wanted,
                 vec3s wall);
