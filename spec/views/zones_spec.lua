local Judge = require "spec.views.soak.judge"
local gait = require "gait"
local spec = require "gait.spec"

describe("a camera zone", function()
  local hero, world, camera

  local function build()
    local states = { { "aiming", view = { "adventure", distance = 2 } } }
    hero, world = spec.character { movement = "adventure", states = states }
    camera = world:camera { character = hero, pitch = -10 }
    world:step(2)
  end

  --- From `near` to `far` metres ahead of the start.
  local function zone(near, far, view, priority)
    local center, size = { 0, 2, -(near + far) / 2 }, { 40, 4, far - near }
    return world:box {
      center = center,
      size = size,
      trigger = true,
      view = view,
      priority = priority,
    }
  end

  local function run_to(distance, each)
    spec.hold_until(hero, { forward = 1 }, function()
      if each then each() end
      return hero.position.z < -distance
    end)
  end

  local function degrees_off_head()
    return camera.forward:angle(hero.position + { 0, 1.62, 0 } - camera.position)
  end

  before_each(build)

  it("blends to its view and back, with the character in the picture", function()
    local hall = zone(2, 10, { "fixed", position = { 3, 4, -1 } })
    local judge = Judge.new(camera)
    local function watch()
      assert.is_true(degrees_off_head() < 10)
      assert.is_nil(judge:watch(0, 0))
    end
    run_to(9, watch)
    assert.same({ hall, "fixed" }, { camera.zone, camera.view.name })
    assert.is_near(0, camera.position:distance { 3, 4, -1 }, 1e-4)
    run_to(14, watch)
    assert.same({ "adventure", -10 }, { camera.view.name, camera.pitch })
    assert.is_nil(camera.zone)
  end)

  it("takes its own blend_time both ways", function()
    zone(2, 10, { "top_down", blend_time = 0.25 })
    local blending = 0
    run_to(14, function() blending = blending + (camera.blending and 1 or 0) end)
    assert.is_near(30, blending, 2)
  end)

  it("keeps a held stick running straight on, even at a camera that faces it", function()
    zone(2, 30, { "fixed", position = { 2, 3, -28 }, blend_time = 0 })
    run_to(12, function() assert.is_near(0, hero.position.x, 1e-4) end)
    assert.is_true(camera.forward.z > 0.9)
    local forward = camera.forward
    spec.wait(hero, 0.5, function()
      assert.is_true(camera.forward:angle(forward) < 0.2)
      forward = camera.forward
    end)
    spec.hold(hero, { forward = 1 }, 1)
    assert.is_true(hero.velocity.z > 3.9)
  end)

  it(
    "hands the controls over when the stick is turned well away, and not for a correction",
    function()
      zone(2, 30, { "fixed", position = { 0, 3, -28 } })
      run_to(8)
      hero:set_input { forward = 1, horizontal = 1 }
      world:step(40)
      assert.is_near(45, hero:yaw_of(hero.velocity), 1)
      hero:set_input { forward = -1, horizontal = 0 }
      world:step(60)
      assert.is_true(hero.velocity.z < -3.5)
    end
  )

  it("goes by priority, and among equals stays where it is", function()
    local first, second = zone(8, 20, "top_down"), zone(2, 12, "combat")
    local urgent = zone(4, 6, "rpg", 1)
    for _, case in ipairs { { 3, second }, { 5, urgent }, { 11, second }, { 13, first } } do
      run_to(case[1])
      assert.equal(case[2], camera.zone)
    end
  end)

  it("lends its values only while it applies, under those of a state", function()
    camera.view.distance = 5
    zone(2, 6, { "adventure", distance = 8 })
    run_to(4)
    assert.equal(8, camera.view.distance)
    hero:set_state "aiming"
    assert.equal(2, camera.view.distance)
    hero:set_state("aiming", false)
    run_to(8)
    assert.equal(5, camera.view.distance)
  end)

  it("follows a change to its trigger, and ends with it", function()
    local hall = zone(-5, 5, { "fixed", position = { 5, 3, 0 } })
    spec.wait(hero, 2)
    hall.view = { "fixed", position = { -5, 3, 0 } }
    spec.wait(hero, 0.1)
    assert.is_true(camera.position.x > 4)
    spec.wait(hero, 3)
    assert.is_near(-5, camera.position.x, 1e-4)
    hall:remove()
    world:step()
    assert.equal("adventure", camera.view.name)
  end)

  it("is there at once after a teleport, or for a camera that starts in it", function()
    zone(20, 30, { "fixed", position = { 5, 3, -25 } })
    hero:teleport { 0, 0, -25 }
    local other = world:camera { character = world:character { position = { 3, 0, -22 } } }
    world:step()
    assert.is_near(0, camera.position:distance { 5, 3, -25 }, 1e-4)
    assert.is_near(0, other.position:distance { 5, 3, -25 }, 1e-4)
  end)

  it("leaves first person, and a view that a script has set, alone", function()
    zone(2, 8, "top_down")
    run_to(3)
    camera:toggle_perspective()
    run_to(10)
    assert.equal("first_person", camera.view.name)
    camera:toggle_perspective()
    assert.equal("adventure", camera.view.name)
    hero:teleport { 0, 0, -3 }
    world:step()
    camera:set_view "combat"
    spec.wait(hero, 0.1)
    assert.equal("combat", camera.view.name)
    hero:teleport { 0, 0, -10 }
    world:step()
    assert.equal("combat", camera.view.name)
  end)

  it("refuses a view or a value that does not exist, and a body that is no trigger", function()
    assert.error_matches(function() zone(0, 1, "topdown") end, "did you mean 'top_down'")
    assert.error_matches(function() zone(0, 1, { "rail", led = 1 }) end, "did you mean 'lead'")
    assert.error_matches(function() world:box { view = "rail" } end, "only a trigger")
    local hall = zone(0, 1, "rail")
    assert.error_matches(function() hall.view = "rial" end, "did you mean 'rail'")
    assert.equal("rail", hall.view)
  end)

  it("glides on a rail, by its lead", function()
    zone(-1, 40, { "rail", path = { { 4, 3, 9 }, { 4, 3, -40 } }, lead = -3 })
    spec.wait(hero, 1.5)
    local judge = Judge.new(camera)
    spec.hold(hero, { forward = 1 }, 2, function() assert.is_nil(judge:watch(0, 0)) end)
    spec.wait(hero, 3)
    assert.is_near(0, camera.position:distance { 4, 3, hero.position.z + 3 }, 0.01)
    assert.is_near(0, degrees_off_head(), 0.1)
  end)

  it("takes a closed rail the short way across its seam", function()
    local ring = {}
    for index = 1, 12 do
      ring[index] = hero:direction_of(30 * (index - 1)) * 8 + { 0, 3, 0 }
    end
    hero:teleport { -3, 0, -4 }
    zone(-20, 20, { "rail", path = gait.spline(ring, { closed = true }) })
    spec.wait(hero, 1)
    for _ = 1, 120 do
      hero:move(0.05, 0, 0)
      world:step()
      assert.is_true(camera.position.z < -5)
    end
    assert.is_true(camera.position.x > 2)
  end)

  it("goes along with a moving body, under any gravity", function()
    local turn = gait.quat({ 0, 0, 1 }, 90)
    world = spec.world "empty"
    local keys = { size = { 20, 1, 20 }, rotation = turn, velocity = { 1, 2, 3 } }
    local deck = world:box(keys)
    keys.size, keys.trigger = { 20, 9, 20 }, true
    keys.view = { "rail", path = { { -9, 4, 5 }, { 9, 4, 5 } }, body = deck }
    world:box(keys)
    hero = spec.character(
      { position = deck:to_world { 2, 0.5, 0 }, up = turn * gait.vec(0, 1, 0) },
      world
    )
    camera = world:camera { character = hero }
    spec.wait(hero, 3)
    assert.is_near(
      0,
      deck:to_local(camera.position):distance { deck:to_local(hero.position).x, 4, 5 },
      0.01
    )
    assert.is_near(0, camera.forward:angle(camera.pivot - camera.position), 0.1)
    assert.is_near(0, camera.right:dot(hero.up), 1e-5)
  end)

  it("plays on from a snapshot in a new world, at any moment", function()
    zone(1, 5, { "rail", path = gait.spline { { 4, 3, 9 }, { 5, 3, -3 }, { 4, 3, -40 } } })
    zone(4, 8, { "fixed", position = { -3, 3, -12 } }, 2)
    hero:set_input { forward = 1 }
    for _ = 1, 12 do
      local other = gait.world()
      other:restore(world:snapshot())
      world:step(13)
      other:step(13)
      assert.equal(world:hash(), other:hash())
    end
  end)
end)
