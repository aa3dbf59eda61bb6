-- Giving a character a camera, and choosing its view. A camera is its character's look source, so a
-- character has at most one.
local core = require "gait.core"
local data = require "gait.base.data"
local problem = require "gait.base.problem"
local resolver = require "gait.authoring.character.resolver"
local schema = require "gait.base.schema"
local setup = require "gait.world.setup"

local cameras = {}

local OPTIONS = {
  character = { type = "character" },
  view = { type = "raw", default = "adventure" },
  yaw = { type = "number" },
  pitch = { type = "number", min = -90, max = 90 },
}

---@param world gait.WorldRecord
---@param given table?
---@return gait.Camera
function cameras.add(world, given)
  local options = schema.options(OPTIONS, given, "camera")
  local character = options.character or world.handle.player or world.handle:characters()[1]
  if not character then problem.fail "a camera needs a character" end
  if character.world ~= world.handle then problem.fail "that character belongs to another world" end
  local entry = world.catalog:entry("view", options.view)
  for _, state in ipairs(core.archetype(character).resolved.states or data.EMPTY) do
    resolver.check_state_layer(world.catalog, "view", state.view, entry.key)
  end
  local camera = core.add_camera(character, entry, options.yaw, options.pitch, world.building)
  setup.note_origin(world, camera)
  return camera
end

function core.members.camera.set_view(handle, given)
  core.record(handle, "camera")
  local entry = core.record(handle.world).catalog:entry("view", given)
  core.set_view(handle, entry.key, entry.settings)
end

return cameras
