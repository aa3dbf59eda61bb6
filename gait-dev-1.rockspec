-- The Lua module alone. In a checkout: luarocks --lua-version 5.4 make
rockspec_format = "3.0"
package = "gait"
version = "dev-1"
source = { url = "." }
description = {
  summary = "A character controller runtime",
  license = "MIT",
}
dependencies = {
  "lua >= 5.4, < 5.5",
  "argparse >= 0.7",
  "dkjson >= 2.6",
  "luafilesystem >= 1.8",
}
build = {
  type = "cmake",
  variables = {
    GAIT_TESTS = "OFF",
    GAIT_MODULE_ONLY = "ON",
    GAIT_LUA_FOLDER = "$(LUADIR)",
    GAIT_MODULE_FOLDER = "$(LIBDIR)",
  },
}
