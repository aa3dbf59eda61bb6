-- Steps for a scene's demo that watch where the player is, and so survive a change of tuning.
local gait = require "gait"
local stage = require "lib.stage"

local tour = {}

local PATIENCE = 15 -- seconds

--- Other input to hold during a step, or a function that gives it for each tick.
---@alias tour.Extra table|fun(player: gait.Character): table

local function with(input, extra, player)
  for action, value in pairs(type(extra) == "function" and extra(player) or extra or {}) do
    input[action] = value
  end
  return input
end

--- Degrees per second that bring the camera round to a heading.
local function swing(player, yaw)
  return math.max(-150, math.min(150, 3 * gait.yaw.delta(player.look_yaw, yaw)))
end

local function point_stick(player, yaw)
  local x, y = gait.yaw.rotate(0, 1, yaw - player.look_yaw)
  return { horizontal = x, forward = y, look_x = swing(player, yaw) }
end

--- A step that lasts until the player is within `near` metres of { x, z }.
local function approach(place, near, steer, extra)
  return {
    PATIENCE,
    function(world)
      local yaw, distance = stage.way_to(world.player, place)
      if distance > near then return with(steer(world.player, yaw), extra, world.player) end
    end,
  }
end

--- Points the stick at { x, z }, as seen from the camera, and lets the camera come round behind.
---@param place number[]
---@param extra? tour.Extra
---@return gait.DemoStep
function tour.walk_to(place, extra) return approach(place, 0.4, point_stick, extra) end

--- Points the stick at { x, z } until something is true of the player.
---@param place number[]
---@param done fun(player: gait.Character): boolean
---@param extra? tour.Extra
---@return gait.DemoStep
function tour.head_for(place, done, extra)
  return {
    PATIENCE,
    function(world, seconds)
      local player = world.player
      if seconds > 0 and done(player) then return nil end
      return with(point_stick(player, (stage.way_to(player, place))), extra, player)
    end,
  }
end

--- Holds forward, and steers toward { x, z } with an axis.
---@param axis string
---@param place number[]
---@param extra? tour.Extra
---@return gait.DemoStep
function tour.steer_to(axis, place, extra)
  return approach(place, 1.5, function(player, yaw)
    local stick = math.max(-1, math.min(1, gait.yaw.delta(player.yaw, yaw) / 10))
    return { forward = 1, [axis] = stick, look_x = swing(player, player.yaw) }
  end, extra)
end

--- An `extra` that jumps before a gap or a wall, and holds the button all the way up.
---@param player gait.Character
---@return table
function tour.leap(player)
  if not player.grounded then return { jump = player.vertical_speed > 0 } end
  if player.speed < 2 then return {} end
  local ahead, knee = player.velocity:unit(), player.position + player.up * 0.45
  local wall = player.world:raycast(knee, ahead, 1.5)
  local floor = player.world:raycast(knee + ahead * 0.3, -player.up, 1)
  return { jump = not floor or wall ~= nil and wall.normal.y < 0.5 }
end

--- Clicks on a point, and waits while the player finds its way there.
---@param place gait.VecLike
---@return gait.DemoStep
function tour.click(place)
  return {
    PATIENCE,
    function(world, seconds)
      local camera = world.player.camera
      if seconds > 0 then return world.player:active "navigate" and {} or nil end
      local seen = camera.rotation:inverse() * (place - camera.position)
      local scale = -seen.z * math.tan(math.rad(camera.field_of_view / 2))
      return { move_to = true, cursor_x = seen.x / scale, cursor_y = seen.y / scale }
    end,
  }
end

--- Holds some input until something is true of the player.
---@param input table
---@param done fun(player: gait.Character): boolean
---@return gait.DemoStep
function tour.hold_until(input, done)
  return { PATIENCE, function(world) return not done(world.player) and input or nil end }
end

return tour
