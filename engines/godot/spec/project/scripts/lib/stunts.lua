return { teleport = function(character, point) character:teleport(point) end }
