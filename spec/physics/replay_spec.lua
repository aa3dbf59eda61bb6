local gait = require "gait"
local scratch = require "gait.spec.folder"
local yard = require "spec.physics.yard"

local vec, crate = gait.vec, yard.crate
local SEEDS, TICKS = tonumber(os.getenv "GAIT_SEEDS") or 4, 240

local function hills(x, z) return (x * x + z * z) / 30 + (x * 7 + z * 3) % 2 / 5 end

local function new_world()
  local world = gait.world()
  yard.mesh(world, 16, 8, hills)
  world:box { center = { 0, -1, 0 }, size = { 300, 1, 300 }, conveyor = { 1, 0, 0 } }
  world:box { center = { 2, 1, 0 }, size = { 3, 0.3, 1 }, angular_velocity = { 0, 40, 0 } }
  world:box { center = { -2, 1, 0 }, size = { 3, 2, 3 }, trigger = true }
  world:hull { points = yard.WEDGE, position = { 3, 0.5, 3 } }
  world:character { "humanoid", position = { 0, 2, 2 } }
  return world
end

--- Whatever a game might do to props. It depends only on the seed and on the world's state.
local function meddle(world, seed)
  local state = seed * 7919 + world.tick * 104729
  local function random(count)
    state = state * 6364136223846793005 + 1442695040888963407
    return (state >> 33) % count + 1
  end
  local function around(size)
    return vec(random(99) - 50, random(99) - 50, random(99) - 50) * (size / 50)
  end
  local props, joints, hero = {}, world:joints(), world:characters()[1]
  for _, body in ipairs(world:bodies()) do
    props[#props + 1] = body.mass and body or nil
  end
  local prop, other = props[random(#props + 1)], props[random(#props + 3)]
  local deed = random(40)
  if deed <= 6 or not prop then
    local shape, keys = table.unpack(({
      { "box", { size = vec(0.7, 0.7, 0.7) + around(0.5) } },
      { "sphere", { radius = 0.3, restitution = 0.6 } },
      { "capsule", { radius = 0.2, height = 1 } },
      { "cylinder", { radius = 0.3, height = 0.8, sleeping = true } },
      { "hull", { points = yard.WEDGE } },
    })[random(5)])
    keys.position, keys.mass = vec(0, 3, 0) + around(2), random(100)
    world[shape](world, keys)
  elseif deed == 7 then
    prop:remove()
  elseif deed <= 10 then
    prop:apply_impulse(around(prop.mass * 8 ^ random(2) / 2), prop.position + around(0.2))
  elseif deed == 11 then
    prop:teleport(vec(random(2) * 700 - 700, 4, 0) + around(2))
  elseif deed <= 14 and other ~= prop then
    local kind = ({ "hinge", "slider", "rope" })[random(3)]
    local keys = { body = prop, other = other, point = prop.position + around(1) }
    keys.spring = random(2) - 1
    world[kind](world, keys)
  elseif deed == 15 and joints[1] then
    joints[random(#joints)]:remove()
  elseif deed == 16 then
    prop.sleeping = not prop.sleeping
  elseif deed == 17 then
    world.gravity = 5 + random(8)
  elseif deed <= 22 then
    hero:set_input("forward", random(3) - 2)
    hero:set_input("horizontal", random(3) - 2)
  end
end

yard.describe(describe, pending, "props in snapshots", function()
  for seed = 1, SEEDS do
    it("replay to the bit from any tick of random play, in any world; seed " .. seed, function()
      local world, hashes, snapshots = new_world(), {}, {}
      local function play(played, last)
        while played.tick < last do
          meddle(played, seed)
          played:step()
          hashes[played.tick] = hashes[played.tick] or played:hash()
          assert.equal(hashes[played.tick], played:hash(), "tick " .. played.tick)
        end
      end
      for tick = seed % 30, TICKS - 30, 30 do
        play(world, tick)
        table.insert(snapshots, 1 + tick % 7 % (#snapshots + 1), world:snapshot())
      end
      play(world, TICKS)
      local stranger = new_world()
      for index, snapshot in ipairs(snapshots) do
        for _, target in ipairs { world, index % 2 == 0 and stranger or new_world() } do
          target:restore(snapshot)
          assert.is_true(snapshot == target:snapshot())
          play(target, math.min(TICKS, target.tick + 45))
        end
        meddle(stranger, seed + 1000)
        stranger:step(3)
      end
    end)
  end

  it("bring back the handles of props and joints, and what they were touching", function()
    local world = yard.new()
    local box, contacts = crate(world, { 0, 0.5, 0 }), 0
    local rope = world:rope { body = box, point = { 0, 4, 0 }, length = 5 }
    world:step(5)
    box:on("contact", function() contacts = contacts + 1 end)
    local saved = world:snapshot()
    box:remove()
    world:restore(saved)
    world:step(5)
    assert.same({ box, 5, 0 }, { rope.body, rope.length, contacts })
    box.velocity = { 0, 2, 0 }
    world:step(60)
    assert.equal(1, contacts)
  end)

  it("stand still while a character is stepped alone, unless they go with it", function()
    local world = yard.new()
    local hero = world:character { "humanoid", position = { 0, 0, 2 } }
    local falling, taken = crate(world, { 5, 9, 0 }), crate(world, { -5, 3, 0 })
    local resting = crate(world, { -5, 0.5, 0 }, { sleeping = true })
    local before, saved = world:hash(), hero:snapshot()
    hero:step(30)
    hero:restore(saved)
    assert.equal(before, world:hash())
    hero:step(90, { with = { taken } })
    assert.near(1.5, taken.position.y, 0.01)
    assert.same({ 9, true }, { falling.position.y, resting.sleeping })
  end)

  it("keep their place through a reload, which makes only the joints that were edited", function()
    local scene = [[
      return require("gait").scene { setup = function(world)
        world:box { center = { 0, -0.5, 0 }, size = { 50, 1, 50 } }
        local door = world:box { center = { 0.5, 1.1, 0 }, size = { 1, 2, 0.1 }, mass = 20, name = "door" }
        world:hinge { body = door, point = { 0, 1, 0 }, spring = 1, target = TARGET, name = "hinge" }
        local ball = world:sphere { center = { 9, 4, 0 }, mass = MASS, name = "ball" }
        world:rope { body = ball, point = { 9, 6, 0 }, name = "rope" }
        ball:on("contact", function() end)
      end }]]
    local folder <close> = scratch()
    local function save(target, mass)
      folder:write("scenes/main.lua", (scene:gsub("TARGET", target):gsub("MASS", mass)))
    end
    save(90, 5)
    local world = gait.load(folder.path .. "/scenes/main.lua")
    world:step(120)
    local door, rope = world:find "door", world:find "rope"
    local position = door.position
    save(-45, 5)
    assert(world:reload())
    assert.same({ door, position, rope }, { world:find "door", door.position, world:find "rope" })
    assert.near(90, world:find("hinge").angle, 0.5)
    world:step(120)
    assert.near(-45, world:find("hinge").angle, 0.5)
    save(-45, 50)
    assert(world:reload())
    world:step(30)
    assert.same({ true, 2, 50 }, { rope.removed, #world:joints(), world:find("rope").body.mass })
    assert.near(4, world:find("ball").position.y, 0.01)
  end)
end)
