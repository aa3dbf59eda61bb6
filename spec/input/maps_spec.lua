local gait = require "gait"
local spec = require "gait.spec"

local function player(map, description)
  description = description or {}
  if type(map) == "table" then
    map.name = "custom"
    map = gait.input_map(map)
  end
  description.input_map = map
  return spec.character(description)
end

local function axis_for(hero, action, controls)
  spec.hold(hero, controls)
  return hero:axis(action)
end

describe("a stick", function()
  local function pushed(x, y)
    local hero = player("default", { movement = "adventure" })
    spec.hold(hero, { ["pad:leftx"] = x / 32768, ["pad:lefty"] = y / 32768 }, 2)
    return hero
  end

  it("gives nothing inside its round dead zone", function()
    assert.are.equal(gait.vec(), pushed(3000, 3000).raw_input)
    assert.are_not.equal(gait.vec(), pushed(4000, 4000).raw_input)
  end)

  it("does not snap to an axis", function() assert.is_facing(pushed(32767, 3000), 95.2, 0.2) end)

  it("is no faster in a corner, and nor are two keys", function()
    assert.has_speed(pushed(-32768, -32768), 4)
    local hero = player "default"
    spec.hold(hero, { ["key:w"] = true, ["key:a"] = true }, 1)
    assert.has_speed(hero, 4)
  end)

  it("rises from nothing at the dead zone's edge, by a curve that keeps its heading", function()
    local hero = player {
      horizontal = { "pad:leftx", dead_zone = 0.2, curve = 2 },
      forward = { "pad:lefty", dead_zone = 0.2, curve = 2, invert = true },
    }
    assert.is_near(0, axis_for(hero, "horizontal", { ["pad:leftx"] = 0.201 }), 1e-5)
    spec.hold(hero, { ["pad:leftx"] = 0.36, ["pad:lefty"] = -0.48 })
    assert.has_input(hero, 0.15, 0.2)
  end)

  it("can have each half of an axis bound on its own", function()
    local hero = player { jump = { negative = "pad:lefty" }, crouch = { positive = "pad:lefty" } }
    spec.hold(hero, { ["pad:lefty"] = -1 })
    assert.is_true(hero:held "jump" and not hero:held "crouch")
  end)
end)

describe("an input map", function()
  it("makes an axis of two keys, which cancel out", function()
    local hero = player "default"
    assert.are.equal(-1, axis_for(hero, "horizontal", { ["key:a"] = 1 }))
    assert.are.equal(0, axis_for(hero, "horizontal", { ["key:a"] = 1, ["key:d"] = 1 }))
    assert.are.equal(1, axis_for(hero, "horizontal", { ["key:d"] = 1 }))
  end)

  it("takes whichever binding is pushed furthest, and holds while any is", function()
    local hero = player "default"
    assert.are.equal(1, axis_for(hero, "horizontal", { ["key:d"] = 1, ["pad:leftx"] = -0.5 }))
    spec.hold(hero, { ["key:space"] = 1, ["pad:a"] = 1 })
    spec.hold(hero, { ["pad:a"] = 1 })
    assert.is_true(hero:held "jump" and not hero:pressed "jump")
  end)

  it("tells a key with a modifier from the key alone", function()
    local hero = player {
      jump = { "key:space", unless = "key:left_ctrl" },
      leap = { "key:space", modifier = "key:left_ctrl" },
    }
    spec.hold(hero, { ["key:space"] = 1 })
    assert.is_true(hero:held "jump" and not hero:held "leap")
    spec.hold(hero, { ["key:space"] = 1, ["key:left_ctrl"] = 1 })
    assert.is_true(hero:held "leap" and not hero:held "jump")
  end)

  it("sees one press in a tap between two ticks, or in a key that repeats", function()
    local hero, world = player "default"
    local function presses(each)
      local count = 0
      for tick = 1, 4 do
        each(tick)
        world:step()
        count = count + (hero:pressed "jump" and 1 or 0)
      end
      return count
    end
    world:feed("key:space", 1)
    world:feed("key:space", 0)
    assert.are.equal(1, presses(function() end))
    assert.are.equal(1, presses(function() world:feed("key:space", 1) end))
  end)

  it("turns the view 100° for 1000 counts, however they fall between ticks", function()
    for _, case in ipairs { { 60, 1 }, { 60, 40 }, { 30, 1000 }, { 240, 125 } } do
      local hero, world = spec.character({ input_map = "default" }, { tick_rate = case[1] })
      local camera = world:camera { character = hero }
      for report = 1, case[2] do
        world:feed("mouse:x", 1000 / case[2])
        world:step(report % 3)
      end
      world:step(2)
      assert.is_near(100, camera.yaw, 0.01)
    end
  end)

  it("presses a button once for a notch of the wheel, in its own direction", function()
    local hero, world =
      player { jump = { positive = "mouse:wheel" }, crouch = { negative = "mouse:wheel" } }
    world:feed("mouse:wheel", -1)
    world:step()
    assert.is_true(hero:pressed "crouch" and not hero:pressed "jump")
    world:step()
    assert.is_false(hero:held "crouch")
  end)

  it("holds nothing after release_controls, modifiers included, but leaves the cursor", function()
    local hero, world = player { "top_down", leap = { "key:x", modifier = "key:left_alt" } }
    spec.hold(
      hero,
      { ["key:w"] = 1, ["key:left_alt"] = 1, ["pad:leftx"] = 1, ["mouse:cursor_x"] = 1 }
    )
    world:release_controls()
    world:feed("key:x", 1)
    world:step()
    assert.are.equal(gait.vec(), hero.raw_input)
    assert.is_false(hero:held "leap")
    assert.are.equal(1, hero:axis "cursor_x")
  end)

  it("hands a held key over to the next map", function()
    local hero = player "rpg_classic"
    spec.hold(hero, { ["key:d"] = 1 })
    hero:set_input_map "rpg_modern"
    assert.are.same({ 0, 1 }, { hero:axis "turn", hero:axis "horizontal" })
  end)

  it("names a control that it does not know", function()
    assert.error_matches(function() player { jump = "key:spcae" } end, "did you mean 'key:space'")
    assert.error_matches(
      function() player { jump = { "key:a", positive = "key:b" } } end,
      "either one control, or positive and negative"
    )
  end)
end)

describe("the shipped maps", function()
  local MAPS = { "default", "rpg_classic", "rpg_modern", "top_down" }

  it("turn with A and D and strafe with Q and E, or the other way round", function()
    for map, keys in pairs { rpg_classic = { "d", "q" }, rpg_modern = { "e", "a" } } do
      local hero = player(map, { movement = "rpg" })
      spec.hold(hero, { ["key:" .. keys[1]] = 1 }, 1)
      assert.is_facing(hero, 90)
      assert.has_input(hero, 0, 0)
      spec.hold(hero, { ["key:" .. keys[2]] = 1 }, 1)
      assert.is_facing(hero, 90)
      assert.has_input(hero, -1, 0)
      assert.are.equal(1, axis_for(hero, "forward", { ["key:w"] = 1 }))
      assert.are.equal(-1, axis_for(hero, "forward", { ["key:s"] = 1 }))
      assert.are.equal(1, axis_for(hero, "auto_move", { ["key:f"] = 1 }))
      assert.are.equal(1, axis_for(hero, "rotate", { ["mouse:middle"] = 1 }))
    end
  end)

  it("give a gamepad all of RPG movement", function()
    for _, map in ipairs { "rpg_classic", "rpg_modern" } do
      local hero = player(map)
      for _, action in ipairs { "forward", "horizontal", "turn", "rotate", "auto_move" } do
        local on_pad = false
        for _, binding in ipairs(hero:bindings(action)) do
          on_pad = on_pad or (binding[1] or binding.positive):find "^pad:" ~= nil
        end
        assert.is_true(on_pad, action)
      end
    end
  end)

  it("give no control two jobs", function()
    for _, map in ipairs(MAPS) do
      local jobs = {}
      for action, bindings in pairs(player(map):bindings()) do
        for _, binding in ipairs(bindings) do
          for _, key in ipairs { 1, "positive", "negative" } do
            local control = binding[key]
            assert.is_nil(jobs[control], ("%s in %s: %s"):format(control, map, action))
            if control then jobs[control] = action end
          end
        end
      end
      assert.are.equal("jump", jobs["key:space"])
    end
  end)
end)
