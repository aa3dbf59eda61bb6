-- The parkour scene's level: a line of islands that runs toward -Z, one obstacle for each ability.
local gait = require "gait"
local scenery = require "lib.scenery"

local colors, vec = scenery.colors, gait.vec

local SEA = -6
local WATER, DEEP = { 0.2, 0.62, 0.9 }, { 0.16, 0.45, 0.68 }

local course = { SEA = SEA }

--- A box between two values of each axis, with any keys of a body.
local function block(world, x, y, z, color, options)
  options = options or {}
  options.center = { (x[1] + x[2]) / 2, (y[1] + y[2]) / 2, (z[1] + z[2]) / 2 }
  options.size = { x[2] - x[1], y[2] - y[1], math.abs(z[2] - z[1]) }
  options.color = color
  return world:box(options)
end

--- A box that is only drawn.
local function trim(world, x, y, z, color) block(world, x, y, z, color, { solid = false }) end

--- A trigger that is not drawn.
local function zone(world, x, y, z, layer, surface)
  local options = { trigger = true, visible = false, layer = layer, surface = surface }
  block(world, x, y, z, nil, options)
end

--- A pillar from the sea, with a coloured deck.
local function island(world, x, top, z, color)
  block(world, x, { SEA - 1, top - 0.3 }, z, colors.stone)
  block(world, x, { top - 0.3, top }, z, color or colors.sand)
end

--- Railings across the way, too high to climb, with a slot in them between two heights.
local function gate(world, floor, slot, z, color)
  local function part(x, low, high, depth)
    block(world, x, { floor + low, floor + high }, depth, color, { layer = "railing" })
  end
  local middle = (z[1] + z[2]) / 2
  if slot[1] > 0 then part({ -3, 3 }, 0, slot[1], z) end
  part({ -3, 3 }, slot[2], slot[2] + 0.15, z)
  for x = -2.7, 2.71, 0.6 do
    part({ x - 0.025, x + 0.025 }, slot[2], 4.2, { middle + 0.025, middle - 0.025 })
  end
  part({ -3.6, 3.6 }, 4.2, 4.4, { middle + 0.25, middle - 0.25 })
  local post_height, post_depth = { floor - 1, floor + 4.2 }, { middle + 0.2, middle - 0.2 }
  for _, x in ipairs { -3.4, 3 } do
    block(world, { x, x + 0.4 }, post_height, post_depth, colors.slate)
  end
end

local function build_run(world)
  island(world, { -3, 3 }, 0, { 9, -19 })
  gate(world, 0, { 1, 2.6 }, { -2.8, -3.2 }, colors.coral)
  gate(world, 0, { 0, 0.86 }, { -11.5, -12.3 }, colors.teal)
  island(world, { -3, 3 }, 2.2, { -19, -30 })
  gate(world, 2.2, { 0, 0.96 }, { -22.5, -22.9 }, colors.plum)
  island(world, { -3, 3 }, 2.2, { -40.5, -48 })
  block(world, { -3.6, -2.6 }, { SEA - 1, 7 }, { -48, -62 }, colors.coral)
  trim(world, { -2.7, -2.58 }, { 2.6, 4.4 }, { -48.5, -61.5 }, colors.amber)
  island(world, { -1, 8 }, 2.2, { -63, -73 })
end

local function build_ladder(world, x, foot, top, z)
  zone(world, { x - 0.45, x + 0.45 }, { foot, top + 0.9 }, { z + 0.3, z - 0.2 }, "ladder")
  for _, side in ipairs { x - 0.36, x + 0.3 } do
    trim(world, { side, side + 0.06 }, { foot, top + 0.9 }, { z + 0.08, z }, colors.coral)
  end
  for y = foot + 0.3, top, 0.3 do
    trim(world, { x - 0.3, x + 0.3 }, { y - 0.02, y + 0.02 }, { z + 0.07, z + 0.01 }, colors.amber)
  end
end

local function build_climbs(world)
  -- A cornice, too narrow to stand on until it is past the wall above it.
  island(world, { 3, 14 }, 5.2, { -73, -77 })
  block(world, { 3, 9.5 }, { 5.2, 9 }, { -73.2, -77 }, colors.slate)
  trim(world, { 3, 14 }, { 5.05, 5.21 }, { -72.97, -73.2 }, colors.amber)
  island(world, { 9.5, 14 }, 8.7, { -77, -80 })
  build_ladder(world, 11, 5.2, 8.7, -77)
  -- A tower whose front is capped, so that the way up is round its corner.
  block(world, { 9.5, 12.5 }, { SEA - 1, 12.7 }, { -80, -84 }, colors.leaf, { layer = "climbable" })
  block(world, { 9.3, 12.45 }, { 12.1, 12.69 }, { -78.6, -80.1 }, colors.slate)
  for hold = 1, 36 do
    local y, along = 9 + hold / 12.5, hold * 0.309 % 1
    local x, z = 9.7 + 2.6 * along, -80
    if hold % 2 == 0 then
      x, y, z = 12.5, y + 0.4, -80.2 - 3.6 * along
    end
    local color = ({ colors.amber, colors.coral, colors.blossom })[hold % 3 + 1]
    world:sphere { center = { x, y, z }, radius = 0.08, color = color, solid = false }
  end
end

local function build_pool(world)
  block(world, { 10, 12 }, { 5.6, 6 }, { -104, -117 }, colors.bark)
  for _, z in ipairs { -105, -116 } do
    block(world, { 10.8, 11.2 }, { SEA - 1, 5.6 }, { z, z - 0.4 }, colors.bark)
  end
  local bumper = { 11, 6.9, -116 }
  world:sphere { center = bumper, radius = 0.8, color = colors.coral }
  world:sphere {
    center = bumper,
    radius = 1,
    color = colors.amber,
    trigger = true,
    layer = "bumper",
    surface = { speed = 5 },
  }

  block(world, { 3, 19 }, { SEA - 1, 0 }, { -106, -125 }, WATER)
  island(world, { 2, 3 }, 4, { -105, -125 })
  island(world, { 19, 20 }, 4, { -105, -125 })
  island(world, { 3, 19 }, 4, { -105, -106 })
  block(world, { 3, 19 }, { 0, 3.6 }, { -106, -125 }, WATER, { trigger = true, layer = "water" })
  -- A trigger is drawn faintly, so the surface is given some more.
  for _, y in ipairs { 3.56, 3.58 } do
    block(world, { 3, 19 }, { y, y + 0.01 }, { -106, -125 }, WATER, { trigger = true })
  end
  block(world, { 2, 20 }, { 2.5, 7.5 }, { -119, -119.6 }, colors.plum)
end

local function build_meadow(world)
  island(world, { 0, 22 }, 4, { -125, -165 }, colors.grass)
  scenery.hill(world, { at = { 11, 4, -144 }, radius = 8, height = 1.3 })
  scenery.trees(world, { { 2.5, -131, 4 }, { 19, -136, 4 }, { 2, -149, 4 }, { 20, -156, 4 } })
  -- Mud slows whoever has the state, which the horse has not.
  local mud = { trigger = true, visible = false, state = "mud" }
  block(world, { 0, 22 }, { 4, 6.5 }, { -133, -154 }, nil, mud)
  trim(world, { 0, 22 }, { 3.9, 4.01 }, { -133, -154 }, colors.bark)

  trim(world, { 9.8, 12.2 }, { 4, 4.06 }, { -160.8, -163.2 }, colors.slate)
  trim(world, { 10.1, 11.9 }, { 4, 4.1 }, { -161.1, -162.9 }, colors.amber)
  local throw = { velocity = { 0, 12.5, -6 } }
  zone(world, { 10.2, 11.8 }, { 4, 4.3 }, { -161.2, -162.8 }, "launch_pad", throw)
  island(world, { 7, 15 }, 10.5, { -168, -177 })

  block(world, { 7, 15 }, { 15.4, 16 }, { -190, -198 }, colors.grass)
  world:sphere { center = { 11, 12.6, -194 }, radius = 3.2, color = colors.stone }
  scenery.arch(world, { at = { 11, 16, -195 }, width = 4, height = 3.2, color = colors.amber })
  zone(world, { 7, 15 }, { 16, 16.2 }, { -190, -198 }, "finish")
end

---@param world gait.World
function course.build(world)
  trim(world, { -400, 400 }, { SEA - 1, SEA }, { 300, -500 }, DEEP)
  build_run(world)
  build_climbs(world)
  build_pool(world)
  build_meadow(world)
  for index, at in ipairs { { -30, -25 }, { 38, -50 }, { -28, -100 }, { 50, -135 }, { -22, -175 } } do
    local radius, height = 12 + index % 3 * 3, 5 + index % 2 * 3
    scenery.hill(world, { at = vec(at[1], SEA - 0.3, at[2]), radius = radius, height = height })
    scenery.trees(world, { { at[1], at[2], SEA + height - 0.4 } })
  end
end

return course
