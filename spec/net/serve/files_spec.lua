local Lan = require "spec.net.serve.lan"
local assets = require "gait.authoring.models.assets"
local core = require "gait.core"
local project = require "spec.mods.project"
local shell = require "spec.shell"
local spec = require "gait.spec"
local tuning = require "gait.world.tuning"

local WALKER, TUNING = "scripts/characters/walker.lua", "gait-tuning.lua"

local function walker(speed)
  return project.script(
    "character",
    'movement = "adventure", abilities = { "jump" }, speed = ' .. speed
  )
end

local function tuned(speed)
  return ("-- Gait's tuning.\nreturn { motor = { speed = %d } }"):format(speed)
end

local function level(width)
  return {
    ["level.obj"] = shell.obj_of { { -width, -1, -9, width, 0, 9 } },
    ["scenes/main.lua"] = Lan.SCENE:gsub("world:box %b{}", 'world:mesh { file = "../level.obj" }'),
  }
end

--- Why a client with the second files cannot join a server with the first, without its folder's path.
local function refusal(theirs, own)
  local server <close>, client = Lan.project(theirs), Lan.project(own)
  local lan <close> = Lan.serve(server)
  local failure = lan:join(client):failure()
  client.remove()
  assert.equal(failure and 0 or 1, #lan.world:players())
  return failure
    and (failure:gsub(client.path:gsub("%p", "%%%0") .. "/", ""):match ":\n(.*)" or failure)
end

describe("a client whose files differ", function()
  local JUMP, MOD = "scripts/abilities/jump.lua", "mods/moon/mod.lua"
  local jump, mod = shell.read(JUMP), project.script("mod", "")

  it("is told which script, level or mod", function()
    local differs = ": it differs from the server's"
    assert.equal(WALKER .. differs, refusal({ [WALKER] = walker(3) }, { [WALKER] = walker(4) }))
    assert.matches("level.obj" .. differs .. "$", refusal(level(9), level(8)))
    assert.equal(
      "scenes/main.lua" .. differs,
      refusal({}, { ["scenes/main.lua"] = Lan.SCENE .. "--" })
    )
    assert.equal(MOD .. differs, refusal({ [MOD] = mod }, { [MOD] = mod .. "--" }))
    assert.equal("the server has the mod 'moon', and you do not", refusal({ [MOD] = mod }, {}))
    assert.equal(
      "mods/moon/mod.json: the server does not have this mod",
      refusal({}, { [MOD] = mod })
    )
  end)

  it("is told of a script that stands in for a shipped one, at either end", function()
    assert.equal(
      JUMP .. ": the server has this file, and you do not",
      refusal({ [JUMP] = jump }, {})
    )
    assert.equal(JUMP .. ": the server does not have this file", refusal({}, { [JUMP] = jump }))
  end)

  it(
    "joins if only line endings, a byte-order mark, a name's case or unused files differ",
    function()
      local own = level(9)
      own["scripts/abilities/unused.lua"], own[WALKER] = "?", false
      own["scripts/characters/Walker.lua"] = "\xEF\xBB\xBF" .. walker(3):gsub("\n", "\r\n")
      own["level.obj"] = own["level.obj"]:gsub("\n", "\r\n")
      local theirs = level(9)
      theirs[WALKER] = walker(3)
      assert.is_nil(refusal(theirs, own))
    end
  )

  it("is told the server's scene, if it has loaded another", function()
    local folder <close> = Lan.project { ["scenes/other.lua"] = Lan.SCENE .. "--" }
    local lan <close> = Lan.serve(folder)
    local failure = lan:join(folder.path .. "/scenes/other.lua"):failure()
    assert.matches("the server plays scenes/main.lua, not scenes/other.lua", failure)
  end)
end)

describe("a save on the server", function()
  local function save(lan, folder, name, text)
    local reloads = lan.world.reloads
    folder:write(name, text)
    lan:step_until("the server to reload", function() return lan.world.reloads > reloads end)
    lan:step(30)
  end

  it("of the tuning reaches every client, whose own file is not used or written", function()
    local theirs <close> = Lan.project { [TUNING] = tuned(5) }
    local own <close> = Lan.project { [TUNING] = tuned(9) }
    local lan <close> = Lan.serve(theirs)
    local client = lan:join(own)
    assert.equal(5, client.world.player.motor.speed)
    save(lan, theirs, TUNING, tuned(6))
    assert.equal(6, client.world.player.motor.speed)
    assert.equal(6, lan:join(own).world.player.motor.speed)
    assert.error_matches(
      function() tuning.set(client.world.player.motor, "speed", 1) end,
      "the server's"
    )
    assert.is_nil((tuning.save(client.world)))
    save(lan, theirs, TUNING, "return {}")
    assert.equal(3, client.world.player.motor.speed)
    assert.equal(tuned(9), shell.read(own.path .. "/" .. TUNING))
  end)

  it(
    "of a script is reloaded by a client whose copy matches, and by another once it does",
    function()
      local theirs <close> = Lan.project()
      local own <close> = Lan.project()
      local lan <close> = Lan.serve(theirs)
      local near, far = lan:join(theirs), lan:join(own)
      save(lan, theirs, WALKER, walker(7))
      lan:step(120)
      assert.same(
        { 7, 1, 0 },
        { near.world.player.motor.speed, near.world.reloads, far.world.reloads }
      )
      assert.same({}, near.reports)
      assert.same({ own.path .. "/" .. WALKER .. ": it differs from the server's" }, far.reports)
      own:write(WALKER, walker(8))
      lan:step(30)
      assert.equal(0, far.world.reloads)
      assert.matches("walker.lua: .* so it is not reloaded", far.mismatch)
      own:write(WALKER, (walker(7):gsub("\n", "\r\n")))
      lan:step(30)
      assert.same({ 7 }, { far.world.player.motor.speed, far.mismatch })
    end
  )

  it("of the scene changes the level for those who are there, and for those who come", function()
    local folder <close> = Lan.project()
    local lan <close> = Lan.serve(folder)
    local early = lan:join(folder)
    local more = 'size = { 300, 1, 300 } }; world:box { name = "wall", center = { 0, 1, -3 }, size = { 20, 2, 1 } }'
      .. '; world:label { text = "Stop" }'
    save(lan, folder, "scenes/main.lua", (Lan.SCENE:gsub("size = { 400, 1, 400 } }", more)))
    for _, client in ipairs { early, (lan:join(folder)) } do
      lan:step(30)
      local corrections = client:status().corrections
      client.world:feed("key:w", 1)
      lan:step(120)
      assert.near(-2.5 + client.world.player.radius, client.world.player.position.z, 0.05)
      assert.equal(corrections, client:status().corrections)
      assert.same({ 2, 1 }, { #client.world:bodies(), #client.world:labels() })
      assert.same({}, client.reports)
    end
    assert.equal(2, #early.world:characters())
  end)

  it("that is broken is reported there, and changes nothing", function()
    local folder <close> = Lan.project()
    local lan <close> = Lan.serve(folder)
    local client = lan:join(folder)
    folder:write(WALKER, "return {")
    lan:step(180)
    assert.matches("walker.lua:1:", lan.faults[1])
    assert.same({ 1, 0, 3 }, { #lan.faults, client.world.reloads, client.world.player.motor.speed })
    assert.is_nil(client:failure())
  end)
end)

describe("a server cannot have a client open a file", function()
  local GLB = shell.read(shell.build .. "/lib/gait/rigs/horse.glb")
  local OBJ = shell.obj_of { { 5, 0, 5, 6, 1, 6 } }

  it("that its own scripts do not name, in its project or outside it", function()
    local outside <close> = spec.folder { ["secret.glb"] = GLB, ["secret.obj"] = OBJ }
    local own <close> = Lan.project { ["secret.glb"] = GLB, ["secret.obj"] = OBJ }
    local theirs <close> = Lan.project { ["secret.glb"] = GLB, ["secret.obj"] = OBJ }
    for _, folder in ipairs { outside, theirs } do
      for key, add in pairs { rig = "character", file = "mesh" } do
        local lan <close> = Lan.serve(theirs)
        local client = lan:join(own)
        lan.world[add](
          lan.world,
          { [key] = folder.path .. (key == "rig" and "/secret.glb" or "/secret.obj") }
        )
        lan:step(90)
        assert.matches("secret.* which this client's own scripts do not name", client:failure())
        local record = core.record(client.world)
        for path in pairs(assets.stamps(record)) do
          assert.not_matches("secret", path)
        end
      end
    end
  end)

  it("by a name that climbs out of a folder that it may use", function()
    local folder <close> = Lan.project { ["mods/moon/mod.lua"] = project.script("mod", "") }
    local lan <close> = Lan.serve(folder)
    local world = lan:join(folder).world
    for _, rig in ipairs {
      { shipped = "../secret" },
      { path = "gait:rigs:../horse.glb" },
      { path = "mod:moon:../../../walker" },
      { shipped = "horse", clips = { { path = "../secret.glb" } } },
      { shipped = "horse", props = { { path = "../secret.glb", joint = "head" } } },
    } do
      rig.clips, rig.props = rig.clips or {}, rig.props or {}
      assert.error_matches(
        function() core.spawn(world, { rig = rig, animator = false }, {}) end,
        "do not name"
      )
    end
  end)

  it("through a tuned parameter that the scene takes for a path", function()
    local outside <close> = spec.folder { ["secret.obj"] = OBJ }
    local files = level(9)
    files["scenes/main.lua"] = files["scenes/main.lua"]:gsub('"../level.obj"', "self.file"):gsub(
      "setup = function%(world%)",
      'params = { file = "../level.obj" }, setup = function(world, self)'
    )
    local folder <close> = Lan.project(files)
    local lan <close> = Lan.serve(folder)
    local client = lan:join(folder)
    tuning.follow(
      client.world,
      { [""] = { ["scenes/main"] = { file = outside.path .. "/secret.obj" } } }
    )
    folder:write("scenes/main.lua", files["scenes/main.lua"] .. "--")
    lan:step(180)
    assert.matches("secret.obj.* which this client's own scripts do not name", client.mismatch)
  end)

  it("by listing it among its own", function()
    local folder <close> = Lan.project { ["secret.txt"] = "x" }
    local lan <close> = Lan.serve(folder)
    local client = lan:join(folder)
    local listed =
      { { "secret.txt", 1 }, { folder.path .. "/secret.txt", 1 }, { "mod:x:../../secret.txt", 1 } }
    local read_file, opened = core.read_file, {}
    finally(function() core.read_file = read_file end)
    function core.read_file(path, ...)
      opened[#opened + 1] = path
      return read_file(path, ...)
    end
    lan.server.topics:publish("later_files", listed)
    lan:step(120)
    assert.equal(1, client.theirs["secret.txt"])
    assert.not_matches("secret", table.concat(opened))
  end)

  it("though it may use a model that the scene names only for later", function()
    local text = Lan.SCENE
      :gsub(
        "self.updates = self.updates %+ 1",
        'if world.tick == 100 then world:character { name = "pony", rig = "../pony.glb", position = { 4, 0, 0 } } end'
      )
      :gsub("update = function%(self%)", "update = function(self, world)")
    local theirs <close> = Lan.project { ["scenes/main.lua"] = text, ["pony.glb"] = GLB }
    local own <close> = Lan.project { ["scenes/main.lua"] = text, ["pony.glb"] = GLB }
    local lan <close> = Lan.serve(theirs)
    local client = lan:join(own)
    lan:step(150)
    assert.is_not_nil(client.world:find("pony"):joint "head")
  end)
end)

describe("a client leaves a server whose message makes no sense:", function()
  for topic, items in pairs {
    tuning = { { 1, 2, 3 } },
    files = { 7 },
    later_files = { { {} } },
    scene = {},
  } do
    it(topic, function()
      local folder <close> = Lan.project()
      local lan <close> = Lan.serve(folder)
      local client = lan:join(folder)
      lan.server.topics:publish(topic, items)
      lan:step(30)
      assert.matches("makes no sense$", client:failure())
    end)
  end
end)
