-- Behind `./dev godot-bench`: the main benchmark's crowd and levels, inside Godot.
local here = arg[0]:match "^(.*)/"
package.path = here .. "/../../../?.lua;" .. package.path
local json = require "dkjson"
local levels = require "bench.levels"
local project = dofile(here .. "/../project.lua")

local parser = require "argparse"("./dev godot-bench", "Measures Gait against CharacterBody3D.")
parser:argument("models", "Model files to use as further levels."):args "*"
parser:option("--characters", "The size of each crowd.", "200", tonumber)
parser:option("--rounds", "How many times each crowd plays.", "5", tonumber)
parser:option("--seed", "The seed of the rubble level. By default it is new.", nil, tonumber)
parser:option("--engine", "Godot's physics engine.", "Jolt Physics"):choices {
  "Jolt Physics",
  "GodotPhysics3D",
}
local options = parser:parse()
options.seed = options.seed or math.random(10000)

--- Packed as Godot takes them, which is clockwise.
local function faces_of(mesh)
  local corners = {}
  for _, triangle in ipairs(mesh.triangles) do
    for corner = 3, 1, -1 do
      corners[#corners + 1] = string.pack("fff", table.unpack(mesh.vertices[triangle[corner]]))
    end
  end
  return table.concat(corners)
end

local function write_levels(folder)
  local chosen = { levels.terrain(), levels.town(), levels.rubble("rubble", 60, options.seed) }
  for _, path in ipairs(options.models) do
    table.insert(chosen, (assert(levels.from_file(path))))
  end
  local written = {}
  for index, level in ipairs(chosen) do
    local faces = folder:write(index .. ".faces", faces_of(level.mesh))
    local spawns = levels.standing_points(level, options.characters)
    written[index] = { name = level.name, faces = faces, spawns = spawns }
  end
  local spawns = levels.standing_points(levels.yard(100), options.characters)
  table.insert(written, { name = "bare floor", spawns = spawns })
  folder:write("levels.json", json.encode { levels = written, rounds = options.rounds })
  return written
end

local function mean(costs)
  local sum = 0
  for _, cost in ipairs(costs) do
    sum = sum + cost
  end
  return sum / #costs
end

local ROW = "%-14s %-6s %14s %9s %9s %12s %9s   %s"

--- Returns how many times as fast Gait is, without the proxy and with it.
local function print_row(name, result, key)
  local godot, gait, proxy =
    mean(result.godot[key]), mean(result.gait[key]), mean(result.proxy[key])
  local cells = { godot, gait, godot / gait, proxy, godot / proxy }
  for index, format in ipairs { "%.2f", "%.2f", "%.1fx", "%.2f", "%.1fx" } do
    cells[index] = format:format(cells[index])
  end
  cells[6] = ("%.2f, %.2f"):format(result.godot.speed, result.gait.speed)
  print(ROW:format(name, key, table.unpack(cells)))
  return godot / gait, godot / proxy
end

local folder <close> = project.copy "bench/project"
folder:write("override.cfg", ('[physics]\n3d/physics_engine="%s"\n'):format(options.engine))
local written = write_levels(folder)
local output, succeeded = project.godot(folder.path, "-s", "main.gd")
assert(succeeded and not output:find "ERROR", output)

local heading = "Microseconds for each of %d characters, against %s. The rubble's seed is %d."
print(heading:format(options.characters, options.engine, options.seed))
print(ROW:format("level", "in a", "move_and_slide", "Gait", "", "with proxy", "", "m/s of each"))
local plain, proxied, next_line = 1, 1, output:gmatch "%f[^\n\0]{[^\n]*"
for _, level in ipairs(written) do
  local result = json.decode(next_line())
  local without, with = print_row(level.name, result, "tick")
  if level.faces then
    plain, proxied = plain * without, proxied * with
  end
  print_row("", result, "frame")
end
local root = 1 / (#written - 1)
local summary =
  "A tick, in the geometric mean of the levels: %.1fx (the goal is 25x), or %.1fx with the proxy."
print(summary:format(plain ^ root, proxied ^ root))
print "The goal for whole frames on the bare floor is 10x."
