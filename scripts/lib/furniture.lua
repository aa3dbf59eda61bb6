-- Props to furnish a scene with. As in lib.scenery, `at` is the middle of a thing's foot.
local gait = require "gait"
local scenery = require "lib.scenery"

local vec, colors = gait.vec, scenery.colors
local ACROSS, UP = vec(1, 0, 0), vec(0, 1, 0)

local furniture = {}

---@class furniture.Placing
---@field at gait.VecLike
---@field name? string
---@field color? gait.VecLike
---@field mass? number kg

local function options(spot, height, mass, color, shape)
  shape.center, shape.name = spot.at + UP * height, spot.name
  shape.mass, shape.color = spot.mass or mass, spot.color or color
  return shape
end

--- A cube, 1 m and 20 kg unless it is given others.
---@param world gait.World
---@param spot furniture.Placing|{ size: number? }
---@return gait.Body
function furniture.crate(world, spot)
  local size = spot.size or 1
  return world:box(options(spot, size / 2, 20, colors.amber, { size = { size, size, size } }))
end

--- Crates on top of each other, the lowest first.
---@param world gait.World
---@param spot furniture.Placing|{ count: integer, size: number }
---@return gait.Body[]
function furniture.stack(world, spot)
  local crates = {}
  for level = 1, spot.count do
    local at = spot.at + UP * (spot.size * (level - 1))
    crates[level] =
      furniture.crate(world, { at = at, size = spot.size, mass = spot.mass, color = spot.color })
  end
  return crates
end

---@param world gait.World
---@param spot furniture.Placing
---@return gait.Body
function furniture.barrel(world, spot)
  return world:cylinder(options(spot, 0.45, 15, colors.teal, { radius = 0.32, height = 0.9 }))
end

---@param world gait.World
---@param spot furniture.Placing|{ radius: number? }
---@return gait.Body
function furniture.ball(world, spot)
  local radius = spot.radius or 0.3
  local shape = { radius = radius, restitution = 0.6, angular_damping = 1 }
  return world:sphere(options(spot, radius, 1, colors.coral, shape))
end

--- A plank of 5 m along Z, whose end at +Z rests on the ground.
---@param world gait.World
---@param spot furniture.Placing
---@return gait.Body plank
function furniture.seesaw(world, spot)
  local length, height = 5, 0.6
  scenery.block(world, { at = spot.at, size = { 1, height - 0.15, 0.2 }, color = colors.slate })
  local plank = world:box(options(spot, height, 40, colors.blue, {
    size = { 1.2, 0.1, length },
    rotation = gait.quat(ACROSS, math.deg(math.asin((height - 0.05) / (length / 2)))),
    center_of_mass = { 0, 0, 0.1 },
  }))
  world:hinge { body = plank, point = plank.position, axis = ACROSS }
  return plank
end

--- An arch across X, with a door that swings both ways and shuts itself.
---@param world gait.World
---@param spot furniture.Placing
---@return gait.Body door
function furniture.door(world, spot)
  local width, height = 1.3, 2.2
  scenery.arch(world, { at = spot.at, width = width + 0.2, height = height + 0.1, depth = 0.2 })
  local shape = { size = { width, height - 0.05, 0.08 } }
  local door = world:box(options(spot, height / 2 + 0.025, 20, colors.bark, shape))
  local point = door.position - ACROSS * (width / 2)
  world:hinge {
    body = door,
    point = point,
    axis = UP,
    min = -100,
    max = 100,
    spring = 0.7,
    damping = 5,
  }
  return door
end

--- Planks that are hinged end to end, and hang from `at` to `length` metres along -Z.
---@param world gait.World
---@param spot furniture.Placing|{ length: number, sag: number }
---@return gait.Body[] planks
function furniture.rope_bridge(world, spot)
  local count, thickness = math.ceil(spot.length / 0.6), 0.08
  local function joint_at(index)
    local share = index / count
    return spot.at - vec(0, thickness / 2 + 4 * spot.sag * share * (1 - share), spot.length * share)
  end
  local planks = {}
  for index = 1, count do
    local near, far = joint_at(index - 1), joint_at(index)
    local span = near - far
    planks[index] = world:box {
      center = (near + far) / 2,
      size = { 1.6, thickness, span:length() - 0.06 },
      rotation = gait.quat(ACROSS, math.deg(math.atan(-span.y, span.z))),
      mass = spot.mass or 12,
      color = spot.color or colors.bark,
      damping = 1,
    }
    world:hinge { body = planks[index], other = planks[index - 1], point = near, axis = ACROSS }
  end
  world:hinge { body = planks[count], point = joint_at(count), axis = ACROSS }
  return planks
end

--- A heavy ball on a rope from a gantry, let go `degrees` out along X. It swings through `at`.
---@param world gait.World
---@param spot furniture.Placing|{ degrees: number }
---@return gait.Body ball
function furniture.wrecking_ball(world, spot)
  local height, length, radius = 6, 4.4, 0.6
  scenery.arch(world, { at = spot.at, yaw = 90, width = 5, height = height, color = colors.slate })
  local pivot, down = spot.at + UP * height, gait.quat({ 0, 0, 1 }, spot.degrees) * -UP
  local shape = options(spot, 0, 500, colors.slate, { radius = radius, damping = 0 })
  shape.center = pivot + down * (length + radius)
  local ball = world:sphere(shape)
  world:rope { body = ball, point = pivot, body_point = pivot + down * length }
  return ball
end

return furniture
