-- What a player's scripts do that a client cannot repeat. It steps that character alone, from the
-- character's own state, and undoes whatever the scripts do to anything else.
local callback_source = require "gait.tools.check.callback_source"
local data = require "gait.base.data"

--- In a comment, it says that what its line does is meant for the server alone.
local WAIVER = "not predicted"

local WORLD_CLOCK = data.set { "tick", "time" }
local WORLD_SETTINGS = data.set { "gravity", "time_scale", "hit_stop" }
local LOOKUPS = data.set { "find", "characters", "players", "bodies" }
local MAKERS =
  data.set { "box", "sphere", "capsule", "cylinder", "hull", "mesh", "heightfield", "level" }
local POSE = data.set { "position", "rotation", "velocity", "angular_velocity", "conveyor" }
local MOVERS = data.set { "teleport", "remove" }

local FINDINGS = {
  clock = "it keeps world.%s in its state, and stepped alone it reads its own clock there; keep character.%s",
  scene = "it uses world.scene, whose state no client has; keep that in the character's `shared`",
  player = "it uses world.player, which may be someone else on a server; use `character`",
  devices = "it reads world:held_controls, and a server has no devices; read an action",
  observer = "it adds an observer, which is not replayed and draws on the world's random numbers; use `events`",
  setting = "it sets world.%s, which a client undoes; set the character's own, or have the scene do it",
  maker = "it calls world:%s, and a client has no such body until the server's arrives; have the scene make it",
  mover = "it moves or removes '%s', which a client undoes; emit an event, and have the scene do it",
}

local NONE = { kind = "", text = "" }

local function token(span, index) return span[index] or NONE end

--- Whether the token at `index` is a member, reached by that sign.
local function is_member(span, index, sign, names)
  return token(span, index - 1).kind == sign and names[token(span, index).text]
end

--- The tokens that are surely a new statement's, after one that may end an expression.
local function starts_statement(span, index)
  local before, kind = token(span, index - 1).kind, token(span, index).kind
  local has_ended = before == "name"
    or before == "number"
    or before == "string"
    or before:find "^[])}]"
  return has_ended and kind ~= "and" and kind ~= "or" and kind:find "^%a" and kind ~= "string"
end

--- The first and last tokens of what the "=" or "in" at `index` is followed by.
local function value_after(span, index)
  local depth, last = 0, index
  while span[last + 1] and not (depth == 0 and starts_statement(span, last + 1)) do
    local kind = span[last + 1].kind
    depth = depth + (kind:find "^[[({]" and 1 or kind:find "^[])}]" and -1 or 0)
    if depth < 0 or kind == "function" or kind == ";" and depth == 0 then break end
    last = last + 1
  end
  return index + 1, last
end

--- What a function's names stand for, as far as its text shows: "world", a "lookup" of another
--- object, or the world's "tick" or "time".
local function meaning_of(span, first, last, meanings)
  for index = first, last do
    local own = token(span, index - 1).kind ~= "." and meanings[span[index].text]
    local is_world = own == "world" or span[index].text == "world"
    if is_world and is_member(span, index + 2, ".", WORLD_CLOCK) then
      return span[index + 2].text
    end
    if is_world and is_member(span, index + 2, ":", LOOKUPS) then return "lookup" end
    if WORLD_CLOCK[own] then return own end
    if is_world and index == last then return "world" end
  end
end

local function follow_assignment(span, index, meanings, report)
  local first, last = value_after(span, index)
  local meaning = meaning_of(span, first, last, meanings)
  local target, before = token(span, index - 1), token(span, index - 2)
  if target.kind == "]" or before.kind == "." then
    if WORLD_CLOCK[meaning] then report(target, "clock", meaning, meaning) end
  elseif before.kind ~= "{" then
    meanings[target.text] = meaning
  end
end

local function check_use_of_world(span, index, is_player, report)
  local sign, member = token(span, index + 1).kind, token(span, index + 2)
  local name, is_assigned = member.text, token(span, index + 3).kind == "="
  if sign == "." and name == "scene" then report(member, "scene") end
  if sign == "." and name == "player" and is_player then report(member, "player") end
  if sign == "." and WORLD_SETTINGS[name] and is_assigned then report(member, "setting", name) end
  if sign == ":" and name == "held_controls" then report(member, "devices") end
  if sign == ":" and MAKERS[name] then report(member, "maker", name) end
end

--- Whether what ends at `index` is then moved.
local function is_moved(span, index)
  return is_member(span, index + 2, ":", MOVERS)
    or is_member(span, index + 2, ".", POSE) and token(span, index + 3).kind == "="
end

local function check_span(span, is_player, report)
  local meanings = {}
  for index, this in ipairs(span) do
    local meaning = token(span, index - 1).kind ~= "." and meanings[this.text]
    if this.kind == "=" or this.kind == "in" then
      follow_assignment(span, index, meanings, report)
    end
    if this.text == "world" or meaning == "world" then
      check_use_of_world(span, index, is_player, report)
    end
    if meaning == "lookup" and is_moved(span, index) then report(this, "mover", this.text) end
    -- As in world:find("lift").velocity = up
    if this.text == "find" and token(span, index + 3).kind == ")" and is_moved(span, index + 3) then
      report(this, "mover", span[index + 2].text:match "^[\"']?(.-)[\"']?$")
    end
    if this.text == "on" and token(span, index - 1).kind == ":" then report(this, "observer") end
  end
end

--- Only players are predicted. A script that is tried alone may be meant for one.
---@param subject gait.Subject
return function(subject)
  local is_player = subject.character.resolved.input_map
  if not is_player and subject.character.world.scene then return end
  for _, instance in ipairs(subject.character.listening) do
    for _, span in ipairs(callback_source.of(instance.script)) do
      check_span(span, is_player, function(at, finding, ...)
        if (span.comments[at.line] or ""):find(WAIVER, 1, true) then return end
        local place, cause = { file = span.file, line = at.line }, FINDINGS[finding]:format(...)
        -- A client does follow the server's clock.
        local where = finding == "clock" and "by character:step" or "in multiplayer"
        local format = "%s cannot be predicted %s: %s"
        subject.findings:add("warning", place, format, instance.script.name, where, cause)
      end)
    end
  end
end
