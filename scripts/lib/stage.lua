-- What scenes do on every tick: moving platforms, characters that walk a round, and players.
local gait = require "gait"

local stage = {}

-- How much faster than usual a body may go, to make up for having waited.
local CATCH_UP = 1.5

--- Sets a moving body's velocity so that it is at `place` after this tick. One that has had to wait
--- for a character is behind, and catches up at a little over its `top_speed`.
---@param body gait.Body
---@param place gait.Vec
---@param top_speed number m/s
function stage.drive(body, place, top_speed)
  local velocity = (place - body.position) / body.world.dt
  body.velocity = velocity / math.max(1, velocity:length() / (CATCH_UP * top_speed))
end

--- Carries a moving body out along `reach` and back, easing at each end.
---@param body gait.Body
---@param home gait.VecLike where it starts
---@param reach gait.VecLike
---@param period number seconds there and back
function stage.shuttle(body, home, reach, period)
  local way, fraction = gait.vec(reach), (1 - math.cos(2 * math.pi * body.world.time / period)) / 2
  stage.drive(body, way * fraction + home, math.pi * way:length() / period)
end

--- The heading and distance, on the level, from a character to { x, z }.
---@param character gait.Character
---@param place number[]
---@return number yaw
---@return number metres
function stage.way_to(character, place)
  local x, _, z = character:position_xyz()
  x, z = place[1] - x, place[2] - z
  return character:yaw_of(x, 0, z), math.sqrt(x * x + z * z)
end

--- A list of { x, z } to walk round, and who walks it.
---@class stage.Round
---@field [integer] number[]
---@field kind? string a character file; "humanoid"
---@field color? gait.VecLike
---@field pace? number how far forward it pushes the stick; 0.5
---@field near? number metres from one place at which it makes for the next; 0.8

--- Puts a character at the start of each round.
---@param world gait.World
---@param rounds stage.Round[]
function stage.populate(world, rounds)
  for index, round in ipairs(rounds) do
    local x, z = round[1][1], round[1][2]
    world:character {
      round.kind or "humanoid",
      name = "walker " .. index,
      position = { x, 0.05, z },
      yaw = gait.yaw.of_input(round[2][1] - x, z - round[2][2]),
      color = round.color,
    }
  end
end

--- Steers them as a player would: by looking, and pushing forward.
---@param world gait.World
---@param rounds stage.Round[]
---@param legs integer[] the scene's state: which place each has last reached
function stage.patrol(world, rounds, legs)
  for index, round in ipairs(rounds) do
    local walker, leg = world:find("walker " .. index), (legs[index] or 1) % #round + 1
    ---@cast walker gait.Character
    local yaw, distance = stage.way_to(walker, round[leg])
    -- It steps round whatever it has walked into.
    walker.look_yaw = yaw + (walker.speed < 0.5 and 50 or 0)
    walker:set_input("forward", round.pace or 0.5)
    if distance < (round.near or 0.8) then legs[index] = leg end
  end
end

--- Puts a character that has fallen off the world back at `place`.
---@param character gait.Character
---@param place gait.VecLike
function stage.rescue(character, place)
  if select(2, character:position_xyz()) < -20 then character:teleport(place) end
end

--- Does that for every player.
---@param world gait.World
---@param place gait.VecLike
function stage.rescue_players(world, place)
  for _, player in ipairs(world:players()) do
    stage.rescue(player, place)
  end
end

--- "hero" for the first player, and then "hero 2" and so on.
---@param number integer
---@param name? string instead of "hero"
---@return string
function stage.name_for(number, name)
  return (name or "hero") .. (number > 1 and " " .. number or "")
end

--- What a scene keeps for one player. The first player's is in the scene's own fields, and the
--- others' in its state `guests`.
---@param scene table
---@param name string from `stage.name_for`
---@param defaults table
---@return table
function stage.state_for(scene, name, defaults)
  if name == stage.name_for(1) then return scene end
  if not scene.guests[name] then
    scene.guests[name] = {}
    stage.reset(scene.guests[name], defaults)
  end
  return scene.guests[name]
end

--- For the next player who takes the name.
---@param state table from `stage.state_for`
---@param defaults table
function stage.reset(state, defaults)
  for key, value in pairs(defaults) do
    state[key] = value
  end
end

return stage
