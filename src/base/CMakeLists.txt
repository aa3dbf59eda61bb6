gait_layer(base SOURCES array.c field.c status.c USES gait_platform Dependency::xxhash m)
