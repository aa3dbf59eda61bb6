-- Picking up changed files, all or nothing.
--
-- Every script in use is loaded from scratch into a new catalog, so that none keeps an old module. Only when
-- all of them have loaded are the characters moved over to it.
--
-- A save is not instant: files appear half written, vanish for a moment and change in groups. So a
-- change that would lose something waits until the files have been left alone for a while.
local Catalog = require "gait.authoring.scripts.catalog"
local archetypes = require "gait.authoring.character.archetypes"
local blame = require "gait.authoring.scripts.blame"
local changes = require "gait.world.changes"
local core = require "gait.core"
local data = require "gait.base.data"
local events = require "gait.world.events"
local external_input = require "gait.world.external_input"
local files = require "gait.base.files"
local mods = require "gait.authoring.mods"
local recovery = require "gait.world.recovery"
local scenes = require "gait.world.scene"
local tuning = require "gait.world.tuning"

local reload = {}

--- Seconds for which files must have been left alone. A save takes effect within one, with its loading.
local QUIET_SCRIPT = 0.02 -- the files of a group are written within this of each other
local QUIET_MODEL = 0.25 -- an exporter pauses between objects, and between a model's files
local QUIET_LOSS = 0.7 -- before taking away what a file that is missing or unfinished may bring back

--- A program may step faster than real time, so this much play ends any wait too.
local PLAY_SECONDS = 2

--- A reload that failed. It is not tried again until a file differs from what it read.
---@class gait.FailedReload: gait.FileVersions
---@field message string
---@field is_early? boolean it only came too soon, and is tried again once the files are quiet

--- When each world's files were last seen to change.
---@type table<gait.WorldRecord, { fingerprint: string, clock: number, time: number, is_old: boolean }>
local last_changes = setmetatable({}, { __mode = "k" })

local MISSING = "%s: waiting for it to come back, as it may be in the middle of a save"
local UNFINISHED = "%s: waiting for more, as it has lost a part and may still be being written"

--- Setup has to run again unless all that changed is scripts which characters name.
---@param catalog gait.Catalog
---@param changed table<string, true> by path; any that the catalog has not read is skipped
---@return boolean
function reload.affects_scene(catalog, changed)
  changed = data.merge({}, changed)
  for kind, scripts in next, catalog.scripts do
    for _, script in next, scripts do
      if kind ~= "scene" and kind ~= "mod" and script.path then changed[script.path] = nil end
    end
  end
  for path in next, changed do
    if catalog.modules.texts[path] then return true end
  end
  return false
end

--- Loads all that the scene and the characters need, and gives the function that moves them over.
local function prepare_move(world)
  local scene = world.scene and scenes.script(world)
  core.rebuild_archetypes(world.handle, true)
  return function()
    if scene then scenes.follow(world, scene) end
    core.rebuild_archetypes(world.handle)
  end
end

--- Setup can fail half way, so this gives a function that puts everything back.
local function checkpoint(world)
  local snapshot, labels, script =
    core.snapshot(world.handle, true), world.labels, world.scene.script
  local players, observers = world.players, { [world.handle] = world.observers or false }
  for _, character in ipairs(world.handle:characters()) do
    observers[character] = core.record(character).observers or false
  end
  for _, body in ipairs(world.handle:bodies()) do
    if body.mass then observers[body] = core.record(body).observers or false end
  end
  return function()
    for target, list in next, observers do
      events.set_observers(target, list or nil)
    end
    world.labels, world.players = labels, players
    scenes.follow(world, script)
    core.restore(world.handle, snapshot)
  end
end

---@return gait.FileVersions
local function versions_of(world)
  return { texts = world.catalog.modules.texts, stamps = world.stamps }
end

--- What the files hold that a failed attempt has read, or would have.
---@return gait.FailedReload
local function failure(world, message, old)
  local failed = changes.catch_up(old)
  data.merge(failed.stamps, world.stamps)
  return {
    message = message,
    texts = data.merge({}, failed.texts, world.catalog.modules.texts),
    stamps = failed.stamps,
  }
end

--- Of the models that only setup reads, when that has not run.
local function keep_stamps(world, old, changed)
  for path, stamp in next, old.stamps do
    if world.stamps[path] == nil and not changed.models[path] then world.stamps[path] = stamp end
  end
end

--- Which outcomes of an attempt are put down to a save that has not finished.
---@class gait.WaitsFor
---@field loss boolean a file that is wanted has gone, or a character's ground or spawn
---@field suspicion boolean? a changed model has shrunk, or does not load

---@param waits_for gait.WaitsFor
local function attempt(world, changed, waits_for)
  local old, versions = world.catalog, versions_of(world)
  local model, missing = core.sorted_keys(changed.models)[1], changes.missing(versions, changed)
  local rebuilds = world.scene and (model or reload.affects_scene(old, changed.scripts))
  local keep_orphans = missing[1] and recovery.watch_state(world)
  local ground_contacts, undo, harmed =
    rebuilds and model and recovery.ground_contacts(world), nil, {}
  local new, is_early = Catalog.new(world, old), false
  local function wait(format, path)
    is_early = true
    error(format:format(path), 0)
  end
  local function wait_for_missing()
    local wanted = waits_for.loss and changes.still_wanted(missing, versions_of(world))
    if wanted then wait(MISSING, wanted) end
  end
  world.catalog, world.stamps = new, {}
  local done, message = pcall(function()
    mods.load(new)
    tuning.load(new)
    archetypes.invalidate(world)
    wait_for_missing()
    if rebuilds and core.is_client(world.handle) then
      local script = world.scene.script
      function undo() scenes.follow(world, script) end
      scenes.build_on_client(world)
    elseif rebuilds then
      scenes.script(world)
      undo = checkpoint(world)
      scenes.build(world)
    end
    local move_over = prepare_move(world)
    wait_for_missing()
    move_over()
    if not ground_contacts then return end
    local shrunk
    shrunk, harmed = recovery.losses(world, ground_contacts)
    if waits_for.loss and harmed[1] or waits_for.suspicion and shrunk then
      wait(UNFINISHED, model)
    end
  end)
  if done then
    old:release()
    if not rebuilds then keep_stamps(world, versions, changed) end
    if keep_orphans then keep_orphans() end
    recovery.return_state(world)
    if ground_contacts then recovery.return_characters(world, ground_contacts, harmed) end
    external_input.notify(world, "cut", "reload")
    world.failed, world.reloads = nil, world.reloads + 1
  else
    world.failed = failure(world, blame.name(new.modules, message), versions)
    world.failed.is_early = is_early or model and waits_for.suspicion
    world.catalog, world.stamps = old, versions.stamps
    archetypes.invalidate(world)
    if undo then undo() end
    new:release()
  end
end

--- The seconds since the world's files were last seen to change.
local function quiet_seconds(world, unseen, clock)
  local last, fingerprint = last_changes[world], unseen and changes.fingerprint(unseen)
  if fingerprint and not (last and last.fingerprint == fingerprint) then
    last = { fingerprint = fingerprint, clock = clock, time = world.handle.time }
    last.is_old, last_changes[world] = changes.are_old(unseen), last
  end
  local is_over = not last or last.is_old or math.abs(world.handle.time - last.time) >= PLAY_SECONDS
  return is_over and math.huge or clock - last.clock
end

--- How long a program that sees saves in progress leaves them before it tries.
local function quiet_needed(world, changed)
  if changes.missing(versions_of(world), changed)[1] then return QUIET_LOSS end
  for path in next, changed.scripts do
    if files.read_source(path) == "" then return QUIET_LOSS end
  end
  return next(changed.models) and QUIET_MODEL or QUIET_SCRIPT
end

local NO_CHANGES = { scripts = data.EMPTY, models = data.EMPTY }

local function outcome(world)
  if world.failed then return false, world.failed.message, world.failed.is_early end
  return true
end

--- `clock` is in seconds; with none, nothing is waited for.
local function run(world, clock, is_watching)
  local unseen = changes.since(world.failed or versions_of(world))
  if not (unseen or world.failed and world.failed.is_early) then
    last_changes[world] = nil
    return outcome(world)
  end
  local quiet = clock and quiet_seconds(world, unseen, clock) or math.huge
  local is_patient = quiet < QUIET_LOSS
  if is_patient and not unseen then return outcome(world) end
  local changed = world.failed and (changes.since(versions_of(world)) or NO_CHANGES) or unseen
  if is_watching and quiet < quiet_needed(world, changed) then
    return false, "files are still being saved", true
  end
  local waits_for = { loss = is_patient, suspicion = is_patient and is_watching }
  core.enter(world.handle, attempt, world, changed, waits_for)
  return outcome(world)
end

--- For a program that has just saved a file, or is told of a save. Only a loss is waited for.
---@param world gait.WorldRecord
---@return boolean fine false for as long as a file is broken or waited for
---@return string? message
---@return boolean? is_waiting nothing is known to be wrong
function reload.on_request(world) return run(world, core.clock()) end

--- For a program that looks many times a second, and so sees saves that have not finished.
---@param world gait.WorldRecord
---@param clock number its own, in seconds
---@return boolean fine
---@return string? message
---@return boolean? is_waiting nothing is known to be wrong
function reload.when_quiet(world, clock) return run(world, clock, true) end

--- For a world that follows another, which has done the waiting.
---@param world gait.WorldRecord
---@return boolean fine
---@return string? message
function reload.at_once(world) return run(world) end

return reload
