-- Props in the tools that are built on snapshots, and in the window.
local Ghost = require "gait.tools.time.ghost"
local History = require "gait.tools.time.history"
local WindowSession = require "spec.host.window_session"
local gait = require "gait"
local recording = require "gait.time.recording"
local scratch = require "gait.spec.folder"
local shell = require "spec.shell"
local tuning = require "gait.tuning"
local workbench_yard = require "spec.workbench.yard"
local yard = require "spec.physics.yard"

local SCENE = "spec/physics/jumble.lua"

yard.describe(describe, pending, "a scene with props", function()
  --- The player walks into them.
  local function play(world, ticks, each)
    world:feed("key:w", 1)
    for _ = 1, ticks do
      world:step()
      each()
    end
  end

  it("is rewound to the very snapshots, while its props sleep and wake", function()
    local world, snapshots = gait.load(SCENE), {}
    local history = History.new(world)
    play(world, 600, function()
      history:record()
      if history.last % 47 == 0 then snapshots[history.last] = world:snapshot() end
    end)
    assert.is_true(world:find("hull5").sleeping)
    for number, snapshot in pairs(snapshots) do
      history:seek(number)
      assert.is_true(snapshot == world:snapshot())
    end
  end)

  it("has a ghost that meets them as the player did", function()
    local world = gait.load(SCENE)
    local history = History.new(world)
    play(world, 200, function() history:record() end)
    local ghost = Ghost.mark(history, 20, history.last)
    tuning.set(world.player.motor, "step_height", world.player.motor.step_height + 1e-6)
    assert.is_true(ghost:update())
    assert.near(0, ghost.new[#ghost.new]:distance(world.player.position), 1e-3)
  end)

  it("is recorded, and replays to the same hash", function()
    local world, folder <close> = gait.load(SCENE), scratch()
    local path = folder.path .. "/run.gaitplay"
    world:step(30)
    local recorder = assert(recording.start(world, path))
    play(world, 200, function() recorder:record() end)
    assert(recorder:close())
    assert.equal(world:hash(), workbench_yard.replay(path):hash())
  end)

  it("has its ropes drawn, and its joints in the workbench", function()
    local session = WindowSession.open(SCENE, 960, 540)
    finally(function() session:close() end)
    local window, rope = session.screen.window, session.world:joints()[3]
    session.world.player:teleport { -1, 0, 6 }
    session:frames(20)
    local function color_of_rope()
      session.loop:draw()
      local from, to = rope:ends()
      local x, y = window:project(from + (to - from) * 0.6)
      return window:pixel(x, y)
    end
    rope.length = select(2, rope:ends()):distance((rope:ends()))
    session:press "f5"
    local red, green, blue = color_of_rope()
    assert.is_true(red > green + 40 and blue > green + 40)
    session:press "f2"
    red, green, blue = color_of_rope()
    assert.is_true(red > green and green > blue)
  end)

  it("has a ragdoll's capsules drawn in the workbench", function()
    local session = WindowSession.open("playground", 960, 540)
    finally(function() session:close() end)
    local window, hero = session.screen.window, session.world.player
    hero:start "ragdoll"
    session:frames(20)
    session:press "f5"
    local function green_pixels()
      session.loop:draw()
      local x, y = window:project(hero:joint "hips")
      local count = 0
      for across = -40, 40 do
        local red, green, blue = window:pixel(x + across, y)
        if green > red + 40 and green > blue + 20 then count = count + 1 end
      end
      return count
    end
    local before = green_pixels()
    session:press "f2"
    assert.is_true(green_pixels() > before + 4)
  end)

  it("plays without them where Jolt is missing, and says why one is refused", function()
    local folder <close> = scratch {
      ["try.lua"] = [[
        local world = require("gait").load(arg[1])
        world:step(10)
        print(#world:joints(), pcall(world.box, world, { mass = 1 }))
        print(pcall(world.restore, world, io.open(arg[2], "rb"):read "a"))
        print(world:character({ "humanoid" }):start_ragdoll())]],
      saved = gait.load(SCENE):snapshot(),
      ["gait/keep"] = "",
    }
    local path = folder.path
    local built = shell.build .. "/lib/gait/"
    shell.must { "cp", "-r", built .. "core.so", built .. "rigs", path .. "/gait" }
    local search = "LUA_CPATH_5_4=" .. path .. "/?.so;;"
    local printed = shell.must {
      "env",
      shell.preload(),
      search,
      "lua5.4",
      path .. "/try.lua",
      SCENE,
      path .. "/saved",
    }
    local refusal = "false\t[^\n]*cannot be simulated: gait%-jolt.so is not beside Gait's library"
    assert.matches("^0\t" .. refusal .. "\n" .. refusal .. "\n" .. refusal, printed)
  end)
end)
