local gait = require "gait"

describe("the rigs scene", function()
  local function tap(world, key)
    world:feed(key, 1)
    world:feed(key, 0)
    world:step(2)
  end

  it("switches both characters between the motor and root motion with one key", function()
    local world = gait.load "rigs"
    for _, expected in ipairs { true, false } do
      tap(world, "key:m")
      assert.equal(expected, world:find("hero").use_root_motion_position)
      assert.equal(expected, world:find("horse").use_root_motion_position)
    end
  end)

  it("hands the controls from one character to the other, once for a held key", function()
    local world = gait.load "rigs"
    for _, name in ipairs { "horse", "hero" } do
      world:feed("key:tab", 1)
      world:step(4)
      world:feed("key:tab", 0)
      world:step()
      for _ = 1, 4 do
        world:step()
        assert.equal(name, world.player.name)
      end
    end
  end)
end)
