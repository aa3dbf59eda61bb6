local equipping = require "lib.equipping"

return equipping("equip_next", 1, "Equips the next item of a slot, and after the last the first.")
