local spec = require "gait.spec"
local watching = require "spec.net.proxies.watching"

local CORNERS = { { 0, 0, 0 }, { 2, 0, 0 }, { 0, 2, 0 }, { 0, 0, 2 } }

local function add_every_shape(world)
  world:box { name = "box", center = { 5, 1, 0 }, size = { 1, 2, 3 }, color = { 1, 0, 0 } }
  world:sphere { name = "ball", center = { 10, 1, 0 }, radius = 0.7, layer = "glass" }
  world:cylinder { name = "pool", center = { 15, 1, 0 }, radius = 1, height = 1, trigger = true }
  world:hull { name = "rock", points = CORNERS, position = { 19.8, 0, -0.2 } }
  world:mesh {
    name = "sail",
    vertices = CORNERS,
    triangles = { { 2, 3, 4 } },
    position = { 24.8, 0, -0.2 },
  }
  world:heightfield {
    name = "hill",
    heights = { 1, 2, 3, 4 },
    columns = 2,
    position = { 29.7, 0, -0.4 },
  }
  world:beam { name = "rope", from = { 0, 3, 0 }, to = world:find "box" }
  world:character { "horse", name = "horse", position = { 35, 0, 0 } }
end

--- What a world has, and what rays find along the row of shapes.
local function contents(world)
  local found = {}
  for _, list in ipairs { world:bodies(), world:beams(), world:characters() } do
    for _, object in ipairs(list) do
      table.insert(found, ("%s %s"):format(object, object.color))
    end
  end
  for x = 5, 35, 5 do
    local hit = world:raycast({ x, 9, 0 }, { 0, -1, 0 }, 20, { triggers = true, characters = true })
    table.insert(found, ("%s %.1f"):format(hit.body and hit.body.layer, hit.distance))
  end
  return found
end

local function assert_same_contents(network, ticks)
  network:step(ticks or 90)
  for _, client in ipairs(network.clients) do
    assert.is_nil(client.reason)
    assert.same(contents(network.world), contents(client.world))
  end
end

describe("a client's objects", function()
  it("appear, change and go with the server's, also for one that joins late", function()
    local network = watching.start { duplication = 5, jitter = 40 }
    local world = network.world
    add_every_shape(world)
    assert_same_contents(network)
    world:find("box").size = { 2, 4, 2 }
    world:find("floor").color = { 0, 0.5, 1 }
    world:find("rock"):teleport { 19.6, 1, -0.2 }
    world:find("ball"):remove()
    network:join(watching.player_at { 3, 0, 20 })
    assert_same_contents(network)
    world:find("horse"):remove()
    world:find("box"):remove()
    assert_same_contents(network)
  end)

  it("lose what the server has taken out of the level", function()
    local network = watching.start { build = add_every_shape }
    network.world:find("hill"):remove()
    network.world:find("horse"):remove()
    network:join(watching.player_at { 3, 0, 20 })
    assert_same_contents(network)
  end)

  it("keep their handles, and the level costs no bandwidth", function()
    local function bytes_to_join(boxes)
      local network, client = watching.start {
        loss = 0,
        build = function(world)
          for i = 1, boxes do
            world:box { center = { i % 50, 3, -i // 50 }, size = { 1, 1, 1 }, moving = i % 2 == 0 }
          end
        end,
      }
      local floor = client.world:find "floor"
      network:step(60)
      assert.equal(floor, client.world:find "floor")
      return client:status().bytes_received
    end
    assert.equal(bytes_to_join(0), bytes_to_join(500))
  end)

  it("become the server's if its level was another", function()
    local worlds = 0
    local network = watching.start {
      build = function(world)
        worlds = worlds + 1
        if worlds == 1 then return add_every_shape(world) end
        for i = 1, 12 do
          world:sphere { center = { 3 * i, 4, 0 }, radius = 2 }
          world:character { "humanoid", position = { 3 * i, 0, 5 } }
        end
      end,
    }
    assert_same_contents(network)
  end)

  it("appear and go on the tick that is on show", function()
    local network, client = watching.start { loss = 0 }
    local made
    local function count(world) return #world:bodies() end
    watching.follow(
      network,
      client,
      120,
      count,
      function(shown, from) assert.equal(from, shown) end,
      function(tick)
        if tick == 31 then made = network.world:box { center = { 0, 1, 0 }, size = { 1, 1, 1 } } end
        if tick == 71 then made:remove() end
      end
    )
  end)

  it("follow a server that is restored", function()
    local network = watching.start { build = add_every_shape }
    local saved = network.world:snapshot()
    network.world:find("box"):remove()
    network.world:find("horse"):remove()
    network.world:box { center = { 5, 3, 0 }, size = { 1, 1, 1 }, velocity = { 0, 0, 1 } }
    network:step(20)
    network.world:restore(saved)
    network.world:sphere { center = { 10, 4, 0 }, radius = 1 }
    assert_same_contents(network, 150)
  end)

  it("catch up after more removals than the server remembers", function()
    local network, client = watching.start { build = add_every_shape }
    local world, receive = network.world, client.receive
    local first = world:box { center = { 5, 4, 0 }, size = { 1, 1, 1 } }
    network:step(60)
    client.receive = function() end
    network:step(40, function(tick)
      if tick == 2 then first:remove() end
      local made = {}
      for i = 1, 1000 do
        made[i] = world:sphere { center = { i, 50, 0 }, radius = 0.1 }
      end
      network:step()
      for i = #made, 1, -1 do
        made[i]:remove()
      end
    end)
    client.receive = receive
    assert_same_contents(network, 600)
  end)

  it("load a mesh from the project's own copy of its file", function()
    local folder <close> = spec.folder {
      ["ramp.obj"] = "v 0 0 -1\nv 9 3 -1\nv 0 0 9\nf 1 2 3\n",
      ["scene.lua"] = [[
        return require("gait").scene {
          setup = function(world) world:box { center = { 0, -0.5, 0 }, size = { 99, 1, 99 } } end,
          update = function(_, world) if world.tick == 30 then world:mesh { file = "ramp.obj" } end end,
        }]],
    }
    local network =
      spec.network { scene = folder.path .. "/scene.lua", spawn = watching.player_at { 0, 0, 20 } }
    network:join()
    assert_same_contents(network)
    assert.equal(2, #network.world:bodies())
  end)
end)
