local gait = require "gait"
local spec = require "gait.spec"

describe("Point and Click movement", function()
  local hero, world, navigate

  before_each(function()
    hero, world =
      spec.character { "humanoid", movement = "point_and_click", input_map = "point_and_click" }
    world:camera { character = hero, view = { "top_down", distance = 25 }, yaw = 30 }
    world:box { center = { 0, 1.5, -3 }, size = { 6, 3, 0.3 } }
    navigate = hero:ability "navigate"
    world:step()
  end)

  local function pointing_at(place)
    local camera = hero.camera
    local seen = camera.rotation:inverse() * (place - camera.position)
    local scale = -seen.z * math.tan(math.rad(camera.field_of_view / 2))
    return {
      ["mouse:left"] = 1,
      ["mouse:cursor_x"] = seen.x / scale,
      ["mouse:cursor_y"] = seen.y / scale,
    }
  end

  local function click(place) spec.hold(hero, pointing_at(gait.vec(place))) end
  local function finish()
    spec.hold_until(hero, {}, function() return navigate.outcome end)
    return navigate.outcome
  end

  it("goes round a wall to the ground that is clicked", function()
    click { 0, 0, -8 }
    assert.equal("arrived", finish())
    assert.is_at(hero, { 0, 0, -8 }, 0.15)
  end)

  it("goes to the top of a step, and not to the ground behind it", function()
    world:box { center = { 6, 0.15, 0 }, size = { 2, 0.3, 2 } }
    click { 6, 0.3, 0 }
    assert.equal("arrived", finish())
    assert.is_at(hero, { 6, 0.3, 0 }, 0.15)
  end)

  it("goes to the foot of a wall that is clicked", function()
    click { 1, 2.5, -2.85 }
    assert.equal("arrived", finish())
    assert.is_at(hero, { 1, 0, -2.85 + hero.radius }, 0.3)
  end)

  it("goes to a character that is clicked, wherever it moves", function()
    local other = world:character { "humanoid", position = { 5, 0, 3 } }
    click { 5, 1, 3 }
    other:teleport { -6, 0, 4 }
    assert.equal("arrived", finish())
    assert.is_at(hero, other.position, navigate.distance + 0.1)
  end)

  it("follows the cursor while the button is held, unless it is told not to", function()
    for _, drags in ipairs { true, false } do
      hero.movement.drags = drags
      for tick = 0, 40 do
        local input = pointing_at(gait.vec(-4 + tick / 5, 0, 4))
        for control, value in pairs(input) do
          world:feed(control, value)
        end
        world:step()
      end
      world:feed("mouse:left", 0)
      assert.equal("arrived", finish())
      assert.is_at(hero, { drags and 4 or -4, 0, 4 }, 0.6)
    end
  end)

  it("stays where it is if there is no way, or nothing under the cursor", function()
    world:box { center = { -7, 4, 0 }, size = { 3, 8, 3 } }
    click { -7, 8, 0 }
    assert.equal("unreachable", finish())
    hero.movement.range = 5
    click { 3, 0, 3 }
    spec.hold(hero, {}, 0.5)
    assert.is_at(hero, { 0, 0, 0 }, 0.01)
  end)

  it("lets the keys take over", function()
    click { 0, 0, -8 }
    spec.hold(hero, {}, 0.2)
    spec.hold(hero, { ["key:s"] = 1 }, 1)
    assert.is_false(hero:active "navigate")
    assert.is_facing(hero, 30 - 180)
  end)
end)
