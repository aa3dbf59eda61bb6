-- Telling a mod's mistake as the mod's: with its name, file and line, wherever it came to light.
local core = require "gait.core"
local data = require "gait.base.data"
local files = require "gait.base.files"
local instances = require "gait.authoring.scripts.instance"
local override_layers = require "gait.authoring.scripts.override_layers"
local presets = require "gait.authoring.scripts.presets"
local problem = require "gait.base.problem"

local blame = {}

--- A place in a mod that may have caused a fault in other code.
--- `doing` says how, as in "with the parameters that are set here".
---@alias gait.Suspect gait.Origin|{ file: string, line: integer, doing: string? }

local function suspect_at(place, doing)
  return { file = place.file, line = place.line, doing = doing }
end

local function file_of(message) return message:match "^([^\n]-):%d+:" end

local function is_users(modules, file)
  if not file or modules:mod_of(file) then return file ~= nil end
  local shipped_scenes = files.join(files.home, "scenes")
  return modules.texts[file]
    and not (files.is_shipped(file) or files.really_within(file, shipped_scenes))
end

--- The innermost line of the traceback that is in a mod.
local function caller_in_mod(modules, message)
  for file, line in message:gmatch "\n\t([^\n]-):(%d+)" do
    if modules:mod_of(file) then return { file = file, line = tonumber(line) } end
  end
end

--- Returns the message at another place. A traceback still shows where it was raised.
---@param message string
---@param suspect gait.Suspect
---@return string
function blame.move(message, suspect)
  local cause, rest = (message:match "^[^\n]-:%d+: ?(.*)" or message):match "^([^\n]*)(.*)"
  local doing = suspect.doing and ", " .. suspect.doing or ""
  return ("%s:%d: %s%s%s"):format(suspect.file, suspect.line, cause, doing, rest)
end

--- Moves a message that is in none of the user's files to the mod that called there, or else to the
--- suspect.
---@param modules gait.Modules
---@param message string
---@param suspect gait.Suspect?
---@return string
function blame.locate(modules, message, suspect)
  if is_users(modules, file_of(message)) then return message end
  suspect = caller_in_mod(modules, message) or suspect
  return suspect and blame.move(message, suspect) or message
end

--- Adds the mod's name to the first line of a message that is located in one.
---@param modules gait.Modules
---@param message any
---@return any
function blame.name(modules, message)
  local file = type(message) == "string" and file_of(message)
  local mod = file and modules:mod_of(file)
  if not mod then return message end
  local headline, rest = message:match "^([^\n]*)(.*)"
  local tag = (" [mod %s]"):format(mod.name)
  return headline:find(tag, 1, true) and message or headline .. tag .. rest
end

--- Calls a function that loads the code at `origin`, and tells any error as that code's.
---@param modules gait.Modules
---@param origin gait.Origin
---@param load function
---@param ... any
---@return any
function blame.loading(modules, origin, load, ...)
  local done, result = pcall(load, ...)
  if done then return result end
  if not modules:mod_of(origin.file) then error(result, 0) end
  error(blame.name(modules, blame.locate(modules, tostring(result), origin)), 0)
end

--- The last of the values that mods give to an instance's parameters.
local function last_setting(instance)
  local preset, suspect = instances.preset(instance), nil
  for _, addition in ipairs(instance.script.world.catalog.additions) do
    if addition.entry.settings == preset.settings and next(preset.settings) then
      local place = problem.place_of(addition.origin, instance.script.name)
      suspect = suspect_at(place, "with the parameters that are given here")
    end
  end
  presets.each_layer(preset, function(_, override_layer)
    if not (override_layer and override_layer.layer == "mod") then return end
    local place = problem.place_of(
      override_layer.origin,
      override_layers.address(instance.script.kind, instance.name)
    )
    suspect = suspect_at(place, "with the parameters that are set here")
  end)
  return suspect
end

--- Where a mod has had a hand in a script that is not the user's own, the most direct first.
local function suspect_for(instance, calls, sender)
  local script = instance.script
  local modules, definition = script.world.catalog.modules, script.definition
  local wrap = definition.wraps and definition.wraps[#definition.wraps]
  for _, call in ipairs(calls) do
    if call.changed_arguments then
      return suspect_at(call.place, "with the arguments given here")
    end
  end
  if sender and modules:mod_of(sender.file) then
    return suspect_at(sender, "in a handler of the event that is sent here")
  end
  local wrapped = calls[1] and calls[1].place
    or wrap and problem.place_of(wrap.origin, wrap.address)
  return last_setting(instance)
    or wrapped and suspect_at(wrapped, "in the script that is wrapped here")
end

--- The wrappers that were running when a script failed, the outermost first.
local function take_calls(trail)
  if not trail then return data.EMPTY end
  local calls = table.move(trail, 1, trail.depth, 1, {})
  trail.depth = 0
  return calls
end

--- A wrapper that has misused the original is at fault, wherever inside it the error is raised.
local function misuser(calls, message, ran_away)
  for _, call in ipairs(calls) do
    if call.in_original and ran_away and call.originals > 1 then return call.place end
    if call.in_original and call.lacks_arguments and message:find "^[^\n]*%f[%w]nil%f[%W]" then
      return suspect_at(call.place, "as the original was not given all of its arguments")
    end
  end
end

--- A wrapper that ends in a tail call has no line left, so Lua names whatever called it.
local function in_wrapper(modules, message, place)
  local mod, file = modules:mod_of(place.file), file_of(message)
  if file and modules:mod_of(file) == mod then return message end
  local caller = caller_in_mod(modules, message)
  return blame.move(message, caller and modules:mod_of(caller.file) == mod and caller or place)
end

--- Moves the fault of a script's callback to the mod that caused it, if there is one.
---@param instance gait.Instance
---@param message string
---@param ran_away boolean
---@param sender? gait.Origin of the event that it was handling
---@return string
function blame.callback(instance, message, ran_away, sender)
  local script = instance.script
  local modules, calls = script.world.catalog.modules, take_calls(script.definition.trail)
  if not modules.mods[1] then return message end
  local suspect, innermost = misuser(calls, message, ran_away), calls[#calls]
  if suspect then return blame.move(message, suspect) end
  if innermost and not innermost.in_original then
    return in_wrapper(modules, message, innermost.place)
  end
  if not script.path or is_users(modules, file_of(message) or script.path) then return message end
  if modules:mod_of(script.path) then
    return blame.locate(modules, message, script.definition.origin)
  end
  if is_users(modules, script.path) then return message end
  suspect = suspect_for(instance, calls, sender)
  return suspect and blame.move(message, suspect) or message
end

--- Where a mod handles an event of a character, if one does.
---@param world gait.WorldRecord
---@param character gait.Character?
---@param event string
---@return gait.Origin?
function blame.handler_of(world, character, event)
  local origins = {}
  for _, target in ipairs { world.handle, character } do
    for _, instance in ipairs((instances.of_owner(target, true))) do
      local definition = instance.script.definition
      for _, wrap in ipairs(definition.wraps or data.EMPTY) do
        origins[#origins + 1] = wrap.events[event] and wrap.origin
      end
      origins[#origins + 1] = definition.events[event] and definition.origin
    end
    for _, observer in ipairs(core.record(target).observers or data.EMPTY) do
      origins[#origins + 1] = observer.event == event and observer.origin or nil
    end
  end
  for _, origin in ipairs(origins) do
    if world.catalog.modules:mod_of(origin.file) then return problem.place_of(origin, event) end
  end
end

return blame
