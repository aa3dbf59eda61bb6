-- built_in.lua OUTPUT NAME PATH...: writes C that holds each file at PATH under its NAME.
local output = table.remove(arg, 1)

local escapes = {}
for byte = 0, 255 do
  escapes[string.char(byte)] = ("\\%03o"):format(byte)
end

local function literal(bytes) return '"' .. bytes:gsub("[^%w _.,=(){}/<>-]", escapes) .. '"' end

local lines = { '#include "platform/files.h"', "const BuiltInFile library_files[] = {" }
for index = 1, #arg, 2 do
  local file <close> = assert(io.open(arg[index + 1], "rb"))
  local bytes = file:read "a"
  lines[#lines + 1] = ("{BUILT_IN_FOLDER %s, %s, %d},"):format(
    literal("/" .. arg[index]),
    literal(bytes),
    #bytes
  )
end
lines[#lines + 1] = "{0}};\n"

local file <close> = assert(io.open(output, "wb"))
assert(file:write(table.concat(lines, "\n")))
