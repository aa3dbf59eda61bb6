-- The paths of third parties' humanoids. There are none without a folder of test assets.
local assets = require "spec.assets"

local paths = {}
for index, file in
  ipairs(assets.folder and {
    "characters/AnimationLibrary_Godot_Standard.gltf",
    "characters/RobotExpressive.glb",
    "characters/arnaud.fbx",
    "characters/cryptovoxels.vrm",
    "formats/RiggedFigure.glb",
  } or {})
do
  paths[index] = assets.folder .. "/" .. file
end
return paths
