local gait = require "gait"
local spec = require "gait.spec"

describe("several players", function()
  local world

  local function join(input_map)
    return world:character { input_map = input_map, collide_characters = false }
  end

  before_each(function() world = spec.world() end)

  it("each have their own gamepad, and keep it when another leaves", function()
    local one, two, three = join "default", join "default", join { "default", pad = 5 }
    world:feed("pad:leftx", 1, 1)
    world:feed("pad:leftx", -1, 2)
    world:feed("pad:lefty", -1, 5)
    world:step()
    assert.has_input(one, 1, 0)
    assert.has_input(two, -1, 0)
    assert.has_input(three, 0, 1)
    one:remove()
    world:step()
    assert.has_input(two, -1, 0)
  end)

  it("leave the keyboard and mouse to the first with each map", function()
    local arrows = gait.input_map { name = "arrows", forward = "key:up" }
    local one, two, three = join "default", join "default", join(arrows)
    world:feed("key:w", 1)
    world:feed("key:up", 1)
    world:step()
    assert.are.same({ 1, 0, 1 }, { one.input.y, two.input.y, three.input.y })
    one:remove()
    world:step()
    assert.has_input(two, 0, 1)
  end)

  it("can say who has the keyboard", function()
    local one, two = join { "default", keyboard = false }, join "default"
    local three = join { "default", keyboard = true }
    world:feed("key:w", 1)
    world:step()
    assert.are.same({ 0, 1, 1 }, { one.input.y, two.input.y, three.input.y })
  end)

  it("let go, after a restore, of what was held in the snapshot", function()
    local one, two = join "default", join "default"
    world:feed("key:w", 1)
    world:feed("pad:lefty", -1, 2)
    local snapshot = world:snapshot()
    world:release_controls()
    world:restore(snapshot)
    world:feed("key:w", 0)
    world:step()
    assert.are.same({ 0, 1 }, { one.input.y, two.input.y })
  end)
end)

describe("rebinding", function()
  local hero, world

  local function jumps_on(control)
    spec.press(hero, control)
    return hero:pressed "jump"
  end

  before_each(function()
    hero, world = spec.character { input_map = "default" }
  end)

  it("replaces an action's controls, unbinds it, or goes back to the map", function()
    hero:bind("jump", "key:j")
    assert.is_true(jumps_on "key:j" and not jumps_on "key:space")
    hero:bind("jump", false)
    assert.is_false(jumps_on "key:j" or jumps_on "key:space")
    hero:bind("jump", nil)
    assert.is_true(jumps_on "key:space")
  end)

  it("lets go of an action whose key was held", function()
    spec.hold(hero, { ["key:w"] = 1 })
    hero:bind("forward", "key:i")
    assert.are.equal(0, hero:axis "forward")
  end)

  it("can take whatever is being pressed", function()
    world:feed("pad:y", 1)
    world:feed("pad:leftx", 0.1)
    world:feed("mouse:cursor_x", 0.9)
    hero:bind("jump", world:held_controls())
    assert.are.same({ { "pad:y" } }, hero:bindings "jump")
    assert.are.same({}, world:held_controls(2))
  end)

  it("gives bindings as plain data that it takes back", function()
    local look = hero:bindings "look_y"
    look[1].invert = false
    hero:bind("look_y", look)
    local camera = world:camera { character = hero }
    world:feed("mouse:y", 100)
    world:step()
    assert.is_near(10, camera.pitch, 1e-4)
  end)

  it("holds through a change of map and a snapshot", function()
    hero:bind("jump", "key:j")
    hero:set_input_map "rpg_classic"
    local snapshot = world:snapshot()
    hero:bind("jump", nil)
    world:restore(snapshot)
    assert.is_true(jumps_on "key:j")
  end)

  it("changes nothing when it is wrong", function()
    assert.error_matches(function() hero:bind("jmup", "key:j") end, "did you mean 'jump'")
    assert.error_matches(function() hero:bind("jump", { "key:j", "key:jj" }) end, "unknown control")
    assert.is_true(jumps_on "key:space" and not jumps_on "key:j")
  end)
end)
