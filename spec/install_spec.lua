local lfs = require "lfs"
local shell = require "spec.shell"
local spec = require "gait.spec"

local cache = shell.read(shell.build .. "/CMakeCache.txt")
if cache:find "\nGAIT_SANITIZE:STRING=%a" then
  pending "an installed copy, which is not made from a build with sanitizers"
  return
end

describe("an installed copy that has been moved", function()
  local folder, prefix

  --- In a folder of its own, with nothing of the checkout on any path.
  local function run(...)
    return shell.must {
      "env",
      "-i",
      "-C",
      folder.path,
      "PATH=" .. prefix .. "/bin:" .. os.getenv "PATH",
      ...,
    }
  end

  setup(function()
    folder = spec.folder()
    prefix = folder.path .. "/moved"
    shell.must { "cmake", "--install", shell.build, "--prefix", folder.path .. "/first" }
    assert(os.rename(folder.path .. "/first", prefix))
  end)

  teardown(function() folder.remove() end)

  it("runs its own scenes, to the checkout's hash", function()
    local expected = shell.must { shell.build .. "/gait", "run", "--ticks", "60" }
    assert.equal(expected, run("gait", "run", "--ticks", "60"))
    assert.matches("^gait %d+%.%d+%.%d+$", run("gait", "--version"))
  end)

  it("gives stock Lua the module, with its scripts and rigs", function()
    local program = 'local world = require("gait").load "four_legged" world:step(9) '
      .. 'print(world.tick, require("gait.base.files").home)'
    local lua = "LUA_PATH="
      .. prefix
      .. "/share/lua/5.4/?.lua;"
      .. prefix
      .. "/share/lua/5.4/?/init.lua"
    local printed = run(lua, "LUA_CPATH=" .. prefix .. "/lib/lua/5.4/?.so", "lua5.4", "-e", program)
    assert.equal("9\t" .. prefix .. "/share/lua/5.4/gait/shipped", printed)
  end)

  it("finds Jolt, whose licence it carries", function()
    if not require("gait").world():can_have_props() then return pending "this build has no Jolt" end
    local scene = lfs.currentdir() .. "/spec/physics/jumble.lua"
    local expected = shell.must { shell.build .. "/gait", "run", scene, "--ticks", "60" }
    assert.equal(expected, run("gait", "run", scene, "--ticks", "60"))
    assert.matches("Jorrit Rouwe", shell.read(prefix .. "/share/doc/gait/Jolt-LICENSE"))
  end)

  it("finds its FBX converter", function()
    local file = require("spec.fbx.writer").new()
    file:cube "Floor"
    assert.matches("triangles +12", run("gait", "inspect", file:save(folder)))
  end)

  it("documents every command in its manual page and completion", function()
    for _, name in ipairs(require("gait.tools.command_line").names()) do
      assert.matches(".SS " .. name, shell.read(prefix .. "/share/man/man1/gait.1"), 1, true)
      assert.matches(name, shell.read(prefix .. "/share/bash-completion/completions/gait"), 1, true)
      assert.matches("Examples:\n   gait " .. name, run("gait", name, "--help"))
    end
  end)

  it("has a manual page that holds all of the program's help", function()
    local page = shell.read(prefix .. "/share/man/man1/gait.1"):gsub("\\&", ""):gsub("\\%-", "-")
    assert.matches(run("gait", "--help"), page, 1, true)
    for _, name in ipairs(require("gait.tools.command_line").names()) do
      assert.matches(run("gait", name, "--help"), page, 1, true)
    end
  end)

  it("builds the motor's example by pkg-config, without Lua, SDL or an importer", function()
    local build =
      'cc "$0/share/doc/gait/docs/examples/game_loop.c" $(pkg-config --cflags --libs gait-motor) -o loop'
    run("PKG_CONFIG_PATH=" .. prefix .. "/lib/pkgconfig", "sh", "-c", build, prefix)
    local libraries = "LD_LIBRARY_PATH=" .. prefix .. "/lib"
    assert.matches(
      "took off\ntick %d+: landed\nstands at height 0.3, 12 m on",
      run(libraries, "./loop")
    )
    for _, unwanted in ipairs { "lua", "SDL", "assimp" } do
      assert.not_matches("lib" .. unwanted, run(libraries, "ldd", "./loop"))
    end
  end)

  it("builds the example of a host's hooks, which plays from its own archive", function()
    local build =
      'cc "$0"/share/doc/gait/docs/examples/hooks.c $(pkg-config --cflags --libs gait) -o hooks'
    run("PKG_CONFIG_PATH=" .. prefix .. "/lib/pkgconfig", "sh", "-c", build, prefix)
    local printed = run("LD_LIBRARY_PATH=" .. prefix .. "/lib", "./hooks")
    assert.matches("^script: 600 characters\n[1-9]%d* jobs run, 0 blocks left$", printed)
  end)

  it("builds the rollback example by CMake, whose two worlds stay in step", function()
    run("cmake", "-G", "Ninja", "-S", prefix .. "/share/doc/gait/docs/examples", "-B", "examples")
    run("ninja", "-C", "examples", "rollback")
    assert.matches("^in step after %d%d rollbacks", run "examples/rollback")
  end)
end)
