/* The former name of math/float4.h. */
#pragma once

#include "math/float4.h"
