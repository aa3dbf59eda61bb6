-- The gait program itself, as separate processes, in real time.
local Lan = require "spec.net.serve.lan"
local shell = require "spec.shell"
local transport = require "gait.transport"

local function value_of(output, key) return output:match("%f[%w_]" .. key .. "=([^\n]*)") end

local function distance(a, b)
  local x, y, z = value_of(a, "position"):match "(%S+) (%S+) (%S+)"
  local u, v, w = value_of(b, "position"):match "(%S+) (%S+) (%S+)"
  return math.sqrt((x - u) ^ 2 + (y - v) ^ 2 + (z - w) ^ 2)
end

local Process = {}
Process.__index = Process

local started = 0

--- With no display. The shell gives the id of the program itself, so that a signal reaches it.
local function start(folder, ...)
  started = started + 1
  local log = ("%s/%d.log"):format(folder.path, started)
  local words =
    shell.line { "env", "-u", "DISPLAY", "-C", folder.path, shell.build .. "/gait", ... }
  local pipe = assert(io.popen(("echo $$; exec %s >%s 2>&1"):format(words, shell.line { log })))
  return setmetatable({ pipe = pipe, id = pipe:read "l", log = log }, Process)
end

function Process:output() return shell.read(self.log) or "" end

function Process:await(pattern)
  return shell.wait_for(pattern, function() return self:output():match(pattern) end)
end

--- Gives its exit code.
function Process:finish(signal)
  if signal then shell.run { "kill", "-s", signal, self.id } end
  local pipe = self.pipe
  self.pipe = nil
  return select(3, pipe:close())
end

function Process:__close()
  if self.pipe then self:finish "KILL" end
end

--- Two minutes, so that it ends even if the spec is killed.
local LONG = 7200

local function serve(folder, ...)
  local server = start(folder, "serve", "--port", 0, "--ticks", LONG, ...)
  server.address = server:await "serving .* on (127.0.0.1:%d+)\n"
  return server
end

describe("gait serve", function()
  local folder

  before_each(function() folder = Lan.project() end)
  after_each(function() folder.remove() end)

  it("ends by itself after --ticks", function()
    local result = shell.gait(folder.path, "serve", "--port", 0, "--ticks", 3)
    assert.matches("^serving main.lua on 127.0.0.1:%d+\nticks=3\n$", result.out)
    assert.equal(0, result.code)
  end)

  it("has gait run play the demo from the spawn, and print what the connection did", function()
    local server <close> = serve(folder)
    local offline = shell.gait(folder.path, "run").out
    local result =
      shell.gait(folder.path, "run", "--join", server.address, "--lag", 60, "--loss", 2)
    assert.equal("", result.err)
    assert.equal(value_of(offline, "ticks"), value_of(result.out, "ticks"))
    assert.is_true(distance(offline, result.out) < 0.1)
    assert.matches("\ncorrections=%d+\nbytes_per_second=[1-9]%d+\nhash=", result.out)
    server:await "player 1 joined from 127.0.0.1:%d+\nplayer 1 left: it has quit\n"
    result = shell.gait(folder.path, "run", "main", "--join", server.address, "--ticks", 5)
    assert.equal("5", value_of(result.out, "ticks"))
  end)

  it("has a client find a shipped scene by its name, and no other file", function()
    local shipped <close> = serve(folder, "planets")
    assert.equal(0, shell.gait(folder.path, "run", "--join", shipped.address, "--ticks", 1).code)
    local other <close> =
      serve(folder, folder:write("private/room.lua", shell.read "scenes/planets.lua"))
    local result = shell.gait(folder.path, "run", "--join", other.address, "--ticks", 1)
    assert.matches(
      "the server plays room.lua; run this in its project, or name your copy",
      result.err
    )
    assert.equal(1, result.code)
  end)

  it("outlives a client that is killed, and its clients outlive it", function()
    local killed <close> = serve(folder)
    local survivor <close> = serve(folder)
    local orphan <close> = start(folder, "run", "--join", killed.address, "--ticks", LONG)
    local victim <close> = start(folder, "run", "--join", survivor.address, "--ticks", LONG)
    survivor:await "player 1 joined"
    local witness <close> = start(folder, "run", "--join", survivor.address, "--ticks", LONG)
    survivor:await "player 2 joined"
    killed:await "player 1 joined"
    victim:finish "KILL"
    killed:finish "KILL"
    survivor:await "player 1 left"
    assert.equal(1, orphan:finish())
    assert.matches("^gait: [^\n]*" .. killed.address .. ": [^\n]*\n$", orphan:output())
    assert.equal("", witness:output())
    assert.equal(0, survivor:finish "TERM")
    assert.equal(1, witness:finish())
    assert.matches("^gait: disconnected from .*: the server has shut down\n$", witness:output())
  end)

  it("says that a port is in use, or that a scene has no player", function()
    local taken <close> = assert(transport.listen("127.0.0.1", 0, 1))
    local result = shell.gait(folder.path, "serve", "--port", taken:address():match "%d+$")
    assert.matches("^gait: cannot listen on 127.0.0.1:%d+: the port is in use", result.err)
    assert.equal(1, result.code)
    folder:write("scenes/main.lua", 'return require("gait").scene {}')
    result = shell.gait(folder.path, "serve", "--port", 0)
    assert.matches("main.lua: it has no player", result.err)
    assert.equal(1, result.code)
  end)

  it(
    "refuses a bad address, and options that do not go together, before it opens a socket",
    function()
      for _, case in ipairs {
        { "port from 1 to 65535", "run", "--join", "127.0.0.1:0" },
        { "port from 1 to 65535", "play", "--join", "127.0.0.1:port" },
        { "neither a host's name nor", "run", "--join", ":7777" },
        { "neither a host's name nor", "run", "--join", "127.0.0.256:7777" },
        { "neither a host's name nor", "serve", "--listen", "127.0.0.1:80" },
        { "from 0 to 65535", "serve", "--port", "65536" },
        { "--lag needs --join", "run", "--lag", "50" },
        { "--loss takes a number from 0 to 100", "run", "--loss", "101" },
        { "--record cannot be used with --join", "play", "--join", "127.0.0.1:1", "--record", "a" },
      } do
        local result = shell.gait(folder.path, table.unpack(case, 2))
        assert.matches(case[1], result.err, 1, true)
        assert.equal(2, result.code)
      end
    end
  )

  local in_real_time = os.getenv "GAIT_REAL_TIME" and it or pending
  in_real_time("ends the parkour demo within 10 cm of offline, at 150 ms and 5% loss", function()
    local server <close> = serve(folder, "parkour")
    local result =
      shell.gait(folder.path, "run", "--join", server.address, "--lag", 150, "--loss", 5)
    assert.is_true(
      distance(shell.gait(folder.path, "run", "parkour").out, result.out) < 0.1,
      result.out
    )
  end)
end)
