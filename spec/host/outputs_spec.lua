local lfs = require "lfs"
local project = require "spec.mods.project"
local shell = require "spec.shell"

local LEVEL = "mtllib l.mtl\nusemtl w\n" .. shell.obj_of { { -9, -1, -9, 9, 0, 9 } }

describe("an output of the gait program", function()
  local folder

  before_each(
    function()
      folder = project.new {
        ["l.obj"] = LEVEL,
        ["l.mtl"] = "newmtl w\nmap_Kd wall.png\nnewmtl v\nmap_Kd roof.png\n",
        ["wall.png"] = "a texture",
        ["old.csv"] = "old",
        ["mods/m/mod.lua"] = project.script("mod", ""),
      }
    end
  )
  after_each(function() folder.remove() end)

  local function gait(...) return shell.gait(folder.path, ...) end

  --- The program is `$0`.
  local function sh(line)
    return shell.run { "env", "-C", folder.path, "sh", "-c", line, shell.build .. "/gait" }
  end

  local function contents() return sh("find . -type f -exec cksum {} + | sort").out end

  local function assert_refused(reason, ...)
    local before, result = contents(), gait(...)
    assert.equal(1, result.code)
    assert.matches(reason, result.err)
    assert.equal(before, contents())
  end

  it("never replaces what the scene reads, by any of its names", function()
    assert(lfs.link("wall.png", folder.path .. "/soft.png", true))
    assert(lfs.link(folder.path .. "/wall.png", folder.path .. "/hard.png"))
    for _, name in ipairs { "wall.png", "scenes/../wall.png", "WALL.png", "soft.png", "hard.png" } do
      assert_refused("wall.png, which the scene reads", "run", "l.obj", "--screenshot", name)
    end
    assert_refused("which the scene reads", "run", "--trace", "gait-tuning.lua")
  end)

  it("never replaces a file that play comes to read", function()
    local update = 'update = function(_, world) world:mesh { file = "../l.obj" } end'
    folder:write("scenes/late.lua", project.script("scene", update))
    assert_refused("which the scene reads", "run", "late", "--ticks", 1, "--screenshot", "wall.png")
  end)

  it("never replaces a material, a manifest or a script, even one that is not in use", function()
    assert(lfs.link("l.obj", folder.path .. "/link.csv", true))
    for _, name in ipairs { "l.mtl", "wall.png", "link.csv", "mods/m/mod.json", "mods/m/mod.lua" } do
      assert_refused("would write over it", "run", "--plot", name)
    end
  end)

  it("never replaces another output, or a file that is read-only", function()
    assert_refused("the output of %-%-trace", "run", "--trace", "a.txt", "--plot", "./A.txt")
    assert_refused("the output of %-%-spec", "run", "--trace", "a.lua", "--spec", "a.lua")
    assert.equal(0, gait("run", "--record", "golden.gaitplay").code)
    sh "chmod 444 golden.gaitplay old.csv"
    assert_refused("read%-only", "run", "--ticks", 1, "--record", "golden.gaitplay")
    assert_refused("read%-only", "run", "--trace", "old.csv")
  end)

  it("replaces an earlier one", function()
    assert.equal(0, gait("run", "--ticks", 3, "--trace", "old.csv").code)
    assert.equal(3, #shell.read_trace(folder.path .. "/old.csv"))
  end)

  it("may be standard output, even where that is added to a file", function()
    assert.equal(0, sh('"$0" run --ticks 1 --trace /dev/stdout >>old.csv').code)
    assert.matches("^oldtick,x.*\nhash=", shell.read(folder.path .. "/old.csv"))
  end)

  it("that cannot be written gives exit code 1, and leaves the earlier one", function()
    local before, result = contents(), sh 'ulimit -f 4; exec "$0" run --trace old.csv'
    assert.equal(1, result.code)
    assert.matches("old.csv: cannot be written", result.err)
    assert.equal(before, contents())
  end)

  it("gives exit code 1 if it is standard output and that is full", function()
    for _, command in ipairs { "run", "--version", "--help", "check --json", "inspect l.obj" } do
      local result = sh('"$0" ' .. command .. " >/dev/full")
      assert.equal(1, result.code, command)
      assert.matches("standard output cannot be written", result.err)
    end
  end)

  it("leaves no file behind when the program is killed", function()
    local update = "update = function(_, world) if world.tick == 9 then print 'playing' end end"
    folder:write("scenes/long.lua", project.script("scene", update))
    local before = contents()
    local result =
      sh [[{ "$0" run long --ticks 999999999 --trace old.csv --plot new.svg & echo $!; } |
      { read -r a; read -r b; echo "$a $b"; kill -9 "$(echo "$a$b" | tr -cd 0-9)"; cat; }]]
    assert.matches("playing", result.out)
    assert.equal(before, contents())
  end)
end)
