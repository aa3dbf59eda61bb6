local Desktop = require "spec.host.desktop"
local WindowSession = require "spec.host.window_session"
local shell = require "spec.shell"
local yard = require "spec.workbench.yard"

describe("the workbench, in a window", function()
  it("is worked by real keys and a real mouse, and records it all", function()
    local desktop, folder, scene = Desktop.start(), yard.new()
    local record = folder.path .. "/all.gaitplay"
    -- The same layout, off screen, tells where to point.
    local twin = WindowSession.open(scene, Desktop.WIDTH, Desktop.HEIGHT)
    finally(function()
      twin:close()
      desktop:quit()
      desktop:stop()
      folder.remove()
    end)

    local function shows(id, color)
      local _, y, region = twin:place_of(id)
      local x = math.floor(region.x + 2)
      shell.wait_for(id .. " to light up", function() return desktop:pixel(x, y) == color end)
    end
    local function drag(id, from, to)
      local x, y = twin:place_of(id, from)
      desktop:xdotool("mousemove", x, y, "mousedown", 1)
      desktop:xdotool("mousemove", (twin:place_of(id, to)), y, "mouseup", 1)
    end
    local function written(name)
      return shell.wait_for(name, function() return shell.read(folder.path .. "/" .. name) end)
    end

    desktop:play(scene, "--record", record)
    desktop:await("it to stand", function(player) return player.grounded == 1 end)
    desktop:xdotool("keydown", "w")
    desktop:await("it to run", function(player) return player.z < -1 end)
    desktop:xdotool("keyup", "w", "key", "F4", "F2", "F5")
    twin:press "f2"
    shows("ghost", 0xffc857)
    shows("pause", 0xffc857)
    shows("workbench", 0x62b0ff)

    local paused = desktop:player().tick
    desktop:xdotool("key", "F3")
    shows("console", 0x62b0ff)
    desktop:xdotool("type", "hero:teleport { 7, 0, 0 } -- wasd")
    desktop:xdotool("key", "Return", "Escape")
    drag("forward", 0.5, 0.5)
    local stepped = desktop:await("a step", function(player) return player.tick > paused end)
    assert.same({ paused + 1, 7 }, { stepped.tick, stepped.x })

    drag("slider acceleration", 0.2, 0.5)
    twin:drag("slider acceleration", 0.2, 0.5)
    shows("keep", 0xffc857)
    drag("keep", 0.5, 0.5)
    local kept = ("acceleration = %g"):format(twin.world.player.motor.acceleration)
    assert.matches(kept, written "gait-tuning.lua", 1, true)

    drag("timeline", 0.5, 0)
    desktop:xdotool("key", "F5")
    desktop:await("it to be back at its start", function(player) return player.x == 0 end)
    desktop:xdotool("keydown", "d")
    desktop:await("it to run again", function(player) return player.x > 1 end)
    desktop:xdotool("keyup", "d", "key", "F10")
    assert.matches('world:feed("key:d", 1)', written "spec/yard_play_spec.lua", 1, true)
    yard.run_spec(folder.path .. "/spec/yard_play_spec.lua")

    local last = desktop:player()
    local replayed = shell.must { shell.build .. "/gait", "run", "--input", record }
    assert.is_true(tonumber(replayed:match "ticks=(%d+)") <= last.tick)
    assert.is_true(tonumber(replayed:match "position=(%S+)") > 1)
  end)
end)
