-- What scenes do on every tick: moving platforms, and characters that walk a round.
local stage = {}

--- Carries a moving body out along `reach` and back, easing at each end.
---@param body gait.Body
---@param reach gait.VecLike from where it starts
---@param period number seconds there and back
function stage.shuttle(body, reach, period)
  local world = body.world
  local angle, step = 2 * math.pi * world.time / period, 2 * math.pi * world.dt / period
  local rate = (math.cos(angle - step) - math.cos(angle)) / 2 / world.dt
  body.velocity = { reach[1] * rate, reach[2] * rate, reach[3] * rate }
end

--- The heading and distance, on the level, from a character to { x, z }.
---@param character gait.Character
---@param place number[]
---@return number yaw
---@return number metres
function stage.bearing(character, place)
  local x, _, z = character:position_xyz()
  x, z = place[1] - x, place[2] - z
  return character:yaw_of(x, 0, z), math.sqrt(x * x + z * z)
end

--- Walks a character round a list of { x, z } as a player would: by looking, and pushing forward.
---@param character gait.Character
---@param round number[][]|{ pace: number?, near: number? }
---@param leg integer the place that it is making for
---@return integer leg for the next tick
function stage.patrol(character, round, leg)
  leg = (leg - 1) % #round + 1
  local yaw, distance = stage.bearing(character, round[leg])
  -- It steps round whatever it has walked into.
  character.look_yaw = yaw + (character.speed < 0.5 and 50 or 0)
  character:set_input("forward", round.pace or 0.5)
  return distance < (round.near or 0.8) and leg + 1 or leg
end

--- Puts a character that has fallen off the world back at `place`.
---@param character gait.Character
---@param place gait.VecLike
function stage.rescue(character, place)
  if select(2, character:position_xyz()) < -20 then character:teleport(place) end
end

return stage
