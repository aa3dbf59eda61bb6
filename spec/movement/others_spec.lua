local gait = require "gait"
local shipped = require "spec.shipped"
local spec = require "gait.spec"

describe("Combat movement", function()
  it("faces the look direction, standing or strafing", function()
    local hero = spec.character { movement = "combat" }
    hero.look_yaw = 90
    spec.wait(hero, 2)
    assert.is_facing(hero, 90, 0.01)
    spec.hold(hero, { horizontal = -0.6, forward = -0.8 }, 1)
    assert.has_input(hero, -0.6, -0.8)
    assert.is_facing(hero, 90, 0.01)
  end)
end)

describe("Top Down movement", function()
  local hero, camera

  before_each(function()
    hero = spec.character { movement = "top_down", input_map = "top_down" }
    camera = hero.world:camera { character = hero, view = "top_down", yaw = 45 }
  end)

  it("travels dead straight up the screen while it spins round", function()
    for tick = 1, 120 do
      local x, y = gait.yaw.rotate(0, 1, 7 * tick)
      spec.hold(hero, { forward = 1, face_x = x, face_y = y })
      assert.is_near(45, hero:yaw_of(hero.velocity), 0.01)
    end
  end)

  it("is no faster on a diagonal, whichever way it faces", function()
    spec.hold(hero, { horizontal = 1, forward = 1, face_x = 1, face_y = 1 }, 1)
    assert.has_speed(hero, 4)
  end)

  it("faces the way that it travels until something points", function()
    spec.hold(hero, { horizontal = 1 }, 1)
    assert.is_facing(hero, 135)
  end)

  it("faces the right stick", function()
    spec.hold(hero, { ["pad:rightx"] = -1, ["key:w"] = true }, 1)
    assert.is_facing(hero, -45)
  end)

  it("faces the very spot on the ground that is under the cursor", function()
    local offset = camera.rotation:inverse() * (gait.vec(-5, 0, 2) - camera.position)
    local scale = -offset.z * math.tan(math.rad(camera.field_of_view / 2))
    spec.hold(
      hero,
      { ["mouse:cursor_x"] = offset.x / scale, ["mouse:cursor_y"] = offset.y / scale },
      2
    )
    assert.is_facing(hero, hero:yaw_of(-5, 0, 2), 0.1)
  end)

  it("faces a cursor that is above the horizon", function()
    camera.view.pitch = -5
    spec.hold(hero, { ["mouse:cursor_y"] = 0.9 }, 1)
    assert.is_facing(hero, 45)
  end)

  it("does not swing back to a still cursor when the stick is let go", function()
    hero.world:feed("mouse:cursor_x", 0.8)
    spec.step(hero)
    spec.hold(hero, { ["pad:rightx"] = -1 }, 1)
    spec.wait(hero, 1)
    assert.is_facing(hero, -45)
    spec.hold(hero, { ["mouse:cursor_x"] = 0.9 }, 1)
    assert.is_facing(hero, 135, 10)
  end)

  it("faces the way that it travels, by choice", function()
    hero.movement.face = "travel"
    spec.hold(hero, { forward = -1, face_x = 1 }, 1)
    assert.is_facing(hero, -135)
  end)
end)

describe("Pseudo-3D movement", function()
  local RADIUS = 6
  local circle = {}
  for degrees = 0, 360, 20 do
    local angle = math.rad(degrees % 360)
    table.insert(circle, { RADIUS * math.sin(angle), 0, RADIUS * math.cos(angle) })
  end

  local function on_circle(radius)
    return spec.character { movement = { "pseudo3d", path = circle }, position = { 0, 0, radius } }
  end

  it("runs left and right, and never drifts in depth as it turns round", function()
    local hero = spec.character { movement = "pseudo3d" }
    for turn = 1, 20 do
      spec.hold(hero, { horizontal = turn % 2 * 2 - 1, forward = 1 }, turn / 20)
      assert.is_near(0, hero.position.z, 1e-3)
    end
    assert.is_facing(hero, -90)
    assert.has_speed(hero, 4)
  end)

  it("moves in depth only if that is allowed", function()
    local hero = spec.character { movement = "pseudo3d" }
    spec.hold(hero, { forward = 1 }, 1)
    assert.is_at(hero, { 0, 0, 0 })
    hero.movement.allow_depth_movement = true
    spec.hold(hero, { forward = 1 }, 1)
    assert.is_at(hero, { 0, 0, -3.8 })
  end)

  it("keeps to a curved path lap after lap, either way", function()
    for _, way in ipairs { 1, -1 } do
      local hero = on_circle(RADIUS)
      spec.hold(
        hero,
        { horizontal = way },
        2.25 * 2 * math.pi * RADIUS / 4,
        function() assert.is_near(RADIUS, hero.position:length(), 0.02) end
      )
      assert.is_at(hero, { way * RADIUS, 0, 0 }, 0.4)
    end
  end)

  it("rejoins the path from either side", function()
    for _, radius in ipairs { RADIUS - 2, RADIUS + 2 } do
      local hero = on_circle(radius)
      spec.hold(hero, { horizontal = -1 }, 2)
      assert.is_near(RADIUS, hero.position:length(), 0.02)
    end
  end)

  it("runs straight on past the end of a path, and copes with repeated points", function()
    local path = { { 0, 0, 0 }, { 0, 0, 0 }, { 2, 0, -2 }, { 2, 0, -2 } }
    local hero = spec.character { movement = { "pseudo3d", path = path } }
    spec.hold(hero, { horizontal = 1 }, 3)
    assert.is_near(45, hero:yaw_of(hero.position), 0.1)
    assert.is_true(hero.position:length() > 11)
  end)

  it("refuses a path that is not a list of points", function()
    assert.error_matches(
      function() spec.character { movement = { "pseudo3d", path = { 1, 2, 3 } } } end,
      "'path' in pseudo3d must be a list of points"
    )
  end)
end)

describe("every movement type", function()
  local NAMES = shipped "movement"
  local INPUT = { horizontal = 0.6, forward = 0.8, turn = 0.5 }

  for _, name in ipairs(NAMES) do
    it("covers the same ground at 30, 60, 120 and 240 Hz: " .. name, function()
      local function after_a_run(tick_rate)
        local hero = spec.character({ movement = name }, { "flat", tick_rate = tick_rate })
        hero.look_yaw = 50
        spec.hold(hero, INPUT, 2)
        return hero
      end
      local usual = after_a_run(60)
      for _, tick_rate in ipairs { 30, 120, 240 } do
        local hero = after_a_run(tick_rate)
        assert.is_at(hero, usual.position, 0.02 * usual.position:length())
        assert.is_facing(hero, usual.yaw, 0.01)
      end
    end)
  end

  it("works with every view, and together they make no garbage", function()
    local path = { { 0, 0, 0 }, { 10, 0, 0 }, { 20, 0, -9 } }
    for _, name in ipairs(NAMES) do
      for _, view in ipairs(shipped "views") do
        local movement = { name, path = name == "pseudo3d" and path or nil }
        local hero, world = spec.character { movement = movement, input_map = "top_down" }
        world:camera { character = hero, view = view }
        world:feed("mouse:cursor_x", 0.5)
        spec.hold(hero, INPUT, 0.2)
        assert.are.equal(0, spec.garbage(world, 20), name .. " under the view " .. view)
      end
    end
  end)

  it("keeps its parameters while another is in use", function()
    local hero = spec.character { movement = { "four_legged", turn_multiplier = 2 } }
    hero:set_movement "rpg"
    hero.movement.turn_multiplier = 3
    hero:set_movement "four_legged"
    assert.are.equal(2, hero.movement.turn_multiplier)
    hero:set_movement "rpg"
    assert.are.equal(3, hero.movement.turn_multiplier)
  end)
end)
