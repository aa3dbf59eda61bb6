-- Definitions that are given instead of a name. A game can make these without end, so those that
-- have long been out of use are let go.
local core = require "gait.core"
local data = require "gait.base.data"

local inline = {}

--- How each one's key starts.
inline.PREFIX = "inline:"

--- One that is not in use is kept until so many newer ones have been given, for the sake of snapshots.
local SPARE = 1024

--- The keys that archetypes or character files name.
local function keys_in_use(catalog)
  local keys = {}
  local function visit(value)
    if type(value) == "table" then
      for _, item in next, value do
        visit(item)
      end
    elseif type(value) == "string" and not keys[value] then
      keys[value] = true
      visit((catalog.scripts.character[value] or data.EMPTY).checked)
    end
  end
  for _, record in ipairs(core.archetypes(catalog.world.handle)) do
    visit { record.spec, record.resolved }
    for _, preset in ipairs(record.presets) do
      visit(preset.script.key)
    end
  end
  for _, script in next, catalog.scripts.character do
    if script.path or catalog.inline_clock - script.used_at < SPARE then visit(script.checked) end
  end
  visit(catalog.additions)
  return keys
end

local function release_unused(catalog)
  local in_use = keys_in_use(catalog)
  for definition, script in next, catalog.inline do
    if in_use[script.key] then script.used_at = catalog.inline_clock end
    if catalog.inline_clock - script.used_at >= SPARE then
      catalog.inline[definition], catalog.scripts[script.kind][script.key] = nil, nil
      if catalog.handed[script] then core.release_script(catalog.world.handle, script) end
      catalog.handed[script] = nil
    end
  end
end

--- Before a new one is added. Looking takes as long as there are scripts in use, and so is done that
--- seldom.
---@param catalog gait.Catalog
function inline.count(catalog)
  catalog.inline_clock = catalog.inline_clock + 1
  if catalog.inline_clock < catalog.next_release then return end
  release_unused(catalog)
  catalog.next_release = catalog.inline_clock + SPARE // 4 + #core.archetypes(catalog.world.handle)
end

return inline
