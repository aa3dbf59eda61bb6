-- The navmesh round a character, its links, and the paths that are being followed. A world in which
-- nobody has asked for a path shows nothing, and so builds nothing.
local Ui = require "gait.tools.workbench.ui"
local core = require "gait.core"
local debug_draw = require "gait.tools.workbench.debug_draw"
local gait = require "gait"

local navigation_view = {}

local colors = Ui.colors
local RANGE, PATH_RANGE = 15, 60 -- metres
local MAX_PATHS, MAX_LABELS = 200, 12
local LIFT = gait.vec(0, 0.04, 0) -- off the floor
local ARC_SEGMENTS, ARC_HEIGHT = 8, 0.2 -- the second is a fraction of the link's length

local function draw_mesh(window, character, center)
  local inner = Ui.faded(colors.blue, 0x50)
  for _, edge in ipairs(character:navmesh_edges(RANGE, center)) do
    local color = edge.boundary and colors.blue or inner
    window:world_line(edge.from + LIFT, edge.to + LIFT, color, edge.boundary and 2 or 1)
  end
end

--- Returns its middle.
local function draw_arc(window, link, color)
  local way = link.to - link.from
  local function at(t)
    return link.from + way * t + gait.vec(0, 4 * t * (1 - t) * ARC_HEIGHT * way:length(), 0)
  end
  for i = 1, ARC_SEGMENTS do
    window:world_line(at((i - 1) / ARC_SEGMENTS), at(i / ARC_SEGMENTS), color, 1.5)
  end
  debug_draw.dot(window, link.to, color, 5)
  return at(0.5)
end

local function draw_links(ui, character, center)
  local labels = 0
  for _, link in ipairs(core.proved_links(character)) do
    if link.from:distance(center) < RANGE then
      local color = link.holds and colors.violet or Ui.faded(colors.red, 0x50)
      local middle = draw_arc(ui.window, link, color)
      labels = labels + (link.holds and 1 or 0)
      if link.holds and labels <= MAX_LABELS then
        debug_draw.label(ui, middle, link.name, color, 1)
      end
    end
  end
end

local function draw_path(window, from, points, color)
  for _, point in ipairs(points) do
    window:world_line(from + LIFT, point + LIFT, color, 2.5)
    debug_draw.dot(window, point + LIFT, color, 6)
    from = point
  end
end

--- The mesh is that of the nearest character with a path, or else of the last to ask for one.
---@param ui gait.ui.Ui
---@param subject gait.Character
function navigation_view.draw(ui, subject)
  local asker_id, asked = core.last_search(subject.world)
  if not asker_id then return end
  local center, walkers, asker = subject.position, {}, nil
  for _, character in ipairs(subject.world:characters()) do
    if character.id == asker_id then asker = character end
    local distance = character.position:distance(center)
    local path = distance < PATH_RANGE and character:path_ahead()
    if path and path[1] then
      walkers[#walkers + 1] = { character = character, path = path, distance = distance }
    end
  end
  table.sort(walkers, function(a, b) return a.distance < b.distance end)
  local shown = walkers[1] and walkers[1].character or asker or subject
  draw_mesh(ui.window, shown, center)
  draw_links(ui, shown, center)
  if asked[1] and not walkers[1] then draw_path(ui.window, asked[1], asked, colors.amber) end
  for index = 1, math.min(#walkers, MAX_PATHS) do
    local walker = walkers[index]
    draw_path(ui.window, walker.character.position, walker.path, colors.green)
  end
end

return navigation_view
