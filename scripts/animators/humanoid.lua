local gait = require "gait"

-- In the order in which quick_start and quick_stop number them, with the fraction of the motor's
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

-- A start or a pivot joins the cycle this many seconds before it ends: half-way around if it led with
-- the left foot, and at the top if with the right.
local OVERRUN = 0.12

---Blends the eight ways of some gaits round a clip in place.
---@param still string
---@param paces string[]
---@return table motion
local function eight_way(still, paces)
  local motion = { blend = { "travel_x", "travel_y" }, still }
  for _, pace in ipairs(paces) do
    for _, way in ipairs(WAYS) do
      table.insert(motion, pace .. "_" .. way[1])
    end
  end
  return motion
end

-- In m/s, for the clips that start, stop and pivot.
local PACES = { { "creep", 0.4 }, { "walk", 2 }, { "run", 4 }, { "sprint", 8 } }

---Blends the clips whose names have each pace instead of %s.
---@param parameter string
---@param format string
---@param fraction number of each pace's speed
---@param slowest integer? the first of the paces to use
---@return table motion
local function by_pace(parameter, format, fraction, slowest)
  local motion = { blend = parameter }
  for i = slowest or 1, #PACES do
    table.insert(motion, { format:format(PACES[i][1]), at = PACES[i][2] * fraction })
  end
  return motion
end

-- What quick_stop and quick_turn publish, in m/s.
local SPEED = "ability_float_data"

-- Ways 9 to 16 repeat 1 to 8, as the pace follows the speed. Nothing plays for 0.
local stops = { choose = "ability_int_data" }
local left_starts, right_starts = { choose = "ability_int_data" }, { choose = "ability_int_data" }
for i, way in ipairs(WAYS) do
  local name, fraction = way[1], way[2]
  local starts = name:find "left" and left_starts or right_starts
  for number = i, 16, 8 do
    stops[number] = {
      choose = "leg",
      [0] = by_pace(SPEED, "stop_%s_" .. name .. "_l", fraction),
      by_pace(SPEED, "stop_%s_" .. name .. "_r", fraction),
    }
    -- A stick may still be on its way out when the start is chosen, so the pace follows it.
    starts[number] = by_pace("travel", "start_%s_" .. name, fraction)
  end
end

-- The movement type does the turning, as the stick seldom swings by exactly a pivot's half turn.
local function pivot(side)
  return {
    "pivot_" .. side,
    by_pace(SPEED, "pivot_%s_" .. side, 1, 2),
    loop = false,
    match_turn = true,
    match_direction = true,
    events = { turn_movement_complete = -OVERRUN },
  }
end

-- Slower than this, it simply turns around.
local PIVOTING = "ability_index == 8 and ability_float_data > 1.5"

local turning = {
  blend = "yaw_rate",
  { "spin_left", at = -300 },
  { "turn_left", at = -90 },
  { "idle", at = 0 },
  { "turn_right", at = 90 },
  { "spin_right", at = 300 },
}

local idles = { choose = "ability_int_data", "idle_look", "idle_stretch", "idle_wait" }

local shimmy = {
  blend = "horizontal",
  { "shimmy_left", at = -1 },
  { "hang", at = 0 },
  { "shimmy_right", at = 1 },
}

local climb = {
  blend = { "horizontal", "forward" },
  { "climb_idle", at = { 0, 0 } },
  { "climb_up", at = { 0, 1 } },
  { "climb_down", at = { 0, -1 } },
  { "climb_left", at = { -1, 0 } },
  { "climb_right", at = { 1, 0 } },
}

---Blends from a clip in place to another, which plays in full once the parameter reaches `at`.
local function by(parameter, still, moving, at)
  return { blend = parameter, { still, at = 0 }, { moving, at = at } }
end

local function start(name, motion)
  local events = { start_movement_complete = -OVERRUN }
  return { name, motion, loop = false, match_speed = true, match_direction = true, events = events }
end

---No transition leads to one of these: a script plays it by name.
local function played(name, events) return { name, name, loop = false, events = events } end

local states = {
  { "move", eight_way("idle", { "walk", "run", "sprint" }) },
  { "crouch", eight_way("crouch_idle", { "crouch" }) },
  { "turn", turning, match_direction = true },
  { "idle", idles, loop = false, events = { idle_complete = -0.2 } },
  start("start_left", left_starts),
  start("start_right", right_starts),
  {
    "stop",
    stops,
    loop = false,
    match_direction = true,
    events = { stop_movement_complete = -0.12 },
  },
  pivot "left",
  pivot "right",
  { "land", "land", loop = false },
  { "interact", "interact", loop = false, events = { interact_complete = -0.2 } },
  { "push", by("travel", "push", "push_forward", 1.2) },
  { "pick_up", "pick_up", loop = false },
  played("attack_1", { hit = 0.24, attack_complete = 0.38 }),
  played("attack_2", { hit = 0.24, attack_complete = 0.38 }),
  played("attack_3", { hit = 0.44, attack_complete = 0.7 }),
  { "get_up_front", "get_up_front", loop = false, ik = false },
  { "get_up_back", "get_up_back", loop = false, ik = false },
}

local transitions = {}

---Adds a state that plays, with the feet left free, for as long as an ability publishes its index.
---@param index integer
---@param int_data integer? the ability_int_data that it needs as well
---@param fade number
---@param state table
local function for_ability(index, int_data, fade, state)
  local when = "ability_index == " .. index
  if int_data then when = when .. " and ability_int_data == " .. int_data end
  state.ik = false
  table.insert(states, state)
  table.insert(transitions, { to = state[1], when = when, fade = fade })
end

local PROGRESS = "ability_float_data"

for_ability(1, nil, 0.08, { "jump", "jump", loop = false })
for_ability(2, nil, 0.3, { "fall", "fall" })
for_ability(4, nil, 0.12, { "die", "die", loop = false })
for_ability(5, nil, 0.2, { "revive", "revive", loop = false, events = { revive_complete = -0.15 } })
for_ability(12, 1, 0.15, { "mount", "mount", loop = false, progress = PROGRESS })
for_ability(12, 2, 0.15, { "ride", by("ability_float_data", "ride", "ride_fast", 8) })
for_ability(12, 3, 0.1, { "dismount", "mount", loop = false, reverse = true, progress = PROGRESS })
for_ability(20, nil, 0.06, { "dash", "dash", loop = false })
for_ability(21, nil, 0.08, { "roll", "roll", loop = false, events = { roll_complete = -0.1 } })
for_ability(22, nil, 0.12, { "slide", "slide" })
for_ability(23, nil, 0.08, { "vault", "vault", loop = false, progress = PROGRESS })
for_ability(24, nil, 0.12, { "mantle", "mantle", loop = false, progress = PROGRESS })
for_ability(25, nil, 0.24, { "ledge_hang", shimmy })
for_ability(26, 1, 0.15, { "wall_run_left", "wall_run_left" })
for_ability(26, 2, 0.15, { "wall_run_right", "wall_run_right" })
for_ability(27, nil, 0.06, { "wall_jump", "wall_jump", loop = false })
for_ability(28, nil, 0.24, { "ladder", "ladder", rate = "forward" })
for_ability(29, nil, 0.24, { "free_climb", climb })
for_ability(30, 1, 0.3, { "swim", by("travel", "tread_water", "swim", 1.5) })
for_ability(30, 2, 0.3, { "dive", by("travel", "tread_water", "dive", 1) })
for_ability(31, nil, 0.25, { "glide", "glide" })
for_ability(32, nil, 0.3, { "fly", by("travel", "hover", "fly", 6) })
for_ability(33, nil, 0.06, { "knock_back", "knock_back", loop = false })

-- The indices are those of quick_start (6), quick_stop (7), quick_turn (8), interact (9), idle (10),
-- push (13) and carry (14).
for _, rule in ipairs {
  { to = "interact", when = "ability_index == 9" },
  { to = "push", when = "ability_index == 13", fade = 0.2 },
  { to = "pick_up", when = "ability_index == 14", fade = 0.08 },
  { to = "crouch", when = "height > 0", sync = true, fade = 0.12 },
  { to = "start_left", when = "ability_index == 6", fade = 0.08 },
  { to = "start_right", when = "ability_index == 6", fade = 0.08 },
  { to = "stop", when = "ability_index == 7", fade = 0.12 },
  -- A pivot is for a reversal that turns the body round, so it waits to see which way that goes.
  { to = "pivot_left", from = "pivot_left", when = "ability_index == 8" },
  { to = "pivot_right", from = "pivot_right", when = "ability_index == 8" },
  { to = "pivot_left", when = PIVOTING .. " and yaw_rate < -400", fade = 0.08 },
  { to = "pivot_right", when = PIVOTING .. " and yaw_rate > 400", fade = 0.08 },
  { to = "fall", from = { "jump", "fall", "wall_jump" }, when = "not grounded", fade = 0.3 },
  { to = "land", from = { "jump", "fall" }, when = "grounded and not moving", fade = 0.06 },
  { to = "land", from = "land", when = "not finished and not moving" },
  { to = "turn", when = "travel < 0.1 and yaw_rate > 30 or travel < 0.1 and yaw_rate < -30" },
  { to = "idle", when = "ability_index == 10", fade = 0.3 },
  { to = "move", from = "crouch", sync = true },
  -- A start that is cut short joins the cycle on the same foot, for the stop to be chosen by.
  { to = "move", from = "start_left", when = "not moving", sync = true, phase = 0.58 },
  { to = "move", from = "start_right", when = "not moving", sync = true, phase = 0.08 },
  { to = "move", from = { "start_left", "pivot_left" }, phase = 0.5, fade = OVERRUN },
  { to = "move", fade = OVERRUN },
} do
  table.insert(transitions, rule)
end

return gait.animator {
  summary = "Every move of the shipped humanoid.",
  parameters = { "using", "turning_to_use", "carrying", "throwing" },
  smoothing = { height = 0.08, travel_x = 0.05, travel_y = 0.05 },
  feet = { "foot_l", "foot_r" },
  states = states,
  transitions = transitions,
  layers = {
    {
      "upper_body",
      mask = "chest",
      states = {
        { "free" },
        { "aim", by("height", "aim", "crouch_aim", 1), aim = "hands" },
        {
          "use",
          by("height", "use", "crouch_use", 1),
          aim = "hand_r",
          loop = false,
          events = { use_complete = -0.15 },
        },
        { "carry", "carry" },
        { "throw", "throw", loop = false },
      },
      transitions = {
        { to = "throw", when = "throwing", fade = 0.04 },
        { to = "carry", when = "carrying and ability_index ~= 14", fade = 0.12 },
        { to = "use", when = "using and not turning_to_use", fade = 0.06 },
        { to = "aim", when = "aiming or using", fade = 0.15 },
        { to = "free", fade = 0.18 },
      },
    },
    { "additive", additive = true, mask = "spine", states = { { "none" }, played "flinch" } },
  },
}
