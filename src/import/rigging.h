#include "import/rig/rigging.h"
