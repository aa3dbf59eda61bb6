-- What `gait check` finds in the scene that is being played, kept up to date with its saves.
local check = require "gait.tools.check"

--- After a load, so that the change is seen first.
local DELAY_SECONDS = 0.3

--- A check loads the scene a second time. One that takes longer is not repeated on each save.
local MAX_REPEATED_SECONDS = 0.5

---@class gait.host.LiveCheck
---@field text string? the findings, one to a line
---@field private scene string
---@field private options gait.host.GameOptions
---@field private reloads integer? the world's count when last seen
---@field private wait number? seconds until the next check
---@field private is_slow boolean?
local LiveCheck = {}
LiveCheck.__index = LiveCheck

---@param scene string
---@param options gait.host.GameOptions
---@return gait.host.LiveCheck
function LiveCheck.new(scene, options)
  return setmetatable({ scene = scene, options = options }, LiveCheck)
end

---@private
function LiveCheck:check()
  local started, lines = os.clock(), {}
  for index, finding in ipairs((check.paths({ self.scene }, { mods = self.options.mods }))) do
    lines[index] = check.format(finding)
    if self.options.report then self.options.report(lines[index]) end
  end
  self.text = lines[1] and table.concat(lines, "\n")
  self.is_slow = os.clock() - started > MAX_REPEATED_SECONDS
end

---@param world gait.World
---@param seconds number since the last frame
function LiveCheck:follow(world, seconds)
  if world.reloads ~= self.reloads then
    self.reloads, self.text = world.reloads, nil
    self.wait = not self.is_slow and DELAY_SECONDS or nil
  elseif self.wait and self.wait <= seconds then
    self.wait = nil
    self:check()
  elseif self.wait then
    self.wait = self.wait - seconds
  end
end

return LiveCheck
