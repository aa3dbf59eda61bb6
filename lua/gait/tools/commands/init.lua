-- The `gait` program. Every other file in this folder is a command, named after it.
local command_line = require "gait.tools.command_line"

---@class gait.Command
---@field summary string
---@field examples string[] each a command line, then " # " and what it does
---@field declare fun(command: table) adds its arguments to an argparse command
---@field conflict? fun(options: table): string? says which of its options do not go together
---@field run fun(options: table): true?, string? gives nil and a message when the user's files are at fault

local FINE, FILES_AT_FAULT, WRONG_CALL = 0, 1, 2

---@param parser table
---@param message string
local function refuse_call(parser, message)
  io.stderr:write(parser:get_usage(), "\n\ngait: ", message, "\n")
  os.exit(WRONG_CALL)
end

---@param arguments string[]
---@return integer exit_code
return function(arguments)
  local parser, parsers = command_line.parser()
  parser.error = refuse_call
  local options = parser:parse(arguments)
  local command = require("gait.tools.commands." .. options.command)
  local conflict = command.conflict and command.conflict(options)
  if conflict then refuse_call(parsers[options.command], conflict) end
  local fine, message = command.run(options)
  if fine then return FINE end
  io.stdout:flush()
  io.stderr:write("gait: ", message, "\n")
  return FILES_AT_FAULT
end
