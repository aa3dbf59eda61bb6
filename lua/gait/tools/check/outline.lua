-- A character's parts, gathered for the checks to look through.
local core = require "gait.core"
local instances = require "gait.authoring.scripts.instance"

--- As they were when it was made.
---@class gait.Outline
---@field handle gait.Character
---@field world gait.WorldRecord
---@field name? string
---@field spec gait.Spec
---@field resolved gait.Spec
---@field animation? gait.Animation
---@field movement? gait.Instance
---@field abilities gait.Instance[]
---@field view? gait.Instance
---@field listening gait.Instance[] those three, in the order in which they hear events

---@param handle gait.Character
---@return gait.Outline
return function(handle)
  local record, abilities = core.archetype(handle), instances.all(handle.abilities)
  local movement, view =
    instances.of(handle.movement), instances.of(handle.camera and handle.camera.view)
  local listening = { movement }
  table.move(abilities, 1, #abilities, #listening + 1, listening)
  listening[#listening + 1] = view
  return {
    handle = handle,
    world = core.record(handle.world),
    name = handle.name,
    spec = record.spec,
    resolved = record.resolved,
    animation = record.animation,
    movement = movement,
    abilities = abilities,
    view = view,
    listening = listening,
  }
end
