-- Picking up changed files, all or nothing.
--
-- Every script in use is loaded afresh into a new catalog, so that none keeps an old module. Only when
-- all of them have loaded are the characters moved over to it.
local Catalog = require "gait.scripting.catalog"
local blame = require "gait.mods.blame"
local characters = require "gait.character"
local core = require "gait.core"
local data = require "gait.data"
local events = require "gait.world.events"
local files = require "gait.files"
local mods = require "gait.mods"
local outside = require "gait.time.outside"
local restore = require "gait.world.restore"
local scenes = require "gait.world.scene"
local snapshots = require "gait.world.snapshot"
local tuning = require "gait.tuning"

--- A reload that failed. It is not tried again until a file differs from what it read.
---@class gait.FailedReload
---@field message string
---@field texts table<string, string|false>
---@field stamps table<string, string|false>

--- For each table of texts, the stamps of those files that are known to hold them still.
---@type table<table, table<string, string>>
local proofs = setmetatable({}, { __mode = "k" })

--- A file that has lately been saved is compared by its text, as two saves can have one stamp.
local function changed_scripts(texts)
  local changed, proven = {}, proofs[texts] or {}
  proofs[texts] = proven
  for path, text in next, texts do
    local _, stamp, has_settled = core.file_info(path)
    if not (stamp and stamp == proven[path]) then
      changed[path] = files.content(path) ~= text or nil
      proven[path] = has_settled and not changed[path] and stamp or nil
    end
  end
  return changed
end

local function any_model_changed(stamps)
  for path, stamp in next, stamps do
    if files.stamp(path) ~= stamp then return true end
  end
  return false
end

--- Setup has to run again unless all that changed is scripts which characters name.
local function affects_scene(catalog, changed)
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

local function move_over(world)
  local list, plans = world.characters:list(), {}
  local scene = world.scene and scenes.script(world)
  for index, character in ipairs(list) do
    local movement, camera = character.movement, character.camera
    plans[index] = characters.plan(
      world,
      character.spec,
      movement and movement.instances,
      camera and camera.view.instances
    )
  end
  if scene then scenes.follow(world, scene) end
  for index, plan in ipairs(plans) do
    characters.apply(list[index], plan)
  end
end

--- Setup can fail half way, so this gives a function that puts everything back.
local function checkpoint(world)
  local snapshot, labels, script = snapshots.take(world, true), world.labels, world.scene.script
  local observers = { [world] = world.observers or false }
  for _, character in ipairs(world.characters:list()) do
    observers[character] = character.observers or false
  end
  return function()
    for target, list in next, observers do
      target.observers = list or nil
    end
    world.labels = labels
    scenes.follow(world, script)
    restore(world, snapshot)
    events.listen(world)
  end
end

--- What the files hold that a failed attempt has read, or would have.
---@return gait.FailedReload
local function failure(world, message, old, old_stamps)
  local texts = data.merge({}, old.modules.texts)
  for path in next, changed_scripts(texts) do
    texts[path] = files.content(path)
  end
  local stamps = data.merge({}, old_stamps, world.stamps)
  for path in next, stamps do
    stamps[path] = files.stamp(path)
  end
  texts = data.merge({}, texts, world.catalog.modules.texts)
  return { message = message, texts = texts, stamps = stamps }
end

local function attempt(world, rebuilds)
  local old, old_stamps, undo = world.catalog, data.merge({}, world.stamps), nil
  local new = Catalog.new(world, old)
  world.catalog = new
  local done, message = pcall(function()
    mods.load(new)
    tuning.load(new)
    if rebuilds then
      scenes.script(world)
      undo, world.stamps = checkpoint(world), {}
      scenes.build(world)
    end
    move_over(world)
  end)
  if done then
    old:release()
    outside.tell(world, "cut", "reload")
    world.failed, world.reloads = nil, world.reloads + 1
  else
    world.failed = failure(world, blame.name(new.modules, message), old, old_stamps)
    world.catalog, world.stamps = old, old_stamps
    if undo then undo() end
    new:release()
  end
end

local function still_fails(failed)
  return failed and not (next(changed_scripts(failed.texts)) or any_model_changed(failed.stamps))
end

--- True; or false and a message, for as long as the files stay as they were when it failed.
---@param world gait.WorldRecord
---@return boolean
---@return string?
return function(world)
  if not still_fails(world.failed) then
    local changed = changed_scripts(world.catalog.modules.texts)
    local models = any_model_changed(world.stamps)
    if world.failed or models or next(changed) then
      local rebuilds = world.scene and (models or affects_scene(world.catalog, changed))
      core.enter(world.handle, attempt, world, rebuilds)
    end
  end
  if world.failed then return false, world.failed.message end
  return true
end
