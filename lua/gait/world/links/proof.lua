-- Plays a link on a copy of a character, by the ability that would take the character itself over it.
local core = require "gait.core"
local instances = require "gait.authoring.scripts.instance"

local proof = {}

local MAX_TRIALS = 16
local MAX_SECONDS = 90 -- of one trial
local STEP_SECONDS = 0.1 -- between looks at how it is going
local SETTLING_SECONDS = 0.4 -- after it has arrived, in which it must not slide off or be hurt
local MAX_SINK = 0.5 -- metres, in that time
local LIFT_SPEED = 2 -- m/s
local BOARDING_SECONDS = 1.5 -- for which a lift waits once the copy is on it

--- The first ability that can cross a link.
---@param character gait.Character
---@return gait.Instance?
function proof.follower_of(character)
  for _, instance in ipairs(instances.all(character.abilities)) do
    if instance.script.definition.callbacks.prove_link then return instance end
  end
end

local function read_health(character) return character.shared.health end

local function health_of(character)
  local has_health, health = pcall(read_health, character)
  return has_health and type(health) == "number" and health or 0
end

--- Returns a function that takes a lift to its other stop, once the copy has boarded it.
local function lift_driver(copy, lift, stop)
  local aboard = 0
  return function(seconds)
    if aboard > 0 or copy.ground_body == lift then aboard = aboard + seconds end
    if aboard < BOARDING_SECONDS or lift.removed then return end
    local way = stop - lift.position
    lift.velocity = way / math.max(way:length() / LIFT_SPEED, seconds)
  end
end

local function ticks_in(world, seconds) return math.ceil(seconds * world.tick_rate) end

local function arrives(copy, self, drive)
  local world, health = copy.world, health_of(copy)
  local ticks = ticks_in(world, STEP_SECONDS)
  for _ = 1, MAX_SECONDS // STEP_SECONDS do
    if drive then drive(ticks / world.tick_rate) end
    world:step(ticks)
    if copy.removed then return false end
    if not copy:active(self) then break end
  end
  if instances.peek(self, "outcome") ~= "arrived" then return false end
  local height = copy.position.y
  world:step(ticks_in(world, SETTLING_SECONDS))
  return not (copy.removed or copy.dead or copy.ragdoll)
    and copy.grounded
    and copy.position.y > height - MAX_SINK
    and health_of(copy) >= health
end

--- Whether it arrives unhurt in every trial.
---@param copy gait.Character alone in its world, with the bodies round the link
---@param link gait.Link
---@param stop? gait.Vec where `link.lift` is to take it
---@return boolean
function proof.holds(copy, link, stop)
  local world = copy.world
  local start = core.snapshot(world, true)
  for trial = 1, MAX_TRIALS do
    if trial > 1 then core.restore(world, start) end
    local follower = assert(proof.follower_of(copy))
    local self, begin = follower.self, follower.script.definition.callbacks.prove_link
    local began = core.call(self, begin, copy, link, trial)
    if not began then return trial > 1 and not core.is_suspended(self) end
    if not arrives(copy, self, stop and lift_driver(copy, link.lift, stop)) then return false end
  end
  return true
end

return proof
