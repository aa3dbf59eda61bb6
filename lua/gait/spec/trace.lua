-- What a character did on its last ticks, for the message of a failed assertion.
local trace = {}

local KEPT = 12
local HEADING = "  tick  position                    yaw   speed  input        ground  active"
local ROW = "%6d  %8.3f %7.3f %8.3f  %6.1f  %6.2f  %5.2f %5.2f  %-6s  %s"

---@type table<gait.Character, table[]>
local traces = setmetatable({}, { __mode = "k" })

local function active_names(character)
  local names = {}
  for _, ability in ipairs(character.abilities) do
    if character:active(ability) then names[#names + 1] = ability.name end
  end
  return table.concat(names, " ")
end

--- Notes the character as it is now.
---@param character gait.Character
function trace.record(character)
  if character.removed then return end
  local rows, tick = traces[character] or {}, character.world.tick
  traces[character] = rows
  while #rows > 0 and rows[#rows][1] >= tick do
    rows[#rows] = nil
  end
  local x, y, z = character:position_xyz()
  local right, forward = character:input_xy()
  local ground = character.grounded and "yes" or character.sliding and "steep" or "no"
  rows[#rows + 1] = {
    tick,
    x,
    y,
    z,
    character.yaw,
    character.speed,
    right,
    forward,
    ground,
    active_names(character),
  }
  if #rows > KEPT then table.remove(rows, 1) end
end

---@param character gait.Character
---@return string
function trace.text(character)
  trace.record(character)
  local lines = { "Its last ticks:", HEADING }
  for _, row in ipairs(traces[character] or {}) do
    lines[#lines + 1] = ROW:format(table.unpack(row)):gsub(" +$", "")
  end
  return table.concat(lines, "\n")
end

return trace
