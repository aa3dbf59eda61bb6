local Judge = require "spec.views.soak.judge"
local gait = require "gait"
local shipped = require "spec.shipped"
local spec = require "gait.spec"

local VIEWS = shipped "views"

local function filmed(view, description, where)
  local hero, world = spec.character(description, where)
  return hero, world:camera { character = hero, view = view }, world
end

local function arm_of(camera) return camera.position:distance(camera.pivot) end

--- Nothing comes between the body and the pivot, the pivot or the head and the eye, or the eye and a
--- corner of the near plane of a 21:9 picture.
local function assert_clear(camera)
  local function assert_open(from, to)
    local length = from:distance(to)
    assert(length < 1e-6 or not camera.world:raycast(from, to - from, length), "something is there")
  end
  local hero, half = camera.character, camera.near * math.tan(math.rad(camera.field_of_view / 2))
  assert_open(hero.position + hero.up * hero.height / 2, camera.pivot)
  assert_open(camera.pivot, camera.position)
  assert_open(hero.position + hero.up * hero.height * 0.9, camera.position)
  for _, corner in ipairs { { 1, 1 }, { 1, -1 }, { -1, 1 }, { -1, -1 } } do
    local offset = gait.vec(corner[1] * half * 21 / 9, corner[2] * half, -camera.near)
    assert_open(camera.position, camera.position + camera.rotation * offset)
  end
end

--- On a deck that starts, reverses and stops at once, and turns at `spin` degrees a second.
local function assert_keeps_its_place(view, spin)
  local world = spec.world "empty"
  local deck = world:box { center = { 0, -0.5, 0 }, size = { 9, 1, 9 }, moving = true }
  local hero, camera = filmed(view, { position = { 2, 0, 0 } }, world)
  spec.wait(hero, 2)
  local place = deck:to_local(camera.position)
  for leg, velocity in ipairs { { 0, 8, 0 }, { 0, -8, 0 }, { 5, 3, -4 }, { 0, 0, 0 } } do
    deck.velocity, deck.angular_velocity = velocity, { 0, leg % 2 == 0 and spin or -spin, 0 }
    spec.wait(
      hero,
      0.3,
      function() assert.is_near(0, deck:to_local(camera.position):distance(place), 0.005) end
    )
  end
end

describe("a camera", function()
  it("eases across 180° the short way, after a thousand turns too", function()
    for _, turns in ipairs { 0, 1000 } do
      local hero, camera = filmed("adventure", { movement = "combat", yaw = 179 })
      spec.hold(hero, { look_x = 360 * turns }, 1)
      spec.wait(hero, 3)
      local travelled, turned = 0, 0
      for _ = 1, 180 do
        local yaw, facing = camera.yaw, hero.yaw
        camera.yaw = gait.yaw.smooth(yaw, -179, 0.1, 1 / 60)
        spec.step(hero)
        travelled = travelled + math.abs(gait.yaw.delta(yaw, camera.yaw))
        turned = turned + math.abs(gait.yaw.delta(facing, hero.yaw))
      end
      assert.is_near(2, travelled, 0.01)
      assert.is_near(2, turned, 0.01)
    end
  end)

  it("keeps its bearings when it looks straight up or down", function()
    local view = { "adventure", min_pitch = -90, max_pitch = 90 }
    local hero, camera = filmed(view, { movement = "adventure", yaw = 30 })
    local right = camera.right
    for _, pitch in ipairs { -89.9, -90, 89.9, 90 } do
      camera.pitch = pitch
      spec.hold(hero, { forward = 1 }, 0.5)
      assert.are.equal(pitch, camera.pitch)
      assert.is_true(camera.right:angle(right) < 0.01)
      assert.is_near(0, camera.right:dot(camera.up), 1e-5)
      assert.is_near(0, camera.up:cross(camera.right):distance(camera.forward), 1e-5)
      assert.is_near(1, camera.forward:length(), 1e-5)
      assert.is_near(30, hero:yaw_of(hero.velocity), 0.01)
      assert.has_speed(hero, 4)
    end
  end)

  it("stays clear of a wall and the floor as it whirls round", function()
    for _, pitch in ipairs { 0, 60 } do
      local hero, camera = filmed("adventure", {}, { "wall", distance = 1 })
      camera.pitch = pitch
      spec.hold(hero, { look_x = 720 }, 1, function() assert_clear(camera) end)
      camera.yaw, camera.pitch = 180, 0
      spec.wait(hero, 1)
      assert.is_near(0.85, arm_of(camera), 0.15)
    end
  end)

  it("gives up its shoulder offset beside a wall, and has it back within 2 s", function()
    local hero, camera, world = filmed "combat"
    world:box { center = { 0.855, 2, 0 }, size = { 1, 4, 8 } }
    spec.wait(hero, 0.1)
    assert.is_true(camera.position.x < 0.37)
    spec.hold_until(hero, { forward = 1 }, function()
      assert_clear(camera)
      return hero.position.z < -4
    end)
    spec.hold(hero, { forward = 1 }, 2, function() assert_clear(camera) end)
    assert.is_near(0.75, camera.position.x, 0.01)
    assert.is_near(2.5, arm_of(camera), 0.01)
  end)

  it("comes in, and rests there, where a jamb or a beam would hide its character", function()
    local aside = gait.view {
      name = "aside",
      place = function(_, camera)
        camera.pivot, camera.position = { 0.75, 1.62, 0 }, { 0.75, 1.62, 2.5 }
      end,
    }
    local function jamb(edge) return { center = { edge - 2, 2, 0.5 }, size = { 4, 4, 0.2 } } end
    local beam = { center = { 0, 2, 1 }, size = { 9, 0.6, 0.2 } }
    for _, case in ipairs {
      { "combat", jamb(0.2) },
      { "combat", jamb(0.4) },
      { aside, jamb(0.4) },
      { { "adventure", height = 3 }, beam },
    } do
      local hero, world = spec.character()
      world:box(case[2])
      local camera = world:camera { character = hero, view = case[1] }
      spec.wait(hero, 3, function() assert_clear(camera) end)
      local place = camera.position
      spec.step(hero)
      assert.is_near(0, place:distance(camera.position), 1e-3)
    end
  end)

  it("takes along on a platform an eye that its view smooths in the world", function()
    local trailing = gait.view {
      name = "trailing",
      turns_with_platform = true,
      place = function(_, camera, character, dt)
        local wanted = character.position + character.up * 2 - character.forward * 3
        camera.position = wanted + (camera.position - wanted) * (dt > 0 and 0.9 or 0)
      end,
    }
    assert_keeps_its_place(trailing, 40)
  end)

  it("backs out gently once a wall is gone", function()
    local hero, camera, world = filmed "adventure"
    local wall = world:box { center = { 0, 2, 1.5 }, size = { 4, 4, 1 } }
    spec.wait(hero, 2)
    wall:remove()
    local arm = arm_of(camera)
    assert.is_true(arm < 1)
    spec.wait(hero, 2, function()
      assert.is_near(0.11, arm_of(camera) - arm, 0.11)
      arm = arm_of(camera)
    end)
    assert.is_near(4, arm, 0.01)
  end)

  it("is blocked by neither a trigger nor a layer that its character walks through", function()
    local hero, camera, world = filmed("adventure", { solid_layers = { except = "leaves" } })
    world:box { center = { 0, 2, 1.5 }, size = { 4, 4, 1 }, layer = "leaves" }
    world:box { center = { 0, 2, 2.5 }, size = { 4, 4, 1 }, trigger = true }
    spec.step(hero)
    assert.is_near(4, arm_of(camera), 1e-4)
  end)

  it("keeps a view that only sets a position clear of walls, unless it opts out", function()
    local fixed = gait.view {
      name = "fixed",
      place = function(_, camera) camera.position = { 0, 1.62, -10 } end,
    }
    local hero, camera = filmed(fixed, {}, "wall")
    assert.is_near(-1.8, camera.position.z, 0.05)
    camera.view.collides = false
    spec.step(hero)
    assert.are.equal(-10, camera.position.z)
  end)

  it("passes the layers that it sees through, and no others", function()
    local hero, camera, world = filmed { "adventure", sees_through = "railing" }
    local fence = world:box { center = { 0, 2, 2 }, size = { 9, 4, 0.1 }, layer = "railing" }
    spec.step(hero)
    assert.is_near(4, arm_of(camera), 0.001)
    fence.layer = "default"
    spec.wait(hero, 0.25)
    assert.is_true(arm_of(camera) < 2)
  end)

  it("brings its near plane in for a character too small to hold it", function()
    local mouse, camera = filmed("first_person", { radius = 0.05, height = 0.2 }, "wall")
    spec.hold(mouse, { forward = 1 }, 1)
    spec.hold(mouse, { look_x = 360 }, 1, function() assert_clear(camera) end)
    assert.is_near(0.18, camera.position.y, 0.02)
  end)

  it("zooms by the notch, within its limits", function()
    local hero, camera, world = filmed("adventure", { input_map = "default" })
    for _, case in ipairs { { 1, 4 * math.exp(-0.12) }, { 100, 1.6 }, { -100, 8 } } do
      world:feed("mouse:wheel", case[1])
      spec.wait(hero, 3)
      assert.is_near(case[2], arm_of(camera), 0.01)
    end
  end)

  it("climbs stairs more smoothly than its character does", function()
    local hero, camera = filmed("adventure", {}, { "stairs", run = 0.8, rise = 0.3 })
    local function jolt_meter(subject)
      local y, rise, worst = subject.position.y, 0, 0
      return function()
        local next_rise = subject.position.y - y
        y, rise, worst = y + next_rise, next_rise, math.max(worst, math.abs(next_rise - rise))
        return worst
      end
    end
    local of_hero, of_camera = jolt_meter(hero), jolt_meter(camera)
    spec.hold(hero, { forward = 1 }, 2, function() return of_hero() and of_camera() and nil end)
    assert.is_true(of_camera() < of_hero() / 3)
  end)

  it("arrives with its character after a teleport", function()
    local hero, camera = filmed "adventure"
    local offset, cuts = camera.position - hero.position, camera.cut_count
    hero:teleport { 100, 50, 0 }
    spec.step(hero)
    assert.is_near(0, offset:distance(camera.position - hero.position), 0.01)
    assert.are_not.equal(cuts, camera.cut_count)
  end)

  it("keeps the horizon level over a leaning character, if asked", function()
    local view = { "adventure", stays_level = true }
    local hero, camera = filmed(view, { align_up_to_gravity = false })
    camera.yaw, camera.pitch = 20, -15
    hero.up = gait.quat(hero:direction_of(65), 30) * hero.up
    spec.step(hero)
    assert.is_near(0, camera.right.y, 1e-5)
    assert.is_near(105, camera.forward:angle { 0, 1, 0 }, 0.01)
    assert.is_near(0, camera.forward:angle(camera.pivot - camera.position), 0.01)
  end)

  it("turns with a platform in first person, but not when orbiting", function()
    for view, expected in pairs { first_person = 30, combat = 30, rpg = 30, adventure = 0 } do
      local world = spec.world "empty"
      world:box { center = { 0, -0.5, 0 }, size = { 9, 1, 9 }, angular_velocity = { 0, -30, 0 } }
      local hero, camera = filmed(view, {}, world)
      local before = camera.yaw
      spec.wait(hero, 1)
      assert.is_near(expected, camera.yaw - before, 0.01)
    end
  end)
end)

describe("every view", function()
  for _, view in ipairs(VIEWS) do
    it("stays clear of clutter and keeps the character in sight: " .. view, function()
      math.randomseed(7)
      local function any(size) return (math.random() * 2 - 1) * size end
      local hero, camera, world = filmed(view, { movement = "rpg" })
      for _ = 1, 60 do
        world:box {
          center = { any(9), 2 + any(2), any(9) },
          size = { 1.2 + any(1), 1.2 + any(1), 1.2 + any(1) },
          rotation = gait.quat({ any(1), 1, any(1) }, any(180)),
        }
      end
      local judge = Judge.new(camera)
      for _ = 1, 30 do
        local input = {
          horizontal = any(1),
          forward = any(1),
          look_x = any(400),
          look_y = any(200),
          rotate = 1,
        }
        if math.random(4) == 1 then
          camera:set_view(camera.view.name == view and VIEWS[math.random(#VIEWS)] or view)
          camera:shake(3)
          camera:kick(20)
        end
        local was_blending = camera.blending
        spec.hold(hero, input, 0.3, function()
          local fault = judge:watch(input.look_x / 60, input.look_y / 60)
          -- A blend moves the eye as fast as its time asks, up to the tick on which it ends.
          assert.is_true(not fault or fault == "jump" and was_blending, fault)
          was_blending = camera.blending
        end)
      end
    end)

    it("keeps its place on a platform, however that moves: " .. view, function()
      assert_keeps_its_place(view, 0)
      assert_keeps_its_place({ view, turns_with_platform = true }, 40)
    end)

    it("limits its pitch, and follows the character's up: " .. view, function()
      local world = spec.world "empty"
      world:box { center = { -50, 0, 0 }, size = { 100, 100, 100 } }
      local hero, camera = filmed(view, { movement = "rpg", up = { 1, 0, 0 } }, world)
      for _, rate in ipairs { 500, -500 } do
        spec.hold(hero, { look_y = rate, rotate = true }, 1)
        assert.is_true(camera.pitch >= camera.view.min_pitch)
        assert.is_true(camera.pitch <= camera.view.max_pitch)
        assert.is_near(0, camera.right:dot(hero.up), 1e-5)
        assert.is_near(1.62, camera.pivot.x, 0.01)
      end
    end)

    it("moves steadily, and to the same place at any tick rate: " .. view, function()
      local function offset_at(tick_rate)
        local hero, camera = filmed(view, { movement = "rpg" }, { "flat", tick_rate = tick_rate })
        spec.hold(hero, { look_x = 40, look_y = -20, zoom = 2, rotate = true }, 0.5)
        spec.hold(hero, { forward = 1 }, 3)
        local before = camera.position
        spec.step(hero)
        assert.is_near(4, before:distance(camera.position) * tick_rate, 0.04)
        return camera.position - hero.position
      end
      local usual = offset_at(60)
      assert.is_near(0, usual:distance(offset_at(30)), 0.05)
      assert.is_near(0, usual:distance(offset_at(240)), 0.05)
    end)
  end

  it("stands where its name says", function()
    local expected = {
      adventure = { 0, 1.62, 4 },
      combat = { 0.75, 1.62, 2.5 },
      rpg = { 0, 1.62, 5 },
      top_down = { 0, 15.48, 8 },
      pseudo3d = { 0, 3.53, 10.83 },
      first_person = { 0, 1.62, 0 },
    }
    for view, position in pairs(expected) do
      local _, camera = filmed(view)
      assert.is_near(0, camera.position:distance(position), 0.02, view)
    end
  end)
end)

describe("the pseudo-3D view", function()
  local path = { { 0, 0, 0 }, { 5, 0, 0 }, { 10, 0, -5 }, { 10, 0, -10 }, { 10, 0, -15 } }

  it("swings to stay square to the movement type's path", function()
    local hero, camera = filmed("pseudo3d", { movement = { "pseudo3d", path = path } })
    assert.is_near(0, camera.yaw, 0.01)
    spec.hold(hero, { horizontal = 1 }, 7)
    assert.is_near(-90, camera.yaw, 0.5)
  end)

  it("can have a path of its own", function()
    local description = { movement = "four_legged", position = { 10, 0, -20 } }
    local _, camera = filmed({ "pseudo3d", path = path }, description)
    assert.is_near(-90, camera.yaw, 0.01)
  end)
end)
