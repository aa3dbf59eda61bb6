-- The grammar of the `gait` program, from which its help, completion and manual page all come.
local argparse = require "argparse"
local lfs = require "lfs"

local command_line = {}

command_line.SUMMARY = "Plays, runs and checks scenes of scripted characters."

---@return string[]
function command_line.names()
  local this_file = assert(package.searchpath("gait.tools.commands", package.path))
  local names = {}
  for file in lfs.dir(this_file:match "^(.*)/") do
    local name = file:match "^(%l+)%.lua$"
    if name ~= "init" then names[#names + 1] = name end
  end
  table.sort(names)
  return names
end

---@param examples string[]
---@return string
local function examples_text(examples)
  local lines = { "Examples:" }
  for _, example in ipairs(examples) do
    lines[#lines + 1] = ("   %-46s %s"):format(example:match "^(.-) # (.*)$")
  end
  return table.concat(lines, "\n")
end

local function print_version()
  print("gait " .. require("gait.core").version)
  os.exit(0)
end

---@return table parser
---@return table<string, table> commands argparse's, by name
function command_line.parser()
  local parser, commands, firsts = argparse("gait", command_line.SUMMARY), {}, {}
  parser:command_target "command"
  parser:help_max_width(100)
  parser:flag("--version", "Print the version and exit."):action(print_version)
  parser:add_complete()
  for _, name in ipairs(command_line.names()) do
    local command = require("gait.tools.commands." .. name)
    commands[name] =
      parser:command(name, command.summary, command.examples and examples_text(command.examples))
    command.declare(commands[name])
    firsts[#firsts + 1] = command.examples and command.examples[1]
  end
  parser:epilog(examples_text(firsts))
  return parser, commands
end

return command_line
