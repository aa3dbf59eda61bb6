local Judge = require "spec.views.soak.judge"
local gait = require "gait"
local spec = require "gait.spec"

describe("lock-on", function()
  local hero, world, camera

  local function build(view, movement)
    hero, world = spec.character { movement = movement or "adventure", input_map = "default" }
    camera = world:camera { character = hero, view = view }
  end

  local function foe(x, z) return world:character { position = { x, 0, z } } end

  local function tap(action, value)
    spec.hold(hero, { [action] = value or true }, 0.1)
    spec.wait(hero, 0.4)
  end

  local function is_in_picture(point)
    local seen = camera.rotation:inverse() * (point - camera.position)
    local half = -seen.z * math.tan(math.rad(camera.field_of_view / 2))
    return math.abs(seen.y) < half and math.abs(seen.x) < half * 16 / 9
  end

  before_each(build)

  it("ranks the living by angle and distance, and leaves out those it cannot see", function()
    local aside, far, near = foe(6, -4), foe(0, -12), foe(1, -5)
    foe(0, -25)
    foe(0, 9)
    foe(0, -3).dead = true
    foe(-5, -8)
    world:box { center = { -4, 2, -6 }, size = { 3, 4, 0.5 } }
    assert.same({ near, far, aside }, camera:targets())
  end)

  it("takes the best on its default binding, and lets go on the next press", function()
    local orc = foe(2, -6)
    spec.press(hero, "mouse:middle")
    world:step(2)
    assert.equal(orc, camera.target)
    spec.press(hero, "pad:rightstick")
    world:step(2)
    assert.is_nil(camera.target)
    camera.view.lock_on_button = false
    tap "lock_on"
    assert.is_nil(camera.target)
  end)

  it("takes bodies on its layers too", function()
    local bell = world:sphere { center = { 1, 3, -6 }, radius = 0.5, layer = "target" }
    assert.same({}, camera:targets())
    camera.view.lock_on_layers = "target"
    assert.equal(bell, camera:switch_target())
  end)

  it("switches once for each flick, to the next on that side", function()
    local left, middle, right, last = foe(-3, -8), foe(0, -8), foe(3, -8), foe(6, -8)
    tap "lock_on"
    assert.equal(middle, camera.target)
    spec.hold(hero, { look_x = 200 }, 1)
    assert.equal(right, camera.target)
    spec.wait(hero, 0.3)
    for _, step in ipairs { { 200, last }, { 200, last }, { -30, last }, { -900, right } } do
      tap("look_x", step[1])
      assert.equal(step[2], camera.target)
    end
    camera:switch_target(-1)
    assert.equal(left, camera:switch_target(-1))
  end)

  it(
    "drops a target that dies, goes far off or stays hidden, and not one hidden briefly",
    function()
      local orc = foe(0, -8)
      for _, lose in ipairs {
        function() orc.dead = true end,
        function() orc:teleport { 0, 0, -26 } end,
      } do
        orc.dead = false
        assert.equal(orc, camera:switch_target())
        lose()
        world:step()
        assert.is_nil(camera.target)
      end
      orc:teleport { 0, 0, -8 }
      camera:lock_on(orc)
      world:box { center = { 0, 2, -4 }, size = { 9, 4, 1 } }
      spec.wait(hero, 1.4)
      assert.equal(orc, camera.target)
      spec.wait(hero, 0.2)
      assert.is_nil(camera.target)
    end
  )

  it("keeps a distant target that a script chose", function()
    local orc = foe(0, -40)
    camera:lock_on(orc)
    spec.wait(hero, 3)
    assert.equal(orc, camera.target)
  end)

  it("frames both figures at any distance, without diving or hiding the target", function()
    local own = gait.view {
      name = "own",
      rotate = function(_, own_camera, _, dt) own_camera:look(dt) end,
      place = function(_, own_camera) own_camera:orbit(1.6, 0, 3) end,
    }
    for _, view in ipairs { "adventure", "combat", "rpg", own } do
      for _, distance in ipairs { 0.75, 1.5, 3, 8, 18 } do
        build(view)
        local orc = foe(distance * 0.6, -distance * 0.8)
        camera:lock_on(orc)
        local judge = Judge.new(camera)
        spec.wait(hero, 2, function() assert.is_nil(judge:watch(0, 0)) end)
        assert.is_true(camera.pitch > -22)
        for _, height in ipairs { 0.9, 1.3, 1.7 } do
          local point = orc.position + { 0, height, 0 }
          assert.is_true(is_in_picture(point) and is_in_picture(hero.position + { 0, height, 0 }))
          local hit =
            world:raycast(camera.position, point - camera.position, 99, { characters = true })
          assert.equal(orc, hit.character)
        end
      end
    end
  end)

  it("gives its target to target_orbit, which holds the radius", function()
    hero, world = spec.character { "humanoid", rig = false, add_abilities = { "target_orbit" } }
    camera = world:camera { character = hero }
    local orc = foe(0, -3)
    tap "lock_on"
    local judge = Judge.new(camera)
    spec.hold(hero, { horizontal = 1 }, 5, function()
      assert.is_nil(judge:watch(0, 0))
      assert.is_near(3, hero.position:distance(orc.position), 0.2)
      assert.is_true(is_in_picture(orc.position + { 0, 1.3, 0 }))
    end)
    assert.is_true(hero:active "target_orbit")
  end)

  it("keeps its target through any movement type's play", function()
    for _, movement in ipairs { "rpg", "top_down", "four_legged", "pseudo3d" } do
      build("adventure", movement)
      local orc = foe(3, -9)
      tap "lock_on"
      spec.hold(hero, { horizontal = -0.5, forward = 0.5 }, 2)
      assert.equal(orc, camera.target)
      assert.is_true(is_in_picture(orc.position) and is_in_picture(hero.position + { 0, 1, 0 }))
    end
  end)

  it("has a character that moves sideways circle its target", function()
    for _, style in ipairs { "adventure", "combat" } do
      build(style, style)
      local orc = foe(0, -4)
      tap "lock_on"
      local judge = Judge.new(camera)
      spec.hold(hero, { horizontal = 0.6 }, 4, function()
        assert.is_nil(judge:watch(0, 0))
        assert.is_true(is_in_picture(orc.position + { 0, 1.3, 0 }))
      end)
      assert.is_true(hero.position.z < -4)
      assert.is_near(4, hero.position:distance(orc.position), 1)
    end
  end)
end)
