-- Every clip of the humanoid.
local gaits = require "rigs.humanoid.gaits"
local stride = require "rigs.humanoid.stride"

---@type rigs.Way[]
local WAYS = {
  { name = "forward", bearing = 0, hips = 0 },
  { name = "forward_left", bearing = 45, hips = 36 },
  { name = "forward_right", bearing = -45, hips = -36 },
  { name = "left", bearing = 90, hips = 62 },
  { name = "right", bearing = -90, hips = -62 },
  { name = "backward", bearing = 180, hips = 0 },
  { name = "backward_left", bearing = 135, hips = -40 },
  { name = "backward_right", bearing = -135, hips = 40 },
}

local clips = {}

local function add(clip) clips[#clips + 1] = clip end

for _, set in ipairs { "actions", "agility", "climbing", "combat", "obstacles" } do
  for _, clip in ipairs((require("rigs.humanoid." .. set))) do
    add(clip)
  end
end

for _, gait in ipairs { gaits.walk, gaits.run, gaits.sprint, gaits.crouch } do
  for _, way in ipairs(WAYS) do
    add(stride.cycle(gait.name .. "_" .. way.name, gait, way))
  end
end

for _, gait in ipairs { gaits.creep, gaits.walk, gaits.run, gaits.sprint } do
  for _, way in ipairs(WAYS) do
    local name = gait.name .. "_" .. way.name
    add(stride.start("start_" .. name, gait, way))
    add(stride.stop("stop_" .. name .. "_l", gait, way, 1))
    add(stride.stop("stop_" .. name .. "_r", gait, way, 2))
  end
end

for _, gait in ipairs { gaits.walk, gaits.run, gaits.sprint } do
  add(stride.pivot("pivot_" .. gait.name .. "_left", gait, 1))
  add(stride.pivot("pivot_" .. gait.name .. "_right", gait, -1))
end

add(stride.cycle("push_forward", gaits.push, WAYS[1]))
add(stride.cycle("turn_left", gaits.turn, WAYS[1], 90))
add(stride.cycle("turn_right", gaits.turn, WAYS[1], -90))
add(stride.cycle("spin_left", gaits.spin, WAYS[1], 300))
add(stride.cycle("spin_right", gaits.spin, WAYS[1], -300))

return clips
