local shell = require "spec.shell"
local yard = require "spec.workbench.yard"

describe("gait run", function()
  local folder

  local function gait(...) return shell.gait(folder.path, ...) end

  local function refuses(expected, ...)
    local result = gait(...)
    assert.equal(1, result.code)
    assert.matches(expected, result.err)
  end

  local function raise_jump()
    folder:write("scripts/characters/runner.lua", (yard.RUNNER:gsub("= 1", "= 2")))
  end

  local recorded
  before_each(function()
    folder = yard.new()
    local demo = "demo = { { 0.5, forward = 0.7 }, { 1, jump = true, forward = 1 } }, setup"
    folder:write("scenes/yard.lua", (yard.SCENE:gsub("setup", demo)))
    recorded = gait("run", "yard", "--record", "my run.gaitplay")
  end)
  after_each(function() folder.remove() end)

  it("replays a recording to the same hash, or names the first tick that differs", function()
    assert.matches("ticks=90", recorded.out)
    assert.same(recorded, gait("run", "--input", "my run.gaitplay"))
    assert.matches("ticks=10\n", gait("run", "--input", "my run.gaitplay", "--ticks", 10).out)
    raise_jump()
    refuses("my run.gaitplay: tick 31 differs", "run", "--input", "my run.gaitplay")
    assert.matches("ticks=90", gait("run", "--input", "my run.gaitplay", "--unchecked").out)
  end)

  it("turns one into a spec that passes until the jump is changed", function()
    assert.equal(0, gait("run", "--input", "my run.gaitplay", "--spec", "spec/hop_spec.lua").code)
    assert.equal(0, gait("test").code)
    raise_jump()
    assert.equal(1, gait("test").code)
  end)

  it("writes over no file of the user's", function()
    local scene = "scenes/yard.lua"
    local before = shell.read(folder.path .. "/" .. scene)
    refuses("yard.lua: it is there already", "run", "yard", "--spec", scene)
    refuses("yard.lua: it is there already", "run", "yard", "--record", scene)
    refuses(
      "write over the input",
      "run",
      "--input",
      "my run.gaitplay",
      "--plot",
      "my run.gaitplay"
    )
    for _, output in ipairs { "--trace", "--plot", "--screenshot" } do
      refuses("yard.lua: %" .. output .. " would write over it", "run", output, scene)
    end
    refuses("yard.lua: %-%-trace would write over it", "play", "--trace", scene)
    assert.equal(before, shell.read(folder.path .. "/" .. scene))
  end)

  it("refuses outputs that would be lost, before it plays, and leaves nothing behind", function()
    local before = shell.must { "ls", "-A", folder.path }
    refuses("no/a.svg: cannot be written", "run", "yard", "--ticks", 1e9, "--plot", "no/a.svg")
    refuses("over the output of %-%-trace", "run", "yard", "--trace", "a", "--plot", "./a")
    refuses("there already", "run", "yard", "--trace", "a.csv", "--record", "scenes/yard.lua")
    assert.equal(before, shell.must { "ls", "-A", folder.path })
  end)

  it("names a recording that is of another level", function()
    folder:write("floor.obj", shell.obj_of { { -9, -1, -9, 9, 0, 9 } })
    gait("run", "floor.obj", "--record", "floor.gaitplay")
    refuses("floor.gaitplay: .*floor.obj", "run", "yard", "--input", "floor.gaitplay")
  end)

  it("plots the path and the speed, in the same room however long the run", function()
    local function curves(ticks)
      assert.equal(0, gait("run", "yard", "--ticks", ticks, "--plot", "plot.svg").code)
      local list = {}
      for points in shell.read(folder.path .. "/plot.svg"):gmatch 'points="(.-)"' do
        local curve = {}
        for x, y in points:gmatch "([%d.]+),([%d.]+)" do
          curve[#curve + 1] = { x = tonumber(x), y = tonumber(y) }
        end
        list[#list + 1] = curve
      end
      return table.unpack(list)
    end
    local path, speed, height = curves(90)
    assert.same({ 90, path[1].x }, { #path, path[90].x })
    assert.is_true(path[90].y < path[1].y - 300)
    assert.is_true(speed[90].y < speed[25].y and speed[25].y < speed[1].y)
    assert.is_true(height[57].y < height[1].y - 100)
    assert.is_true(#curves(30000) <= 4000)
  end)
end)
