local Profiler = require "gait.world.profiler"
local gait = require "gait"
local spec = require "gait.spec"

describe("a profiler", function()
  local function watching(watch)
    local ability = gait.ability { name = "looker", start = "manual", watch = watch }
    local hero, world = spec.character({ abilities = { ability } }, "wall")
    local profiler = Profiler.new(world)
    profiler.subject = hero
    profiler:switch(true)
    world:step()
    return profiler, world
  end

  local function draws(_, character)
    local world = character.world
    world:draw_line(character.position, character.up, character.up)
    world:draw_sphere(character.position, 2)
    world:draw_text(character.position, 42)
    character:plot("tick", world.tick)
  end

  it("sees each cast as far as it got, and whose it is", function()
    local profiler = watching(function(_, character)
      character.world:raycast({ 0, 1, 0 }, { 0, 0, -1 }, 10)
      character.world:spherecast({ 0, 1, 0 }, 0.25, { 0, 1, 0 }, 3)
      character:ground_at(1, 0, 2)
      character:cast({ 0, 0, -1 }, 10)
    end)
    local ray, sphere, ground, sweep = table.unpack(profiler.marks)
    assert.near(0, ray.to:distance { 0, 1, -2 }, 1e-4)
    assert.same({ "looker", true }, { ray.by.name, ray.found })
    assert.same({ 4, 0.25, false }, { sphere.to.y, sphere.radius, sphere.found })
    assert.near(0, ground.to:distance { 1, 0, 0 }, 1e-4)
    assert.near(-2 + 0.35, sweep.to.z, 0.01)
  end)

  it("sees probes and sweeps in the character's own frame", function()
    local profiler = watching(function(_, character)
      character:probe(0, 1, 0, 0, 0, 10)
      character:sweep(0, 0.1, 0, 3, 0, 0)
    end)
    local ray, sweep = table.unpack(profiler.marks)
    assert.near(0, ray.to:distance { 0, 1, -2 }, 0.01)
    assert.near(3, sweep.to.x, 1e-4)
    assert.same({ true, false }, { ray.found, sweep.found })
  end)

  it("sees what scripts draw and plot", function()
    local profiler, world = watching(draws)
    assert.equal(gait.vec(0, 1, 0), profiler.marks[1].to)
    assert.same({ 2, "42" }, { profiler.marks[2].radius, profiler.marks[3].text })
    assert.near(world.tick, profiler.plots.tick, 1)
    assert.is_nil(profiler.mistake)
  end)

  it("charges the script that takes the time", function()
    local busy = gait.ability {
      name = "busy",
      start = "manual",
      on_start = function()
        -- A global would go through busted's environment, which is slow enough to wake the guard.
        local total = 0
        for i = 1, 1000000 do
          total = total + i
        end
        return total
      end,
    }
    local caller = gait.ability {
      name = "caller",
      start = "manual",
      watch = function(_, character) character:start "busy" end,
    }
    -- Costs are by the wall clock, so the caller is judged on the try that was least disturbed.
    local least = { ["ability busy"] = math.huge, ["ability caller"] = math.huge }
    for _ = 1, 3 do
      local hero, world = spec.character { abilities = { busy, caller } }
      local profiler = Profiler.new(world)
      profiler:switch(true)
      hero:stop "busy"
      world:step()
      for script, cost in pairs(least) do
        least[script] = math.min(cost, profiler.costs[script])
      end
    end
    assert.is_true(least["ability busy"] > least["ability caller"])
  end)

  it("changes no hash, even where a drawing call is wrong", function()
    local function wrong(self, character)
      draws(self, character)
      character.world:draw_line(character.position, "up")
      character:impulse(1, 0, 0)
    end
    local profiler, watched = watching(wrong)
    local other, unwatched = watching(wrong)
    other:switch(false)
    watched:step(10)
    unwatched:step(10)
    assert.equal(unwatched:hash(), watched:hash())
    assert.matches("profiler_spec.lua:%d+: .*the line's end", profiler.mistake)
  end)

  it("is not needed for drawing, which then makes no garbage", function()
    local point = gait.vec(0, 1, 0)
    local profiler, world = watching(function(_, character)
      character.world:draw_line(point, point)
      character:plot("one", 1)
    end)
    profiler:switch(false)
    assert.equal(0, spec.garbage(world))
  end)
end)
