-- Levels to find ways through. Each fills a world from a seed, and returns how to explore it.
local assets = require "spec.assets"
local gait = require "gait"

local levels = { generated = {}, third_party = {} }
local generated, vec = levels.generated, gait.vec

local SIZE = 28 -- metres
local UP = { 0, 1, 0 }

local function between(low, high) return low + (high - low) * math.random() end

--- Builds in a frame that is turned and moved at random, so that nothing is lined up with a tile.
local function site(world, seed)
  math.randomseed(seed)
  local turn = gait.quat(UP, between(0, 360))
  local origin = vec(between(-50, 50), between(-5, 5), between(-50, 50))
  local function add(shape, x, y, z, keys)
    keys.position = origin + turn * vec(x, y, z)
    keys.rotation = keys.rotation and turn * keys.rotation or turn
    return world[shape](world, keys)
  end
  add("box", 0, -0.5, 0, { size = { SIZE, 1, SIZE } })
  local start = origin + turn * vec(SIZE / 2 - 1, 0.01, SIZE / 2 - 1)
  return add, { start = start, stride = 0.6, range = 2 * SIZE }
end

local function block(add, x, bottom, z, width, height, depth)
  add("box", x, bottom + height / 2, z, { size = { width, height, depth } })
end

--- Up toward -Z from `z`. Returns where it ends.
local function flight(add, x, y, z, width, rise, tread, height, is_open)
  local count = math.ceil(height / rise)
  for step = 1, count do
    local top = height * step / count
    local thickness = is_open and 0.05 or top
    block(add, x, y + top - thickness, z - (step - 0.5) * tread, width, thickness, tread)
  end
  return z - count * tread
end

--- Likewise.
local function ramp(add, x, y, z, width, degrees, height)
  local run, half = height / math.tan(math.rad(degrees)), width / 2
  local points = {}
  for _, side in ipairs { -half, half } do
    table.move(
      { { side, 0, 0 }, { side, 0, -run }, { side, height, -run } },
      1,
      3,
      #points + 1,
      points
    )
  end
  add("hull", x, y, z, { points = points })
  return z - run
end

function generated.stairs(world, seed)
  local add, options = site(world, seed)
  for x = -11, 11, 4.4 do
    local height = between(1, 3.5)
    local width, rise, tread = between(0.6, 2), between(0.12, 0.34), between(0.22, 0.5)
    local z = flight(add, x, 0, 9, width, rise, tread, height, math.random() < 0.4)
    block(add, x, 0, z - 2, 3, height, 4)
  end
  return options
end

function generated.ramps(world, seed)
  local add, options = site(world, seed)
  for x = -11, 11, 4.4 do
    for _, z in ipairs { 10, -2 } do
      local height = between(1, 3)
      block(
        add,
        x,
        0,
        ramp(add, x, 0, z, between(0.8, 3), between(44, 53), height) - 2,
        3,
        height,
        4
      )
    end
  end
  return options
end

--- Rooms, with a door in each wall. Some doors are too narrow or too low.
function generated.doors(world, seed)
  local add, options = site(world, seed)
  local room = SIZE / 5
  local function wall(along_x, x, z)
    local width, at = between(0.5, 1.4), between(-1.5, 1.5)
    local function part(from, to, bottom)
      local middle, length, height = (from + to) / 2, to - from, 3 - bottom
      if along_x then return block(add, x + middle, bottom, z, length, height, 0.2) end
      block(add, x, bottom, z + middle, 0.2, height, length)
    end
    part(-room / 2, at - width / 2, 0)
    part(at + width / 2, room / 2, 0)
    part(at - width / 2, at + width / 2, between(1.75, 2.4))
  end
  for line = -1.5, 1.5 do
    for place = -2, 2 do
      wall(true, place * room, line * room)
      wall(false, line * room, place * room)
    end
  end
  return options
end

function generated.rubble(world, seed)
  local add, options = site(world, seed)
  for _ = 1, 260 do
    local size = between(0.2, 1.3)
    local axis = { between(-1, 1), between(-1, 1), between(-1, 1) }
    local shape = ({ "box", "box", "sphere", "cylinder", "capsule" })[math.random(5)]
    local keys = shape == "box" and { size = { size * 1.5, size * between(0.2, 1), size } }
      or { radius = size / 2, height = shape ~= "sphere" and size * between(1, 2) or nil }
    keys.rotation = gait.quat(axis, between(0, 90))
    add(shape, between(-12, 12), between(-0.3, 0.15), between(-12, 12), keys)
  end
  return options
end

--- Slabs that lean over the ground, at about the height of a head.
function generated.overhangs(world, seed)
  local add, options = site(world, seed)
  for _ = 1, 30 do
    add("box", between(-10, 10), between(1, 2.3), between(-10, 10), {
      size = { between(2, 6), 0.2, between(1, 4) },
      rotation = gait.quat(UP, between(0, 360)) * gait.quat({ 0, 0, 1 }, between(0, 40)),
    })
  end
  return options
end

--- Two towers, with stairs in one and a plank to the other on each floor.
function generated.floors(world, seed)
  local add, options = site(world, seed)
  local storey = between(2.3, 3)
  for level = 1, 4 do
    local y, x = level * storey, -9 + level % 2 * 2
    local z = flight(add, x, y - storey, 3, 1.2, 0.2, 0.3, storey, true)
    block(add, -8, y - 0.2, z - 1, 4, 0.2, 2)
    block(add, -8, y - 0.2, 4, 4, 0.2, 2)
    block(add, -4, y - 0.2, 0, 4, 0.2, 10)
    block(add, 1, y - 0.1, between(-3, 3), 6, 0.1, between(0.4, 1))
    block(add, 7, y - 0.2, 0, 6, 0.2, 8)
  end
  return options
end

--- Hills, parts of which are too steep.
function generated.hills(world, seed)
  local add, options = site(world, seed)
  local heights, a, b = {}, between(0.4, 0.7), between(0.4, 0.7)
  for row = 0, 24 do
    for column = 0, 24 do
      local rim = math.min(row, column, 24 - row, 24 - column, 4) / 4
      local height = 2 * math.sin(a * row) * math.sin(b * column) + between(1.6, 2.2)
      heights[#heights + 1] = rim * height
    end
  end
  add("heightfield", -12, 0, -12, { heights = heights, columns = 25 })
  return options
end

for name, level in pairs {
  dungeon = { "dungeon.obj", start = { 39.1, 9.998, 1.1 }, stride = 0.8 },
  nav_test = { "nav_test.obj", start = { -20.4, -2.369, 8.1 }, stride = 0.8 },
  undulating = { "undulating.obj", start = { 5069.3, 3.754, 5037.3 }, stride = 1.2 },
  truck_town = { "truck_town/town_model.gltf", start = { -20.1, 5.182, 17.1 }, stride = 2 },
} do
  levels.third_party[name] = assets.folder
    and function(world)
      world:mesh { file = assets.folder .. "/levels/" .. level[1] }
      return { start = level.start, stride = level.stride, range = 150 }
    end
end

return levels
