-- Measures what breaks no rule, but is felt. It adds these to a tally:
--   distance   Metres from the eye to the pivot, summed over the ticks.
--   unseen     Ticks on which geometry hides the head and the trunk.
--   undrawn    Ticks on which the eye is so near the body that the window leaves the body out.
--   forced     Jumps that kept the eye out of geometry.
--   reversals  Ticks on which the eye moves back against its last move, both being quick.
--   pumps      Times that the eye goes out and is on its way in again within a second.
local Judge = require "spec.views.soak.judge"

local QUICK = 0.03 -- metres in a tick
local STROKE = 0.5 -- metres out, and then in, that make a pump

local Comfort = {}
Comfort.__index = Comfort

function Comfort.new(judge, tally)
  return setmetatable({ judge = judge, tally = tally, tick = 0 }, Comfort)
end

function Comfort:add(name, amount) self.tally[name] = (self.tally[name] or 0) + amount end

function Comfort:count(name, happens) self:add(name, happens and 1 or 0) end

local function is_undrawn(camera)
  local hero = camera.character
  local offset = camera.position - hero.position
  local height = offset:dot(hero.up)
  return camera.position:distance(camera.pivot) < 2 * camera.near
    or (offset - hero.up * height):length() < hero.radius + 2 * camera.near
      and height > 0
      and height < hero.height + camera.near
end

--- Follows the distance from one turning point to the next.
function Comfort:is_pump(distance)
  local way = self.went_out_at and 1 or -1
  local gain = way * (distance - (self.turning_point or distance))
  if gain >= 0 then self.turning_point = distance end
  if gain > -STROKE then return false end
  local went_out_at = self.went_out_at
  self.turning_point, self.went_out_at = distance, not went_out_at and self.tick
  return went_out_at and self.tick - went_out_at < self.judge.world.tick_rate
end

--- After the judge has watched the tick.
function Comfort:watch()
  local camera, move, last = self.judge.camera, self.judge.move, self.quick_move
  local distance, step = camera.position:distance(camera.pivot), move and move:length() or 0
  self.tick, self.quick_move = self.tick + 1, step > QUICK and move
  self:add("distance", distance)
  self:count("unseen", self.judge.hidden > 0)
  self:count("undrawn", is_undrawn(camera))
  self:count("forced", step > Judge.MAX_MOVE)
  self:count("reversals", last and step > QUICK and move:angle(last) > 120)
  self:count("pumps", self:is_pump(distance))
end

return Comfort
