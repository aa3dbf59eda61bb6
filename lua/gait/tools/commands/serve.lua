-- `gait serve`: a scene played with no window, for clients to join.
local arguments = require "gait.tools.host.arguments"

local DEFAULT_PLAYERS, MAX_PLAYERS = 64, 1024

local function serve(path, options)
  -- Whoever reads its log through a pipe is waiting for each line.
  io.stdout:setvbuf "line"
  local server <close> = require("gait.tools.net.server").open(path, {
    address = { host = options.listen, port = options.port },
    max_players = options.max_players,
    threads = options.threads,
    mods = options.mod,
    tell = print,
    report = function(message) io.stderr:write("gait: ", message, "\n") end,
  })
  local world = server.world
  print(("serving %s on %s"):format(path:match "[^/]*$", server.endpoint:address()))
  require "gait.tools.net.real_time"(server.endpoint, function(seconds)
    local wait = server:advance(seconds, options.ticks)
    return world.tick ~= options.ticks and wait or nil
  end)
  print("ticks=" .. world.tick)
end

---@type gait.Command
return {
  summary = "Run a scene without a window, for others to join with --join.",
  examples = {
    "gait serve parkour --port 7777 # for players on this machine",
    "gait serve --listen 0.0.0.0 # for anyone who can reach it",
  },

  declare = function(command)
    arguments.declare_scene(command)
    command
      :option("--port", "The UDP port; with 0, any that is free.", tostring(arguments.DEFAULT_PORT))
      :argname("N")
      :convert(arguments.whole_number("--port", 0, arguments.MAX_PORT))
    command
      :option("--listen", "The IPv4 address to listen on.", "127.0.0.1")
      :argname("ADDRESS")
      :convert(arguments.host)
    command
      :option("--max-players", "How many may join.", tostring(DEFAULT_PLAYERS))
      :argname("N")
      :convert(arguments.whole_number("--max-players", 1, MAX_PLAYERS))
    arguments.declare_ticks(command, "How many ticks to run. (default: until Ctrl+C)")
  end,

  run = function(options)
    local path, missing = arguments.scene_file(options.scene)
    if not path then return nil, missing end
    local served, message = pcall(serve, path, options)
    return served or nil, not served and tostring(message) or nil
  end,
}
