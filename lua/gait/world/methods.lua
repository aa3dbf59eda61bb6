-- The methods and fields of a world that are written in Lua.
local assets = require "gait.world.assets"
local bodies = require "gait.world.bodies"
local cameras = require "gait.world.cameras"
local characters = require "gait.character"
local core = require "gait.core"
local data = require "gait.data"
local events = require "gait.world.events"
local levels = require "gait.world.level"
local reload = require "gait.world.reload"
local restore = require "gait.world.restore"
local runaways = require "gait.scripting.runaways"
local schema = require "gait.schema"
local snapshots = require "gait.world.snapshot"

local LABEL =
  { position = { type = "vec", default = core.vec() }, text = { type = "string", default = "" } }

local members = core.members.world

--- Makes a method of a function that takes the world's record.
local function method(name, run)
  members[name] = core.keeping_caller(
    function(handle, ...) return run(core.record(handle, "world"), ...) end
  )
end

local function between_ticks(name, run)
  method(name, function(world, ...)
    core.check_between_ticks(world.handle, name)
    return run(world, ...)
  end)
end

--- Makes a method that may read model files.
local function importing(name, add)
  method(name, function(world, given)
    local made = add(world, given)
    assets.let_go(world)
    return made
  end)
end

for _, shape in ipairs { "box", "sphere" } do
  method(shape, function(world, given) return bodies.add(world, shape, given) end)
end

importing("mesh", function(world, given) return bodies.add(world, "mesh", given) end)
importing("level", levels.add)
method("character", characters.spawn)
method("camera", cameras.add)
method("on", events.observe)
method("characters", function(world) return world.characters:handles() end)
method("bodies", function(world) return world.bodies:handles() end)
method("labels", function(world) return (data.copy(world.labels)) end)
between_ticks("snapshot", function(world) return snapshots.take(world) end)
between_ticks("hash", snapshots.hash)
between_ticks("restore", restore)
between_ticks("reload", reload.on_request)

method("find", function(world, name)
  local record = world.characters:find(name) or world.bodies:find(name)
  return record and record.handle
end)

local function drop_last(list) list[#list] = nil end

method("label", function(world, given)
  table.insert(world.labels, schema.options(LABEL, given, "label"))
  runaways.note(world, drop_last, world.labels)
  world.revision = world.revision + 1
end)

--- Calls a script's function, such as a demo's, under the guard; its failure is raised.
method("call", function(world, fn, ...)
  if core.is_guarded() and core.in_callback(world.handle) then return fn(...) end
  local results = table.pack(core.protect(world.handle, nil, fn, ...))
  if not results[1] then error(results[2], 0) end
  return table.unpack(results, 2, results.n)
end)

members.scene = { function(world) return world.scene and world.scene.self end }
members.revision = { function(world) return world.revision end }
members.reloads = { function(world) return world.reloads end }
