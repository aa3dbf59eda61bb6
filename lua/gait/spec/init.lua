-- Helpers for busted specs; docs/specs.md describes them. Loading this adds the assertions.
local data = require "gait.base.data"
local files = require "gait.base.files"
local grounds = require "gait.spec.grounds"
local problem = require "gait.base.problem"
local trace = require "gait.spec.trace"
local tuning = require "gait.world.tuning"
local worlds = require "gait.world"
require "gait.spec.assertions"

---@class gait.SpecHelpers
local spec = { folder = require "gait.spec.folder", network = require "gait.spec.network" }

---@type table<gait.Character, table<string, number|boolean>>
local holding = setmetatable({}, { __mode = "k" })

--- A world with ready-made ground, which finds the scripts and the tuning of the project in this folder.
---@param given? string|table a ground's name, or { name, its options and those of gait.world }
---@return gait.World
function spec.world(given)
  given = data.merge({}, type(given) == "string" and { given } or given --[[@as table]])
  local name = table.remove(given, 1) or "flat"
  local ground, options = grounds[name] or problem.unknown(nil, "ground", name, grounds), {}
  for key, default in pairs(ground.options) do
    options[key], given[key] = given[key] or default, nil
  end
  given.scripts = given.scripts or files.is_folder "scripts" and { "scripts" } or nil
  if given.tuning == nil then given.tuning = files.find_in(".", tuning.FILE) end
  local world = worlds.new(given)
  ground.build(world, options)
  return world
end

--- A character that has had one tick in which to find the ground.
---@param description? table as for world:character
---@param where? string|table|gait.World a world, or what spec.world takes
---@return gait.Character
---@return gait.World
function spec.character(description, where)
  local world = type(where) ~= "userdata" and spec.world(where --[[@as table]]) or where
  ---@cast world gait.World
  local character = world:character(description)
  spec.step(character)
  return character, world
end

--- Steps the character's world, with input as it is.
---@param character gait.Character
---@param ticks? integer 1 if not given
---@param each? fun(tick: integer): any called after each tick; a true result ends it early
---@return integer? tick on which `each` ended it
function spec.step(character, ticks, each)
  local world = character.world
  for tick = 1, ticks or 1 do
    world:step()
    trace.record(character)
    if each and each(tick) then return tick end
  end
end

local function set(character, name, value)
  if not name:find(":", 1, true) then return character:set_input(name, value) end
  character.world:feed(name, value)
end

--- Holds actions or controls for a time. What the last `hold` held and this does not is let go.
---@param character gait.Character
---@param input table<string, number|boolean> such as { forward = 1, ["key:space"] = true }
---@param seconds? number one tick if not given
---@param each? fun(tick: integer): any as for `step`
---@return integer? tick on which `each` ended it
function spec.hold(character, input, seconds, each)
  for name in data.sorted(holding[character] or data.EMPTY) do
    if input[name] == nil then set(character, name, 0) end
  end
  for name, value in data.sorted(input) do
    set(character, name, value)
  end
  holding[character] = data.merge({}, input)
  return spec.step(
    character,
    seconds and math.floor(seconds * character.world.tick_rate + 0.5),
    each
  )
end

--- Lets go of everything for a time.
---@param character gait.Character
---@param seconds? number one tick if not given
---@param each? fun(tick: integer): any as for `step`
---@return integer? tick on which `each` ended it
function spec.wait(character, seconds, each) return spec.hold(character, data.EMPTY, seconds, each) end

--- Presses and lets go of a button within one tick, leaving other input as it is.
---@param character gait.Character
---@param button string an action or a control
function spec.press(character, button)
  set(character, button, true)
  set(character, button, false)
  spec.step(character)
end

--- Holds input until `done` gives true, and fails if that takes too long.
---@param character gait.Character
---@param input table<string, number|boolean>
---@param done fun(): any
---@param limit? number seconds; 10 if not given
---@return number seconds that it took
function spec.hold_until(character, input, done, limit)
  local ticks = spec.hold(character, input, limit or 10, done)
  if ticks then return ticks / character.world.tick_rate end
  error(("It did not happen within %g s.\n%s"):format(limit or 10, trace.text(character)), 2)
end

--- Steps, giving each control or action of the player the next value of its list before each tick.
---@param world gait.World
---@param ticks integer
---@param streams table<string, (number|false)[]> false, or a list that has ended, gives nothing
function spec.stream(world, ticks, streams)
  for tick = 1, ticks do
    for name, values in data.sorted(streams) do
      if values[tick] and name:find ":" then
        world:feed(name, values[tick])
      elseif values[tick] then
        assert(world.player, "the world has no player"):set_input(name, values[tick])
      end
    end
    world:step()
  end
end

--- A list that gains the arguments of the event each time that it is sent.
---@param character gait.Character
---@param event string
---@return any[][]
function spec.events(character, event)
  local log = {}
  character:on(event, function(...) log[#log + 1] = { ... } end)
  return log
end

--- The bytes of Lua garbage that a world makes in a tick, with input as it is.
---@param world gait.World
---@param ticks? integer to average over; 60 if not given
---@return number
function spec.garbage(world, ticks)
  ticks = ticks or 60
  collectgarbage "stop"
  local _ <close> = setmetatable({}, { __close = function() collectgarbage "restart" end })
  -- A collection shrinks Lua's stacks, and the first tick after it grows them again.
  world:step()
  local before = collectgarbage "count"
  world:step(ticks)
  return (collectgarbage "count" - before) * 1024 / ticks
end

return spec
