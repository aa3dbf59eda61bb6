local gait = require "gait"
local spec = require "gait.spec"

local ITEMS = {
  { name = "bow" },
  { name = "torch", slot = 2, face_target = false },
  { name = "axe", force_root_motion_position = true, force_root_motion_rotation = true },
  { name = "sling" },
}

local function armed(abilities, movement)
  local hero, world =
    spec.character { movement = movement or "adventure", items = ITEMS, abilities = abilities }
  hero.look_yaw = 90
  return hero, world
end

describe("Aim", function()
  it("turns the character to its look direction while its button is held", function()
    local hero = armed { "jump", "aim" }
    spec.hold(hero, { aim = true, horizontal = 1, jump = true }, 1)
    assert.is_facing(hero, 90)
    assert.has_input(hero, 1, 0)
    assert.is_true(hero.animator.aiming)
    spec.wait(hero)
    assert.is_false(hero.animator.aiming)
  end)

  it("does so when it starts automatically, but not when a script starts it", function()
    local automatic, scripted =
      armed { { "aim", start = "automatic", stop = "manual" } }, armed { "aim" }
    scripted:start "aim"
    spec.wait(automatic, 1)
    spec.wait(scripted, 1)
    assert.is_facing(automatic, 90)
    assert.is_active(scripted, "aim")
    assert.is_facing(scripted, 0)
  end)

  it("and Use leave alone a movement type with independent look", function()
    local hero = armed({ "aim", "use" }, gait.movement { name = "aloof", independent_look = true })
    local uses = spec.events(hero, "used")
    spec.hold(hero, { aim = true, use = true }, 1)
    assert.is_facing(hero, 0)
    assert.equal(hero.forward, uses[1][3])
  end)
end)

describe("Use", function()
  it("sends the item and the line to fire along, and lasts for its duration", function()
    local hero = armed { "use" }
    local uses = spec.events(hero, "used")
    assert.is_false(hero.animator.using)
    hero.look_pitch = 30
    spec.press(hero, "use")
    assert.is_true(hero.animator.using)
    assert.equal(0.5, spec.hold_until(hero, {}, function() return not hero:active "use" end))
    assert.equal(1, #uses)
    local name, origin, direction = table.unpack(uses[1])
    assert.equal("bow", name)
    assert.near(0, origin:distance { 0, 1.44, 0 }, 0.01)
    assert.near(0, direction:angle { math.sqrt(3), 1, 0 }, 0.01)
    assert.is_facing(hero, 90, 1)
  end)

  it("turns first, and fires once it faces within its max_angle", function()
    for _, movement in ipairs { "adventure", "combat" } do
      for _, look_yaw in ipairs { 180, -100, 40 } do
        local hero, fired_at = armed({ "use" }, movement), {}
        hero.look_yaw = look_yaw
        hero:on("used", function(_, _, direction)
          table.insert(fired_at, direction:angle(hero.forward))
          assert.equal(hero.look_direction, direction)
        end)
        spec.press(hero, "use")
        assert.is_true(hero.animator.turning_to_use)
        spec.wait(hero, 1)
        assert.equal(1, #fired_at)
        assert.is_true(fired_at[1] <= 15)
        assert.is_false(hero.animator.turning_to_use)
      end
    end
  end)

  it("waits for a movement type with independent look to turn, and fires its way", function()
    for movement, input in pairs {
      top_down = { face_y = -1, use = true },
      pseudo3d = { horizontal = 1, use = true },
    } do
      local hero = armed({ "use" }, movement)
      local uses = spec.events(hero, "used")
      hero.look_yaw = 0
      spec.hold_until(hero, input, function() return uses[1] end)
      local heading = movement == "top_down" and 180 or 90
      assert.is_facing(hero, heading, 15)
      assert.near(0, uses[1][3]:angle(hero:direction_of(heading)), 0.05)
    end
  end)

  it("fires at once if it faces the target already, or may fire at any angle", function()
    for max_angle, look_yaw in pairs { [15] = 10, [180] = 170 } do
      local hero = armed { { "use", max_angle = max_angle } }
      local uses = spec.events(hero, "used")
      hero.look_yaw = look_yaw
      hero:start "use"
      assert.near(look_yaw, hero:yaw_of(uses[1][3]), 0.01)
    end
  end)

  it("waits for a turn that outlasts its duration, and for one that Aim makes", function()
    local hero = armed { "aim", { "use", slot = 2 } }
    local uses = spec.events(hero, "used")
    hero.rotation_speed = 0.02
    local input = { aim = true }
    spec.hold(hero, input)
    hero:start "use"
    assert.is_true(spec.hold_until(hero, input, function() return uses[1] end) > 1)
    assert.is_facing(hero, 90, 15)
  end)

  it("fires straight ahead if it cannot turn, and at a target that it is tracking", function()
    local hero = armed { "use" }
    local uses = spec.events(hero, "used")
    hero.rotation_speed = 0
    spec.hold(hero, { use = true }, 0.1)
    assert.equal(hero.forward, uses[1][3])

    hero = armed { "use" }
    uses = spec.events(hero, "used")
    spec.hold_until(hero, { use = true }, function()
      hero.look_yaw = uses[1] and hero.look_yaw or hero.look_yaw + 4
      return uses[1]
    end, 1)
    assert.near(0, hero.look_direction:angle(uses[1][3]), 0.01)
  end)

  it("does not fire if it is stopped as it turns", function()
    local hero = armed { "use" }
    local uses = spec.events(hero, "used")
    spec.press(hero, "use")
    hero:equip "sling"
    spec.wait(hero, 1)
    assert.same({ 0, false }, { #uses, hero.animator.turning_to_use })
  end)

  it("ends early on its animation's event, or when the item is put away", function()
    local hero = armed { "use" }
    hero:start "use"
    hero:emit "use_complete"
    assert.is_not_active(hero, "use")
    hero:start "use"
    hero:equip "sling"
    assert.is_not_active(hero, "use")
  end)

  it("runs a slot each, and faces the target only for an item that asks", function()
    local hero =
      armed { "use", { "use", name = "raise", slot = 2, action = "raise", duration = 9 } }
    spec.hold(hero, { raise = true }, 1)
    assert.is_facing(hero, 0)
    spec.press(hero, "use")
    assert.is_true(hero.facing_look)
    spec.wait(hero, 1)
    assert.is_false(hero.facing_look)
    assert.is_true(hero.animator.using)
  end)

  it("forces root motion only while the item is in use", function()
    local hero = armed { "use" }
    hero:equip "axe"
    assert.is_false(hero.use_root_motion_position)
    hero:start "use"
    assert.is_true(hero.use_root_motion_position and hero.use_root_motion_rotation)
    spec.wait(hero, 1)
    assert.is_false(hero.use_root_motion_position or hero.use_root_motion_rotation)
  end)

  it("needs an item", function()
    local hero = spec.character { abilities = { "use" } }
    assert.same({ false, "there is no item in its slot" }, { hero:start "use" })
  end)
end)

describe("Equip Next and Equip Previous", function()
  it("go round the items of a slot, from its first", function()
    local hero = armed { "equip_next", "equip_previous" }
    local log = spec.events(hero, "equipped")
    for _, action in ipairs { "equip_next", "equip_next", "equip_next", "equip_previous" } do
      spec.press(hero, action)
    end
    assert.same({ { "axe", 1 }, { "sling", 1 }, { "bow", 1 }, { "sling", 1 } }, log)
    assert.equal("torch", hero:item(2).name)
  end)

  it(
    "need a second item",
    function()
      assert.matches("no other item", armed({ { "equip_next", slot = 2 } }):why "equip_next")
    end
  )
end)

describe("Reload", function()
  it("holds off Use for its duration, and then sends the item", function()
    local hero = armed { "use", "reload" }
    local log = spec.events(hero, "reloaded")
    spec.press(hero, "reload")
    assert.same({ false, "blocked by reload" }, { hero:start "use" })
    assert.equal(1, spec.hold_until(hero, {}, function() return log[1] end))
    assert.same({ { "bow" } }, log)
  end)

  it("sends nothing if the item is put away first", function()
    local hero = armed { "reload" }
    local log = spec.events(hero, "reloaded")
    hero:start "reload"
    hero:equip "axe"
    hero:emit "reload_complete"
    spec.wait(hero, 2)
    assert.same({}, log)
  end)
end)

describe("a character's items", function()
  it("can be replaced in play, keeping what is equipped if it is still there", function()
    local hero = armed {}
    hero:equip "sling"
    hero:set_items { { name = "club" }, { name = "sling" } }
    assert.equal("sling", hero:item().name)
    hero:set_items { { name = "club" } }
    assert.equal("club", hero:item().name)
    assert.is_nil(hero:item(2))
  end)

  it("come back with a snapshot", function()
    local hero, world = armed {}
    local before = world:snapshot()
    hero:equip "axe"
    local after = world:snapshot()
    world:restore(before)
    assert.equal("bow", hero:item().name)
    world:restore(after)
    assert.equal("axe", hero:item().name)
  end)

  it("are checked", function()
    local function carrying(...)
      local items = { ... }
      return function() spec.character { items = items } end
    end
    assert.error_matches(carrying { slot = 1 }, "an item needs a name")
    assert.error_matches(carrying({ name = "a" }, { name = "a" }), "'a' is listed twice")
    assert.error_matches(carrying { name = "a", face_targt = true }, "face_target")
    assert.error_matches(function() armed({}):equip "bwo" end, "unknown item 'bwo'")
  end)
end)
