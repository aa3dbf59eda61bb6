-- `--join`, as far as it needs no window: finding the scene, and playing its demo in real time.
local Client = require "gait.tools.net.client"
local Connection = require "gait.tools.net.connection"
local arguments = require "gait.tools.host.arguments"
local endpoints = require "gait.tools.net.endpoints"
local gait = require "gait"
local headless = require "gait.tools.host.headless"
local protocol = require "gait.tools.net.protocol"
local real_time = require "gait.tools.net.real_time"

local join = {}

--- Delayed packets fall due between ticks too.
local MAX_SLEEP_SECONDS = 0.004

--- For the server to say what it must, and give a character. One that never does is of no use.
local PATIENCE_SECONDS = 30

---@class gait.net.JoinOptions: gait.host.RunOptions
---@field join gait.net.Address
---@field lag number?
---@field loss number?

---@param options gait.net.JoinOptions
---@param report fun(message: string)
---@return gait.net.ClientOptions
function join.client_options(options, report)
  return { address = options.join, lag = options.lag, loss = options.loss, report = report }
end

local function refusal(options, cause)
  return ("cannot join %s: %s"):format(endpoints.name_of(options.join), cause)
end

--- The portable name of the server's scene.
---@return string
local function ask_for_scene(options)
  local world, name = gait.world { threads = 1 }, nil
  local connection = Connection.open(world, { address = options.join }, function(topic, items)
    if topic == "scene" then name = items[1]:sub(1) end
  end)
  local finished = real_time(connection.endpoint, function(seconds)
    connection:advance(seconds, function() world:step() end)
    local is_waiting = not (name or connection.ending)
      and connection.seconds_connected < PATIENCE_SECONDS
    return is_waiting and MAX_SLEEP_SECONDS or nil
  end)
  connection:close(finished and "it has not said what it plays" or "interrupted")
  if not name then error(refusal(options, connection.ending), 0) end
  return name --[[@as string]]
end

--- The file of the scene that is named; or else of the server's, if that is a shipped scene or one in
--- this project's scenes/. The server chooses among those, and can name no other file.
---@param options gait.net.JoinOptions
---@return string? path
---@return string? message
function join.scene_file(options)
  if options.scene then return arguments.scene_file(options.scene) end
  local asked, theirs = pcall(ask_for_scene, options)
  if not asked then return nil, theirs end
  local name = theirs:match "^gait:scenes:([^./\\%c]+)%.lua$"
    or theirs:match "^scenes/([^./\\%c]+)%.%a+$"
  local path = name and arguments.scene_file(name)
  if path then return path end
  local cause = "the server plays %s; run this in its project, or name your copy of that file"
  return nil, refusal(options, cause:format(protocol.printable(theirs)))
end

local function report(message) io.stderr:write("gait: ", message, "\n") end

--- Gives what `gait run` prints of the connection.
local function play(world, options, tick, after_tick)
  local client <close> = Client.open(world, join.client_options(options, report))
  local connection, ticks, is_over, played_at = client.connection, 0, false, 0
  local function step()
    if is_over then return end
    if not (client.has_played and world.player) then return world:step() end
    is_over = ticks == options.ticks or not tick()
    if is_over then return end
    ticks, played_at = ticks + 1, connection.seconds_connected
    after_tick()
  end
  local finished = real_time(connection.endpoint, function(seconds)
    client:advance(seconds, step)
    if connection.seconds_connected - played_at > PATIENCE_SECONDS then
      connection:close "the server has given no character"
    end
    if is_over or connection.ending then return nil end
    return math.min(MAX_SLEEP_SECONDS, connection.metronome:seconds_to_next())
  end)
  if not is_over then error({ message = finished and client:failure() or "interrupted" }) end
  return {
    ticks = ticks,
    corrections = client:status().corrections,
    bytes_per_second = math.floor(connection.bytes_received / connection.seconds_connected),
  }
end

--- As `headless.play`, with the demo driving this client's own player.
---@param options gait.net.JoinOptions
---@return gait.World?
---@return string|gait.host.Totals message or, with a world, what to print of the run
function join.play(options)
  local path, missing = join.scene_file(options)
  if not path then
    return nil, missing --[[@as string]]
  end
  options.scene = path
  return headless.play(options, function(world, ...) return play(world, options, ...) end)
end

return join
