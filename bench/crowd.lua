-- The crowd workload: characters that each take a new heading every second.
local data = require "gait.base.data"
local gait = require "gait"
local jolt = require "bench.jolt"
local native = require "bench.native"

local TICK_RATE, SPEED = 60, 4

---@class bench.Kind how a crowd is made and steered; by default, as Gait's bare characters
---@field character? table options for each character
---@field jolt? boolean
---@field threads? integer if given, the wall clock is used
---@field level? table more options for the level's body
---@field orders? fun(index: integer, second: integer): table a second's input; forward by default
---@field equip? fun(character: table, world: table) finishes each character
---@field furnish? fun(world: table) adds to the level
---@field prompt? fun(character: table) runs before each second, untimed
---@field sample? fun(character: table): boolean counted instead of being grounded
---@field fidgets? boolean whether the stick moves a little before every tick, untimed
---@field singly? boolean whether each tick is its own call of `step`

---@class bench.Crowd
---@field kind bench.Kind
---@field world table
---@field body table? the level
---@field characters table[]
---@field spawns bench.Vector[]
---@field bottom number
---@field seconds integer run so far
---@field samples integer
---@field grounded integer of the samples
---@field distance number covered in them, on the level
local Crowd = {}
Crowd.__index = Crowd

Crowd.FALLEN = 20 -- metres below the level, where a character starts again
Crowd.BARE = { motor = { acceleration = math.huge, damping = math.huge, adjust_on_slope = false } }
Crowd.SCRIPTED = {
  movement = "adventure",
  abilities = { "jump", "fall", "speed_change", "quick_start", "quick_stop", "quick_turn", "idle" },
}
Crowd.ANIMATED = data.merge(
  {},
  Crowd.SCRIPTED,
  { rig = "humanoid", animator = "humanoid", motor = { use_root_motion_position = true } }
)

local RESTLESS = {
  { forward = 1, sprint = false, jump = false },
  { forward = 1, sprint = true, jump = false },
  { forward = 0, sprint = false, jump = false },
  { forward = 1, sprint = false, jump = true },
}

--- Orders under which a quarter of a crowd walks, sprints, stops and jumps in each second.
---@param index integer
---@param second integer
---@return table
function Crowd.restless(index, second) return RESTLESS[(index + second) % #RESTLESS + 1] end

local function add_character(world, kind, spawn)
  local turn = kind.level and kind.level.rotation
  local defaults =
    { position = turn and turn * gait.vec(spawn) or spawn, collide_characters = false }
  local character = world:character(data.merge({}, defaults, kind.character or Crowd.BARE))
  if turn then
    character.gravity_direction = turn * gait.vec(0, -1, 0)
    character.up = turn * gait.vec(0, 1, 0)
  end
  if kind.equip then kind.equip(character, world) end
  return character
end

---@param kind bench.Kind
---@param level { mesh?: table, heightfield?: table, bottom: number }
---@param spawns bench.Vector[]
---@return bench.Crowd
function Crowd.new(kind, level, spawns)
  local world = kind.jolt and jolt.world {} or gait.world { threads = kind.threads or 1 }
  local crowd =
    { kind = kind, world = world, characters = {}, spawns = spawns, bottom = level.bottom }
  crowd.seconds, crowd.samples, crowd.grounded, crowd.distance = 0, 0, 0, 0
  local shape = level.mesh and "mesh" or "heightfield"
  crowd.body = world[shape](world, data.merge({}, level[shape], kind.level))
  if kind.furnish then kind.furnish(world) end
  for i, spawn in ipairs(spawns) do
    crowd.characters[i] = add_character(world, kind, spawn)
  end
  return setmetatable(crowd, Crowd)
end

--- Returns the feet's x, y and z in the level's own frame, and whether it is grounded.
function Crowd:state(character)
  if self.kind.jolt then return character:state() end
  local at = self.kind.level and self.body:to_local(character.position) or character.position
  return at.x, at.y, at.z, character.grounded
end

--- The heading that a character takes in a second of the workload.
---@param index integer
---@param second integer
---@return number
function Crowd.yaw_of(index, second) return 180 - (7919 * (index - 1) + 104729 * second) % 360 end

local FORWARD = { forward = 1 }

function Crowd:steer(index, character)
  local kind, yaw = self.kind, Crowd.yaw_of(index, self.seconds)
  if select(2, self:state(character)) < self.bottom - Crowd.FALLEN then
    character:teleport(kind.level and self.body:to_world(self.spawns[index]) or self.spawns[index])
  end
  if kind.jolt then
    local angle = math.rad(180 - yaw)
    character:walk(SPEED * math.sin(angle), SPEED * math.cos(angle))
    return
  end
  character[character.movement and "look_yaw" or "yaw"] = yaw
  character:set_input(kind.orders and kind.orders(index, self.seconds) or FORWARD)
  if kind.prompt then kind.prompt(character) end
end

function Crowd:fidget()
  local stick = { forward = 0.99, horizontal = 0.05 * math.sin(self.world.tick / 10) }
  for _, character in ipairs(self.characters) do
    character:set_input(stick)
  end
end

---@return number seconds
function Crowd:timed_step(ticks)
  local clock, world = self.kind.threads and native.wall_time or native.thread_time, self.world
  if self.kind.fidgets then
    local seconds = 0
    for _ = 1, ticks do
      self:fidget()
      local start = clock()
      world:step(1)
      seconds = seconds + clock() - start
    end
    return seconds
  end
  local start = clock()
  if self.kind.singly then
    for _ = 1, ticks do
      world:step(1)
    end
  else
    world:step(ticks)
  end
  return clock() - start
end

--- Steps one tick, noting how far everyone goes in it.
function Crowd:sampled_step()
  local xs, zs = {}, {}
  for i, character in ipairs(self.characters) do
    local x, _, z = self:state(character)
    xs[i], zs[i] = x, z
  end
  local seconds = self:timed_step(1)
  for i, character in ipairs(self.characters) do
    local x, _, z, grounded = self:state(character)
    if self.kind.sample then grounded = self.kind.sample(character) end
    self.distance = self.distance + math.sqrt((x - xs[i]) ^ 2 + (z - zs[i]) ^ 2)
    self.grounded = self.grounded + (grounded and 1 or 0)
  end
  self.samples = self.samples + #self.characters
  return seconds
end

--- Runs one second. After the first, which warms up, a different tick of each is sampled.
---@return number seconds spent stepping, for each character and tick
function Crowd:run_second()
  for i, character in ipairs(self.characters) do
    self:steer(i, character)
  end
  local seconds
  if self.seconds == 0 or self.kind.singly then
    seconds = self:timed_step(TICK_RATE)
  else
    local before = (3 + 42 * self.seconds) % TICK_RATE
    seconds = self:timed_step(before)
      + self:sampled_step()
      + self:timed_step(TICK_RATE - 1 - before)
  end
  self.seconds = self.seconds + 1
  return seconds / TICK_RATE / #self.characters
end

---@class bench.Result
---@field cost number seconds for each character and tick
---@field speed number m/s
---@field grounded number the fraction of ticks

--- Runs crowds by turns, a second at a time, and keeps each second's best time over the rounds.
---@param makers table<any, fun(): bench.Crowd>
---@param rounds integer
---@param seconds integer timed, after one of warm-up
---@return table<any, bench.Result>
function Crowd.race(makers, rounds, seconds)
  local best, results = {}, {}
  for _ = 1, rounds do
    local crowds = {}
    for key, make in pairs(makers) do
      crowds[key], best[key] = make(), best[key] or {}
      crowds[key]:run_second()
    end
    for second = 1, seconds do
      for key, crowd in pairs(crowds) do
        best[key][second] = math.min(best[key][second] or math.huge, crowd:run_second())
      end
    end
    for key, crowd in pairs(crowds) do
      local result = {
        cost = 0,
        speed = crowd.distance * TICK_RATE / crowd.samples,
        grounded = crowd.grounded / crowd.samples,
      }
      for _, cost in ipairs(best[key]) do
        result.cost = result.cost + cost / seconds
      end
      results[key], crowds[key] = result, nil
    end
    collectgarbage()
  end
  return results
end

return Crowd
