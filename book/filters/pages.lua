-- Find the book's pages and read them. There is no list of them to keep.
local faults = require("faults")
local files = require("files")

---@class Part
---@field label string? "Part I"
---@field title string "Foundations"

---@class Page
---@field path string its Markdown file
---@field folder string the folder of that file
---@field name string "07-arguments"; the site's page is NAME.html
---@field title string
---@field number string? "7" for a chapter, "A" for an appendix
---@field label string? "Chapter 7"
---@field is_lesson boolean?
---@field part Part?
---@field blocks pandoc.Blocks all that follows the title

local pages = {}

-- The part of GitHub's Markdown that the book uses. All of "gfm" takes twice as
-- long to read, and differs between pandoc's releases.
pages.markdown = "commonmark+pipe_tables+gfm_auto_identifiers+smart"

---@param path string
---@param page table what is known of the page from its path
---@return Page
local function read(path, page)
    page.path, page.folder = path, pandoc.path.directory(path)
    page.blocks = pandoc.read(files.read(path), pages.markdown).blocks
    local first = page.blocks[1]
    if first and first.t == "Header" and first.level == 1 then
        page.blocks:remove(1)
        page.title, page.title_id = pandoc.utils.stringify(first), first.identifier
    else
        page.title = page.name
        faults.add(page, 'a page starts with "# Title"')
    end
    return page
end

---@param meta pandoc.Meta
---@return fun(number: integer): Part
local function part_finder(meta)
    local text = pandoc.utils.stringify
    local parts = meta.parts:map(function(part)
        local first = tonumber(text(part.first))
        return { first = first, label = text(part.label), title = text(part.title) }
    end)
    return function(number)
        local found = parts[1]
        for _, part in ipairs(parts) do
            found = number >= part.first and part or found
        end
        return found
    end
end

---@param meta pandoc.Meta book/metadata.yaml
---@return Page[] in reading order
function pages.read_all(meta)
    local all = pandoc.List()
    for _, path in ipairs(files.list("book/front")) do
        local name = path:match("/%d+%-([^/]+)%.md$")
        if name then
            all:insert(read(path, { name = name }))
        end
    end

    local part_of = part_finder(meta)
    for _, folder in ipairs(files.list("lessons")) do
        local name, digits = folder:match("/((%d+)%-.+)$")
        if name and files.exists(folder .. "/README.md") then
            local number = tonumber(digits)
            all:insert(read(folder .. "/README.md", {
                name = name,
                number = tostring(number),
                label = "Chapter " .. number,
                is_lesson = true,
                part = part_of(number),
            }))
        elseif files.exists(folder .. "/Makefile") then
            io.stderr:write(folder, ": warning: no chapter; that takes lessons/NN-name/README.md\n")
        end
    end

    local appendices = { title = "Appendices" }
    for _, path in ipairs(files.list("book/appendices")) do
        local name, letter = path:match("/((%l)%-[^/]+)%.md$")
        if name then
            all:insert(read(path, {
                name = name,
                number = letter:upper(),
                label = "Appendix " .. letter:upper(),
                part = appendices,
            }))
        end
    end
    return all
end

return pages
