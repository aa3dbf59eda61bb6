local atomic_write = require "gait.base.atomic_write"
local files = require "gait.base.files"
local lfs = require "lfs"
local shell = require "spec.shell"
local spec = require "gait.spec"

describe("a file that Gait writes", function()
  local folder, path

  before_each(function()
    folder = spec.folder()
    path = folder:write("kept.txt", "old")
  end)

  after_each(function() folder.remove() end)

  it("stays as it was until the new one is whole, and if writing fails", function()
    local pending = assert(atomic_write.open(path))
    assert(pending.file:write("half"):flush())
    assert.equal("old", files.read_source(path))
    local written, message = atomic_write.finish(pending, "No space left on device")
    assert.is_nil(written)
    assert.equal(path .. ": cannot be written: No space left on device", message)
    assert.equal("old", files.read_source(path))
    assert.equal("kept.txt", shell.must { "ls", "-A", folder.path })
  end)

  it("keeps the permissions of the one that it replaces, unless that is read-only", function()
    shell.must { "chmod", "640", path }
    assert(atomic_write.write(path, "new"))
    assert.equal("rw-r-----", lfs.attributes(path, "permissions"))
    shell.must { "chmod", "444", path }
    assert.equal(
      path .. ": cannot be written: it is read-only",
      select(2, atomic_write.write(path, "x"))
    )
    assert.equal("new", files.read_source(path))
  end)

  it("is not made where there is one in other letters, or a link to nothing", function()
    folder:write("Sub/Other.txt", "old")
    assert(lfs.link("nowhere", folder.path .. "/link", true))
    for _, name in ipairs { "KEPT.txt", "sub/other.txt", "link" } do
      assert.is_nil(
        (atomic_write.create_all { [folder.path .. "/A"] = "", [folder.path .. "/" .. name] = "" })
      )
      assert.equal("Sub\nkept.txt\nlink", shell.must { "env", "LC_ALL=C", "ls", "-A", folder.path })
    end
  end)

  it("is written through a link, which stays one", function()
    assert(lfs.link(path, folder.path .. "/link", true))
    assert(atomic_write.write(folder.path .. "/link", "new"))
    assert.equal("new", files.read_source(path))
  end)

  it("may be a pipe, which is written to and not replaced", function()
    local pipe = folder.path .. "/pipe"
    assert(os.execute("mkfifo " .. pipe))
    local reader <close> = assert(io.popen("timeout 20 cat " .. pipe))
    assert(atomic_write.write(pipe, "new"))
    assert.equal("new", reader:read "a")
    assert.equal("named pipe", lfs.attributes(pipe, "mode"))
  end)
end)
