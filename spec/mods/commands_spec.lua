local json = require "dkjson"
local lfs = require "lfs"
local project = require "spec.mods.project"
local shell = require "spec.shell"
local spec = require "gait.spec"

describe("gait check", function()
  it("prints a line for each finding, and exits 1 only for errors", function()
    local folder <close> =
      project.new { ["scenes/main.lua"] = project.scene 'abilities = { "quick_stop", "jump" }' }
    local warned = shell.gait(folder.path, "check")
    assert.equal(0, warned.code)
    assert.matches("^scenes/main.lua:4: warning: [^\n]*\n$", warned.out)

    folder:write('scripts/lib/a "b".lua', "\nreturn {")
    local failed = shell.gait(folder.path, "check", "--json")
    assert.equal(1, failed.code)
    local finding = json.decode(failed.out)[2]
    assert.same(
      { 'scripts/lib/a "b".lua', 2, "error" },
      { finding.file, finding.line, finding.level }
    )
    assert.matches("1 error and 1 warning", failed.err)
  end)

  it("gives an empty list for a clean scene, and does not pass what is not there", function()
    local folder <close> = spec.folder {}
    assert.same({}, (json.decode(shell.gait(folder.path, "check", "playground", "--json").out)))
    assert.equal(1, shell.gait(folder.path, "check").code)
    assert.equal(1, shell.gait(folder.path, "check", ".").code)
    assert.equal(1, shell.gait(folder.path, "check", "missing.lua").code)
    assert.equal(2, shell.gait(folder.path, "check", "--nope").code)
  end)
end)

describe("gait run", function()
  it("takes a mod", function()
    local function hash(...)
      return assert(shell.gait(".", "run", "adventure", "--ticks", 1, ...).out:match "hash=%x+")
    end
    assert.not_equal(hash(), hash("--mod", "examples/mods/air_dash"))
  end)
end)

describe("gait new", function()
  local folder, game

  before_each(function()
    folder = spec.folder {}
    game = folder.path .. "/my 'gäme'"
    assert.equal(0, shell.gait(folder.path, "new", "project", "my 'gäme'").code)
  end)

  after_each(function() folder:remove() end)

  it("makes one of each kind, which check finds clean and whose specs pass", function()
    for kind in ("mod movement ability view input scene"):gmatch "%a+" do
      assert.equal(0, shell.gait(game, "new", kind, "my-" .. kind).code)
    end
    local tested = shell.gait(game, "test")
    assert.matches("9 successes / 0 failures / 0 errors", tested.out)
    assert.equal(0, tested.code)
    local checked = shell.gait(game, "check")
    assert.same({ 0, "" }, { checked.code, checked.out })
    local library = json.decode(shell.read(game .. "/.luarc.json"))["workspace.library"][1]
    assert.is_truthy(lfs.attributes(library .. "/gait/types/gait.lua"))
  end)

  it("makes a .busted that finds Gait", function()
    local settings = dofile(game .. "/.busted")._all
    assert.is_truthy(package.searchpath("gait.spec", settings.lpath))
    assert.is_truthy(package.searchpath("gait.core", settings.cpath))
  end)

  it("never writes over a file, and then makes none", function()
    local mine = folder:write("my 'gäme'/spec/views/eye_spec.lua", "-- mine")
    assert.equal(1, shell.gait(game, "new", "view", "eye").code)
    assert.equal("-- mine", shell.read(mine))
    assert.is_nil(lfs.attributes(game .. "/scripts/views"))
    assert.equal(1, shell.gait(folder.path, "new", "project", "my 'gäme'").code)
  end)

  it(
    "refuses a name that is a path or a shipped script's, and a folder that is no project",
    function()
      assert.equal(2, shell.gait(game, "new", "ability", "../x").code)
      assert.equal(2, shell.gait(game, "new", "hat", "x").code)
      assert.matches("shipped", shell.gait(game, "new", "ability", "Jump").err)
      assert.matches("not a project", shell.gait(folder.path, "new", "ability", "x").err)
    end
  )
end)

describe("gait test", function()
  it("hands its arguments to busted, and exits 1 however many specs fail", function()
    local folder <close> = spec.folder {
      ["spec/a_spec.lua"] = [[it("one", error) it("two", error) it("good", function() require "gait" end)]],
    }
    assert.equal(1, shell.gait(folder.path, "test").code)
    assert.equal(0, shell.gait(folder.path, "test", "--filter", "good").code)
  end)
end)
