-- Gait in other people's programs. spec/c/host/ tests the hooks.
local gait = require "gait"
local shell = require "spec.shell"
local spec = require "gait.spec"

describe("stock Lua in another floating-point mode", function()
  local set_disturbed = require "spec.float_mode"

  --- The spec does no arithmetic of its own in here.
  local function play(options)
    local world = gait.load "playground"
    local wall = world:box(options.wall)
    local hero = world:character(options.hero)
    hero:set_input(options.input)
    world:step(30)
    wall.velocity, wall.angular_velocity = options.push, options.spin
    hero:impulse(options.push)
    hero:teleport(options.place)
    hero.yaw, hero.motor.step_height, hero.motor.max_slope = options.yaw, 0.7, 44.1
    world:feed("mouse:x", options.yaw)
    world:restore(world:snapshot())
    world:step(30)
    local hit = world:raycast(options.place, options.down, 100)
    return { world:hash(), hit.distance, hero:joint("hand_r").x }
  end

  it("gets the same bits, and keeps its mode", function()
    local options = {
      wall = {
        center = { 1.1, 1, 9.3 },
        size = { 2.3, 2, 0.7 },
        rotation = gait.quat({ 1, 2, 3 }, 33.3),
        moving = true,
      },
      hero = {
        "humanoid",
        rig = "humanoid",
        position = { 0.1, 0.3, 11.7 },
        yaw = 10.1,
        speed = 3.3,
      },
      input = { forward = 0.7, horizontal = 0.1 },
      push = { 0.1, 0, 0.3 },
      spin = { 0, 7.7, 0 },
      place = { 0.7, 1.1, 10.9 },
      down = { 0.1, -1, 0.3 },
      yaw = 77.7,
    }
    local expected = play(options)
    set_disturbed(true)
    local mode = set_disturbed(true)
    local _, found = pcall(play, options)
    assert.equal(mode, set_disturbed(false))
    assert.same(expected, found)
  end)
end)

if shell.read(shell.build .. "/CMakeCache.txt"):find "\nGAIT_SANITIZE:STRING=%a" then
  pending "what the C library links, which a sanitizer changes"
  return
end

describe("the C library", function()
  local lib, hashes = shell.build .. "/lib"
  setup(function() hashes = shell.must { shell.build .. "/bin/same_bits" } end)

  it("exports only its own interface, and needs only the system's C library", function()
    for _, file in ipairs { lib .. "/libgait.so", lib .. "/libgait-motor.so" } do
      local exported = shell.must { "nm", "-D", "--defined-only", "--format=just-symbols", file }
      assert.matches("gait_set_allocator", exported)
      for name in exported:gmatch "%S+" do
        assert.matches("^gait_", name)
      end
      for needed in shell.must({ "objdump", "-p", file }):gmatch "NEEDED +(%S+)" do
        assert.is_truthy(needed:find "^lib[cm]%.so" or needed:find "^ld%-", needed)
      end
    end
  end)

  it("leaves memory to the platform layer, and inexact functions unused", function()
    local forbidden = {}
    for name in ("malloc calloc realloc reallocarray free aligned_alloc strdup fork"):gmatch "%S+" do
      forbidden[name] = true
    end
    for name in
      ("sin cos sincos tan asin acos atan atan2 exp exp2 log log2 log10 pow hypot cbrt"):gmatch "%S+"
    do
      forbidden[name], forbidden[name .. "f"] = true, true
    end
    local words = { "env", "-C", shell.build, "nm", "-uA" }
    for object in shell.read(shell.build .. "/compile_commands.json"):gmatch " %-o (src/%S+)" do
      local layer = object:match "^src/([^/]+)"
      local outside = layer == "host" or layer == "converter"
      if not (outside or object:find "/memory%.c" or object:find "/operator_new") then
        words[#words + 1] = object
      end
    end
    local used, found = shell.must(words), {}
    assert.matches("U memory_free", used)
    for file, name in used:gmatch "([^/\n]+)%.o: +U (%S+)" do
      if forbidden[name] then found[#found + 1] = file .. " calls " .. name end
    end
    assert.same({}, found)
  end)

  for package, version in pairs { luajit = "5.1", ["lua5.3"] = "5.3", ["lua5.4"] = "5.4" } do
    it("runs beside the host's own " .. package, function()
      local folder <close> = spec.folder()
      local build =
        [[cc -Ispec/c -Isrc/include spec/c/host/beside_lua.c "$1/spec/c/host/libgait_play.a" \
        $(pkg-config --cflags --libs $0) -L"$1/lib" -Wl,-rpath,"$1/lib" -lgait -lm -o "$2/game"]]
      shell.must { "sh", "-c", build, package, shell.build, folder.path }
      local expected = hashes:match "(%x+) playground" .. " Lua " .. version
      assert.equal(expected, shell.must { folder.path .. "/game" })
    end)
  end

  it("gives the same bits in a German locale, from a folder with only what a game ships", function()
    local folder <close> = spec.folder()
    local path = folder.path
    shell.must { "localedef", "-i", "de_DE", "-f", "ISO-8859-1", path .. "/comma" }
    shell.must { "cp", lib .. "/libgait.so.0", shell.build .. "/bin/same_bits", path }
    shell.must { "find", lib .. "/gait", "-iname", "*jolt.so", "-exec", "cp", "{}", path, ";" }
    local run = 'cd "$0" && LOCPATH=$PWD LC_ALL=comma LD_LIBRARY_PATH=$PWD ./same_bits disturbed'
    assert.equal(hashes, shell.must { "sh", "-c", run, path })
  end)
end)
