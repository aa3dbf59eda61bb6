local gait = require "gait"
local yard = require "spec.physics.yard"

local SEEDS = tonumber(os.getenv "GAIT_SEEDS") or 4

--- Props and joints whose every value is ordinary or is at one end of its range.
local function play(seed)
  math.randomseed(seed)
  local function any(...) return (select(math.random(select("#", ...)), ...)) end
  local function vec(...) return gait.vec(any(...), any(...), any(...)) end
  local world = gait.world { tick_rate = any(1, 60, 60, 10000), gravity = any(0, 9.81, 1e4) }
  local origin = vec(0, 0, 999e6)
  world:box { center = origin, size = vec(1e-4, 9, 1e6), angular_velocity = vec(0, 0, 1e5) }
  yard.mesh(world, any(4, 1e6), 2, yard.level, { position = origin, conveyor = vec(0, 1e5) })
  local props = {}
  for index = 1, 6 do
    local size = any(1e-4, 1, 1, 1e5)
    local shape, keys = table.unpack(
      any(
        { "box", { size = vec(1e-4, size) } },
        { "sphere", { radius = size } },
        { "capsule", { radius = size, height = any(2, 9) * size } },
        { "cylinder", { radius = size, height = any(1e-4, 1) } },
        { "hull", { points = yard.WEDGE, scale = any(1e-3, 1, 1e5) } }
      )
    )
    keys.position, keys.mass = origin + vec(0, 0.5), any(1e-3, 10, 1e9)
    keys.center_of_mass, keys.inertia = any(nil, nil, vec(0, 1e6)), any(nil, nil, vec(1e-12, 1e9))
    keys.velocity, keys.angular_velocity = vec(0, 0, 1e5), vec(0, 0, 1e5)
    keys.friction, keys.restitution = any(0, 1, 100), any(0, 1)
    keys.gravity_scale, keys.damping = any(-100, 1, 100), any(0, 1000)
    props[index] = world[shape](world, keys)
    local kind = any("hinge", "slider", "rope", nil)
    if kind then
      world[kind](world, {
        body = props[index],
        other = props[math.random(index) - 1],
        point = origin + vec(0, 1, 5000),
        spring = any(0, 30),
        damping = any(0, 1000),
      })
    end
  end
  for _ = 1, 8 do
    props[math.random(#props)]:apply_impulse(vec(0, 1e12), origin + vec(0, 1e5))
    world:step()
    local saved = world:snapshot()
    world:step()
    local hash = world:hash()
    world:restore(saved)
    world:step()
    assert.equal(hash, world:hash(), "seed " .. seed)
  end
end

yard.describe(describe, pending, "props at the ends of their ranges", function()
  it("leave a world that steps, can be saved, and replays", function()
    for seed = 1, 10 * SEEDS do
      play(seed)
    end
  end)
end)
