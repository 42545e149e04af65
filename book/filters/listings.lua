-- Give each fenced block the caption that the comment before it implies: the
-- file of a listing, the device of a run.
local faults = require("faults")
local highlight = require("highlight")
local html = require("html")

local listings = {}

---@param path string relative to the page
---@return pandoc.Link
local function file_link(path)
    return pandoc.Link(pandoc.Code((path:gsub("^[./]*/", ""))), path)
end

--- The words of a comment such as <!-- listing: main.c step 2 -->.
---@param block pandoc.Block?
---@return string[] words the first is its kind; none if the block is something else
local function directive(block)
    local text = block and block.t == "RawBlock" and block.text:match("^%s*<!%-%-(.-)%-%->") or ""
    local words = {}
    for word in text:gmatch("[^%s:]+") do
        table.insert(words, word)
    end
    return words
end

--- `make fill` names a run's device in a paragraph under it, which we move to the caption.
---@param block pandoc.Block?
---@return string?
local function recorded_on(block)
    return block and block.t == "Para" and pandoc.utils.stringify(block):match("^(Recorded on .*)%.$")
end

---@param words string[]
---@param device string? "Recorded on ..."
---@return pandoc.Inline[]
local function caption(words, device)
    local kind = words[1]
    if kind == "listing" and words[4] and words[3]:find("^steps?$") then
        return { file_link(words[2]), pandoc.Str((", %s %s"):format(words[3], words[4])) }
    elseif kind == "listing" and words[2] then
        return { file_link(words[2]) }
    elseif kind == "break" and words[3] then
        return { pandoc.Str("Change "), file_link(words[3]) }
    elseif kind == "run" then
        return { pandoc.Str(device or "Not recorded yet") }
    end
    return {}
end

---@param page Page
---@param blocks pandoc.Blocks
---@return pandoc.Blocks
local function captioned(page, blocks)
    local result = pandoc.List()
    for i, block in ipairs(blocks) do
        if block.t == "CodeBlock" then
            local words = directive(blocks[i - 1])
            if words[1] == "listing" and block.text == "" then
                faults.add(page, "empty " .. table.concat(words, " ") .. "; run: make fill")
            end
            local _, line_ends = block.text:gsub("\n", "")
            local class = line_ends < 12 and "listing short" or "listing"
            result:extend(html.figure(class, block, caption(words, recorded_on(blocks[i + 1])), true))
        elseif not (directive(blocks[i - 2])[1] == "run" and recorded_on(block)) then
            result:insert(block)
        end
    end
    return result
end

--- Put every code block in a figure. Its text stays plain, for the search index.
---@param page Page
function listings.add_captions(page)
    page.blocks = page.blocks:walk({
        Blocks = function(blocks)
            return captioned(page, blocks)
        end,
    })
end

---@param blocks pandoc.Blocks
---@return pandoc.Blocks
function listings.highlighted(blocks)
    return blocks:walk({
        CodeBlock = function(block)
            return highlight.block(block.text, block.classes[1] or "text")
        end,
    })
end

return listings
