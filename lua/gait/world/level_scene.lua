-- The scene that a bare model file stands for: the default character, somewhere sensible in it.
local gait = require "gait.authoring.scripts.api"
local standing_point = require "gait.world.standing_point"

local DEMO_SECONDS = 8
local LOOK_AHEAD = 2 -- metres
local FALL_LIMIT = 30 -- metres below the level, where the character is put back

--- Runs on while there is easy ground ahead and no wall; otherwise stands and looks for another way.
---@param world gait.World
---@return table
local function wander(world)
  local player = assert(world.player)
  local ahead = gait.quat(player.up, -player.look_yaw) * gait.vec(0, 0, -LOOK_AHEAD)
  local waist = player.position + player.up
  local ground = world:raycast(waist + ahead, -player.up, 2)
  local open = ground
    and ground.normal:angle(player.up) < 45
    and not world:spherecast(waist, 0.45, ground.point - player.position, LOOK_AHEAD)
  return open and { forward = 1 } or { look_x = 150 }
end

---@param bodies gait.Body[]
---@param counts fun(body: gait.Body): any
---@return gait.Body?
local function largest_of(bodies, counts)
  local largest
  for _, body in ipairs(bodies) do
    if counts(body) and (not largest or body.triangle_count > largest.triangle_count) then
      largest = body
    end
  end
  return largest
end

--- The spawn called `player`, or the first; with none, a place on the largest solid part. If that is
--- not a mesh, its floors are among those that are drawn.
---@param world gait.World
---@param level gait.Level
---@return gait.Vec? position
---@return number? yaw
local function start_in(world, level)
  local spawn = level.spawns.player or level.spawns[1]
  if spawn then return spawn.position, spawn.yaw end
  local largest = largest_of(level.bodies, function(body) return body.solid end)
  if largest and largest.shape ~= "mesh" then
    largest = largest_of(level.bodies, function(body) return body.shape == "mesh" end)
  end
  if largest then return standing_point(world, largest) end
end

--- No part of it is lower than this.
---@param body gait.Body
---@return number
local function bottom_of(body)
  local low, high = body:bounds()
  local up, size = body.rotation:inverse() * gait.vec(0, 1, 0), high - low
  local height = math.abs(up.x) * size.x + math.abs(up.y) * size.y + math.abs(up.z) * size.z
  return body:to_world(low:lerp(high, 0.5)).y - height / 2
end

---@param path string of a model file
---@return table scene
return function(path)
  return gait.scene {
    help = {
      "W A S D  move       Mouse  look",
      "Space    jump       Shift  sprint",
    },
    demo = { { DEMO_SECONDS, wander }, { 0.5 } },
    state = { start = gait.vec(0, 0, 0), start_yaw = 0, lowest = 0, has_spawn = false },

    setup = function(world, self)
      local level = world:level { file = path }
      local position, yaw = start_in(world, level)
      if not position then error(path .. ": it has no floor to stand on (is +Y up in it?)", 0) end
      self.start, self.start_yaw, self.lowest = position, yaw, position.y - FALL_LIMIT
      self.has_spawn = level.spawns[1] ~= nil
      for _, body in ipairs(level.bodies) do
        self.lowest = math.min(self.lowest, bottom_of(body) - FALL_LIMIT)
      end
      for _, spline in ipairs(level.splines) do
        world:beam { spline = spline }
      end
    end,

    spawn = function(self, world, number)
      local player = world:character {
        "humanoid",
        name = number == 1 and "player" or "player " .. number,
        position = self.start,
        yaw = self.start_yaw,
        input_map = "default",
      }
      world:camera { character = player, view = "adventure" }
      return player
    end,

    update = function(self, world)
      for _, player in ipairs(world:players()) do
        if player.position.y < self.lowest then player:teleport(self.start, self.start_yaw) end
      end
    end,
  }
end
