-- Which way the ground under a character faces. All is in plain numbers, so it makes no garbage.
local ground = {}

---@class ground.Sampling
---@field distance number metres below the feet
---@field depth_offset number metres ahead and behind; 0 for the character's own shape
---@field normalize_direction boolean
---@field ledge_depth number

local function unit(x, y, z)
  local length = math.sqrt(x * x + y * y + z * z)
  if length > 1e-6 then return x / length, y / length, z / length end
end

local function between_rays(character, sampling)
  local offset, distance = sampling.depth_offset, sampling.distance
  local front, x, y, z = character:ground_at(0, offset, distance)
  local back, back_x, back_y, back_z = character:ground_at(0, -offset, distance)
  if not back or front and back - front > sampling.ledge_depth then return x, y, z end
  if not front or front - back > sampling.ledge_depth then return back_x, back_y, back_z end
  x, y, z = x + back_x, y + back_y, z + back_z
  if not sampling.normalize_direction then return unit(x, y, z) end

  -- Without its part along the line between the hits, it is the nearest perpendicular to that line.
  local line_x, line_y, line_z = unit(character:to_world(0, back - front, 2 * offset))
  if not line_x then return unit(x, y, z) end
  local along = x * line_x + y * line_y + z * line_z
  return unit(x - along * line_x, y - along * line_y, z - along * line_z)
end

--- Tilting moves a ray. One that is at a crease would cross it, tilt the character back, and cross
--- it again for ever; so at rest on still ground, up never turns back.
local function turns_back(character, last, x, y, z)
  local yaw = character.yaw
  if character.speed == 0 and character.grounded and yaw == last.yaw then
    local up_x, up_y, up_z = character:to_world(0, 1, 0)
    local agreement = (x - up_x) * (last.x - up_x)
      + (y - up_y) * (last.y - up_y)
      + (z - up_z) * (last.z - up_z)
    local body = agreement < -1e-5 and character.ground_body
    if body and not body.moving then return true end
  end
  last.x, last.y, last.z, last.yaw = x, y, z, yaw
  return false
end

--- What `normal` remembers from one tick to the next, for a script's state.
ground.memory = { x = 0, y = 0, z = 0, yaw = false }

--- A unit vector, or nothing where there is no ground to turn to.
---@param character gait.Character
---@param sampling ground.Sampling
---@param memory table
---@return number? x
---@return number? y
---@return number? z
function ground.normal(character, sampling, memory)
  if sampling.depth_offset == 0 then
    local _, x, y, z = character:ground_below(sampling.distance)
    return x, y, z
  end
  local x, y, z = between_rays(character, sampling)
  if x and not turns_back(character, memory, x, y, z) then return x, y, z end
end

return ground
