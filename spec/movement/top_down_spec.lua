local both_ways = require "spec.movement.both_ways"
local gait = require "gait"

both_ways(describe, "Top Down movement", function(spec)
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
