-- The places where character controllers go wrong, side by side. Each has a lane that runs along +X.
local gait = require "gait"
local obstacles = require "course.obstacles"
local shapes = require "course.shapes"
local stage = require "lib.stage"

local block, round = shapes.block, shapes.round

local LANE_WIDTH = 7
local TOO_HEAVY = 500 -- kg, for the default push_force
local PASSABLE, BLOCKING, MOVING = { 0.45, 0.65, 0.5 }, { 0.75, 0.45, 0.4 }, { 0.9, 0.7, 0.3 }

--- Dunes, with a pit in the middle of them.
local function dunes(x, z)
  local edge = gait.math.cos(x * math.pi / 12) * gait.math.cos(z * math.pi / 6)
  local height = 0.02 + edge * (1.1 + 0.4 * gait.math.sin(1.6 * x) * gait.math.cos(1.3 * z))
  return (math.abs(x) > 0.3 or math.abs(z - 1.25) > 0.3) and height
end

---@class course.Lane
---@field [1] string its label
---@field [2] course.Body[]
---@field blocks? boolean
---@field shift? course.Vector from where it would otherwise be
---@field keys? table more for each of its bodies
---@field swing? course.Vector a velocity that is reversed every `period` seconds
---@field period? number
---@field standers? { [1]: number, [2]: number, [3]: number, mass: number }[] characters to push
---@field walkers? integer how many go to and fro through the door in it

---@type course.Lane[]
local LANES = {
  { "Stairs: try them slowly, and at an angle", obstacles.stairs(4, 2) },
  { "A step of 0.34 m", obstacles.step(0.34, 3) },
  { "A step of 0.38 m is too high", obstacles.step(0.38, 3), blocks = true },
  { "A slanted riser of 0.3 m", obstacles.ramp(70, 0.3, 3) },
  { "A slanted riser of 0.6 m is too high", obstacles.ramp(70, 0.6, 3), blocks = true },
  { "A step with just enough headroom", obstacles.covered_step(2.06) },
  { "A step with too little", obstacles.covered_step(1.95), blocks = true },
  { "A crest, and a ledge to stand on", obstacles.ramp(30, 2, 3) },
  { "49°: stand still, or run down it", obstacles.ramp(49, 3, 3) },
  { "60° cannot be walked or jumped up", obstacles.ramp(60, 5, 2), blocks = true },
  { "Cubes: slide along the wall", obstacles.cubes(10, -0.5), shift = { 2, 0.05, 0 } },
  {
    "Unwelded and degenerate triangles",
    obstacles.tiles(10, -0.1, obstacles.degenerate_faces(0)),
    shift = { 2, 0.05, 0 },
  },
  { "An acute corner", obstacles.corner(30, 5), blocks = true },
  { "An obtuse corner", obstacles.corner(120, 3), blocks = true },
  { "A crease: walk in from its end", obstacles.crease(3), shift = { 4, -0.3, 0 } },
  { "A slot of 0.76 m", obstacles.slot(0.76, 3) },
  { "A slot of 0.66 m is too narrow", obstacles.slot(0.66, 3), blocks = true },
  { "A low ceiling: jump", obstacles.ceiling(2.3, 6), shift = { 2, 0, 0 } },
  { "An overhang: crouch", obstacles.overhang() },
  { "A wall of no thickness", obstacles.sheet(4), blocks = true },
  { "A dome", { { shape = "sphere", center = { 6, -5, 0 }, radius = 5.9 } } },
  {
    "Pillars: slide round them",
    { round("capsule", { 3, 1, 0.3 }, 0.5, 3), round("cylinder", { 6, 1.5, -0.5 }, 0.8, 3) },
  },
  {
    "A stump of 0.3 m, and logs to cross",
    {
      round("cylinder", { 3, 0.15, 0 }, 1, 0.3),
      round("capsule", { 6, 0, 0 }, 0.3, 4, "z"),
      round("cylinder", { 9, -0.2, 0 }, 0.5, 4, "z"),
    },
  },
  { "A hull", { shapes.hull({ { 2, 0 }, { 2.2, 0.3 }, { 5, 1.5 }, { 7, 1.4 }, { 9, 0 } }, 4) } },
  { "A height field, with a hole", { shapes.field(8, { 12, 6 }, 0.25, dunes) } },
  { "Ice", obstacles.step(0.05, 10), keys = { friction = 0.05 } },
  { "A conveyor", obstacles.step(0.1, 10), keys = { conveyor = { 3, 0, 0 } } },
  { "A shuttle: jump on it", obstacles.step(0.2, 4), swing = { 5, 0, 0 }, period = 1 },
  {
    "A turntable",
    { round("cylinder", { 4, 0.1, 0 }, 2, 0.2) },
    keys = { angular_velocity = { 0, 90, 0 } },
  },
  { "A lift", obstacles.step(0.1, 4), swing = { 0, 4, 0 }, period = 2 },
  { "A press", { block({ 2, 2.6, -2 }, { 6, 3.1, 2 }) }, swing = { 0, -1, 0 }, period = 1.6 },
  {
    "Push them: 30 kg, 80 kg, and 600 kg, which is too heavy",
    {},
    standers = { { 3, 0, 2, mass = 30 }, { 3, 0, 0, mass = 80 }, { 3, 0, -2, mass = 600 } },
  },
  {
    "Push the row off the ledge",
    obstacles.ramp(20, 1, 4),
    standers = { { 5.5, 1, 0, mass = 40 }, { 6.4, 1, 0, mass = 40 }, { 7.3, 1, 0, mass = 40 } },
  },
  {
    "A door of 0.9 m: they take turns",
    obstacles.slot(0.9, 0.3),
    shift = { 3, 0, 0 },
    walkers = 8,
  },
}

local DOOR = { x = 5.15, period = 14 }

---@param world gait.World
---@param body course.Body
---@param origin gait.Vec
---@param keys table
local function add_body(world, body, origin, keys)
  keys.position = origin + (body.center or { 0, 0, 0 })
  keys.size, keys.radius, keys.height = body.size, body.radius, body.height
  keys.rotation = body.axis and gait.quat(body.axis, body.degrees)
  keys[body.triangles and "vertices" or "points"], keys.triangles = body.vertices, body.triangles
  if body.heights then
    keys.heights, keys.spacing = body.heights, body.spacing
    keys.position = keys.position + shapes.corner_of(body)
  end
  world[body.shape](world, keys)
end

--- Where a walker stands after some trips through the door. Half of them start on each side.
---@param number integer
---@param trips integer
---@return gait.Vec from the start of the lane
local function place_by_door(number, trips)
  local side = (number + trips) % 2 == 0 and 1 or -1
  return gait.vec(DOOR.x + 3 * side, 0, (number - 4.5) / 2)
end

---@param world gait.World
---@param lane course.Lane
---@param start gait.Vec
local function add_lane(world, lane, start)
  world:label { position = start + { 0, 2.4, 0 }, text = lane[1] }
  for _, body in ipairs(lane[2]) do
    local keys = { color = lane.blocks and BLOCKING or PASSABLE }
    if lane.swing then
      keys.name, keys.moving = lane[1], true
    end
    if lane.swing or lane.keys then keys.color = MOVING end
    for key, value in pairs(lane.keys or {}) do
      keys[key] = value
    end
    add_body(world, body, start + (lane.shift or { 0, 0, 0 }), keys)
  end
  for _, stander in ipairs(lane.standers or {}) do
    local color = stander.mass < TOO_HEAVY and PASSABLE or BLOCKING
    local position = start + gait.vec(table.unpack(stander))
    world:character {
      "humanoid",
      name = "stander",
      position = position,
      yaw = -90,
      mass = stander.mass,
      color = color,
    }
  end
  for number = 1, lane.walkers or 0 do
    local position = start + place_by_door(number, 0)
    world:character { "humanoid", name = "walker " .. number, position = position, color = MOVING }
  end
end

local function start_of(index) return gait.vec(0, 0, -LANE_WIDTH * (index - 1)) end

--- Sends a lane's moving body out for one period, and back for the next.
local function swing(world, lane, start)
  local velocity, phase = gait.vec(lane.swing), world.time % (2 * lane.period)
  local place = start + lane[2][1].center + velocity * math.min(phase, 2 * lane.period - phase)
  stage.drive(world:find(lane[1]), place, velocity:length())
end

--- Each heads straight for the door and then for its place, and leaves the rest to the motor.
local function steer_walkers(world, lane, start)
  for number = 1, lane.walkers do
    local walker = world:find("walker " .. number)
    local goal = start + place_by_door(number, math.floor(world.time / DOOR.period) + 1)
    local side = goal.x > DOOR.x and 1 or -1
    local through = (walker.position.x - DOOR.x) * side > 0.4
    if not through then goal = start + { DOOR.x + 0.5 * side, 0, 0 } end
    local yaw, distance = stage.way_to(walker, { goal.x, goal.z })
    walker.look_yaw = yaw
    walker:set_input("forward", through and distance < 0.3 and 0 or 0.6)
  end
end

return gait.scene {
  summary = "The geometry that troubles character controllers, one case to a lane.",
  help = {
    "The lanes go on to your left. Each holds something that troubles character controllers.",
    "Green can be passed, red should stop you without a shake, and yellow moves you.",
  },

  setup = function(world)
    local length = LANE_WIDTH * (#LANES + 2)
    world:box { center = { 5, -0.5, LANE_WIDTH - length / 2 }, size = { 30, 1, length } }
    for index, lane in ipairs(LANES) do
      add_lane(world, lane, start_of(index))
    end
  end,

  spawn = function(self, world)
    local hero =
      world:character { "humanoid", position = { -3, 0, 0 }, yaw = 90, input_map = "default" }
    hero.push_characters = true
    world:camera { character = hero }
    return hero
  end,

  update = function(_, world)
    for index, lane in ipairs(LANES) do
      if lane.swing then swing(world, lane, start_of(index)) end
      if lane.walkers then steer_walkers(world, lane, start_of(index)) end
    end
  end,

  -- Up the stairs and off the landing, then along to the two steps.
  demo = {
    { 2.8, forward = 1 },
    { 1.8, horizontal = -1 },
    { 2.6, forward = -1 },
    { 1.8, horizontal = -1 },
    { 1.5, forward = 1 },
  },
}
