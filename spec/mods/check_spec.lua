local check = require "gait.check"
local project = require "spec.mods.project"

local script, scene = project.script, project.scene

--- The findings in a project's main scene, or at `path`, as lines without the folder.
local function findings(files, path)
  local folder <close> = project.new(files)
  local lines = {}
  for index, finding in ipairs((check.paths { folder.path .. "/" .. (path or "scenes/main.lua") })) do
    lines[index] = check.format(finding):gsub(folder.path:gsub("%p", "%%%0") .. "/", "")
  end
  return lines
end

--- A case is a character's description, which is on line 4 of the scene, or a table with that and more files.
local function files_of(case)
  if type(case) == "string" then case = { case } end
  local files = { ["scenes/main.lua"] = scene(case[1] or '"walker"', case.scene) }
  for name, text in pairs(case) do
    if name ~= 1 and name ~= "scene" then files[name] = text end
  end
  return files
end

local function finds(sentence, case, pattern)
  it("finds " .. sentence, function()
    local lines = findings(files_of(case))
    assert(#lines == 1, "found:\n" .. table.concat(lines, "\n"))
    assert.matches("^" .. pattern, lines[1])
  end)
end

local function allows(sentence, case)
  it("allows " .. sentence, function() assert.same({}, findings(files_of(case))) end)
end

local function map(character, body)
  return {
    character .. ', input_map = "own"',
    ["scripts/input/own.lua"] = script("input_map", body),
  }
end

local function ability(character, body)
  return { character, ["scripts/abilities/own.lua"] = script("ability", body) }
end

describe("the check of phases", function()
  local function phases(text)
    return ability(
      '"walker", abilities = { "own" }',
      'start = "manual", phases = { ' .. text .. " }"
    )
  end
  local OWN = "scripts/abilities/own.lua:%d+: "

  finds(
    "a name that is returned, and is no phase's",
    phases '{ "wind", update = function(_, hero) if hero.dead then return "wnid" end end }',
    OWN .. "warning: unknown phase 'wnid'; did you mean 'wind'"
  )
  finds(
    "an event that nothing sends",
    phases '{ "wind", wait_for = "groundd" }',
    OWN .. "warning: the phase 'wind' of own waits for 'groundd'.*did you mean 'grounded'"
  )
  finds(
    "an ability that a phase blocks, and that does not exist",
    phases '{ "wind", blocks = "jmup" }',
    OWN .. "error: unknown ability 'jmup'"
  )
  finds(
    "a clip that the rig does not have",
    ability(
      '"humanoid", add_abilities = { "own" }',
      'start = "manual", phases = { { "a" }, { "b", play = "rol" } }'
    ),
    OWN .. "error: unknown clip or animator state 'rol'"
  )
  allows(
    "an event that a script sends",
    phases '{ "a", on_start = function(_, hero) hero:emit "set" return "b" end }, { "b", wait_for = "set" }'
  )
end)

describe("the check of shared fields", function()
  local KNIGHT = '"walker", abilities = { "own" }, shared = { health = 100 }'

  finds(
    "a name that nothing declares",
    ability(
      KNIGHT,
      "start = 'manual', can_stop = function(_, character) return character.shared.helth end"
    ),
    "scripts/abilities/own.lua:%d+: warning: .*'helth'; did you mean 'health'"
  )
  finds(
    "an ability that declares one with another type",
    ability(KNIGHT, "start = 'manual', shared = { health = 'full' }"),
    "scripts/abilities/own.lua:%d+: warning: own declares the shared field 'health', which .* must be"
  )
end)

local function animator(character, body)
  return {
    character .. ', rig = "humanoid", animator = "own"',
    ["scripts/animators/own.lua"] = script("animator", body),
  }
end

local IN_SCENE = "scenes/main.lua:4: "

describe("the check, as an error,", function()
  finds(
    "a script that does not load",
    ability('abilities = { "own" }', "\n= 1"),
    "scripts/abilities/own.lua:3: error: unexpected symbol"
  )
  finds(
    "an unknown script",
    'movement = "adventur"',
    IN_SCENE .. "error: .*did you mean 'adventure'"
  )
  finds(
    "an unknown parameter",
    'abilities = { { "jump", heigth = 2 } }',
    IN_SCENE .. "error: .*did you mean 'height'"
  )
  finds("a value out of range", "max_slope = 500", IN_SCENE .. "error: 'max_slope'")
  finds(
    "an unknown control",
    map('"walker"', '"default",\njump = "key:spcae"'),
    "scripts/input/own.lua:3: error: .*did you mean 'key:space'"
  )
  finds(
    "an unknown action",
    map('"walker"', '"default",\njmup = "key:j"'),
    "scripts/input/own.lua:3: error: unknown action 'jmup'.*did you mean 'jump'"
  )
  finds("an unknown layer", {
    'solid_layers = { "default", "wals" }',
    scene = 'world:box { layer = "walls", center = { 9, 0, 0 } }',
  }, IN_SCENE .. "error: unknown layer 'wals'.*did you mean 'walls'")
  finds(
    "an unknown ability among those blocked",
    ability('abilities = { "own" }', 'start = "manual",\nblocks = "jmp"'),
    "scripts/abilities/own.lua:3: error: .*did you mean 'jump'"
  )
  finds(
    "an unknown state on a trigger",
    { 'states = { { "mud" } }', scene = 'world:box { trigger = true, state = "mudd" }' },
    "scenes/main.lua:5: error: .*did you mean 'mud'"
  )
  finds(
    "an unknown clip",
    animator('"walker"', 'states = {\n{ "a", "idel" } }'),
    "scripts/animators/own.lua:3: error: .*did you mean 'idle'"
  )
  finds(
    "an unknown joint",
    animator('"walker"', 'states = { { "a", "idle" } },\nfeet = { "foot_l", "fot_r" }'),
    "scripts/animators/own.lua:3: error: .*did you mean 'foot_r'"
  )
  finds(
    "turn and strafe on one action",
    'movement = { "rpg", turn_input = "horizontal" }',
    IN_SCENE .. "error: it turns and strafes on one action"
  )
  finds(
    "turn and strafe on one control",
    map('movement = "rpg"', '"rpg_classic",\nturn = { positive = "key:e" }'),
    "scripts/input/own.lua:3: error: .* both on key:e, so it would turn and strafe"
  )
  finds(
    "an action that the input map lacks",
    map('"walker"', 'forward = "key:w", jump = "key:j"'),
    IN_SCENE .. "error: speed_change needs the action 'sprint'"
  )
  finds(
    "a spawn inside a solid",
    { '"walker"', scene = 'world:box { name = "rock", size = { 9, 9, 9 } }' },
    IN_SCENE .. "error: hero starts at .*inside the body 'rock'"
  )
  finds(
    "root motion with no rig",
    "use_root_motion_position = true",
    IN_SCENE .. "error: .*has no rig"
  )
  finds(
    "root motion from clips on the spot",
    animator("use_root_motion_position = true", 'states = { { "a", "idle" } }'),
    IN_SCENE .. "error: .*none of the clips"
  )
  finds(
    "root motion that an ability's own clip lacks",
    '"humanoid", abilities = { { "fall", motor = { use_root_motion_rotation = true } } }',
    IN_SCENE .. "error: fall asks for use_root_motion_rotation"
  )
  finds(
    "a callback that fails as soon as it runs",
    ability(
      'abilities = { "own" }',
      'action = "use",\nupdate = function(self) return self.sped end'
    ),
    "scripts/abilities/own.lua:3: error: unknown field 'sped'"
  )
  finds(
    "what a script's own check says",
    ability(
      'abilities = {\n{ "own", n = 2 } }',
      'params = { n = 1 }, check = function(self, _, report) report.error("100% " .. self.n, "n") end'
    ),
    "scenes/main.lua:5: error: 100%% 2$"
  )
end)

describe("the check, as a warning,", function()
  local STOPS = [[states = { { "move", "idle" },
    { "stop", %s } },
    transitions = { { to = "stop", when = "ability_index == 7" }, { to = "move" } }]]
  local function stops(motion, settings)
    return animator('abilities = { "quick_stop" }', STOPS:format(motion .. ", " .. settings))
  end
  local ALL = '{ choose = "ability_int_data"' .. (', "land"'):rep(16) .. " }"
  local GOOD = "loop = false, events = { stop_movement_complete = -0.1 }"
  local IN_STOP = "scripts/animators/own.lua:3: warning: "

  finds(
    "a key that the window keeps",
    map('"walker"', '"default", jump = "key:f5"'),
    "scripts/input/own.lua:%d+: warning: the window keeps key:f5 for itself, so 'jump' never"
  )
  finds(
    "one control with two jobs",
    map('"walker"', '"default",\nfree_look = "mouse:left"'),
    "scripts/input/own.lua:3: warning: mouse:left has two jobs, 'free_look' and 'use'"
  )
  allows(
    "an overlap that is meant, or that a modifier or the halves of a stick keep apart",
    map(
      '"walker"',
      [["default", free_look = { { "mouse:left", shared = true } },
    turn = { { "key:t", modifier = "key:y" }, { positive = "pad:rightx" } },
    look_x = { { "key:t", unless = "key:y" }, { negative = "pad:rightx" } }]]
    )
  )
  allows("an action that the map does without", map('"walker"', '"default", sprint = false'))
  finds(
    "a view that does not suit the movement type",
    { '"walker"', scene = 'world:camera { view = "pseudo3d" }' },
    "scenes/main.lua:5: warning: the view pseudo3d does not suit"
  )
  finds(
    "speed_change below quick_stop",
    'abilities = { "quick_stop", "speed_change" }',
    IN_SCENE .. "warning: speed_change is below quick_stop"
  )
  finds(
    "quick_stop above an ability of play",
    'abilities = { "quick_stop", "jump", "idle" }',
    IN_SCENE .. "warning: quick_stop is above jump"
  )
  finds(
    "a threshold that the input never exceeds",
    'input_map = "default", abilities = { "speed_change",\n{ "quick_stop", speed_change_threshold = 2 } }',
    "scenes/main.lua:5: warning: the input is never above 2"
  )
  finds(
    "an ability with no action to start it",
    ability('abilities = { "own" }', 'start = "press"'),
    IN_SCENE .. "warning: own can never start: .*no action"
  )
  finds(
    "an ability whose conditions contradict",
    ability('abilities = { "own" }', 'when = { "falling", "grounded" }'),
    IN_SCENE .. "warning: own can never start: it cannot be both"
  )
  finds(
    "an ability below one that never stops",
    ability('abilities = { "own", "jump" }', ""),
    IN_SCENE .. "warning: jump can never start: own is above it and always active"
  )
  finds(
    "an ability whose presses are all taken",
    ability('abilities = { "own", "jump" }', 'action = "jump"'),
    IN_SCENE .. "warning: jump can never start: .*every press"
  )
  allows("stops that are right", stops(ALL, GOOD))
  finds("a stop that loops", stops(ALL, "loop = true"), IN_STOP .. "the stops of 'stop' loop")
  finds(
    "a stop that lacks its event",
    stops(ALL, "loop = false"),
    IN_STOP .. "the stop 'land' lacks its event"
  )
  finds(
    "a stop that plays for 0",
    stops('"land"', GOOD),
    IN_STOP .. ".*plays while ability_int_data is 0"
  )
  finds(
    "stops that are missing",
    stops(ALL:gsub(', "land"', "", 2), GOOD),
    IN_STOP .. ".*no clip for ability_int_data 15, 16"
  )

  local NO_RIGHT =
    'states = { { "move", { blend = { "travel_x", "travel_y" }, "idle", "run_forward", "run_left", "run_backward" } } }'
  finds(
    "a way with no clip under aim",
    animator('movement = "adventure", abilities = { "aim" }', NO_RIGHT),
    "scripts/animators/own.lua:2: warning: no clip goes right, as the character does under aim"
  )
  finds(
    "a way with no clip under a movement type that strafes",
    animator('movement = "combat"', NO_RIGHT),
    "scripts/animators/own.lua:2: warning: .*under combat"
  )
  allows("no clip for a way that the character never goes", animator('"walker"', NO_RIGHT))
  finds(
    "a depth_offset beyond the body",
    'abilities = { { "align_to_ground", depth_offset = 1 } }',
    IN_SCENE .. "warning: depth_offset .* at most 0.35"
  )
  finds(
    "capsules that are too short for the rig",
    '"walker", rig = { "humanoid", scale = 2 }',
    IN_SCENE .. "warning: the rig is 3.%d+ m tall"
  )
  finds(
    "one upright capsule round a long rig",
    'rig = "horse", height = 2.1',
    IN_SCENE .. "warning: the rig is %S+ m long"
  )
  local function horse_with(keys)
    return {
      'rig = "horse", height = 2.1, animator = "own"',
      ["scripts/animators/own.lua"] = script(
        "animator",
        'states = { { "idle", "idle" } },' .. keys
      ),
    }
  end
  allows(
    "one upright capsule round a long biped",
    horse_with 'feet = { "hind_hoof_l", "hind_hoof_r" }'
  )
  finds(
    "one upright capsule round four legs that are not listed",
    horse_with "",
    IN_SCENE .. "warning: the rig is %S+ m long"
  )
  local lizard = require("spec.fbx.writer").new()
  lizard:cube("Body", { ["Lcl Translation"] = { 0, 90, 0 }, ["Lcl Scaling"] = { 0.5, 1.8, 4 } })
  lizard:bone("LeftFoot", { 20, 5, 0 })
  lizard:bone("RightFoot", { -20, 5, 0 })
  lizard:bone("Tail", { 50, 5, -200 })
  allows(
    "one upright capsule round a biped whose tail drags",
    { 'rig = "lizard.fbx"', ["scenes/lizard.fbx"] = lizard:text() }
  )
  finds(
    "two owners of up",
    'abilities = { "align_to_ground", { "align_to_ground", name = "again" } }',
    IN_SCENE .. "warning: align_to_ground and again both turn up"
  )
  finds("two mods that set the same thing", {
    ["mods/a/mod.lua"] = script("mod", "set = { motor = { speed = 1 } }"),
    ["mods/b/mod.lua"] = script("mod", "set = { motor = { speed = 2 } }"),
  }, "mods/b/mod.lua:2: warning: the mods a and b both")
  finds(
    "tuning that no longer fits",
    { ["gait-tuning.lua"] = "-- x\nreturn {\nmotor = {\nsped = 1 } }" },
    "gait%-tuning.lua:4: warning: .*did you mean 'speed'.*passed over"
  )
end)

describe("the check of data outside declared state", function()
  local function own(locals, body)
    local case = ability('abilities = { "own" }', body)
    case["scripts/abilities/own.lua"] = locals .. "\n" .. case["scripts/abilities/own.lua"]
    case["scripts/lib/count.lua"] =
      "local M = { n = 0 }\nfunction M.up() M.n = M.n + 1 end\nreturn M"
    return case
  end
  local KEEPS = ": warning: a callback keeps changing "

  finds(
    "a local",
    own("\nlocal uses = 0", 'action = "use", on_start = function() uses = uses + 1 end'),
    "scripts/abilities/own.lua:2" .. KEEPS .. "'uses'"
  )
  finds(
    "a table deep in a local",
    own("local log = { a = {} }", "update = function() table.insert(log.a, 1) end"),
    "scripts/abilities/own.lua:1" .. KEEPS .. "'log'"
  )
  finds(
    "a module's field",
    own('local up = require("lib.count").up', "update = function() up() end"),
    "scripts/lib/count.lua:1" .. KEEPS .. "'M'"
  )
  finds(
    "a table that is a parameter",
    own("", "params = { seen = {} }, update = function(self) table.insert(self.seen, 1) end"),
    "scripts/abilities/own.lua:3" .. KEEPS .. "'seen'"
  )
  allows(
    "a cache that is filled once, and declared state",
    own(
      "local cache",
      "state = { n = { 0 } }, update = function(self) cache = cache or { 0 / 0 } self.n[1] = self.n[1] + 1 end"
    )
  )
end)

describe("the check of a project", function()
  it("finds a mistake in each file, whether or not a scene uses it", function()
    local lines = findings({
      ["scripts/abilities/a.lua"] = script("ability", "strat = 1"),
      ["scripts/lib/b.lua"] = "\nreturn nope",
      ["scripts/views/c.lua"] = script("ability", ""),
      ["scripts/movement/d.lua"] = script("movement", "yaw = function() return nope end"),
      ["scenes/e.lua"] = scene "speed = -1",
      ["mods/m/scripts/input/f.lua"] = script("input_map", 'jump = "key:nope"'),
    }, "")
    for index, line in ipairs(lines) do
      lines[index] = line:match "^%S+ %a+"
    end
    assert.same({
      "mods/m/scripts/input/f.lua:2: error",
      "scenes/e.lua:4: error",
      "scripts/abilities/a.lua:2: error",
      "scripts/lib/b.lua:2: error",
      "scripts/movement/d.lua:2: warning",
      "scripts/views/c.lua:2: error",
    }, lines)
  end)

  it("finds nothing in the shipped scripts, scenes and mods", function()
    local found, count =
      check.paths { "scenes", "scripts", "examples/mods/moon", "examples/mods/air_dash" }
    assert.same({}, found)
    assert.is_true(count > 50)
  end)
end)

describe("a game in the window", function()
  it("shows what the check finds, until a save mends it", function()
    local folder <close> = project.new(files_of 'abilities = { "quick_stop", "jump" }')
    local game = require("gait.tools.host.game").new(folder.path .. "/scenes/main.lua", {})
    local function wait()
      for _ = 1, 3 do
        game:advance(0.2)
      end
    end
    wait()
    assert.matches("main.lua:4: warning: quick_stop is above jump", game.live_check.text)
    folder:write("scenes/main.lua", scene 'abilities = { "jump", "quick_stop" }')
    wait()
    assert.is_nil(game.live_check.text)
  end)
end)
