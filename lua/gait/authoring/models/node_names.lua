-- What editors add to the name of a copy, and what exporters add to any name.
local data = require "gait.base.data"

local node_names = {}

--- What an exporter has done to a file's names; src/import/model.h says more.
---@alias gait.Naming "kept"|"obj"|"obj_with_mesh"

--- Bytes. Blender cuts a copy's name to this, to leave room for its number.
node_names.CUT_LENGTH = 59

--- Endings that cannot be part of a mark's value.
local COPY_ENDINGS = {
  "^(.*[^%s_])[%s_]*%(%d+%)[%d.]*$",
  "^(.*[^%s_])[%s_]*%([Cc]lone%)[%d.]*$",
  "^(.*[^%s%-])[%s%-]+[Cc]opy[%d. ]*$",
}

local BLENDER_MESHES = data.set {
  "Circle",
  "Cone",
  "Cube",
  "Cylinder",
  "Grid",
  "Icosphere",
  "Mesh",
  "Plane",
  "Sphere",
  "Suzanne",
  "Torus",
}

--- Blender's: a point, and three digits or more.
---@param name string
---@return string
function node_names.without_blender_number(name) return name:match "^(.*)%.%d%d%d+$" or name end

--- Takes off " (2)", "(Clone)" and " copy".
---@param name string
---@return string
function node_names.without_copy_endings(name)
  for _, pattern in ipairs(COPY_ENDINGS) do
    local shorter = name:match(pattern)
    if shorter then return node_names.without_copy_endings(shorter) end
  end
  return name
end

--- Blender's FBX exporter calls an object in an instance "Instance|Object|Dupli|".
---@param name string
---@return string
function node_names.without_instance(name)
  local path = name:match "^(.*)|Dupli|[%d.|]*$"
  return path and path:match "[^|]*$" or name
end

--- A word, without whatever numbers follow it, as in "trigger.001", "trigger_2" and "trigger02".
---@param text string
---@return string?
function node_names.numbered_word(text)
  return text:match "^(%a+)$"
    or text:match "^(%a+)[%s%d._()]*[%d)]$"
    or text:match "^(%a+)_[Cc]opy[%d._]*$"
end

--- The object's part of "Object_Mesh", where the mesh is called as the object is, or as Blender
--- calls a new one.
---@param name string
---@return string?
function node_names.without_known_mesh(name)
  for place in name:gmatch "()_" do
    local object = name:sub(1, place - 1)
    local mesh = node_names.without_blender_number(name:sub(place + 1))
    if BLENDER_MESHES[mesh] or mesh == node_names.without_blender_number(object) then
      return object
    end
  end
end

return node_names
