local Ghost = require "gait.tools.time.ghost"
local History = require "gait.tools.time.history"
local core = require "gait.core"
local gait = require "gait"
local shell = require "spec.shell"
local spec = require "gait.spec"

local function slab_at(world, height)
  local vertices = { { -9, height, -9 }, { -9, height, 9 }, { 9, height, 9 }, { 9, height, -9 } }
  return world:mesh { vertices = vertices, triangles = { { 1, 2, 3 }, { 1, 3, 4 } } }
end

describe("the rewind history", function()
  local function play(history, ticks)
    for _ = 1, ticks do
      history.world:step()
      history:record()
    end
  end

  --- More than a world keeps meshes for by itself.
  local function take_many_snapshots(world)
    for _ = 1, 70 do
      world:snapshot()
    end
  end

  it("gives back the very snapshots, while bodies move, rest, come and go", function()
    local world, boxes = gait.world {}, {}
    for i = 1, 12 do
      boxes[i] =
        world:box { center = { 3 * i, 0, 0 }, velocity = i % 4 == 0 and { 0, 1, 0 } or nil }
    end
    world:character { "humanoid" }
    local history, snapshots = History.new(world), {}
    for round = 1, 10 do
      if round % 3 == 0 then boxes[round]:remove() end
      if round % 3 == 1 then boxes[round].position = { 0, round, 9 } end
      if round == 5 then world:sphere { center = { 0, 0, 30 } } end
      play(history, 15)
      snapshots[history.last] = world:snapshot()
    end
    for number, snapshot in pairs(snapshots) do
      history:seek(number)
      assert.equal(snapshot, world:snapshot())
    end
  end)

  it("keeps one copy of bodies that do not change", function()
    local world = gait.world {}
    for i = 1, 1000 do
      world:box { center = { 3 * i, 0, 0 } }
    end
    local history = History.new(world, { bytes = 2 * #world:snapshot() })
    play(history, 300)
    assert.equal(1, history.first)
  end)

  it("keeps a removed mesh for as long as it reaches back to it, and no longer", function()
    local world = gait.world {}
    local slab = slab_at(world, 0)
    local hash, history = core.mesh_of(slab), History.new(world, { seconds = 2 })
    play(history, 30)
    slab:remove()
    play(history, 60)
    take_many_snapshots(world)
    history:seek(1)
    assert.equal(2, slab.triangle_count)
    history:seek(history.last)
    assert.is_true(slab.removed)
    play(history, 90)
    assert.is_false(core.has_mesh(world, hash))
  end)

  it("lets go of the meshes of a future that is abandoned, and of all when it is closed", function()
    local world = gait.world {}
    local first = slab_at(world, 0)
    local history, hashes = History.new(world), { core.mesh_of(first) }
    play(history, 20)
    hashes[2] = core.mesh_of(slab_at(world, 1))
    play(history, 20)
    history:seek(5)
    first:remove()
    take_many_snapshots(world)
    play(history, 1)
    assert.same(
      { true, false },
      { core.has_mesh(world, hashes[1]), core.has_mesh(world, hashes[2]) }
    )
    history:close()
    assert.is_false(core.has_mesh(world, hashes[1]))
    assert.same({}, core.record(world, "world").mesh_sources)
  end)

  describe("of a level that has been exported again", function()
    local folder, world, history, old

    before_each(function()
      local floor = { -20, -1, -20, 20, 0, 20 }
      folder = spec.folder()
      local path = folder:write("level.obj", shell.obj_of { floor })
      world = gait.load(path, { keep_models = true })
      history, old = History.new(world, { seconds = 3 }), core.mesh_of(world:bodies()[1])
      world:feed("key:w", 1)
      play(history, 120)
      folder:write("level.obj", shell.obj_of { floor, { -20, 0, -4, 20, 9, -3 } })
      assert(world:reload())
      play(history, 10)
      take_many_snapshots(world)
    end)

    after_each(function() folder.remove() end)

    it("goes back to before the export, into the new level, and frees the old in time", function()
      history:seek(11)
      assert.same({ 10, 24 }, { world.tick, world:bodies()[1].triangle_count })
      play(history, 250)
      take_many_snapshots(world)
      assert.near(-3 + world.player.radius, world.player.position.z, 0.02)
      assert.is_false(core.has_mesh(world, old))
    end)

    it("gives a ghost of the play before it, which outlasts the history", function()
      local ghost = Ghost.mark(history, 5, 120)
      history:close()
      folder:write(
        "level.obj",
        shell.obj_of { { -20, -1, -20, 20, 0, 20 }, { -20, 0, -3, 20, 9, -2 } }
      )
      assert.is_true(ghost.old[#ghost.old].z < -5 and ghost.new[#ghost.new].z > -3)
      assert(world:reload())
      assert(ghost:update(), ghost.fault)
      assert.near(-2 + world.player.radius, ghost.new[#ghost.new].z, 0.02)
    end)
  end)
end)
