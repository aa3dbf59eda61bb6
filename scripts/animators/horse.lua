local gait = require "gait"

---Every pace along one line: straight, or an arc.
---@param still string the clip in place
---@param ahead string what ends the names of the clips that go forward
---@param back string and of the one that goes backward
---@param at number its place in the blend around it
---@return table motion
local function paces(still, ahead, back, at)
  local motion = {
    blend = "travel_y",
    at = at,
    { "reverse" .. back, at = -1.6 },
    { still, at = 0 },
    { "walk" .. ahead, at = 2 },
    { "jog" .. ahead, at = 2.8 },
    { "trot" .. ahead, at = 4 },
    { "trot" .. ahead, at = 5, rate = 1.25 }, -- downhill
    { "canter" .. ahead, at = 5.6 },
    { "gallop" .. ahead, at = 8 },
  }
  if at ~= 0 then
    table.insert(motion, 2, { "creep_back" .. back, at = -0.2 })
    table.insert(motion, 4, { "creep" .. ahead, at = 0.2 })
  end
  return motion
end

-- With the stick straight, the camera or an ability may still be turning it.
local unsteered = {
  blend = "yaw_rate",
  at = 0,
  paces("turn_left", "_left", "_left", -60),
  paces("idle", "", "", 0),
  paces("turn_right", "_right", "_right", 60),
}

-- Forward and a side together leave 0.71 of `horizontal`, and steer in full. Steering is mirrored in
-- reverse.
local move = {
  blend = "horizontal",
  paces("turn_left", "_left", "_right", -0.7),
  unsteered,
  paces("turn_right", "_right", "_left", 0.7),
}

return gait.animator {
  summary = "The gaits of the shipped horse, which bend into arcs as it is steered.",
  feet = { "fore_hoof_l", "fore_hoof_r", "hind_hoof_l", "hind_hoof_r" },
  look = { "neck", "crest", "head", yaw = 70, pitch = 40 },
  smoothing = { horizontal = 0.12, yaw_rate = 0.12, travel_y = 0.1 },

  states = {
    { "move", move },
    { "jump", "jump", loop = false, ik = false },
    { "fall", "fall", ik = false },
  },

  transitions = {
    { to = "jump", when = "ability_index == 1", fade = 0.12 },
    { to = "fall", when = "ability_index == 2", fade = 0.3 },
    { to = "fall", from = { "jump", "fall" }, when = "not grounded", fade = 0.3 },
    { to = "move", fade = 0.15 },
  },
}
