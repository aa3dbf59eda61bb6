local Devices = require "gait.tools.host.devices"
local Game = require "gait.tools.host.game"
local scratch = require "gait.spec.folder"
local virtual = require "spec.virtual_devices"
local windows = require "gait.window"

local SCENE = [[
local gait = require "gait"
local counter = gait.ability {
  name = "counter", start = "manual",
  state = { presses = 0 },
  watch = function(self, character)
    if character:pressed "jump" then self.presses = self.presses + 1 end
  end,
}
return gait.scene { setup = function(world)
  world:box { center = { 0, -0.5, 0 }, size = { 200, 1, 200 } }
  local first = world:character { name = "first", input_map = "default", abilities = { counter } }
  world:character { name = "second", position = { 5, 0, 0 }, input_map = "default" }
  world:camera { character = first, view = "adventure" }
  first:bind("look_x", { "mouse:x", scale = 0.1 })
end }
]]

describe("the host's input", function()
  local folder, scene, window, game, devices, first, second

  setup(function()
    folder = scratch()
    scene = folder:write("two.lua", SCENE)
    window = assert(windows.open("input", 64, 36, true))
  end)
  teardown(function()
    window:close()
    folder.remove()
  end)
  before_each(function()
    game, devices = Game.new(scene, { report = error }), Devices.new(window)
    devices.world, first, second = game.world, game.world:find "first", game.world:find "second"
  end)

  local function frame(seconds)
    devices:poll()
    game:advance(seconds or 1 / 60)
  end
  local function presses() return first:ability("counter").presses end

  it("stops a player whose pad is pulled out, and leaves the other pad its player", function()
    local pad, other = virtual.plug_pad(), virtual.plug_pad()
    frame()
    virtual.set_pad(other, "leftx", -32768)
    for _ = 1, 10 do
      virtual.set_pad(pad, "lefty", -32768)
      frame()
      assert.same({ 0, 1 }, { first.raw_input.x, first.raw_input.y })
      virtual.unplug_pad(pad)
      frame()
      assert.equal(0, first.raw_input.y)
      pad = virtual.plug_pad()
      frame()
      assert.same({ -1, 0 }, { second.raw_input.x, second.raw_input.y })
    end
    virtual.set_pad(pad, "a", 1)
    frame()
    assert.equal(1, presses())
    virtual.unplug_pad(pad)
    virtual.unplug_pad(other)
    frame()
  end)

  it("holds nothing from the tick after the focus goes, until a new press", function()
    virtual.key("W", true)
    virtual.key("Left Shift", true)
    frame()
    assert.same({ 1, 1 }, { first.raw_input.y, first:axis "sprint" })
    devices:handle "blur"
    frame()
    devices:handle "focus"
    frame()
    assert.same({ 0, 0 }, { first.raw_input.y, first:axis "sprint" })
    virtual.key("W", true)
    frame()
    assert.same({ 1, 0 }, { first.raw_input.y, first:axis "sprint" })
  end)

  for _, rate in ipairs { 30, 144 } do
    it(
      "ignores the jump of a newly captured mouse, and counts the rest, at " .. rate .. " fps",
      function()
        for _, event in ipairs { { "mouse", "mouse:left", 1 }, { "focus" } } do
          first.look_yaw = 0
          devices:handle(table.unpack(event))
          devices:handle("motion", 500, 0, 0, 0)
          frame(0.05)
          assert.equal(0, first.look_yaw)
          for _ = 1, 50 do
            devices:handle("motion", 20, 0, 0, 0)
            frame(1 / rate)
          end
          frame(0.05)
          assert.is_near(100, first.look_yaw, 0.01)
        end
      end
    )
  end

  it("does not pass on the click that captures the mouse, and frees it on Escape", function()
    first:bind("jump", "mouse:left")
    for click = 0, 1 do
      devices:handle("mouse", "mouse:left", 1)
      devices:handle("mouse", "mouse:left", 0)
      frame()
      assert.equal(click, presses())
    end
    assert.is_true(devices.captured)
    virtual.key("Escape", true)
    frame()
    assert.is_false(devices.captured)
  end)

  it("sees one press in a tap that falls between two ticks", function()
    virtual.key("Space", true)
    frame(1 / 240)
    virtual.key("Space", false)
    frame(1 / 240)
    assert.equal(0, game.world.tick)
    for _ = 1, 20 do
      frame(1 / 240)
    end
    assert.equal(1, presses())
  end)

  it("sees one press in a frame that runs four ticks", function()
    virtual.key("Space", true)
    frame(4.5 / 60)
    assert.same({ 4, 1 }, { game.world.tick, presses() })
  end)

  it("sees one press while a key repeats", function()
    for count = 1, 10 do
      virtual.key("Space", true, count > 1)
      frame()
    end
    assert.equal(1, presses())
  end)

  it("passes over keys that no map can name", function()
    virtual.key("VolumeUp", true)
    virtual.key("Space", true)
    frame()
    assert.equal(1, presses())
  end)

  it("does not try to make up for a long stall", function()
    frame(30)
    assert.equal(6, game.world.tick)
  end)
end)
