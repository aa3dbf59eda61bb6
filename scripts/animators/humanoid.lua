local gait = require "gait"

-- In the order in which quick_start and quick_stop number them, with the share of the motor's
-- speed that is left after its backwards_multiplier.
local WAYS = {
  { "forward", 1 },
  { "forward_left", 1 },
  { "forward_right", 1 },
  { "left", 1 },
  { "right", 1 },
  { "backward", 0.7 },
  { "backward_left", 0.863 },
  { "backward_right", 0.863 },
}

-- Starts and pivots are at the top of the cycle this many seconds before they end.
local OVERRUN = 0.12

---Blends the eight ways of some gaits round a clip on the spot.
---@param still string
---@param paces string[]
---@return table motion
local function eight_way(still, paces)
  local motion = { blend = { "travel_x", "travel_y" }, still }
  for _, pace in ipairs(paces) do
    for _, way in ipairs(WAYS) do
      table.insert(motion, { pace .. "_" .. way[1], events = { footstep = 0.02 } })
    end
  end
  return motion
end

-- Ways 1 to 8 are for input up to 1, which is a run; 9 to 16 are for a sprint. Nothing plays for 0.
local starts, stops = { choose = "ability_int_data" }, { choose = "ability_int_data" }
for i, way in ipairs(WAYS) do
  local name, share = way[1], way[2]
  for j, pace in ipairs { "run", "sprint" } do
    local stop = "stop_" .. pace .. "_" .. name
    stops[i + 8 * (j - 1)] = { choose = "leg", [0] = stop .. "_l", stop .. "_r" }
    -- A stick may still be on its way out when the start is chosen, so the pace follows it.
    starts[i + 8 * (j - 1)] = {
      blend = "travel",
      { "start_walk_" .. name, at = 2 * share },
      { "start_run_" .. name, at = 4 * share },
      { "start_sprint_" .. name, at = 8 * share },
    }
  end
end

local function pivots(side)
  return { choose = "ability_int_data", "pivot_run_" .. side, "pivot_sprint_" .. side }
end

local turning = {
  blend = "yaw_rate",
  { "turn_left", at = -220, rate = 2.4 },
  { "turn_left", at = -90 },
  { "idle", at = 0 },
  { "turn_right", at = 90 },
  { "turn_right", at = 220, rate = 2.4 },
}

local idles = { choose = "ability_int_data", "idle_look", "idle_stretch", "idle_wait" }

return gait.animator {
  summary = "Every move of the shipped humanoid.",
  parameters = { "using" },
  feet = { "foot_l", "foot_r" },

  states = {
    { "move", eight_way("idle", { "walk", "run", "sprint" }) },
    { "crouch", eight_way("crouch_idle", { "crouch" }) },
    { "turn", turning },
    { "idle", idles, loop = false, events = { idle_complete = -0.2 } },
    {
      "start",
      starts,
      loop = false,
      match_speed = true,
      events = { start_movement_complete = -OVERRUN },
    },
    { "stop", stops, loop = false, events = { stop_movement_complete = -0.12 } },
    { "pivot_left", pivots "left", loop = false, events = { turn_movement_complete = -OVERRUN } },
    { "pivot_right", pivots "right", loop = false, events = { turn_movement_complete = -OVERRUN } },
    { "jump", "jump", loop = false, ik = false },
    { "fall", "fall", ik = false },
    { "land", "land", loop = false },
    { "interact", "interact", loop = false, events = { interact_complete = -0.2 } },
    { "die", "die", loop = false, ik = false },
    { "revive", "revive", loop = false, ik = false, events = { revive_complete = -0.15 } },
  },

  transitions = {
    { to = "die", when = "ability_index == 4", fade = 0.12 },
    { to = "revive", when = "ability_index == 5" },
    { to = "jump", when = "ability_index == 1", fade = 0.08 },
    { to = "fall", when = "ability_index == 2", fade = 0.3 },
    { to = "interact", when = "ability_index == 9" },
    { to = "crouch", when = "height > 0", sync = true },
    { to = "start", when = "ability_index == 6", fade = 0.08 },
    { to = "stop", when = "ability_index == 7", fade = 0.1 },
    { to = "pivot_left", from = "pivot_left", when = "ability_index == 8" },
    { to = "pivot_right", from = "pivot_right", when = "ability_index == 8" },
    { to = "pivot_left", when = "ability_index == 8 and yaw_rate < -400", fade = 0.08 },
    { to = "pivot_right", when = "ability_index == 8 and yaw_rate > 400", fade = 0.08 },
    { to = "land", from = { "jump", "fall" }, when = "grounded and not moving", fade = 0.06 },
    { to = "land", from = "land", when = "not finished and not moving" },
    {
      to = "move",
      from = { "jump", "fall", "land", "start", "pivot_left", "pivot_right" },
      fade = OVERRUN,
    },
    { to = "turn", when = "travel < 0.1 and yaw_rate > 30 or travel < 0.1 and yaw_rate < -30" },
    { to = "move", from = "crouch", sync = true },
    { to = "move", fade = 0.15 },
  },

  layers = {
    {
      "upper_body",
      mask = "chest",
      states = {
        { "free" },
        { "aim", "aim" },
        { "use", "use", loop = false, events = { use_complete = -0.15 } },
      },
      transitions = {
        { to = "use", when = "using", fade = 0.06 },
        { to = "aim", when = "aiming", fade = 0.15 },
        { to = "free" },
      },
    },
  },
}
