/* The former name of math/aabb.h. */
#pragma once

#include "math/aabb.h"
