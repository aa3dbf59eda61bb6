local lfs = require "lfs"
local project = require "spec.mods.project"
local spec = require "gait.spec"

describe("the files that a script names", function()
  local TRIANGLE = "v 0 5 0\nv 1 5 0\nv 0 5 1\nf 1 2 3\n"

  --- The faults from an ability at `path` that runs `code` once.
  local function faults_of(path, code, prepare)
    local outside <close> = spec.folder { ["far.obj"] = TRIANGLE }
    local folder <close> = project.new {
      ["near.obj"] = TRIANGLE,
      ["mods/m/own.obj"] = TRIANGLE,
      ["scenes/main.lua"] = project.scene 'abilities = { "build" }',
      [path .. "/abilities/build.lua"] = project.script(
        "ability",
        ("on_start = function(self, c) local world = c.world %s end"):format(
          code:gsub("OUTSIDE", outside.path)
        )
      ),
    }
    if prepare then prepare(folder.path, outside.path) end
    local world, _, faults = project.load(folder)
    world:step(2)
    assert.equal(#faults == 0 and 2 or 1, #world:bodies())
    return table.concat(faults)
  end

  it("may be in a mod's own folder, or in a script's project", function()
    assert.equal("", faults_of("mods/m/scripts", 'return world:mesh { file = "../../own.obj" }'))
    assert.equal("", faults_of("scripts", 'world:mesh { file = "../../near.obj" }'))
  end)

  for sentence, code in pairs {
    ["by a relative path"] = 'world:mesh { file = "../../../../near.obj" }',
    ["by an absolute path"] = 'world:mesh { file = "OUTSIDE/far.obj" }',
    ["in a tail call"] = 'return world:mesh { file = "OUTSIDE/far.obj" }',
    ["as a rig"] = 'world:character { rig = "OUTSIDE/far.obj" }',
  } do
    it(
      "may not leave a mod " .. sentence,
      function()
        assert.matches("only files inside its own folder", faults_of("mods/m/scripts", code))
      end
    )
  end

  it("may not leave a mod through an observer, which has no line of the mod's above it", function()
    local code = 'c:on("go", world.mesh) c:emit("go", world, { file = "OUTSIDE/far.obj" })'
    assert.matches("outside the project", faults_of("mods/m/scripts", code))
  end)

  it("may not leave a mod by a link", function()
    local function link(inside, outside) assert(lfs.link(outside, inside .. "/mods/m/out", true)) end
    assert.matches(
      "only files inside its own folder",
      faults_of("mods/m/scripts", 'world:mesh { file = "../../out/far.obj" }', link)
    )
  end)

  it("may leave the project only from a scene", function()
    local code = 'world:mesh { file = "OUTSIDE/far.obj" }'
    assert.matches("outside the project", faults_of("scripts", code))
    local outside <close> = spec.folder { ["far.obj"] = TRIANGLE }
    local folder <close> = project.new {
      ["scenes/main.lua"] = project.scene('"walker"', (code:gsub("OUTSIDE", outside.path))),
    }
    assert.equal(2, #project.load(folder):bodies())
  end)

  it("do not include a module that a mod links to from outside", function()
    local folder <close> = project.new {
      ["private.lua"] = "return 1",
      ["mods/m/scripts/own.lua"] = "return 2",
      ["mods/m/mod.lua"] = 'require "linked"',
    }
    assert(
      lfs.link(folder.path .. "/private.lua", folder.path .. "/mods/m/scripts/linked.lua", true)
    )
    assert.error_matches(function() project.load(folder) end, "a link to a file outside the mod")
  end)
end)
