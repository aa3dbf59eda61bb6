-- Writes the manual page and the shells' completion files into the current folder.
local command_line = require "gait.tools.command_line"

local function write(name, text)
  local file <close> = assert(io.open(name, "w"))
  assert(file:write(text))
end

---@param text string
---@return string
local function roff(text)
  return "\\&" .. text:gsub("\\", "\\e"):gsub("%-", "\\-"):gsub("\n", "\n\\&")
end

local parser, commands = command_line.parser()
local page = {
  ('.TH GAIT 1 "" "gait %s"'):format(arg[1]),
  ".SH NAME",
  "gait \\- a character controller runtime",
  ".SH SYNOPSIS",
  ".B gait",
  ".I command",
  ".RI [ arguments ]",
  ".SH DESCRIPTION",
  (".nf\n%s\n.fi"):format(roff(parser:get_help())),
  ".SH COMMANDS",
}
for _, name in ipairs(command_line.names()) do
  page[#page + 1] = (".SS %s\n.nf\n%s\n.fi"):format(name, roff(commands[name]:get_help()))
end
page[#page + 1] = [[
.SH EXIT STATUS
0 if all is well, 1 if a file is at fault or OpenGL 3.3 is not available,
2 if the command line is wrong, and 70 for a fault in Gait itself.
.SH SEE ALSO
The manual, which starts at share/doc/gait/README.md.
]]

write("gait.1", table.concat(page, "\n"))
write("gait", parser:get_bash_complete())
write("_gait", parser:get_zsh_complete())
write("gait.fish", parser:get_fish_complete())
