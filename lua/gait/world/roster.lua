-- A world's characters, or its bodies: their records by id, in order, and by name.
local core = require "gait.core"
local setup = require "gait.world.setup"

--- What a character's record and a body's have in common.
---@class gait.Member
---@field world gait.WorldRecord
---@field handle any
---@field id integer
---@field birth integer tells it from another that had the same id before a restore
---@field name? string
---@field older? gait.Member those of one name form a ring, so the oldest's `older` is the newest
---@field newer? gait.Member
---@field setup_key? string how a scene's setup knows it again; nil if made in play

---@class gait.Roster
---@field world gait.WorldRecord
---@field kind "character"|"body"
---@field by_id table<integer, any>
---@field gone table<integer, any> removed records whose handles are still held, by birth, for a restore to revive
---@field ordered any[] by id, with those that were removed since `list` last ran
---@field count integer
---@field named table<string, any> the oldest of each name
local Roster = {}
Roster.__index = Roster

---@param world gait.WorldRecord
---@param kind "character"|"body"
---@return gait.Roster
function Roster.new(world, kind)
  local gone = setmetatable({}, { __mode = "v" })
  local roster =
    { world = world, kind = kind, by_id = {}, gone = gone, ordered = {}, count = 0, named = {} }
  return setmetatable(roster, Roster)
end

--- A record with a handle that is not yet bound.
---@param id integer
---@param birth integer
---@return any
function Roster:new_record(id, birth)
  local record = { world = self.world, id = id, birth = birth }
  record.handle = core.handle(self.world.handle, self.kind, id, record)
  setup.note_origin(self.world, record)
  return record
end

--- The record that had this id and birth, whether or not it is in the world now; else a new one.
---@param id integer
---@param birth integer
---@return any
function Roster:recall(id, birth)
  local present, gone = self.by_id[id], self.gone[birth]
  if present and present.birth == birth then return present end
  return gone and gone.id == id and gone or self:new_record(id, birth)
end

local function join_namesakes(named, record)
  local oldest = named[record.name] or record
  local newest = oldest.older or record
  record.older, record.newer = newest, oldest
  newest.newer, oldest.older, named[record.name] = record, record, oldest
end

local function leave_namesakes(named, record)
  local older, newer = record.older, record.newer
  older.newer, newer.older = newer, older
  if named[record.name] == record then named[record.name] = newer ~= record and newer or nil end
  record.older, record.newer = nil, nil
end

--- Its id is above all those that are there.
---@param record gait.Member
function Roster:add(record)
  core.bind(record.handle, true)
  self.by_id[record.id], self.gone[record.birth] = record, nil
  self.ordered[#self.ordered + 1], self.count = record, self.count + 1
  if record.name then join_namesakes(self.named, record) end
  self.world.revision = self.world.revision + 1
end

---@param record gait.Member
function Roster:remove(record)
  core.bind(record.handle, false)
  self.by_id[record.id], self.gone[record.birth] = nil, record
  self.count = self.count - 1
  if 2 * self.count < #self.ordered then self:list() end -- which drops those that were removed
  if record.name then leave_namesakes(self.named, record) end
  self.world.revision = self.world.revision + 1
end

--- For a restore, which has already cut off every handle.
function Roster:clear()
  for _, record in next, self.by_id do
    self.gone[record.birth], record.older, record.newer = record, nil, nil
  end
  self.by_id, self.ordered, self.count, self.named = {}, {}, 0, {}
  self.world.revision = self.world.revision + 1
end

--- In order of id. The list is not to be changed.
---@return any[]
function Roster:list()
  if #self.ordered > self.count then
    local present = {}
    for _, record in ipairs(self.ordered) do
      if self.by_id[record.id] == record then present[#present + 1] = record end
    end
    self.ordered = present
  end
  return self.ordered
end

---@return any[]
function Roster:handles()
  local handles = {}
  for index, record in ipairs(self:list()) do
    handles[index] = record.handle
  end
  return handles
end

--- The oldest of that name.
---@param name string
---@return any
function Roster:find(name) return self.named[name] end

return Roster
