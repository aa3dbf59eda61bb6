-- Plays the five core scripts in stock Lua, for character_spec.gd to compare with.
local gait = require "gait"

local PLAYS = {
  { file = "adventurer", slope = 0, shows = "jump" },
  { file = "ranger", slope = 0 },
  { file = "pony", slope = 0 },
  { file = "leaner", slope = 20, shows = "align_to_ground" },
  { file = "stopper", slope = 0, shows = "quick_stop" },
}

local function actions_at(tick)
  return {
    forward = tick <= 150 and 1 or 0,
    horizontal = tick > 40 and tick <= 70 and 1 or 0,
    turn = tick > 70 and tick <= 90 and -1 or 0,
    jump = tick == 30 and 1 or 0,
  }
end

local function play(scripts, given)
  local world = gait.world { scripts = { scripts } }
  local tilt = gait.quat({ 1, 0, 0 }, given.slope)
  world:box { center = { 0, -0.5, 0 }, size = { 100, 1, 100 }, rotation = tilt }
  local hero = world:character { given.file, position = { 0, 0.5, 0 } }
  local played = { file = given.file, slope = given.slope, ticks = {}, started = {} }
  hero:on("ability_active", function(name, is)
    if is then table.insert(played.started, name) end
  end)
  for tick = 1, 200 do
    local step = { look_yaw = tick > 100 and 45 or 0, actions = actions_at(tick), vectors = {} }
    hero.look_yaw = step.look_yaw
    hero:set_input(step.actions)
    world:step()
    for index, field in ipairs { "position", "velocity", "up", "forward" } do
      step.vectors[index] = { hero[field]:unpack() }
    end
    played.ticks[tick] = step
  end
  assert(hero.position:length() > 3 and table.concat(played.started, " "):find(given.shows or ""))
  return played
end

--- Returns JSON.
return function(scripts)
  local plays = {}
  for index, given in ipairs(PLAYS) do
    plays[index] = play(scripts, given)
  end
  return require("dkjson").encode(plays)
end
