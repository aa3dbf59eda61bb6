-- The last minute of play, to scrub through.
local Journal = require "gait.tools.time.journal"
local assets = require "gait.authoring.models.assets"
local core = require "gait.core"
local era = require "gait.tools.time.era"

---@class gait.History
---@field world gait.World
---@field first integer the oldest frame's number; numbers only rise, even where ticks go back
---@field last integer
---@field at integer the frame that the world is at: `last`, unless it has been rewound
---@field bytes integer in snapshots
---@field private journal gait.Journal
---@field private frames table<integer, gait.Frame> the first always has a snapshot
---@field private holders table<string, integer> how many keyframes need each set of meshes
---@field private seconds number
---@field private budget integer
---@field private until_keyframe number ticks
local History = {}
History.__index = History

local KEYFRAME_SECONDS = 0.25

--- A large world's keyframes are further apart, so that they cost a tick no more than this many bytes.
local BYTES_A_TICK = 8 << 10

---@param world gait.World
---@param limits? { seconds: number?, bytes: integer? } 60 s and 64 MB
---@return gait.History
function History.new(world, limits)
  limits = limits or {}
  local journal, frame = Journal.open(world)
  local self = setmetatable({
    world = world,
    journal = journal,
    frames = { frame },
    holders = {},
    first = 1,
    last = 1,
    at = 1,
    bytes = 0,
    seconds = limits.seconds or 60,
    budget = limits.bytes or (64 << 20),
  }, History)
  frame.place = world.player and world.player.position
  self:add_keyframe(frame)
  return self
end

---@package
---@param frame gait.Frame
function History:add_keyframe(frame)
  local world, size, holders = self.world, #frame.snapshot, self.holders
  frame.era, frame.held, self.bytes = era.of(world), core.meshes_in_use(world), self.bytes + size
  if not holders[frame.held] then core.hold_meshes(world, frame.held, world) end
  holders[frame.held] = (holders[frame.held] or 0) + 1
  self.until_keyframe = math.max(KEYFRAME_SECONDS * world.tick_rate, size / BYTES_A_TICK)
end

---@private
---@param held string
function History:release(held)
  self.holders[held] = nil
  assets.release_meshes(core.record(self.world, "world"), held)
end

---@private
---@param number integer
function History:drop(number)
  local frame = self.frames[number]
  self.frames[number] = nil
  if not frame.snapshot then return end
  self.bytes, self.holders[frame.held] = self.bytes - #frame.snapshot, self.holders[frame.held] - 1
  if self.holders[frame.held] == 0 then self:release(frame.held) end
end

--- Forgets the oldest frames, a keyframe's worth at a time, while what is left is enough or too big.
---@private
function History:trim()
  while true do
    local second = self.first + 1
    while second <= self.last and not self.frames[second].snapshot do
      second = second + 1
    end
    local enough = self.last - second >= self.seconds * self.world.tick_rate
    if second > self.last or not (enough or self.bytes > self.budget) then return end
    for number = self.first, second - 1 do
      self:drop(number)
    end
    self.first = second
  end
end

--- After each tick of play. If the world had been rewound, what came after that point is forgotten.
function History:record()
  for number = self.last, self.at + 1, -1 do
    self:drop(number)
  end
  local frame, player = self.journal:frame(), self.world.player
  frame.place = player and player.position
  self.until_keyframe = self.until_keyframe - 1
  if self.until_keyframe <= 0 then frame.snapshot = frame.snapshot or self.world:snapshot() end
  self.at, self.last = self.at + 1, self.at + 1
  self.frames[self.last] = frame
  if not frame.snapshot then return end
  self:add_keyframe(frame)
  self:trim()
end

---@private
---@param number integer
---@return integer
function History:keyframe_before(number)
  while not self.frames[number].snapshot do
    number = number - 1
  end
  return number
end

--- Puts the world as it was at a frame, or at the nearest that is left. It keeps today's scripts,
--- and what today's scene sets up.
---@param number integer
---@param before_tick? fun() called before each tick that is played on the way
function History:seek(number, before_tick)
  number = math.max(self.first, math.min(self.last, number))
  local keyframe = self:keyframe_before(number)
  self.world:restore(self.frames[keyframe].snapshot)
  for following = keyframe + 1, number do
    if before_tick then before_tick() end
    Journal.play(self.world, self.frames[following])
  end
  self.at = number
  era.catch_up(self.world, self.frames[keyframe].era, self.world)
end

--- The last frame up to `number` in which the player moved, if there is one.
---@param number integer
---@return integer?
function History:last_move(number)
  for later = number, self.first + 1, -1 do
    local frame, before = self.frames[later], self.frames[later - 1]
    if not frame.cut and frame.place ~= before.place then return later end
  end
end

--- Why a frame does not follow from the one before, if it does not.
---@param number integer
---@return string?
function History:cut_at(number) return self.frames[number].cut end

--- The frames from `from` to `to`, after enough earlier ones to start from a snapshot.
---@param from integer
---@param to integer
---@return gait.Frame[] frames
---@return integer start the place of `from` among them
function History:stretch(from, to)
  from, to = math.max(self.first, math.min(from, self.last)), math.min(self.last, to)
  local keyframe = self:keyframe_before(from)
  return table.move(self.frames, keyframe, math.max(from, to), 1, {}), from - keyframe + 1
end

function History:close()
  self.journal:close()
  for held in next, self.holders do
    self:release(held)
  end
end

return History
