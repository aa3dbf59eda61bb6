-- Builds the world of yard.snapshot: a level of two meshes and a prop, all from FBX files.
local gait = require "gait"
local writer = require "spec.fbx.writer"

return function(folder)
  local level, prop, world = writer.new(), writer.new(), gait.world {}
  level:cube("Floor", { ["Lcl Rotation"] = { 1, 33, 2 }, ["Lcl Scaling"] = { 9, 0.3, 7 } })
  level:cube(
    "Ice-friction=0.1",
    { ["Lcl Rotation"] = { 0, 7, 3 }, ["Lcl Translation"] = { 901, 0, 0 } }
  )
  prop:cube("Crate", { ["Lcl Rotation"] = { 11, 22, 33 }, ["Lcl Translation"] = { 0, 7, 1300 } })
  world:level { file = level:save(folder, "yard.fbx") }
  return world, prop:save(folder, "crate.fbx")
end
