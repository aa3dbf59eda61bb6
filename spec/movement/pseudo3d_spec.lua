local both_ways = require "spec.movement.both_ways"

both_ways(describe, "Pseudo-3D movement", function(spec)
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
    assert.is_at(hero, { 0, 0, -3.8 }, 0.05)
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
