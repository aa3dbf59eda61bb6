-- The `gait` program. Every other file in this folder is a command, named after it.
local argparse = require "argparse"
local lfs = require "lfs"

---@class gait.Command
---@field summary string
---@field declare fun(command: table) adds its arguments to an argparse command
---@field run fun(options: table): true?, string? gives nil and a message when the user's files are at fault

local FINE, FILES_AT_FAULT, WRONG_CALL = 0, 1, 2

---@return string[]
local function command_names()
  local this_file = assert(package.searchpath("gait.commands", package.path))
  local names = {}
  for file in lfs.dir(this_file:match "^(.*)/") do
    local name = file:match "^(%l+)%.lua$"
    if name ~= "init" then names[#names + 1] = name end
  end
  table.sort(names)
  return names
end

---@param parser table
---@param message string
local function refuse_call(parser, message)
  io.stderr:write(parser:get_usage(), "\n\ngait: ", message, "\n")
  os.exit(WRONG_CALL)
end

---@param arguments string[]
---@return integer exit_code
return function(arguments)
  local parser = argparse("gait", "Plays and runs scenes of scripted characters.")
  parser:command_target "command"
  parser.error = refuse_call
  for _, name in ipairs(command_names()) do
    local command = require("gait.commands." .. name)
    command.declare(parser:command(name, command.summary))
  end

  local options = parser:parse(arguments)
  local fine, message = require("gait.commands." .. options.command).run(options)
  if fine then return FINE end
  io.stdout:flush()
  io.stderr:write("gait: ", message, "\n")
  return FILES_AT_FAULT
end
