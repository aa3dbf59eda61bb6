-- Files and programs, for specs that use Gait from outside.
local lfs = require "lfs"
local system = require "system"

local shell = {}

shell.root = lfs.currentdir()
shell.build = shell.root .. "/" .. (os.getenv "GAIT_BUILD" or "build")
shell.line = require "spec.command_line"

function shell.read(path)
  local file <close> = io.open(path, "rb")
  return file and file:read "a"
end

--- Gives { code, out, err }.
function shell.run(words)
  local errors = os.tmpname()
  local pipe = assert(io.popen(shell.line(words) .. " 2>" .. errors))
  local out = pipe:read "a"
  local _, _, code = pipe:close()
  local err = shell.read(errors)
  os.remove(errors)
  return { code = code, out = out, err = err }
end

--- For `env`: what stock Lua needs in order to load the module, which is nothing without a sanitizer.
function shell.preload()
  local maps = shell.read "/proc/self/maps"
  local sanitizer = maps:match "%S*/libasan%.so%S*"
  return "LD_PRELOAD="
    .. (
      sanitizer and ("%s libstdc++.so.6 %s/libleak_check.so"):format(sanitizer, shell.build) or ""
    )
end

--- Runs the built program in a folder.
function shell.gait(folder, ...)
  return shell.run { "env", "-C", folder, shell.build .. "/gait", ... }
end

--- Gives what a command prints. It must succeed.
function shell.must(words)
  local result = shell.run(words)
  assert(result.code == 0, shell.line(words) .. " failed: " .. result.err)
  return (result.out:gsub("\n$", ""))
end

--- Starts a program that logs to a file, and gives the function that stops it. Should that never
--- be called, the program is stopped after two minutes.
function shell.start(words, log)
  local line = "echo $$; exec timeout 120 %s >%s 2>&1"
  local pipe = assert(io.popen(line:format(shell.line(words), shell.line { log })))
  local pid = pipe:read "l"
  return function()
    shell.run { "kill", pid }
    pipe:close()
  end
end

--- Gives the first true value of `condition`. The patience is for a busy machine.
function shell.wait_for(what, condition)
  local deadline = system.monotime() + 30
  repeat
    local value = condition()
    if value then return value end
    system.sleep(0.01)
  until system.monotime() > deadline
  error("gave up waiting for " .. what, 2)
end

--- The rows of a trace, as tables of numbers by column. A row still being written is left out.
function shell.read_trace(path)
  local columns, rows = nil, {}
  for line in (shell.read(path) or ""):gmatch "([^\n]*)\n" do
    local row, index = {}, 0
    for cell in line:gmatch "[^,]+" do
      index = index + 1
      row[columns and columns[index] or index] = tonumber(cell) or cell
    end
    if columns then rows[#rows + 1] = row end
    columns = columns or row
  end
  return rows
end

--- OBJ text for boxes, each { x1, y1, z1, x2, y2, z2 }. `inward` turns one into a room.
function shell.obj_of(boxes)
  local faces = { "1 3 4 2", "5 6 8 7", "1 2 6 5", "3 7 8 4", "1 5 7 3", "2 4 8 6" }
  local lines = {}
  for _, box in ipairs(boxes) do
    for corner = 0, 7 do
      local x, y, z = corner & 1, corner >> 1 & 1, corner >> 2
      lines[#lines + 1] = ("v %s %s %s"):format(box[1 + 3 * x], box[2 + 3 * y], box[3 + 3 * z])
    end
    for _, face in ipairs(faces) do
      local corners = box.inward and face:reverse() or face
      lines[#lines + 1] = "f " .. corners:gsub("%d", function(n) return tonumber(n) - 9 end)
    end
  end
  return table.concat(lines, "\n") .. "\n"
end

return shell
