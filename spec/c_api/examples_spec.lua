local lfs = require "lfs"
local shell = require "spec.shell"
local spec = require "gait.spec"

local WARNINGS = "-Wall -Wextra -Wshadow -pedantic -Werror -Isrc/include"

local function sh(format, ...) return shell.must { "sh", "-c", format:format(...) } end

describe("C programs", function()
  local folder

  setup(function() folder = spec.folder() end)
  teardown(function() folder.remove() end)

  it("can include any one header, in C11 and in C++11", function()
    local sources = {}
    for name in lfs.dir "src/include/gait" do
      if name:find "%.h$" then
        folder:write(name .. ".c", ("#include <gait/%s>\n"):format(name))
        sources[#sources + 1] = folder.path .. "/" .. name .. ".c"
      end
    end
    assert.is_true(#sources > 10)
    for _, compiler in ipairs {
      "gcc -std=c11",
      "clang -std=c11",
      "g++ -x c++ -std=c++11",
      "clang++ -x c++ -std=c++11",
    } do
      sh("%s %s -fsyntax-only %s", compiler, WARNINGS, shell.line(sources))
    end
  end)

  it("run as the manual has them", function()
    local program =
      "#include <assert.h>\n#include <gait/world.h>\n#include <stdio.h>\nint main(void) {\n"
    for code in shell.read("docs/embedding.md"):gmatch "```c\n(.-)```" do
      program = program .. code
    end
    assert.matches("gait_world_destroy", program)
    folder:write("manual.c", program .. "}\n")
    local cache = shell.read(shell.build .. "/CMakeCache.txt")
    local sanitizers, libraries = cache:match "\nGAIT_SANITIZE:STRING=(%S+)", shell.build .. "/lib"
    local path = folder.path .. "/manual"
    sh(
      "%s -std=c11 %s %s %s",
      cache:match "\nCMAKE_C_COMPILER:%w+=([^\n]+)",
      WARNINGS,
      sanitizers and "-fsanitize=" .. sanitizers or "",
      shell.line { path .. ".c", "-o", path, "-L" .. libraries, "-lgait", "-Wl,-rpath," .. libraries }
    )
    assert.equal("", shell.must { path })
  end)

  it(
    "keep two worlds in step by rolling back",
    function() assert.matches("^in step after %d%d", shell.must { shell.build .. "/bin/rollback" }) end
  )

  describe("with their own level and renderer", function()
    local printed, picture

    setup(function()
      local path = folder.path .. "/engine.bmp"
      -- A graphics driver that is unloaded looks as if it had leaked.
      printed = shell.must {
        "env",
        "SDL_VIDEODRIVER=offscreen",
        "ASAN_OPTIONS=detect_leaks=0",
        shell.build .. "/bin/engine",
        270,
        path,
      }
      picture = shell.read(path)
    end)

    it("roll back a character that rides a platform, and not the platform", function()
      local before, platform =
        printed:match "before the rollback: hero at %((.-),[^\n]* riding, platform at (%S+)"
      local after, still =
        printed:match "after the rollback: hero at %((.-),[^\n]*%), platform at (%S+)"
      assert(before and after, printed)
      assert.is_true(tonumber(before) > 3 and tonumber(after) < 2)
      assert.equal(platform, still)
    end)

    it("draw its skin in the middle of the camera's picture", function()
      local start, _, width, height = string.unpack("<I4I4i4i4", picture, 11)
      local middle, elsewhere = 0, 0
      for y = 0, height - 1, 2 do
        for x = 0, width - 1, 2 do
          local blue, green, red = string.unpack("BBB", picture, start + 3 * (y * width + x) + 1)
          local is_shirt = red > 120 and red > 1.7 * green and green > blue
          if is_shirt and math.abs(x - width / 2) < width / 8 then
            middle = middle + 1
          elseif is_shirt then
            elsewhere = elsewhere + 1
          end
        end
      end
      assert.is_true(middle > 100, middle .. " pixels of its shirt")
      assert.equal(0, elsewhere)
    end)
  end)
end)
