# Every library that the simulation and the importers use. See dependency.cmake.
include(${CMAKE_CURRENT_LIST_DIR}/dependency.cmake)

gait_dependency(xxhash HEADER xxhash.h INCLUDE xxhash.h DEFINES XXH_STATIC_LINKING_ONLY
  IMPLEMENTATION xxhash.c USES gait_platform
  DEBIAN xxhash xxhash_0.8.1.orig.tar.gz
    3bb6b7d6f30c591dd65aaaff1c8b7a5b94d81687998ca9400082c739a690436c)

# Unaligned types keep one layout under every -m flag, and may live in Lua's userdata.
gait_dependency(cglm HEADER cglm/struct.h INCLUDE include/cglm
  DEFINES CGLM_ALL_UNALIGNED CGLM_USE_ANONYMOUS_STRUCT=1
  DEBIAN cglm cglm_0.8.8.orig.tar.gz
    8e3fd955eb7e961e9cf737743009437c29648dcc618bdabaa65db1047445f542)

gait_dependency(simde HEADER simde/x86/avx2.h INCLUDE simde
  DEBIAN simde simde_0.7.4~rc2.orig.tar.xz
    2f6c9eceb360ba587c2456a985a8cefdc7c6a7a538431cd7d99a443b7074369e)

gait_dependency(json HEADER nlohmann/json.hpp INCLUDE single_include/nlohmann
  DEBIAN nlohmann-json3 nlohmann-json3_3.11.2.orig.tar.gz
    d69f9deb6a75e2580465c6c4c5111b89c4dc2fa94e3a85fcd2ffcd9a143d9273)

# Its namespace is changed, as Draco holds another version.
gait_dependency(tinygltf HEADER tiny_gltf.h INCLUDE tiny_gltf.h IMPLEMENTATION tinygltf.cpp
  DEFINES tinygltf=own_tinygltf TINYGLTF_NO_FS TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE
  USES Dependency::json
  DEBIAN tinygltf tinygltf_2.7.0+dfsg.orig.tar.xz
    d55bdecdc258be72041da3d7f5c8fd9faa0a93ad6cb42ff6893c82be713626d2)
# Higher levels take twice as long to compile.
target_compile_options(dependency_tinygltf PRIVATE -O1)

gait_dependency(stb HEADER stb/stb_image.h INCLUDE . IMPLEMENTATION stb_image.c USES gait_platform
  DEBIAN libstb libstb_0.0~git20220908.8b5f1f3+ds.orig.tar.xz
    6949c8ff9f86d982cff1b384f1301a731cbaf3b3fa4d1728c7b48a02386d31d8)

gait_dependency(webp HEADER webp/decode.h LIBRARY webp INCLUDE src/webp
  SOURCES src/dec/*.c src/utils/*.c src/dsp/alpha_processing*.c src/dsp/cpu.c src/dsp/dec*.c
          src/dsp/filters*.c src/dsp/lossless.c src/dsp/lossless_sse*.c src/dsp/lossless_neon.c
          src/dsp/rescaler*.c src/dsp/upsampling*.c src/dsp/yuv*.c
  DEBIAN libwebp libwebp_1.2.4.orig.tar.gz
    7bf5a8a28cc69bcfa8cb214f2c3095703c6b73ac5fba4d5480c205331d9494df)

# Its SIMD filters round differently from its plain ones.
gait_dependency(meshoptimizer HEADER meshoptimizer.h FROM_SOURCE INCLUDE src/meshoptimizer.h
  SOURCES src/indexcodec.cpp src/vertexcodec.cpp src/vertexfilter.cpp DEFINES MESHOPTIMIZER_NO_SIMD
  DEBIAN meshoptimizer meshoptimizer_0.18+dfsg.orig.tar.xz
    881ea2cc687f1fef5ce70484e0ca6504e13856dd856677749f3763bc685956d3)

# Debian has only shared libraries, which sort as the C library does and use its memory.
gait_dependency(recast HEADER Recast.h FROM_SOURCE INCLUDE Recast/Include/Recast.h
  SOURCES Recast/Source/Recast.cpp Recast/Source/RecastContour.cpp Recast/Source/RecastMesh*.cpp
          Recast/Source/RecastRegion.cpp Recast/Source/RecastAssert.cpp
          Detour/Source/DetourCommon.cpp Detour/Source/DetourN*.cpp Detour/Source/DetourAssert.cpp
  IMPLEMENTATION recast.cpp USES gait_platform
  DEBIAN recastnavigation recastnavigation_1.5.1+git20210215.e75adf8.orig.tar.gz
    c647e307d6cc62ba00bfd888e82da83844bf1e72f2c98bed2f1d95bac229b950)
get_target_property(recast_source dependency_recast GAIT_SOURCE)
target_include_directories(dependency_recast SYSTEM PUBLIC
  ${recast_source}/Recast/Include ${recast_source}/Detour/Include)
target_compile_options(dependency_recast PRIVATE -O2 -include ${CMAKE_CURRENT_LIST_DIR}/recast.h)

gait_dependency(draco HEADER draco/compression/decode.h LIBRARY draco OPTIONAL)

if(NOT CMAKE_CROSSCOMPILING)
  include(${CMAKE_CURRENT_LIST_DIR}/jolt.cmake)
endif()

if(NOT GAIT_MODULE_ONLY)
  # An installed Lua is either shared, and so can be mistaken for the host's own, or cannot go into
  # a shared library.
  gait_dependency(lua HEADER lua.h FROM_SOURCE INCLUDE src/lua.h
    SOURCES src/l[a-t]*.c src/lundump.c src/lutf8lib.c src/l[v-z]*.c
    URL https://www.lua.org/ftp/lua-5.4.4.tar.gz
    DEBIAN lua5.4 lua5.4_5.4.4.orig.tar.gz
      164c7849653b80ae67bec4b7473b884bf5cc8d2dca05653475ec2ed27b9ebf61)
  get_target_property(lua_source dependency_lua GAIT_SOURCE)
  target_compile_options(dependency_lua PRIVATE -O2)
  # As in the builds of stock Lua, so that `math` has the same members.
  target_compile_definitions(dependency_lua PRIVATE LUA_COMPAT_5_3
    $<$<PLATFORM_ID:Linux>:LUA_USE_POSIX>)
  if(WIN32)
    target_compile_definitions(dependency_lua PRIVATE
      LUA_USER_H="${CMAKE_CURRENT_LIST_DIR}/lua_windows.h")
  endif()
  gait_lto_objects(dependency_lua)

  find_file(GAIT_DKJSON dkjson.lua PATHS /usr/share/lua/5.4 /usr/local/share/lua/5.4
    NO_CMAKE_FIND_ROOT_PATH)
  if(NOT GAIT_DKJSON OR GAIT_DKJSON_SOURCE)
    gait_source(folder dkjson lua-dkjson lua-dkjson_2.6.orig.tar.gz
      bd07ee4eb398aed6cf36f92423845399a5b46c15090990cc90e56d07c46f9773 "")
    set(GAIT_DKJSON ${folder}/dkjson.lua)
  endif()
endif()

# Only Lua's headers: a module takes Lua itself from the program that loads it.
add_library(dependency_lua_headers INTERFACE)
add_library(Dependency::lua_headers ALIAS dependency_lua_headers)
if(CMAKE_CROSSCOMPILING)
  target_include_directories(dependency_lua_headers SYSTEM INTERFACE ${lua_source}/src)
else()
  pkg_check_modules(LUA REQUIRED IMPORTED_TARGET GLOBAL lua5.4)
  target_include_directories(dependency_lua_headers SYSTEM INTERFACE ${LUA_INCLUDE_DIRS})
endif()
find_program(LUA_PROGRAM lua5.4 REQUIRED NO_CMAKE_FIND_ROOT_PATH)
