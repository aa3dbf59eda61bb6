-- The shape of a body that stands for one node of a level.
local assets = require "gait.authoring.models.assets"
local core = require "gait.core"

local THINNEST = 0.02 -- metres, so that a flat plane is still a trigger
local TIE = 1.01 -- a node's own Y is its axis unless another is better by this factor
local X, Y, Z = core.vec(1, 0, 0), core.vec(0, 1, 0), core.vec(0, 0, 1)

--- For each axis of a node: the turn that lays Y along it, and the axes that X and Z then lie along.
local AXES = {
  x = { direction = X, turn = core.quat(Z, -90), x = "y", z = "z" },
  y = { direction = Y, turn = core.quat(Y, 0), x = "x", z = "z" },
  z = { direction = Z, turn = core.quat(X, 90), x = "x", z = "y" },
}

--- The axis of a node that costs least.
---@param cost fun(axis: "x"|"y"|"z"): number
local function best_axis(cost)
  local other = cost "x" <= cost "z" and "x" or "z"
  return cost(other) * TIE < cost "y" and other or "y"
end

local function width_across(place, axis)
  return math.max(place.size[AXES[axis].x], place.size[AXES[axis].z])
end

local function round_keys(place, axis, scale)
  return {
    rotation = place.rotation * AXES[axis].turn,
    radius = math.max(width_across(place, axis) * scale, THINNEST) / 2,
    height = math.max(place.size[axis] * scale, THINNEST),
  }
end

--- Each gives a body's keys; and for a shape that is made of the triangles, the start of a recipe.
---@type table<string, fun(place: gait.NodePlace, scale: number): table, gait.MeshRecipe?>
local fit = {}

function fit.box(place, scale)
  local size = place.size * scale
  return {
    rotation = place.rotation,
    size = { math.max(size.x, THINNEST), math.max(size.y, THINNEST), math.max(size.z, THINNEST) },
  }
end

function fit.sphere(place, scale)
  local radius = math.max(THINNEST, (place.size * scale):unpack()) / 2
  return { rotation = place.rotation, radius = radius }
end

function fit.capsule(place, scale)
  local keys = round_keys(place, best_axis(function(axis) return 1 / place.size[axis] end), scale)
  keys.height = math.max(keys.height, 2 * keys.radius)
  return keys
end

--- Formats differ in which axis a modelled cylinder lies along, so it is the one that fits best.
function fit.cylinder(place, scale)
  local function volume(axis)
    local radius = place.has_triangles and place.radii[axis] or width_across(place, axis) / 2
    return radius * radius * place.size[axis]
  end
  return round_keys(place, best_axis(volume), scale)
end

function fit.hull(place) return {}, { origin = place.center } end

--- It faces along whichever axis of the node is nearest to up.
function fit.heightfield(place)
  local function rise(axis) return (place.rotation * AXES[axis].direction).y end
  local axis = best_axis(function(each) return 1 / math.abs(rise(each)) end)
  local rotation = place.rotation * AXES[axis].turn
  if rise(axis) < 0 then rotation = rotation * core.quat(X, 180) end
  local to_corner = core.vec(place.size[AXES[axis].x], 0, place.size[AXES[axis].z]) / -2
  return { rotation = rotation }, {
    origin = place.center + rotation * to_corner,
    rotation = rotation,
  }
end

--- Raises, with no place, if the node cannot have that shape.
---@param world gait.WorldRecord
---@param shape gait.Shape
---@param node { place: gait.NodePlace, members: integer[] }
---@param level { path: string, position: gait.Vec, scale: number }
---@return table keys of the body: its size and its pose
---@return integer? mesh
return function(world, shape, node, level)
  local keys, recipe = fit[shape](node.place, level.scale)
  if not recipe then
    keys.center = level.position + node.place.center * level.scale
    return keys
  end
  ---@cast shape "hull"|"heightfield"
  recipe.shape, recipe.scale, recipe.nodes = shape, level.scale, node.members
  keys.position = level.position + recipe.origin * level.scale
  local mesh, message = assets.try_mesh(world, level.path, recipe)
  if not mesh then error(message, 0) end
  return keys, mesh
end
