-- What a script that runs away would leave behind it: whatever its last call added to the world, and
-- other functions made from the same lines.
local core = require "gait.core"

local runaways = {}

--- Notes how to take back something that a callback has just added.
---@param world gait.WorldRecord
---@param undo fun(item: any, world: gait.WorldRecord)
---@param item any
function runaways.note(world, undo, item)
  if world.building or not core.in_callback(world.handle) then return end
  local call = core.call_number()
  if not world.added or world.added.call ~= call then world.added = { call = call } end
  local added = world.added
  added[#added + 1], added[#added + 2] = undo, item
end

local function remove(handle)
  if not handle.removed then handle:remove() end
end

--- Has a body or character that a callback has just made removed, should that call run away.
---@param world gait.WorldRecord
---@param handle gait.Body|gait.Character
function runaways.note_made(world, handle) runaways.note(world, remove, handle) end

--- For every character, until the next reload.
---@param script gait.Script
function runaways.suspend(script)
  script.runaway = true
  if script.native then core.suspend_script(script.world.handle, script) end
end

--- Straight after a call has been stopped; the newest goes first.
---@param world gait.WorldRecord
function runaways.roll_back(world)
  local added = world.added or {}
  world.added = nil
  core.take_back_changes(world.handle)
  for index = added.call == core.call_number() and #added or 0, 2, -2 do
    added[index - 1](added[index], world)
  end
end

--- A script can make closures and inline definitions without end, so those go by their place.
---@param catalog gait.Catalog
---@param code function|gait.Origin|nil
---@return string? place "file:line", unless it is the program's own code
function runaways.place_of(catalog, code)
  if type(code) == "function" then
    local info = debug.getinfo(code, "S")
    code = { file = info.source:sub(2), line = info.linedefined }
  end
  return code and catalog.modules.texts[code.file] and code.file .. ":" .. code.line or nil
end

--- Until the next reload.
---@param catalog gait.Catalog
---@param code function|gait.Origin|nil
function runaways.ban(catalog, code)
  local place = runaways.place_of(catalog, code)
  if place then catalog.banned[place] = true end
end

---@param catalog gait.Catalog
---@param code function|gait.Origin|nil
---@return boolean?
function runaways.is_banned(catalog, code)
  return next(catalog.banned) and catalog.banned[runaways.place_of(catalog, code)]
end

return runaways
