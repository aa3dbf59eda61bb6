local data = require "gait.base.data"
local fails = require "spec.fails"
local gait = require "gait"
local spec = require "gait.spec"
local terrain = require "lib.terrain"

local UP, DOWN, FORWARD = gait.vec(0, 1, 0), gait.vec(0, -1, 0), { forward = 1 }
local SAMPLINGS = {
  ["its own shape"] = {},
  ["two rays"] = { depth_offset = 0.5 },
  ["the line between two rays"] = { depth_offset = 0.5, normalize_direction = true },
}

--- The normal of ground that rises ahead by so many degrees.
local function leaning(degrees) return gait.quat({ 1, 0, 0 }, degrees) * UP end

local function pitch_of(character) return math.deg(math.atan(character.up.z, character.up.y)) end

local function aligner(settings, where, description)
  local entry = data.merge({ "align_to_ground" }, settings)
  description = description or {}
  description.abilities = description.abilities or { "jump" }
  table.insert(description.abilities, entry)
  local hero, world = spec.character(description, where)
  return hero, hero:ability "align_to_ground", world
end

--- Upright, on a plane through the origin.
local function on_plane(degrees, settings, options)
  options = options or {}
  options[1] = "empty"
  local world = spec.world(options)
  local rotation = gait.quat({ 1, 0, 0 }, degrees)
  world:box { center = rotation * (UP * -0.5), size = { 80, 1, 80 }, rotation = rotation }
  return aligner(
    settings,
    world,
    { position = { 0, 0.35 / math.cos(math.rad(degrees)) - 0.34, 0 } }
  )
end

local function road(profile)
  local world = spec.world "empty"
  terrain.road(world, { width = 20, profile = profile })
  return world
end

describe("a search for the ground", function()
  it("finds none that leans further than max_lean", function()
    local hero = on_plane(30, {})
    assert.is_number(hero:ground_below(1, 30))
    assert.is_nil((hero:ground_below(1, 29.9)))
    assert.is_number(hero:ground_between(0.5, 1, 1, false, 30))
    assert.is_nil((hero:ground_between(0.5, 1, 1, false, 29.9)))
    fails(function() hero:ground_below(1, 181) end, "lean must be a number from 0 to 180")
  end)
end)

describe("Align To Ground", function()
  it(
    "starts by itself beside any other ability, wherever it is listed, and outlasts death",
    function()
      local hero = spec.character { abilities = { "align_to_ground", "die", "jump" } }
      spec.hold(hero, { jump = true }, 0.1)
      assert.is_active(hero, "align_to_ground")
      assert.is_animating(hero, 1)
      hero:start "die"
      spec.wait(hero, 1)
      assert.is_active(hero, "align_to_ground")
    end
  )

  for name, sampling in pairs(SAMPLINGS) do
    describe("by " .. name, function()
      it("is within a degree of a 20° slope after a second, with no snap or overshoot", function()
        local hero = on_plane(20, sampling)
        local last = pitch_of(hero)
        assert.is_true(last < 2)
        spec.wait(hero, 1, function()
          local pitch = pitch_of(hero)
          assert.is_true(pitch >= last and pitch - last < 2 and pitch < 20.001)
          last = pitch
        end)
        assert.has_up(hero, leaning(20), 1)
        assert.is_facing(hero, 0, 0.001)
        assert.is_grounded(hero)
      end)

      it("comes to a complete rest", function()
        local hero = on_plane(20, sampling)
        spec.wait(hero, 4)
        local position, up = hero.position, hero.up
        spec.wait(hero, 1)
        assert.equal(position, hero.position)
        assert.equal(up, hero.up)
      end)

      for shape, height in pairs { ridge = 3, valley = -3 } do
        it("crosses a " .. shape .. " on the ground, turning one way only", function()
          local world = road { { -8, -height }, { 0, 0 }, { 8, height }, { 24, -height } }
          local hero = aligner(sampling, world, { position = { 0, 0.03, 0 } })
          spec.wait(hero, 3)
          local last = pitch_of(hero)
          spec.hold(hero, FORWARD, 3.5, function()
            assert.is_grounded(hero)
            assert.is_true((last - pitch_of(hero)) * height > -0.01)
            last = pitch_of(hero)
          end)
          assert.has_up(hero, leaning(-math.deg(math.atan(height, 8))), 0.5)
        end)

        it("stands on the crease of a " .. shape .. " without jitter", function()
          for _, z in ipairs { -0.55, -0.2, -0.05, 0, 0.01, 0.12, 0.4, 0.45, 0.5, 0.6 } do
            local world = road { { -8, -height }, { 0, 0 }, { 8, -height } }
            local hero = aligner(sampling, world, { position = { 0, 0.3, z } })
            spec.wait(hero, 4)
            local position, up = hero.position, hero.up
            spec.wait(hero, 1, function()
              assert.has_up(hero, up, 0.02)
              assert.is_at(hero, position, 0.001)
            end)
          end
        end)
      end

      it("runs a loop, upside down and all", function()
        local world = spec.world()
        terrain.loop(world, { at = { 0, 0, -2 }, width = 6, radius = 6, shift = 0 })
        local hero = aligner(sampling, world, { position = { 0, 0.02, -2 } })
        spec.wait(hero, 0.2)
        spec.hold_until(hero, { forward = 2 }, function()
          assert.is_grounded(hero)
          return hero.up.y < -0.999
        end)
        assert.near(12, hero.position.y, 0.3)
        spec.hold_until(hero, { forward = 2 }, function() return hero.position.y < 0.1 end)
        assert.near(0, hero.position.x, 0.01)
      end)

      it("stays upright beside a wall", function()
        local hero = aligner(sampling, "wall")
        spec.hold(
          hero,
          { forward = 1, jump = true },
          3,
          function() assert.has_up(hero, UP, 0.01) end
        )
      end)

      it("samples neither triggers nor layers that it passes through", function()
        local world = spec.world()
        local wedge =
          { center = { 0, 0, 0 }, size = { 9, 0.2, 9 }, rotation = gait.quat({ 1, 0, 0 }, 20) }
        wedge.layer = "mist"
        world:box(wedge)
        wedge.layer, wedge.trigger = nil, true
        world:box(wedge)
        local hero = aligner(sampling, world, { position = { 0, 2, 0 }, solid_layers = "default" })
        spec.wait(hero, 2, function() assert.has_up(hero, UP, 0.01) end)
      end)

      it("makes no garbage", function()
        local hero, _, world = aligner(sampling, "planet")
        hero:ability("align_to_ground").max_angle = 179
        spec.hold(hero, FORWARD, 0.5)
        assert.equal(0, spec.garbage(world))
      end)
    end)
  end

  it("is immediate with no smoothing", function()
    local hero = on_plane(20, { align_smoothing = 0 })
    assert.has_up(hero, leaning(20), 0.01)
  end)

  it("turns as fast at any tick rate", function()
    for _, tick_rate in ipairs { 30, 60, 240 } do
      local hero = on_plane(20, {}, { tick_rate = tick_rate })
      spec.wait(hero, 0.2 - 1 / tick_rate)
      assert.near(20 * (1 - math.exp(-1)), pitch_of(hero), 0.05)
    end
  end)

  it("leaves up alone while the ground is beyond its distance", function()
    local hero = on_plane(20, {})
    hero.use_gravity = false
    hero:teleport { 0, 4.5, 0 }
    local up = hero.up
    spec.wait(hero, 1)
    assert.equal(up, hero.up)
    hero:teleport { 0, 3.5, 0 }
    spec.wait(hero, 1.5)
    assert.has_up(hero, leaning(20))
  end)

  it("ignores ground that leans further than max_angle from the original up", function()
    local hero = aligner({ max_angle = 30 }, "planet")
    spec.hold(hero, FORWARD, 2.5)
    assert.near(-27, pitch_of(hero), 3)
  end)

  it("stays upright on stairs by its own shape", function()
    local hero = aligner({}, "stairs")
    spec.hold(hero, FORWARD, 2, function() assert.has_up(hero, UP, 0.01) end)
    spec.hold(hero, { forward = -1 }, 3, function() assert.has_up(hero, UP, 0.01) end)
    assert.near(0, hero.position.y, 0.01)
  end)

  it("does not roll round the edge of a cliff", function()
    local hero = aligner({}, "ledge")
    spec.hold(hero, { forward = 0.2 }, 5, function() assert.has_up(hero, UP, 0.01) end)
    assert.near(-5, hero.position.y, 0.01)
  end)

  describe("with two rays", function()
    local BEND = { { -8, 0 }, { 0, 0 }, { 8, 8 * math.tan(math.rad(30)) } }

    it("averages their normals, at rest too", function()
      local hero = aligner({ depth_offset = 1 }, road(BEND), { position = { 0, 0, 0.3 } })
      spec.wait(hero, 2)
      assert.has_up(hero, leaning(15), 0.1)
    end)

    it("takes the normal of the only one that hits, ahead or behind", function()
      for _, yaw in ipairs { 0, 180 } do
        local world = road { { -8, -2 }, { 0.3, 0.075 } }
        local hero = aligner({ depth_offset = 1 }, world, { position = { 0, 0.03, 0 }, yaw = yaw })
        spec.wait(hero, 2)
        assert.has_up(hero, leaning(math.deg(math.atan(0.25))), 0.1)
      end
    end)

    it("ignores one that finds a floor far below a ledge", function()
      for _, yaw in ipairs { 0, 180 } do
        local where = { "ledge", drop = 1.5, distance = 0.4 }
        local hero = aligner({ depth_offset = 1, normalize_direction = true }, where, { yaw = yaw })
        spec.wait(hero, 1)
        assert.has_up(hero, UP, 0.01)
      end
    end)

    it("can lean with a flight of level steps, going forward or backward", function()
      local where = { "stairs", rise = 0.1, run = 0.25, steps = 60 }
      local settings =
        { depth_offset = 1, normalize_direction = true, align_gravity_direction = false }
      for yaw, forward in pairs { [0] = 0.5, [180] = -0.7 } do
        local hero = aligner(settings, where, { yaw = yaw })
        spec.hold(hero, { forward = forward }, 4)
        assert.has_up(hero, leaning(math.deg(math.atan(0.4))), 2)
      end
    end)
  end)

  describe("and gravity", function()
    it("keeps it opposite to up, so that a jump lands where it left", function()
      local hero = on_plane(30, {})
      spec.wait(hero, 3)
      local start = hero.position
      spec.hold(
        hero,
        { jump = true },
        1.5,
        function() assert.near(180, hero.up:angle(hero.gravity_direction), 0.001) end
      )
      assert.is_at(hero, start, 0.01)
    end)

    it("leaves it alone when told to", function()
      local hero, align = on_plane(20, {})
      spec.wait(hero, 1)
      align.align_gravity_direction = false
      spec.wait(hero, 1)
      assert.equal(DOWN, hero.gravity_direction)
      assert.has_up(hero, leaning(20))
    end)

    it("gives it back on stopping, and up follows it", function()
      local hero, align = on_plane(20, {})
      spec.wait(hero, 1)
      align.enabled = false
      assert.equal(DOWN, hero.gravity_direction)
      spec.wait(hero, 1.5)
      assert.has_up(hero, UP, 0.1)
    end)

    it("gives back the one that was set meanwhile", function()
      local hero, align = on_plane(20, {})
      hero.gravity_direction = { 1, 0, 0 }
      spec.wait(hero, 2)
      assert.has_up(hero, leaning(20))
      align.enabled = false
      assert.equal(gait.vec(1, 0, 0), hero.gravity_direction)
    end)

    it("keeps control while another aligning ability is active", function()
      local second = { "align_to_ground", name = "second" }
      local hero = aligner({}, { "slope", distance = 0.5 }, { abilities = { second } })
      spec.hold(hero, FORWARD, 1)
      hero:ability("second").enabled = false
      spec.wait(hero, 1, function() assert.has_up(hero, leaning(20), 1) end)
      assert.near(160, hero.gravity_direction:angle(UP), 0.1)
    end)
  end)

  describe("in the air", function()
    it("turns toward its stop_direction instead of the ground", function()
      local hero = on_plane(20, { stop_direction = UP })
      spec.wait(hero, 2)
      assert.has_up(hero, leaning(20))
      spec.hold(hero, { jump = true }, 0.7)
      assert.has_up(hero, UP, 1)
    end)

    it("stops after its airborne_stop_time, and waits for a landing", function()
      local hero = on_plane(20, { airborne_stop_time = 0.25 })
      local log = spec.events(hero, "ability_active")
      spec.wait(hero, 2)
      local stopped = spec.hold_until(
        hero,
        { jump = true },
        function() return not hero:active "align_to_ground" end
      )
      assert.near(0.25, stopped, 0.02)
      assert.equal(DOWN, hero.gravity_direction)
      assert.matches("waiting for a landing", hero:why "align_to_ground")
      spec.hold_until(hero, {}, function()
        assert.is_not_active(hero, "align_to_ground")
        return hero.grounded
      end)
      spec.wait(hero)
      assert.same({ "align_to_ground", true }, log[#log])
    end)

    it("goes on if it lands first, however often", function()
      local hero = on_plane(20, { airborne_stop_time = 1.2 })
      for _ = 1, 3 do
        spec.hold(
          hero,
          { jump = true },
          1.2,
          function() assert.is_active(hero, "align_to_ground") end
        )
        spec.wait(hero)
      end
    end)

    it("stops at once with a time of 0, and never by default", function()
      local hasty, lasting = on_plane(0, { airborne_stop_time = 0 }), aligner({}, "empty")
      assert.is_active(hasty, "align_to_ground")
      spec.hold(hasty, { jump = true }, 2 / 60)
      assert.is_not_active(hasty, "align_to_ground")
      spec.wait(lasting, 5)
      assert.is_active(lasting, "align_to_ground")
    end)
  end)

  describe("on the horse", function()
    it("follows a slope up and down, and comes to rest on it", function()
      local horse = spec.character(
        { "horse", rig = false },
        { "slope", degrees = 25, distance = 3 }
      )
      spec.hold(horse, FORWARD, 4, function() assert.is_grounded(horse) end)
      assert.has_up(horse, leaning(25), 0.5)
      spec.wait(horse, 4)
      local position = horse.position
      spec.wait(horse, 1, function() assert.is_at(horse, position, 1e-4) end)
      horse:teleport(position + UP * 0.05, 180)
      horse.look_yaw = 180
      spec.hold(horse, FORWARD, 6)
      assert.has_up(horse, UP, 0.5)
    end)

    it("keeps off a cliff, up or down", function()
      for _, degrees in ipairs { 65, -65 } do
        local horse = spec.character(
          { "horse", rig = false },
          { "slope", degrees = degrees, distance = 3 }
        )
        spec.hold(horse, { forward = 2 }, 4, function() assert.has_up(horse, UP, 50) end)
        assert.is_true(horse.position.y < 0.6)
      end
    end)
  end)
end)
