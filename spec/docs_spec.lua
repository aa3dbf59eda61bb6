-- Runs every Lua example in the manual. The examples of a page are one program, in a scratch
-- project; one whose first line is a comment naming a file is saved there first.
local gait = require "gait"
local lfs = require "lfs"
local scratch = require "gait.spec.folder"
local shell = require "spec.shell"

local function all_pages()
  local pages = { "README.md", "CONTRIBUTING.md", "CHANGELOG.md" }
  for name in lfs.dir "docs" do
    pages[#pages + 1] = name:find "%.md$" and "docs/" .. name or nil
  end
  table.sort(pages)
  return pages
end

--- The program keeps each line at its number in the page.
local function examples_of(page)
  local program, files, example = {}, {}, nil
  for line in shell.read(page):gmatch "([^\n]*)\n" do
    local code = ""
    if line == "```lua" or line:find "^```json %S" then
      example = { file = line:match " (.+)" }
    elseif example and line == "```" then
      if example.file then files[example.file] = table.concat(example, "\n") .. "\n" end
      example = nil
    elseif example then
      example.file = example.file or #example == 0 and line:match "^%-%- ([%w_/]+%.lua)"
      example[#example + 1] = line
      code = example.file and "" or line
    end
    program[#program + 1] = code
  end
  return table.concat(program, "\n"), files
end

--- Specs in examples run at once.
local function environment()
  local function run(_, body) body() end
  return setmetatable(
    { gait = gait, assert = assert, describe = run, it = run, print = function() end },
    { __index = _G }
  )
end

local FOLDER_KINDS = {
  movement = "movement",
  abilities = "ability",
  views = "view",
  input = "input_map",
  characters = "character",
  animators = "animator",
}

local function try_saved(name)
  local folder, script = name:match "^scripts/([%w_]+)/([%w_]+)%.lua$"
  local kind = FOLDER_KINDS[folder]
  if name:find "^scenes/" then return gait.load(name):step() end
  if name:find "^spec/" then return assert(loadfile(name, "t", environment()))() end
  if name:find "%.json$" then return end
  if not kind then return assert(loadfile(name)) end
  local world = gait.world { scripts = { "scripts" } }
  local character = world:character {
    kind == "character" and script or nil,
    rig = kind == "animator" and "humanoid" or nil,
    animator = kind == "animator" and script or nil,
    movement = kind == "movement" and script or nil,
    abilities = kind == "ability" and { script } or nil,
    input_map = kind == "input_map" and script or nil,
  }
  if kind == "view" then world:camera { character = character, view = script } end
  world:step()
end

--- Whether a page has the heading that a link's fragment names.
local function has_heading(page, fragment)
  for heading in ("\n" .. shell.read(page)):gmatch "\n#+ ([^\n]+)" do
    if heading:lower():gsub("[^%w_ -]", ""):gsub(" ", "-") == fragment then return true end
  end
  return false
end

describe("the manual", function()
  local home = lfs.currentdir()

  for _, page in ipairs(all_pages()) do
    local program, files = examples_of(page)
    if program:find "mass = " and not (os.getenv "CI" or gait.world():can_have_props()) then
      pending("the examples in " .. page .. " need Jolt")
    elseif program:find "%S" or next(files) then
      it("has working examples in " .. page, function()
        local project, path, cpath = scratch(files), package.path, package.cpath
        finally(function()
          package.path, package.cpath = path, cpath
          lfs.chdir(home)
          project.remove()
        end)
        package.path = (";" .. path):gsub(";([^/;])", ";" .. home .. "/%1"):sub(2)
        package.cpath = (";" .. cpath):gsub(";([^/;])", ";" .. home .. "/%1"):sub(2)
        lfs.chdir(project.path)
        assert(load(program, "=" .. page, "t", environment()))()
        for name in pairs(files) do
          try_saved(name)
        end
      end)
    end

    it("has no broken link in " .. page, function()
      for file, fragment in shell.read(page):gmatch "%]%(([^)#:]*)#?([^):]*)%)" do
        local target = file == "" and page or (page:match "^.*/" or "") .. file
        assert(lfs.attributes(target), "there is no " .. target)
        assert(fragment == "" or has_heading(target, fragment), target .. " has no #" .. fragment)
      end
    end)
  end

  it("lists every page in the README", function()
    local readme = shell.read "README.md"
    for _, page in ipairs(all_pages()) do
      assert(not page:find "^docs/" or readme:find("(" .. page .. ")", 1, true), page)
    end
  end)
end)
