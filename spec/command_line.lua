--- A command line of words, each taken literally.
return function(words)
  local quoted = {}
  for index, word in ipairs(words) do
    quoted[index] = "'" .. tostring(word):gsub("'", [['\'']]) .. "'"
  end
  return table.concat(quoted, " ")
end
