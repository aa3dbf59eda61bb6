local assets = require "spec.assets"
local scratch = require "gait.spec.folder"
local shell = require "spec.shell"

local ROOM = { { -8, 0, -8, 8, 4, 8, inward = true } }

--- It has enough characters for the motor to be shared between two threads.
local CROWD = [[
return require("gait").scene {
  setup = function(world)
    world:box { center = { 0, -0.5, 0 }, size = { 60, 1, 60 } }
    world:character { "humanoid", position = { 0, 0, 25 }, input_map = "default" }
    for i = 0, 599 do
      local position = { i % 20 - 10, 0, i // 20 - 10 }
      world:character { position = position, yaw = math.random(360) }:set_input { forward = 1 }
    end
  end,
  demo = { { 0.5, ["key:w"] = 1 }, { 0.5, forward = 1, jump = true } },
}
]]

describe("the gait program", function()
  local folder

  before_each(function() folder = scratch() end)
  after_each(function() folder.remove() end)

  local function file(name, text) return folder:write(name, text) end

  local function gait(...)
    -- stylua: ignore
    return shell.run {
      "env", "-C", folder.path, "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u", "LUA_PATH_5_4",
      "-u", "LUA_CPATH_5_4", "SDL_VIDEODRIVER=offscreen", shell.build .. "/gait", ...
    }
  end

  local function succeeds(...)
    local result = gait(...)
    assert.equal(0, result.code, result.err)
    return result.out
  end

  local function fails(code, pattern, ...)
    local result = gait(...)
    assert.equal(code, result.code, result.err)
    assert.matches(pattern, result.err)
    assert.equal("", result.out)
  end

  local function png_size(path)
    local signature, width, height = string.unpack(">c4 xxxx xxxx xxxx I4 I4", shell.read(path))
    assert.equal("\x89PNG", signature)
    return { width, height }
  end

  it("ends a run on the same hash each time, on one thread and on two", function()
    file("crowd.lua", CROWD)
    local once = succeeds("run", "crowd.lua", "--threads", 1)
    assert.matches("^ticks=60\nposition=.*\nhash=%x+\n$", once)
    assert.equal(once, succeeds("run", "crowd.lua", "--threads", 1))
    assert.equal(once, succeeds("run", "crowd.lua", "--threads", 2))
    local shorter = succeeds("run", "crowd.lua", "--ticks", 59)
    assert.not_equal(once:match "hash=.*", shorter:match "hash=.*")
  end)

  it("traces every tick, and takes a picture without changing the result", function()
    file("room.obj", shell.obj_of(ROOM))
    local out =
      succeeds("run", "room.obj", "--ticks", 30, "--trace", "t.csv", "--screenshot", "s.png")
    assert.equal(succeeds("run", "room.obj", "--ticks", 30), out)
    assert.same({ 1280, 720 }, png_size(folder.path .. "/s.png"))
    local rows = shell.read_trace(folder.path .. "/t.csv")
    assert.equal(30, #rows)
    assert.is_near(tonumber(out:match "position=%S+ %S+ (%S+)"), rows[30].z, 0.001)
  end)

  it("with no display says so, and writes a picture without replacing a file", function()
    file("room.obj", shell.obj_of(ROOM))
    file("gait-room.png", "mine")
    local result = gait("play", "room.obj")
    assert.equal(0, result.code, result.err)
    assert.matches("no display", result.err)
    assert.same({ 1280, 720 }, png_size(result.out:match "^(/.*)\n$"))
    assert.equal("mine", shell.read(folder.path .. "/gait-room.png"))
  end)

  it("is not misled by a file in the current folder that has a library's name", function()
    file("room.obj", shell.obj_of(ROOM))
    file("lfs.lua", "error 'the wrong one'")
    succeeds("run", "room.obj", "--ticks", 1)
  end)

  local with_assets = assets.folder and it or pending
  for _, level in ipairs(assets.LEVELS) do
    with_assets("walks a character about " .. level, function()
      succeeds("run", assets.folder .. "/levels/" .. level, "--trace", "t.csv")
      local rows = shell.read_trace(folder.path .. "/t.csv")
      local walked, grounded = 0, 0
      for index = 2, #rows do
        local row, last = rows[index], rows[index - 1]
        walked = walked + math.sqrt((row.x - last.x) ^ 2 + (row.z - last.z) ^ 2)
        grounded = grounded + row.grounded
      end
      assert.is_true(walked > 15, walked)
      assert.is_true(grounded > 0.95 * #rows, grounded)
    end)
  end

  describe("names the file and the cause", function()
    local SCENE = 'return require("gait").scene {\n%s\n}'
    local cases = {
      { "a missing level", "gone.obj", nil, "gone.obj: no such file" },
      { "a missing scene", "gone.lua", nil, "gone.lua: no such file" },
      { "an unknown scene", "nowhere", nil, "unknown scene 'nowhere'" },
      { "an empty level", "a.obj", "", "a.obj: .*empty" },
      { "an empty scene", "a.lua", "", "a.lua.*empty" },
      { "a damaged level", "a.glb", "glTF\2\0\0\0\255\255\0\0junk", "a.glb: %a" },
      {
        "a level of one wall",
        "a.obj",
        "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n",
        "a.obj: .*no floor",
      },
      { "a damaged scene", "a.lua", SCENE:format "setup = function(", "a.lua:3: .*near '}'" },
      { "an unknown key", "a.lua", SCENE:format "setpu = print", "a.lua:2: .*'setpu'.*'setup'" },
      {
        "a missing script",
        "a.lua",
        SCENE:format 'setup = function(world) world:character { movement = "adventrue" } end',
        "a.lua:2: .*'adventrue'.*'adventure'",
      },
      {
        "a script that fails in play",
        "a.lua",
        SCENE:format "update = function(self, world) return world.tick + {} end",
        "a.lua:2: .*arithmetic",
      },
      {
        "a bad demo",
        "a.lua",
        SCENE:format "demo = { { forward = 1 } }",
        "a.lua: step 1 .*seconds",
      },
    }
    for _, case in ipairs(cases) do
      it("of " .. case[1], function()
        if case[3] then file(case[2], case[3]) end
        fails(1, case[4], "run", case[2])
      end)
    end

    it("of a scene that play cannot find or load", function()
      fails(1, "gone.obj: no such file", "play", "gone.obj")
      file("a.lua", "return {")
      fails(1, "a.lua:1:", "play", "a.lua")
    end)

    it("of an output that cannot be written", function()
      file("room.obj", shell.obj_of(ROOM))
      fails(1, "no/t.csv: cannot be written", "run", "room.obj", "--trace", "no/t.csv")
      fails(1, "/dev/full: cannot be written", "run", "room.obj", "--trace", "/dev/full")
      fails(
        1,
        "no/s.png: cannot be written",
        "run",
        "room.obj",
        "--ticks",
        0,
        "--screenshot",
        "no/s.png"
      )
    end)
  end)

  it("exits with 2 when the call is wrong", function()
    fails(2, "command is required")
    fails(2, "Did you mean 'play'", "paly")
    fails(2, "unknown option '%-%-tick'", "run", "--tick", 1)
    fails(2, "whole number", "run", "--ticks", "1.5")
    fails(2, "whole number", "play", "--threads", 0)
  end)
end)
