-- Runs trials on Gait, with the whole case set down in the world in one of several ways, and checks
-- after every tick what must always hold.
local data = require "gait.base.data"
local gait = require "gait"
local shapes = require "course.shapes"
local trial = require "spec.motor.trial"

local expect, vec = trial.expect, gait.vec

local UP = vec(0, 1, 0)
local GRAVITY, SNAP = 9.81, 0.5
-- Input is a share of this, so that any speed can be asked for without meeting the cap on diagonals.
local TOP_SPEED = 512

local Driver = {}
Driver.__index = Driver

local function mirrored(setting, x, y, z) return vec(x, y, setting.mirror and -z or z) end

function Driver:direction(v) return self.setting.rotation * mirrored(self.setting, v[1], v[2], v[3]) end

function Driver:point(p) return self:direction(p) + self.setting.offset end

-- Of a rotation, which a mirror reverses.
function Driver:axis(v) return self:direction(v) * (self.setting.mirror and -1 or 1) end

function Driver:case_direction(v) return mirrored(self.setting, (self.unturn * v):unpack()) end

function Driver:case_point(p) return self:case_direction(p - self.setting.offset) end

-- `more` holds further keys for the body, such as `moving`.
function Driver:add(body, more)
  local setting, keys = self.setting, data.merge({}, more)
  if body.vertices then
    local points = {}
    for i, vertex in ipairs(body.vertices) do
      points[i] = mirrored(setting, table.unpack(vertex))
    end
    keys[body.triangles and "vertices" or "points"], keys.triangles = points, body.triangles
    keys.position, keys.rotation = setting.offset, setting.rotation
  elseif body.heights then
    keys.heights, keys.spacing, keys.rotation = {}, body.spacing, setting.rotation
    for i, row in ipairs(body.heights) do
      keys.heights[setting.mirror and #body.heights + 1 - i or i] = row
    end
    keys.position = self:point(body.center) + setting.rotation * vec(shapes.corner_of(body))
  else
    keys.center, keys.size = self:point(body.center), body.size
    keys.radius, keys.height = body.radius, body.height
    keys.rotation = body.axis and gait.quat(self:axis(body.axis), body.degrees) * setting.rotation
  end
  return self.world[body.shape](self.world, keys)
end

-- It faces +X. Of the options, `character` holds further keys for it.
function Driver:spawn(options)
  local keys = {
    position = self:point(options.position),
    step_height = options.step_height,
    motor = {
      speed = TOP_SPEED,
      acceleration = math.huge,
      damping = math.huge,
      adjust_on_slope = false,
      backwards_multiplier = 1,
    },
  }
  data.merge(keys, options.character)
  local character, up = self.world:character(keys), self:direction { 0, 1, 0 }
  character.gravity_direction, character.up = -up, up
  character.yaw = character:yaw_of(self:direction { 1, 0, 0 })
  return character
end

function Driver:steer(character, vx, vz)
  local right, _, forward = character:to_local(self:direction { vx, 0, vz })
  character:set_input { horizontal = right / TOP_SPEED, forward = forward / TOP_SPEED }
end

-- The ends of each capsule's axis in the world, and its radius.
function Driver:capsules()
  local character, placed = self.character, {}
  local function at(p) return character.position + vec(character:to_world(p[1], p[2], -p[3])) end
  local radius = character.radius
  local upright = { from = { 0, radius, 0 }, to = { 0, character.height - radius, 0 } }
  for i, capsule in ipairs(self.shape or { upright }) do
    placed[i] = { at(capsule.from), at(capsule.to), capsule.radius or radius }
  end
  return placed
end

function Driver:check_clear(capsules)
  if self.character.crushed then return end
  for _, capsule in ipairs(capsules) do
    for _, hit in ipairs(self.world:overlap_capsule(table.unpack(capsule))) do
      local depth = -hit.distance
      expect(depth < 0.001 or hit.body.one_way, "overlaps a body by %.1f mm", depth * 1000)
    end
  end
end

function Driver:check_route(from, to)
  local length = from:distance(to)
  local hit = length > 0.01 and self.world:raycast(from, to - from, length)
  expect(not hit or hit.body.moving or hit.body.one_way, "passed through a surface")
end

function Driver:check_distance(move, speed)
  local dt = 1 / self.tick_rate
  local explained = (speed + self.disturbance + GRAVITY * dt) * dt + 0.001
  local across = move:flatten(self.character.gravity_direction):length()
  expect(across <= explained, "moved %.4f m where %.4f is explained", across, explained)
  expect(
    move:length() <= explained + math.max(self.step_height, SNAP),
    "leapt %.3f m",
    move:length()
  )
end

function Driver:step(vx, vz)
  local character = self.character
  local start, velocity, was_grounded = character.position, character.velocity, character.grounded
  local before = self.placed and self.placed[1]
  self:steer(character, vx, vz)
  self.world:step()
  local move, pace = character.position - start, math.sqrt(vx * vx + vz * vz)
  local sum = move:length() + character.velocity:length() + character.yaw + character.up:length()
  expect(sum - sum == 0, "the state is not finite")
  trial.near("the ground normal's length", character.ground_normal:length(), 1, 1e-4)
  self.placed = self:capsules()
  self:check_clear(self.placed)
  if not before then return end
  self:check_route(before[2], self.placed[1][2])
  local speed = velocity:length()
  self:check_distance(move, was_grounded and math.max(speed, pace) or speed + pace)
  local at_rest = was_grounded and pace + speed + self.disturbance == 0
  expect(not at_rest or move:length() * self.tick_rate < 1e-4, "drifted at rest")
end

function Driver:impulse(x, y, z) self.character:impulse(self:direction { x, y, z }) end

function Driver:set_velocity(x, y, z) self.character.velocity = self:direction { x, y, z } end

function Driver:state()
  local x, y, z = self:case_point(self.character.position):unpack()
  return x, y, z, self.character.grounded, self:case_direction(self.character.velocity):unpack()
end

-- Of the options, `disturbance` is how fast, in m/s, something other than the character's own
-- velocity may move it, and `capsules` is its shape.
local function driver_for(setting)
  setting.rotation = setting.rotation or gait.quat(UP, 0)
  setting.offset = setting.offset or vec(0, 0, 0)
  return function(bodies, options)
    local self = setmetatable({
      setting = setting,
      unturn = setting.rotation:inverse(),
      world = gait.world { tick_rate = options.tick_rate, gravity = GRAVITY, threads = 1 },
      tick_rate = options.tick_rate,
      step_height = options.step_height,
      disturbance = options.disturbance or 0,
      shape = options.character and options.character.capsules,
    }, Driver)
    for _, body in ipairs(bodies) do
      self:add(body)
    end
    self.character = self:spawn(options)
    return self
  end
end

local driver = {
  plain = driver_for {},
  far = driver_for { offset = vec(20000, 5000, 20000) },
}

driver.settings = {
  { "as given", driver.plain },
  { "mirrored", driver_for { mirror = true } },
  { "at an odd heading", driver_for { rotation = gait.quat(UP, 37.3) } },
  { "under sideways gravity", driver_for { rotation = gait.quat(vec(0.8, 0.1, 0.6):unit(), 97) } },
  { "far from the origin", driver.far },
}

-- Calls `specs` once for each setting, with its name and the function that begins a trial in it.
function driver.in_each_setting(specs)
  for _, setting in ipairs(driver.settings) do
    specs(setting[1], trial.on(setting[2]))
  end
end

return driver
