-- Switching between first and third person, each of which remembers its view and movement type.
local blend = require "gait.camera.blend"
local core = require "gait.core"
local movement = require "gait.character.movement"
local schema = require "gait.schema"

local perspective = {}

--- By their keys.
---@class gait.Pair
---@field view string
---@field movement string|false

local PERSPECTIVE = { type = "choice", choices = { "first", "third" } }

--- For a perspective that has not yet been used.
local USUAL = {
  first = { view = "first_person", movement = "combat" },
  third = { view = "adventure", movement = "adventure" },
}

local function present(camera) return camera.view.current.shot.first_person and "first" or "third" end

--- On each tick, so that a pair that is changed one half at a time is never remembered half changed.
---@param camera gait.CameraRecord
function perspective.remember(camera)
  local name, selector = present(camera), camera.character.movement
  local pair = camera.state[name] or {}
  pair.view = camera.view.current.script.key
  pair.movement = selector and selector.current and selector.current.script.key or false
  camera.state[name] = pair
end

local function switch(camera, name)
  if name == present(camera) then return end
  local pair, catalog = camera.state[name] or USUAL[name], camera.character.world.catalog
  -- Both are loaded before either is used, so that a broken file changes nothing.
  catalog:get("view", pair.view)
  if pair.movement then catalog:get("movement", pair.movement) end
  perspective.remember(camera)
  movement.resume(camera.character, pair.movement)
  blend.switch(camera, pair.view)
end

local members = core.members.camera

members.perspective = {
  present,
  function(camera, name)
    core.enter(camera.handle.world, switch, camera, schema.check(PERSPECTIVE, name, "perspective"))
  end,
}

function members.toggle_perspective(handle)
  local camera = core.record(handle, "camera")
  core.enter(handle.world, switch, camera, present(camera) == "first" and "third" or "first")
end

return perspective
