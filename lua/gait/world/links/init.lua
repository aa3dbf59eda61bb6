-- The library's part in finding links: asking abilities where they might help, and proving what the
-- core then finds. Both happen in a scratch world, while the real one is out of scripts' reach.
local core = require "gait.core"
local data = require "gait.base.data"
local faults = require "gait.authoring.scripts.faults"
local instances = require "gait.authoring.scripts.instance"
local moves = require "gait.world.links.moves"
local problem = require "gait.base.problem"
local proof = require "gait.world.links.proof"
local sandbox = require "gait.authoring.sandbox"
local scratch = require "gait.world.links.scratch"

local links = {}

--- Returns nothing if `job` fails, as it does when a script that the character needs cannot load.
local function apart(world, job, ...)
  local was_muted = sandbox.mute(true)
  local returned, done, result = pcall(core.apart, world.handle, job, ...)
  sandbox.mute(was_muted)
  if not returned then error(done, 0) end
  if done then return result end
  faults.note(world, ("%s (while links were being found)"):format(result))
end

--- A mistake in `links` or `play_link` shows nowhere else, and nor does a runaway that has cost a
--- link. Any other fault is left for the real character to meet.
local function pass_on_faults(world, made, is_about_links)
  for _, message in ipairs(made.faults) do
    local ran_away = message:find "the script ran for too long"
      or message:find(faults.OUT_OF_MEMORY)
    if is_about_links or ran_away or message:find "play_link" then
      faults.note(world, (message:gsub(" %(([^\n]*) is suspended%)", " (%1 has no links)", 1)))
    end
  end
  made.faults = {}
end

local function list_moves(made, catalog, key, description)
  local copy, list = scratch.reset(made, catalog, key, description), {}
  made.faults = {}
  for _, instance in ipairs(instances.all(copy.abilities)) do
    if instance.script.definition.callbacks.links and instances.setting(instance, "enabled") then
      for _, move in ipairs(core.call(instance.self, moves.of, instance) or data.EMPTY) do
        list[#list + 1], move.order = move, #list
      end
    end
  end
  table.sort(
    list,
    function(a, b) return a.cost < b.cost or a.cost == b.cost and a.order < b.order end
  )
  return list
end

--- The cheapest first.
---@param world gait.WorldRecord|gait.ScratchRecord
---@param library table
---@param key integer
---@param description table
---@return gait.Move[]?
function links.moves(world, library, key, description)
  if world.is_scratch then return nil end
  local made = scratch.of(world, library)
  local list = apart(world, list_moves, made, world.catalog, key, description)
  pass_on_faults(world, made, true)
  return list
end

--- `bodies` packs the ids of those round the link. With a lift, `stops` are its two positions.
---@param world gait.WorldRecord
---@param library table
---@param key integer
---@param description table
---@param link gait.Link
---@param bodies string
---@param stops? gait.Vec[]
---@return boolean
function links.prove(world, library, key, description, link, bodies, stops)
  local made = scratch.of(world, library)
  local copy = apart(world, scratch.reset, made, world.catalog, key, description)
  if not copy then return false end
  link.lift = core.copy_bodies(made.handle, world.handle, bodies, link.lift) or false
  if stops then link.lift:teleport(stops[1]) end
  local holds = apart(world, proof.holds, copy, link, stops and stops[2])
  pass_on_faults(world, made, false)
  return holds or false
end

local function play(self, instance, link)
  local definition = instance.script.definition
  local actions, heading, strength = definition.callbacks.play_link(self, instance.owner, link)
  local function check(value, is_valid, wanted)
    if not value or is_valid then return end
    problem.raise(
      definition.origin,
      "play_link",
      "play_link must give %s, not %s",
      wanted,
      core.show(value)
    )
  end
  check(actions, type(actions) == "table", "a table of actions")
  for action, value in next, actions or data.EMPTY do
    check(action, type(action) == "string", "actions by name")
    check(value, value == true or type(value) == "number", "each action a boolean or a number")
  end
  check(heading, type(heading) == "number", "a number as the heading")
  check(strength, type(strength) == "number", "a number as the strength")
  return actions, heading, strength
end

--- A mistake in an ability's `play_link` suspends that ability, rather than the one that asked.
---@param character gait.Character
---@param link gait.Link
---@return table? actions
---@return number? heading
---@return number? strength
function core.members.character.play_link(character, link)
  core.record(character, "character")
  if type(link) ~= "table" or type(link.ability) ~= "string" then
    problem.fail("play_link takes a link, not %s", core.show(link))
  end
  local instance = instances.of(character:ability(link.ability))
  if instance and instance.script.definition.callbacks.play_link then
    return core.call(instance.self, play, instance, link)
  end
end

return links
