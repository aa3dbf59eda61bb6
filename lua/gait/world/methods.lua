-- The methods and fields of a world that are written in Lua.
local assets = require "gait.authoring.models.assets"
local beams = require "gait.world.beams"
local bodies = require "gait.world.bodies"
local cameras = require "gait.world.cameras"
local characters = require "gait.world.characters"
local core = require "gait.core"
local data = require "gait.base.data"
local events = require "gait.world.events"
local joints = require "gait.world.joints"
local external_input = require "gait.world.external_input"
local levels = require "gait.world.level"
local players = require "gait.world.players"
local reload = require "gait.world.reload"
local runaways = require "gait.authoring.scripts.runaways"
local schema = require "gait.base.schema"

local LABEL =
  { position = { type = "vec", default = core.vec() }, text = { type = "string", default = "" } }

local members = core.members.world

--- Makes a method of a function that takes the world's record.
local function method(name, run)
  members[name] = core.keeping_caller(
    function(handle, ...) return run(core.record(handle, "world"), ...) end
  )
end

--- Makes a method that may read model files.
local function importing(name, add)
  method(name, function(world, given)
    local made = add(world, given)
    assets.release_models(world)
    return made
  end)
end

for _, shape in ipairs { "box", "sphere", "capsule", "cylinder" } do
  method(shape, function(world, given) return bodies.add(world, shape, given) end)
end

for _, shape in ipairs { "mesh", "hull", "heightfield" } do
  importing(shape, function(world, given) return bodies.add(world, shape, given) end)
end

for _, kind in ipairs { "hinge", "slider", "rope" } do
  method(kind, function(world, given) return joints.add(world, kind, given) end)
end

importing("level", levels.add)
method("beam", beams.add)
method("character", characters.spawn)
method("camera", cameras.add)
method("add_player", players.add)
method("remove_player", players.remove)
method("on", function(world, ...) return events.observe(world, world.handle, ...) end)
method("labels", function(world) return (data.copy(world.labels)) end)

method("reload", function(world)
  core.check_between_ticks(world.handle, "reload")
  local fine, message = reload.on_request(world)
  if fine then return true end
  return false, message
end)

-- What reaches a world from outside is told to its journals.

method("restore", function(world, snapshot)
  core.restore(world.handle, snapshot)
  external_input.notify(world, "cut", "restore")
end)

method(
  "feed",
  function(world, ...) external_input.notify(world, "feed", core.feed(world.handle, ...)) end
)

method("release_controls", function(world)
  core.release_controls(world.handle)
  external_input.notify(world, "release")
end)

local function drop_last(list) list[#list] = nil end

method("label", function(world, given)
  local label = schema.options(LABEL, given, "label")
  if select(2, core.in_callback(world.handle)) then return end
  table.insert(world.labels, label)
  runaways.note(world, drop_last, world.labels)
  core.revise(world.handle)
end)

--- Calls a script's function, such as a demo's, under the guard; its failure is raised.
method("call", function(world, fn, ...)
  if core.is_guarded() and core.in_callback(world.handle) then return fn(...) end
  local results = table.pack(core.protect(world.handle, nil, fn, ...))
  if not results[1] then error(results[2], 0) end
  return table.unpack(results, 2, results.n)
end)

members.reloads = { function(handle) return core.record(handle).reloads end }
