local fails = require "spec.fails"
local gait = require "gait"
local spec = require "gait.spec"

local vec = gait.vec

local function ends_of(world, index)
  local points = world:drawn_beams()[index or 1].points
  return points[1], points[#points], points[(#points + 1) // 2]
end

local function assert_close(expected, actual) assert.is_near(0, actual:distance(expected), 1e-4) end

local TETHER = gait.ability {
  name = "tether",
  start = "manual",
  concurrent = true,
  params = { width = 1 },
  on_start = function(self, character)
    character:set_beams(self, { from_joint = "hand_r", to = { 0, 9, 0 }, width = 0.5 })
  end,
}

describe("a beam", function()
  it("follows a body and a character, with offsets along their own axes", function()
    local hero, world = spec.character { yaw = 90 }
    local arm = world:box { center = { 9, 5, 0 }, angular_velocity = { 0, 90, 0 } }
    world:beam { from = arm, from_offset = { 2, 0, 0 }, to = hero, to_offset = { 0, 0, -1 } }
    spec.wait(hero, 1)
    local from, to = ends_of(world)
    assert_close({ 9, 5, -2 }, from)
    assert_close(hero.position + { 1, 0.9, 0 }, to)
  end)

  it("sags along the gravity of a character that holds it, and otherwise straight down", function()
    local world = gait.world {}
    local hero = world:character { gravity_direction = { 0, 0, 1 } }
    world:beam { from = { 0, 5, 0 }, to = { 8, 5, 0 }, sag = 2 }
    world:beam { from = { 8, 0, -0.9 }, to = hero, sag = 2 }
    assert_close({ 4, 3, 0 }, select(3, ends_of(world, 1)))
    assert_close({ 4, 0, 1.1 }, select(3, ends_of(world, 2)))
  end)

  it("keeps within its own width of a spline, in the space of a body", function()
    local world = gait.world {}
    local deck = world:box { center = { 0, 9, 0 }, rotation = gait.quat({ 1, 2, 3 }, 70) }
    local loop = gait.spline({ { 0, 0, 0 }, { 9, 0, 0 }, { 9, 3, 5 } }, { closed = true })
    world:beam { from = deck, spline = loop, width = 0.1 }
    local points = world:drawn_beams()[1].points
    assert_close(points[1], points[#points])
    for index = 2, #points do
      local middle = deck:to_local(points[index]:lerp(points[index - 1], 0.5))
      assert.is_near(0, loop:at(loop:nearest(middle)):distance(middle), 0.1 / 8)
    end
  end)

  it("is changed, hidden and removed by its handle, and is no body", function()
    local world = spec.world()
    local post = world:box { center = { 0, 3, 0 } }
    local beam = world:beam { name = "wire", from = { 5, 1, 0 }, to = { 9, 1, 0 } }
    assert.same(
      { "beam", beam, { beam }, 2 },
      { beam.shape, world:find "wire", world:beams(), #world:bodies() }
    )
    assert.is_nil(world:raycast({ 7, 5, 0 }, { 0, -1, 0 }, 4.5))
    beam.to, beam.width, beam.color = post, 0.2, { 1, 0, 0 }
    assert.equal(post, beam.to)
    assert.equal(vec(1, 0, 0), world:drawn_beams()[1].color)
    assert.is_near(0.2, world:drawn_beams()[1].width, 1e-6)
    beam.visible = false
    assert.same({}, world:drawn_beams())
    beam.visible = true
    post:remove()
    assert.same({}, world:drawn_beams())
    beam:remove()
    assert.same({}, world:beams())
  end)

  it("says what is wrong with it, and changes nothing", function()
    local hero, world = spec.character { "humanoid", add_abilities = { TETHER } }
    local beam = world:beam { from = hero, to = { 1, 1, 1 } }
    local hash = world:hash()
    for cause, options in pairs {
      ["needs 'from' and 'to', or a 'spline'"] = {},
      ["'to' in beam must be a point, a body or a character"] = { from = hero, to = 5 },
      ["did you mean 'width'"] = { from = hero, to = hero, widht = 1 },
      ["'width' in beam must be"] = { from = hero, to = hero, width = 0 },
      ["did you mean 'hand_r'"] = { from = hero, to = hero, to_joint = "hand_rr" },
      ["needs 'to' to be a character"] = { from = hero, to = vec(), to_joint = "head" },
      ["has no 'to' or 'sag'"] = { spline = { vec(), vec(1, 0, 0) }, sag = 1 },
      ["another world"] = { from = hero, to = gait.world():character {} },
    } do
      fails(function() world:beam(options) end, "beams_spec.lua:%d+: .*" .. cause)
    end
    fails(function() beam.to = nil end, "needs 'from' and 'to'")
    fails(function() beam.position = vec() end, "a beam has no pose")
    fails(function() hero.ground_body.sag = 1 end, "only a beam has a 'sag'")
    fails(function() hero:set_beams("tether", { to = vec() }) end, "only an active ability")
    assert.equal(hash, world:hash())
  end)

  it("is kept by a reload that leaves it as it was, and replaced by one that edits it", function()
    local SCENE = [[return require("gait").scene { setup = function(world)
      world:beam { from = { 0, 0, 0 }, to = world:character { name = "hero" } }
      world:beam { spline = { { 0, 0, 0 }, { %d, 0, 0 } } }
    end }]]
    local folder <close> = spec.folder { ["main.lua"] = SCENE:format(1) }
    local world = gait.load(folder.path .. "/main.lua")
    local kept = world:beams()[1]
    folder:write("main.lua", SCENE:format(20))
    assert(world:reload())
    assert.same({ 2, kept }, { #world:drawn_beams(), world:beams()[1] })
    assert_close({ 20, 0, 0 }, (select(2, ends_of(world, 2))))
  end)
end)

describe("an ability's beam", function()
  it(
    "starts at a joint, or at the middle of a character with no rig, and goes with the ability",
    function()
      local hero, world = spec.character { "humanoid", add_abilities = { TETHER } }
      local plain = spec.character({ abilities = { TETHER }, position = { 5, 0, 0 } }, world)
      assert(hero:start "tether" and plain:start "tether")
      spec.hold(hero, { forward = 1 }, 0.5)
      assert_close(hero:drawn_joint "hand_r", (ends_of(world, 1)))
      assert_close(plain.position + { 0, 0.9, 0 }, (ends_of(world, 2)))
      hero:override("tether", "width", 0.5)
      assert.equal(0.5, hero:ability("tether").width)
      hero:stop "tether"
      plain:set_beams "tether"
      assert.same({}, world:drawn_beams())
    end
  )

  it("comes and goes with a rewind of the world, or of the character alone", function()
    local hero, world = spec.character { "humanoid", add_abilities = { TETHER } }
    for _, subject in ipairs { world, hero } do
      local without = subject:snapshot()
      hero:start "tether"
      local with = subject:snapshot()
      subject:restore(without)
      assert.equal(0, #world:drawn_beams())
      subject:restore(with)
      assert.equal(0.5, world:drawn_beams()[1].width)
      hero:stop "tether"
    end
  end)

  it("changes nothing that is simulated, however often it is drawn", function()
    local function play(has_beams)
      local hero, world = spec.character { "humanoid", add_abilities = { TETHER } }
      hero:start "tether"
      if not has_beams then hero:set_beams "tether" end
      spec.hold(
        hero,
        { forward = 1, jump = true },
        1,
        function() assert.equal(has_beams and 1 or 0, #world:drawn_beams()) end
      )
      hero:stop "tether"
      return world:hash()
    end
    assert.equal(play(false), play(true))
  end)
end)
