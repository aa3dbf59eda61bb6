pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET GLOBAL libxxhash)
gait_layer(base SOURCES array.c field.c status.c USES PkgConfig::XXHASH m)
