-- A server and its clients in one process, on real sockets at 127.0.0.1, with time that a spec gives.
local Client = require "gait.tools.net.client"
local Server = require "gait.tools.net.server"
local gait = require "gait"
local project = require "spec.mods.project"

local Lan = {}
Lan.__index = Lan

local TICK = 1.0001 / 60

Lan.SCENE = project.script(
  "scene",
  [[state = { updates = 0 }, help = { "Hello" },
  setup = function(world)
    world:box { name = "floor", center = { 0, -0.5, 0 }, size = { 400, 1, 400 } }
  end,
  spawn = function(self, world, number)
    local hero = world:character { "walker", name = "p" .. number, input_map = "default" }
    world:camera { character = hero }
    return hero
  end,
  update = function(self) self.updates = self.updates + 1 end,
  demo = { { 0.5, forward = 1 }, { 0.5 } }]]
)

function Lan.project(files)
  files = files or {}
  files["scenes/main.lua"] = files["scenes/main.lua"] or Lan.SCENE
  return project.new(files)
end

local function scene_in(place)
  return type(place) == "table" and place.path .. "/scenes/main.lua" or place
end

--- `place` is a project's folder, or a scene's file.
function Lan.serve(place, max_players)
  local self = setmetatable({ clients = {}, told = {}, faults = {} }, Lan)
  self.server = Server.open(scene_in(place), {
    address = { host = "127.0.0.1", port = 0 },
    max_players = max_players or 8,
    threads = 1,
    tell = function(line) table.insert(self.told, line) end,
    report = function(message) table.insert(self.faults, message) end,
  })
  self.world = self.server.world
  self.address =
    { host = "127.0.0.1", port = tonumber(self.server.endpoint:address():match "%d+$") }
  return self
end

function Lan:__close()
  for _, client in ipairs(self.clients) do
    client:close()
  end
  self.server:close()
end

--- A client that is `stalled` is passed over, and so is the server. `before_tick` may set input.
function Lan:step(ticks)
  for _ = 1, ticks or 1 do
    if not self.stalled then self.server:advance(TICK) end
    for _, client in ipairs(self.clients) do
      client:advance(client.stalled and 0 or TICK, function()
        if client.before_tick then client.before_tick() end
        client.world:step()
      end)
    end
  end
end

function Lan:step_until(what, condition, seconds)
  for _ = 1, 60 * (seconds or 12) do
    if condition() then return end
    self:step()
  end
  error("gave up waiting for " .. what, 2)
end

--- Gives the client once it has a player, or has failed.
function Lan:join(place, options)
  local reports = {}
  options = options or {}
  options.address, options.report = self.address, function(text) table.insert(reports, text) end
  local client = Client.open(gait.load(scene_in(place), { threads = 1 }), options)
  client.reports, client.before_tick = reports, options.before_tick
  table.insert(self.clients, client)
  self:step_until("a client to join", function() return client.has_played or client:failure() end)
  return client
end

return Lan
