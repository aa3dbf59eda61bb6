local Desktop = require "spec.host.desktop"
local assets = require "spec.assets"
local shell = require "spec.shell"

local YARD = { { -60, -1, -60, 60, 0, 60 } }

local function distance(a, b) return math.sqrt((a.x - b.x) ^ 2 + (a.z - b.z) ^ 2) end
local function turn(from, to) return (to - from + 180) % 360 - 180 end
local function at_rest(player) return player.speed == 0 and player.grounded == 1 end
local function running(player) return player.speed > 3.9 end

describe("gait play, in a window", function()
  local desktop, yard

  setup(function()
    desktop = Desktop.start()
    yard = desktop.folder:write("yard.obj", shell.obj_of(YARD))
  end)
  after_each(function() desktop:quit() end)
  teardown(function() desktop:stop() end)

  --- Holds a key until `condition` holds, and gives the player once it has stopped again.
  local function hold(key, what, condition)
    desktop:xdotool("keydown", key)
    desktop:await(what, condition)
    desktop:xdotool("keyup", key)
    return desktop:await("it to stop", at_rest)
  end

  local function walk_edit_and_break(level)
    desktop:play(level)
    local start = desktop:await("it to stand", at_rest)

    local walked = hold("w", "it to walk", function(player) return distance(player, start) > 1 end)
    assert.is_near(start.yaw, math.deg(math.atan(walked.x - start.x, start.z - walked.z)), 2)
    local turned = hold(
      "d",
      "it to turn",
      function(player) return turn(start.yaw, player.yaw) > 80 end
    )

    -- From now on it turns on the spot, and needs no key.
    local script = "gait/scripts/movement/adventure.lua"
    local spinner = 'return require("gait").movement { yaw = function() return 0, %d end }\n'
    desktop.folder:write(script, spinner:format(60))
    local saved = desktop:player()
    local spun = desktop:after_ticks(60)
    local rows = shell.read_trace(desktop.trace)
    assert.is_near(1, turn(rows[saved.tick + 59].yaw, rows[saved.tick + 60].yaw), 0.01)
    assert.is_near(0, distance(spun, turned), 0.001)
    assert.is_false(desktop:shows_fault())

    desktop.folder:write(script, "-- a typo\n\nretrun " .. spinner:format(-60))
    shell.wait_for("the fault to show", function() return desktop:shows_fault() end)
    assert.matches("scripts/movement/adventure.lua:3:", desktop:messages(), 1, true)
    local broken = desktop:player()
    local later = desktop:after_ticks(10)
    assert.is_near(0, turn(broken.yaw + later.tick - broken.tick, later.yaw), 0.01)

    desktop.folder:write(script, spinner:format(-60))
    shell.wait_for("the fault to go", function() return not desktop:shows_fault() end)
    assert.equal(1, select(2, desktop:messages():gsub("adventure.lua:3:", "")))
  end

  it(
    "walks and turns by the keys, follows an edit, and plays on through a typo",
    function() walk_edit_and_break(yard) end
  )

  local with_assets = assets.folder and it or pending
  with_assets(
    "does the same in a real level",
    function() walk_edit_and_break(assets.folder .. "/levels/dungeon.obj") end
  )

  it("lets go of keys when it loses the focus, and turns by a captured mouse", function()
    desktop:play(yard)
    desktop:await("it to stand", at_rest)
    desktop:xdotool("keydown", "w", "keydown", "Shift_L")
    desktop:await("it to sprint", function(player) return player.speed > 5 end)
    desktop:look_away()
    desktop:await("its input to end", function(player) return player.input_y == 0 end)
    desktop:xdotool("keyup", "w", "Shift_L", "mousemove", 100, 100)
    desktop:focus()
    assert.equal(0, desktop:after_ticks(5).input_y)
    hold("w", "it to run", running)
    assert.is_true(desktop:after_ticks(1).speed == 0)

    local before = desktop:player().look_yaw
    desktop:xdotool("mousemove_relative", 30, 0, "mousemove_relative", 30, 0)
    assert.equal(before, desktop:after_ticks(10).look_yaw)
    desktop:xdotool("click", 1)
    desktop:await("the view to turn", function(player)
      desktop:xdotool("mousemove_relative", 30, 0)
      return turn(before, player.look_yaw) > 5
    end)
  end)

  it("waits for the fix when it starts with a broken scene", function()
    local scene = desktop.folder:write("broken.lua", "return gait.scene {\n")
    desktop:play(scene)
    shell.wait_for("the fault to show", function() return desktop:shows_fault() end)
    assert.matches("broken.lua:2:", desktop:messages(), 1, true)
    desktop.folder:write(
      "broken.lua",
      [[
      return require("gait").scene { setup = function(world)
        world:box { center = { 0, -0.5, 0 }, size = { 9, 1, 9 } }
        world:character { input_map = "default" }
      end }
    ]]
    )
    desktop:await("it to stand", at_rest)
    shell.wait_for("the fault to go", function() return not desktop:shows_fault() end)
  end)
end)
