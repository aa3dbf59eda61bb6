local equipping = require "lib.equipping"

return equipping("equip_previous", -1, "Equips the previous item of a slot, or else the last.")
