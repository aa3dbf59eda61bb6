-- What each script costs, averaged over a second of play and summed over every character that has it.
local Ui = require "gait.tools.workbench.ui"

local colors = Ui.colors
local ROWS = 5

---@class gait.Costs
---@field list { name: string, seconds: number }[] for a tick, the dearest first
---@field private ticks integer since it was computed
local Costs = {}
Costs.__index = Costs

---@return gait.Costs
function Costs.new() return setmetatable({ list = {}, ticks = 0 }, Costs) end

--- Forgets what has been charged since the last average, as by ticks that are played again.
---@param profiler gait.Profiler
function Costs:restart(profiler)
  profiler.costs, self.ticks = {}, 0
end

--- After each tick that the profiler has watched.
---@param profiler gait.Profiler
---@param tick_rate number
function Costs:record(profiler, tick_rate)
  self.ticks = self.ticks + 1
  if self.ticks < tick_rate and self.list[1] then return end
  self.list = {}
  for name, seconds in next, profiler.costs do
    self.list[#self.list + 1] = { name = name, seconds = math.max(0, seconds) / self.ticks }
  end
  table.sort(self.list, function(a, b) return a.seconds > b.seconds end)
  self:restart(profiler)
end

--- Takes its room off the bottom of `area`.
---@param ui gait.ui.Ui
---@param area gait.ui.Box
function Costs:draw(ui, area)
  local room, total = ui:panel(ui:strip(area, -ROWS - 1.25)), 1e-12
  for _, cost in ipairs(self.list) do
    total = total + cost.seconds
  end
  local heading = ui:row(room, 1.2)
  heading.hint = "For all characters together, and with the profiler's overhead, so a little high."
  ui:region(heading)
  ui:text(heading, "SCRIPTS, A TICK", colors.faint)
  if not self.list[1] then return ui:text(ui:row(room), "None has run yet.", colors.faint) end
  ui:text(heading, ("%.1f µs"):format(1e6 * total), colors.text, 1)
  ui:list(room, {
    id = "costs",
    count = #self.list,
    draw = function(index, row)
      local cost = self.list[index]
      ui:text(ui:column(row, -9), ("%.1f µs"):format(1e6 * cost.seconds), colors.dim, 1)
      local width, y = row.width * cost.seconds / total, row.y + row.height - 2
      ui.window:rectangle(row.x, y, width, 2, Ui.faded(colors.blue, 0xa0), 1)
      ui:text(row, cost.name, colors.text)
    end,
  })
end

return Costs
