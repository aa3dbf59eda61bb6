-- Other people's programs that write model files.
local shell = require "spec.shell"

local tools = {}

--- It must succeed. Sanitizers that are loaded for Gait's sake are kept out of it.
function tools.run(words) return shell.must { "env", "-u", "LD_PRELOAD", table.unpack(words) } end

function tools.is_installed(program)
  return shell.run({ "sh", "-c", 'command -v "$0"', program }).code == 0
end

local function packer(name, extension, ...)
  local command = { ... }
  local function pack(from, to)
    tools.run { command[1], "-i", from, "-o", to, table.unpack(command, 2) }
    return to
  end
  return { name = name, extension = extension, pack = pack }
end

--- Each has the `name` that its file should end in, the `extension` that it uses, and `pack`.
tools.PACKERS = {
  packer("quantised.glb", "KHR_mesh_quantization", "gltfpack", "-kn", "-ke"),
  packer("meshopt.glb", "EXT_meshopt_compression", "gltfpack", "-kn", "-ke", "-c"),
  packer("meshopt.gltf", "EXT_meshopt_compression", "gltfpack", "-kn", "-ke", "-c"),
  packer("meshopt_filters.glb", "EXT_meshopt_compression", "gltfpack", "-kn", "-ke", "-cc"),
  packer("meshopt_fallback.gltf", "EXT_meshopt_compression", "gltfpack", "-kn", "-ke", "-cf"),
  packer("draco.glb", "KHR_draco_mesh_compression", "draco_transcoder", "-qp", "14"),
}

return tools
