local text_layout = require "gait.tools.text_layout"

describe("wrapped text", function()
  it("breaks at the last space that fits, or else within a word", function()
    assert.same({ "one two", "three" }, text_layout.wrap("one two three", 7))
    assert.same({ "one", "abcdefg", "hi jk" }, text_layout.wrap("one   abcdefghi jk", 7))
    assert.same({ "  one", "two" }, text_layout.wrap("\tone\r\n\ntwo", 7))
  end)

  it("counts letters in UTF-8, and bytes in anything else", function()
    assert.same({ "é€é", "€" }, text_layout.wrap("é€é€", 3))
    assert.same({ "\xffab", "c" }, text_layout.wrap("\xffabc", 3))
  end)
end)
