-- The last minute of play, to scrub through.
local Journal = require "gait.tools.time.journal"
local Keyframes = require "gait.tools.time.keyframes"
local setup_version = require "gait.tools.time.setup_version"

---@class gait.History
---@field world gait.World
---@field first integer the oldest frame's number; numbers only rise, even where ticks go back
---@field last integer
---@field at integer the frame that the world is at: `last`, unless it has been rewound
---@field keyframe_bytes integer what the newest took, besides bodies that had not changed
---@field private journal gait.Journal
---@field private frames table<integer, gait.Frame> the first always has a keyframe
---@field private keyframes gait.Keyframes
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
    keyframes = Keyframes.new(world),
    first = 1,
    last = 1,
    at = 1,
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
  local keyframe = self.keyframes:take()
  frame.keyframe, frame.snapshot, self.keyframe_bytes = keyframe, nil, #keyframe.changing
  -- A cut comes when it must, and its new bodies are no sign that later ones will be as many.
  local bytes = frame.cut and self.keyframe_bytes or keyframe.new_bytes
  self.until_keyframe = math.max(KEYFRAME_SECONDS * self.world.tick_rate, bytes / BYTES_A_TICK)
end

---@private
---@param number integer
function History:drop(number)
  local keyframe = self.frames[number].keyframe
  self.frames[number] = nil
  if keyframe then self.keyframes:drop(keyframe) end
end

--- Forgets the oldest frames, a keyframe's worth at a time, while what is left is enough or too big.
---@private
function History:trim()
  while true do
    local second = self.first + 1
    while second <= self.last and not self.frames[second].keyframe do
      second = second + 1
    end
    local enough = self.last - second >= self.seconds * self.world.tick_rate
    if second > self.last or not (enough or self.keyframes.bytes > self.budget) then return end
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
  self.last = self.at
  local journal, player = self.journal, self.world.player
  local frame = journal.has_news and journal:frame() or {}
  frame.place = player and player.position
  self.until_keyframe = self.until_keyframe - 1
  if frame.cut or self.until_keyframe <= 0 then self:add_keyframe(frame) end
  self.at, self.last = self.at + 1, self.at + 1
  self.frames[self.last] = frame
  if frame.keyframe then self:trim() end
end

---@private
---@param number integer
---@return integer
function History:keyframe_before(number)
  while not self.frames[number].keyframe do
    number = number - 1
  end
  return number
end

--- Puts the world as it was at a frame, or at the nearest that is left. It keeps the current scripts,
--- and what the current scene sets up.
---@param number integer
---@param before_tick? fun() called before each tick that is played on the way
function History:seek(number, before_tick)
  number = math.max(self.first, math.min(self.last, number))
  local start = self:keyframe_before(number)
  local keyframe = self.frames[start].keyframe --[[@as gait.Keyframe]]
  self.world:restore(self.keyframes:snapshot_of(keyframe))
  for following = start + 1, number do
    if before_tick then before_tick() end
    Journal.play(self.world, self.frames[following])
  end
  self.at = number
  setup_version.catch_up(self.world, keyframe.setup_version, self.world)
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

--- The frames from `from` to `to`, after enough earlier ones to start from a keyframe.
---@param from integer
---@param to integer
---@return gait.Frame[] frames
---@return integer start the place of `from` among them
---@return string snapshot of the first
function History:stretch(from, to)
  from, to = math.max(self.first, math.min(from, self.last)), math.min(self.last, to)
  local start = self:keyframe_before(from)
  local frames = table.move(self.frames, start, math.max(from, to), 1, {})
  return frames, from - start + 1, self.keyframes:snapshot_of(frames[1].keyframe)
end

--- Forgets all of its frames.
function History:close()
  self.journal:close()
  for number = self.first, self.last do
    self:drop(number)
  end
  self.first = self.last + 1
end

return History
