-- Taking turns at the start of a link, which has room for one. Whoever is nearest goes first.
local queue = {}

local ELBOW_ROOM = 0.3 -- metres that it leaves to those ahead of it
local MAX_LANE = 15 -- metres; on a longer link, such as a swim, one may follow another
local TIE = 0.05 -- metres, within which the lower id is the nearer

local function level_distance(a, b)
  local x, z = a.x - b.x, a.z - b.z
  return math.sqrt(x * x + z * z)
end

local function is_ahead(other, character, start)
  local lead = level_distance(character.position, start) - level_distance(other.position, start)
  return (lead > TIE or lead > -TIE and other.id < character.id)
    and other.motor.collide_characters
    and other.carrier ~= character
end

--- The move that takes a character to `room` metres from a point, if it is nearer.
local function retreat(character, point, room)
  local distance = math.max(level_distance(character.position, point), TIE)
  return (character.position - point) * (math.max(room - distance, 0) / distance)
end

--- Returns nothing if it is its turn.
---@param character gait.Character
---@param start gait.Vec
---@return gait.Character? first whoever is at the start
---@return number right the move that makes room, in metres
---@return number forward
function queue.wait_for(character, start)
  local reach = level_distance(character.position, start) + character.radius + ELBOW_ROOM
  local center, first, away = start + character.up * (character.height / 2), nil, start * 0
  local options = { solids = false, characters = true, ignore = character }
  local hits = character.motor.collide_characters
    and character.world:overlap_sphere(center, reach, options)
  for _, hit in ipairs(hits or {}) do
    local other = hit.character --[[@as gait.Character]]
    local room = character.radius + other.radius + ELBOW_ROOM
    if is_ahead(other, character, start) then
      away = away + retreat(character, other.position, room)
      if not first and level_distance(other.position, start) < room then
        first, away = other, away + retreat(character, start, room)
      end
    end
  end
  local right, _, forward = character:to_local(away)
  return first, right, forward
end

--- Whoever is on a link, or where it ends. Running into them would make it fall short.
---@param character gait.Character
---@param link gait.Link
---@return gait.Character?
function queue.in_the_way(character, link)
  local way = link.to - link.from
  if not character.motor.collide_characters or way:length() > MAX_LANE then return nil end
  local middle, reach = character.up * (character.height / 2), character.radius + ELBOW_ROOM
  local options = { solids = false, characters = true, ignore = character }
  local from = link.from + way * math.min(2 * reach / way:length(), 1)
  for _, hit in
    ipairs(character.world:overlap_capsule(from + middle, link.to + middle, reach, options))
  do
    local other = hit.character --[[@as gait.Character]]
    if other.motor.collide_characters and other.carrier ~= character then return other end
  end
end

return queue
