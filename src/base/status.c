#include "gait/types.h"

const char *gait_status_text(GaitStatus status) {
    switch (status) {
    case GAIT_OK: return "no error";
    case GAIT_NO_MEMORY: return "out of memory";
    case GAIT_BAD_VALUE: return "a value is not finite or is out of range";
    case GAIT_TOO_LARGE: return "a limit is exceeded";
    case GAIT_STALE: return "the object has been removed";
    case GAIT_BLOCKED: return "there is no room";
    case GAIT_BUSY: return "not allowed during a tick";
    case GAIT_BAD_DATA: return "the data is damaged";
    case GAIT_SCRIPT: return "a script failed";
    case GAIT_UNKNOWN_NAME: return "the name is unknown";
    case GAIT_NO_SCRIPTS: return "that needs scripts: link gait, not gait-motor";
    case GAIT_REFUSED: return "the ability refuses";
    }
    return "unknown status";
}
