local spec = require "gait.spec"
local watching = require "spec.net.proxies.watching"

local function reason_after(act)
  local network, client = watching.start { loss = 0, net = { bandwidth = 2e6 } }
  act(network.world, network)
  network:step(900, function() return client.reason end)
  return client.reason or "it has stayed", client
end

describe("a server", function()
  it("cannot make a client open a file that its scripts do not name", function()
    local folder <close> = spec.folder {
      ["private.obj"] = "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n",
    }
    local reason, client = reason_after(
      function(world) world:mesh { file = folder.path .. "/private.obj" } end
    )
    assert.matches("body 2 cannot be made here.*private.obj.*do not name", reason)
    assert.equal(1, #client.world:bodies())
  end)

  it("cannot give a client a script", function()
    local ability = require("gait").ability { name = "trojan", update = function() end }
    local reason = reason_after(function(world) world:character { abilities = { ability } } end)
    assert.matches("character 2 cannot be made here.*inline ability 'trojan'", reason)
  end)

  it("cannot make a client hold more than the bound", function()
    local reason, client = reason_after(function(world)
      for i = 1, 30 do
        world:box { center = { i, 9, 0 }, size = { 1, 1, 1 }, surface = { ("\0"):rep(900000) } }
      end
    end)
    assert.matches("would take over 512 MB", reason)
    assert.is_true(#client.world:bodies() < 20)
  end)

  it("is told by name of an object that is too large to send", function()
    local heights = {}
    for i = 1, 500 * 500 do
      heights[i] = -5
    end
    local reason = reason_after(
      function(world) world:heightfield { heights = heights, columns = 500 } end
    )
    assert.matches("body 2 cannot be made here: its mesh is too large", reason)
  end)
end)
