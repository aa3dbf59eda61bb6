-- When a scene's setup runs again, what it makes is matched with what it made before. So characters
-- keep their place and state, and a platform that has not been edited goes on as it was.
local core = require "gait.core"
local problem = require "gait.base.problem"

local setup = {}

---@class gait.Building
---@field earlier table<string, gait.Body|gait.Character> by setup key: what has not been matched yet
---@field player? integer whose `spawn` is running
---@field counts table<string, integer> how many alike have been asked for
---@field newest table<string, gait.Body|gait.Character> the last that was made of each description
---@field placed table<gait.Body, gait.Placement> of the bodies that have been matched

--- What setup gave as a body's pose, and where play had taken it by then.
---@alias gait.Placement { position: gait.Vec?, rotation: gait.Quat?, found_at: gait.Vec }

---@param number integer?
local function prefix_for_player(number) return number and ("player %d: "):format(number) or "" end

--- All that setup can make.
---@param world gait.WorldRecord
---@return (gait.Body|gait.Character)[]
function setup.objects(world)
  local handle, objects = world.handle, {}
  for _, list in ipairs { handle:bodies(), handle:joints(), handle:beams(), handle:characters() } do
    table.move(list, 1, #list, #objects + 1, objects)
  end
  return objects
end

--- Removes what `spawn` has made for a player. Inside an entry.
---@param world gait.WorldRecord
---@param number integer
function setup.remove_for_player(world, number)
  local prefix = prefix_for_player(number)
  for _, handle in ipairs(setup.objects(world)) do
    local key = not handle.removed and core.setup_key(handle)
    if key and string.sub(key, 1, #prefix) == prefix then core.discard(handle) end
  end
end

--- The key for something that setup asks for, and what had that key before. Nothing outside setup.
---@param world gait.WorldRecord
---@param description string alike for things that may stand for one another
---@return string? key
---@return any earlier
function setup.claim(world, description)
  local building = world.building
  if not building then return end
  description = prefix_for_player(building.player) .. description
  building.counts[description] = (building.counts[description] or 0) + 1
  local key = description .. "#" .. building.counts[description]
  -- The first player may have been made by setup, before the scene had a `spawn`.
  local known_as = not building.earlier[key] and building.player == 1 and key:match ": (.*)" or key
  local earlier = building.earlier[known_as]
  building.earlier[known_as] = nil
  if earlier then core.note_progress() end
  return key, earlier
end

--- For a body that has been matched. A joint's points are given from where setup placed it.
---@param world gait.WorldRecord
---@param body gait.Body
---@param position gait.Vec?
---@param rotation gait.Quat?
function setup.note_placed(world, body, position, rotation)
  if body.removed or not body.moving then return end
  world.building.placed[body] =
    { position = position, rotation = rotation, found_at = body.position }
end

--- Keeps the line that made something, if the world is being checked.
---@param world gait.WorldRecord
---@param handle gait.Body|gait.Character|gait.Camera
function setup.note_origin(world, handle)
  if not world.origins then return end
  local origin = problem.here()
  local is_script = origin and world.catalog.modules.texts[origin.file]
  world.origins[handle] = is_script and origin or { file = world.scene_path, line = 1 }
end

--- For something new, with the key that `claim` gave for it. A loop that has lost its way makes the
--- same thing in the same place again and again, so that does not count as progress.
---@param world gait.WorldRecord
---@param handle gait.Body|gait.Character
---@param key string?
function setup.keep(world, handle, key)
  setup.note_origin(world, handle)
  if not key then return end
  local newest, description = world.building.newest, string.match(key, "^(.*)#")
  local last = newest[description]
  newest[description] = handle
  if not last or not last.removed and last.position ~= handle.position then core.note_progress() end
end

return setup
