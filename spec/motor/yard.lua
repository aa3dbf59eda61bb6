-- Small worlds of boxes, balls and closed meshes, for the specs of bodies that meet characters.
local data = require "gait.base.data"
local gait = require "gait"
local shapes = require "course.shapes"

local yard = {}

-- With a floor at y = 0.
function yard.new(tick_rate)
  local world = gait.world { threads = 1, tick_rate = tick_rate }
  world:box { center = { 0, -0.5, 0 }, size = { 400, 1, 400 } }
  return world
end

function yard.run(world, seconds, each)
  for _ = 1, math.floor(seconds * world.tick_rate + 0.5) do
    world:step()
    if each then each() end
  end
end

-- Whether a world goes on the same way twice from a snapshot.
function yard.repeats(world, ticks)
  local snapshot = world:snapshot()
  world:step(ticks)
  local hash = world:hash()
  world:restore(snapshot)
  world:step(ticks)
  return hash == world:hash()
end

function yard.least_distance(characters)
  local least, places = math.huge, {}
  for i, character in ipairs(characters) do
    places[i] = character.position
    for j = 1, i - 1 do
      least = math.min(least, places[i]:distance(places[j]))
    end
  end
  return least
end

-- The outward faces of the box between two corners, but for those `without`, such as { top = true }.
function yard.faces(low, high, without)
  local faces, names = {}, { "left", "bottom", "front", "right", "top", "back" }
  for side, name in ipairs(names) do
    local axis, face = (side - 1) % 3 + 1, {}
    for i, ends in ipairs { { low, low }, { high, low }, { high, high }, { low, high } } do
      local u, v = axis % 3 + 1, (axis + 1) % 3 + 1
      if side <= 3 then
        u, v = v, u
      end
      face[i] = { [axis] = (side > 3 and high or low)[axis], [u] = ends[1][u], [v] = ends[2][v] }
    end
    if not (without and without[name]) then table.insert(faces, face) end
  end
  return faces
end

-- One mesh of several lists of faces.
function yard.mesh(world, parts, keys)
  local faces = {}
  for _, part in ipairs(parts) do
    table.move(part, 1, #part, #faces + 1, faces)
  end
  local mesh = shapes.mesh(faces)
  return world:mesh(data.merge({ vertices = mesh.vertices, triangles = mesh.triangles }, keys))
end

-- Each makes a body 4 m across, centred on the `position` among its keys.
yard.solids = {
  box = function(world, keys) return world:box(data.merge({ size = { 4, 4, 4 } }, keys)) end,
  sphere = function(world, keys) return world:sphere(data.merge({ radius = 2 }, keys)) end,
  mesh = function(world, keys)
    return yard.mesh(world, { yard.faces({ -2, -2, -2 }, { 2, 2, 2 }) }, keys)
  end,
}

return yard
