-- A game's whole loop, through C and through Lua: on each tick it sets everyone's input, steps, and
-- reads everyone's state and the landings. The two must read the very same numbers.
local Crowd = require "bench.crowd"
local data = require "gait.base.data"
local gait = require "gait"
local levels = require "bench.levels"
local measure = require "bench.measure"
local new_folder = require "gait.spec.folder"
local open_game = require "bench.game"

local TICKS, MAX_SECONDS = 60, 3

local HUMANOID = data.merge({}, Crowd.SCRIPTED, { rig = "humanoid", animator = "humanoid" })
local KINDS = {
  { label = "Bare" },
  { label = "Scripted", character = Crowd.SCRIPTED },
  { label = "The humanoid, with all its joints posed", character = HUMANOID, posed = true },
}

local SCENE = [[
return require("gait").scene {
  setup = function(world)
    for index, position in ipairs(%s) do
      local spec = %s
      spec.name, spec.position, spec.collide_characters = tostring(index), position, false
      world:character(spec)
    end
  end,
}]]

--- What bench/game.c does, for a Lua program.
local LuaGame = {}
LuaGame.__index = LuaGame

function LuaGame.open(scene)
  local world = scene and gait.load(scene, { threads = 1 }) or gait.world { threads = 1 }
  local self = setmetatable({ world = world, characters = {}, landings = 0 }, LuaGame)
  world:on("grounded", function(_, is) self.landings = self.landings + (is and 1 or 0) end)
  return self
end

function LuaGame:enlist(name, ...)
  local bare = data.merge({}, Crowd.BARE, { position = { ... }, collide_characters = false })
  table.insert(self.characters, self.world:find(name) or self.world:character(bare))
end

function LuaGame:steer(index, yaw, lowest, ...)
  local character = self.characters[index]
  if character.position.y < lowest then character:teleport { ... } end
  character[character.movement and "look_yaw" or "yaw"] = yaw
end

function LuaGame:play(ticks, posed)
  local characters, sum = self.characters, 0
  self.landings = 0
  for _ = 1, ticks do
    for i = 1, #characters do
      characters[i]:set_input("forward", 1)
    end
    self.world:step()
    for i = 1, #characters do
      local character = characters[i]
      local x, y, z = character:position_xyz()
      sum = sum + (x + y + z + character.yaw + (character.grounded and 1 or 0))
      if posed then character:drawn_joint "head" end
    end
  end
  return sum, self.landings
end

--- Returns the game in C and the game in Lua, and the seconds that each took to add the level.
local function open_games(kind, level, spawns)
  local folder <close> = new_folder {}
  local scene = kind.character
    and folder:write(
      "crowd.lua",
      SCENE:format(data.to_source(spawns), data.to_source(kind.character))
    )
  local games = { open_game(#spawns, scene), LuaGame.open(scene) }
  local seconds = {
    measure.once(function() games[1]:add_mesh(level.vertices, level.indices) end),
    measure.once(function() games[2].world:mesh(level.mesh) end),
  }
  for _, game in ipairs(games) do
    for index, spawn in ipairs(spawns) do
      game:enlist(tostring(index), table.unpack(spawn))
    end
  end
  return games, seconds
end

--- Returns the time that each game takes for this second of play.
local function play_second(games, second, kind, level, spawns)
  local seconds, seen = {}, {}
  for i, game in ipairs(games) do
    for index, spawn in ipairs(spawns) do
      game:steer(
        index,
        Crowd.yaw_of(index, second),
        level.bottom - Crowd.FALLEN,
        table.unpack(spawn)
      )
    end
    seconds[i] = measure.once(
      function() seen[i] = ("%a %d"):format(game:play(TICKS, kind.posed)) end
    )
  end
  assert(seen[1] == seen[2], "C and Lua have read different things")
  return seconds
end

local function minimum(best, seconds)
  if not best then return seconds end
  return { math.min(best[1], seconds[1]), math.min(best[2], seconds[2]) }
end

--- Returns µs for a character and tick, and for a triangle added: each through C, then through Lua.
local function race(kind, level, spawns, options)
  local seconds, best, adding = math.min(options.seconds, MAX_SECONDS), {}, nil
  for _ = 1, options.rounds do
    local games, added = open_games(kind, level, spawns)
    adding = minimum(adding, added)
    for second = 0, seconds do
      best[second] = minimum(best[second], play_second(games, second, kind, level, spawns))
    end
  end
  local ticking = { 0, 0 }
  for i = 1, 2 do
    for second = 1, seconds do
      ticking[i] = ticking[i] + 1e6 * best[second][i] / (seconds * TICKS * #spawns)
    end
    adding[i] = 1e6 * adding[i] / #level.mesh.triangles
  end
  return ticking, adding
end

---@param report bench.Report
---@param options bench.Options
return function(report, options)
  local figures, level = report:table("A game's loop", { "in C", "in Lua" }), options.levels[1]
  local spawns, adding = levels.standing_points(level, options.characters), {}
  for i, kind in ipairs(KINDS) do
    local ticking
    ticking, adding[i] = race(kind, level, spawns, options)
    figures:add { label = kind.label, format = "%s µs", table.unpack(ticking) }
    collectgarbage()
  end
  for i, world in ipairs { "a bare world", "a scene" } do
    local label = "Adding a triangle to " .. world
    figures:add { label = label, format = "%s µs", table.unpack(adding[i]) }
  end
end
