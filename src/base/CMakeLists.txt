gait_layer(base
  SOURCES
    archive.c array.c field.c map.c names.c record.c spline_def.c status.c text.c value.c
  USES gait_platform Dependency::xxhash m)
