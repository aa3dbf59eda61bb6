-- What `gait serve` and its clients say to each other, on top of the replication layer.
--
-- The server publishes topics. Each is a list of plain data, which is sent in pages and replaces the
-- list before it. A client says only that it is ready. So no code crosses the network, and nothing
-- about a client's files does.
local core = require "gait.core"

local protocol = {}

--- Given as a connection is made. Raise it when a topic changes its meaning.
protocol.VERSION = 0x47410001

--- Of silence. A reload may hold up either end for several.
protocol.TIMEOUT_SECONDS = 8

--- Why a connection ends, as the transport carries it.
protocol.REASONS = { none = 0, closed = 1, full = 2, other_version = 3 }

protocol.READY = "ready"

--- In the order in which they are sent.
---   scene        its portable name
---   tuning       { scope, address, key, value } for each value
---   files        { name, hash } for each file that the server's last load read, or looked for
---   later_files  the same, for those that it has read in play since
---   help         the lines for this player
protocol.TOPICS = { "scene", "tuning", "files", "later_files", "help" }

--- A message holds 64 KB. A topic of more pages is not a real one.
local PAGE_BYTES = 16 << 10
protocol.MAX_PAGES = 256

local MAX_TEXT_BYTES = 400

---@class gait.net.Page
---@field topic string
---@field items any[]
---@field is_last boolean?

---@param world gait.World
---@param topic string
---@param items any[]
---@return gait.net.Page[]
function protocol.pages(world, topic, items)
  local pages, bytes = { { topic = topic, items = {} } }, 0
  for _, item in ipairs(items) do
    local size = #core.encode(world, item)
    if bytes > 0 and bytes + size > PAGE_BYTES then
      pages[#pages + 1], bytes = { topic = topic, items = {} }, 0
    end
    table.insert(pages[#pages].items, item)
    bytes = bytes + size
  end
  pages[#pages].is_last = true
  return pages
end

--- What the other end has written, made short, and with nothing that a terminal would obey.
---@param text any
---@return string
function protocol.printable(text)
  text = tostring(text):sub(1, MAX_TEXT_BYTES)
  if not utf8.len(text) then text = text:gsub("[\128-\255]", "?") end
  return (text:gsub("[%c]", " "):gsub("\xC2[\x80-\x9F]", " "))
end

return protocol
