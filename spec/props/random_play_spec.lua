-- Characters wander, jump, carry and throw in a walled yard of props, some of which are fired at
-- them. GAIT_SEEDS=200 plays more seeds than the usual few.
local furniture = require "lib.furniture"
local gait = require "gait"
local spec = require "gait.spec"
local yard = require "spec.physics.yard"

local SEEDS = tonumber(os.getenv "GAIT_SEEDS") or 3
local TICKS, REPLAY_TICKS, HALF_YARD, TOLERANCE = 900, 60, 5, 0.001

--- Numbers that depend only on a seed and a tick, so that a replay draws the same ones.
local function dice(seed, tick)
  local state = seed * 1000003 + tick
  return function(low, high)
    state = (state ~ state >> 29) * 0x5851f42d4c957f2d + 0x14057b7ef767814f
    state = (state ~ state >> 32) * 0x2545f4914f6cdd1d
    return low + (high - low) * (state >> 11) / 2 ^ 53
  end
end

local function add_prop(world, roll, center)
  local size, shape = roll(0.15, 1.1), math.floor(roll(0, 4))
  local keys =
    { center = center, mass = 10 ^ roll(-0.5, 3), rotation = gait.quat({ 1, 2, 3 }, roll(0, 360)) }
  if shape == 0 then
    keys.size = { size, roll(0.1, 1.1), roll(0.2, 1.1) }
    return world:box(keys)
  end
  keys.radius = size / 2
  if shape == 1 then return world:sphere(keys) end
  keys.height = size + roll(0, 0.4)
  return shape == 2 and world:cylinder(keys) or world:capsule(keys)
end

--- The walls are thin and the roof is low, so that there is something to be forced through.
local function build(seed)
  local world, roll = spec.world(), dice(seed, 0)
  for side = -1, 1, 2 do
    world:box { center = { side * HALF_YARD, 2.5, 0 }, size = { 0.02, 5, 11 } }
    world:box { center = { 0, 2.5, side * HALF_YARD }, size = { 11, 5, 0.02 } }
  end
  world:box { center = { 0, 4.5, 0 }, size = { 11, 0.02, 11 } }
  local props = { furniture.seesaw(world, { at = { 3.5, 0, 0 } }) }
  for index = 0, 15 do
    props[#props + 1] = add_prop(world, roll, { index % 4 * 1.8 - 4, 3.2, index // 4 * 2 - 3 })
  end
  for index = 1, 4 do
    local abilities = { "jump", "carry", "push", "speed_change" }
    world:character { position = { index * 1.5 - 5, 0.01, 0 }, abilities = abilities }
  end
  return world, props
end

local function play(world, props, seed)
  local roll, characters = dice(seed, world.tick + 1), world:characters()
  for _, character in ipairs(characters) do
    if roll(0, 1) < 0.04 then
      character.yaw = roll(-180, 180)
      character:set_input { forward = math.max(roll(-0.3, 1), 0), sprint = roll(0, 1) < 0.3 }
    end
    character:set_input {
      jump = roll(0, 1) < 0.02,
      carry = roll(0, 1) < 0.02,
      use = roll(0, 1) < 0.01,
    }
  end
  if roll(0, 1) < 0.05 then
    local prop, target = props[math.floor(roll(2, #props + 1))], characters[math.floor(roll(1, 5))]
    prop.velocity = (target.position + { 0, 1, 0 } - prop.position):unit() * roll(2, 25)
  end
  world:step()
end

local function check(character)
  local position, up = character.position, character.up
  assert(math.max(math.abs(position.x), math.abs(position.z)) < HALF_YARD, "through a wall")
  assert(position.y > -TOLERANCE and position.y < 4.5, "through the floor or the roof")
  local radius = character.radius
  local low, high = position + up * radius, position + up * (character.height - radius)
  local options = { characters = true, ignore = character }
  for _, hit in ipairs(character.world:overlap_capsule(low, high, radius, options)) do
    if hit.distance < -TOLERANCE then
      local other = hit.body or hit.character
      error(("%g m inside %s, of %s kg"):format(-hit.distance, other, other.mass))
    end
  end
  if not character.crushed then return end
  for _, hit in ipairs(character.world:overlap_capsule(low, high, radius + 2)) do
    if (hit.body.mass or 0) >= character.mass then return end
  end
  error "crushed, with nothing heavy near"
end

yard.describe(describe, pending, "random play among props", function()
  for seed = 1, SEEDS do
    it("keeps the motor's guarantees, and replays from any snapshot, with seed " .. seed, function()
      local world, props = build(seed)
      local snapshots, hashes = {}, {}
      for tick = 1, TICKS do
        play(world, props, seed)
        for _, character in ipairs(world:characters()) do
          local ok, fault = pcall(check, character)
          assert(ok, ("on tick %d: %s"):format(tick, fault))
        end
        hashes[tick] = world:hash()
        if (tick + seed) % 149 == 0 and tick + REPLAY_TICKS <= TICKS then
          snapshots[#snapshots + 1] = world:snapshot()
        end
      end
      for _, snapshot in ipairs(snapshots) do
        world:restore(snapshot)
        for _ = 1, REPLAY_TICKS do
          play(world, props, seed)
          assert.equal(hashes[world.tick], world:hash())
        end
      end
    end)
  end

  it("gives the same bits on any number of threads", function()
    local hashes = {}
    for index, threads in ipairs { 1, 3 } do
      local world = spec.world { "flat", threads = threads }
      for place = 0, 799 do
        local x, z = place % 40 * 1.2, place // 40 * 2.5
        world:character({ position = { x, 0.01, z } }):set_input { forward = 1 }
        if place % 5 == 0 then
          local crate =
            furniture.crate(world, { at = { x, 0, z - 1.2 }, mass = 1 + place % 7 * 30 })
          crate.velocity = { 2, 0, place % 13 }
        end
      end
      world:step(30)
      hashes[index] = world:hash()
    end
    assert.equal(hashes[1], hashes[2])
  end)
end)
