-- What the site, the EPUB and the PDF have in common: the pages, checked,
-- captioned and linked.
local api_links = require("api_links")
local faults = require("faults")
local figures = require("figures")
local links = require("links")
local listings = require("listings")
local markup = require("markup")
local pages = require("pages")
local tables = require("tables")

--- Where things are in one form of the book.
---@class Edition
---@field home_url string?
---@field page_url fun(page: Page, anchor: string?): string
---@field file_url fun(path: string, anchor: string?): string? nil leaves the link's text
---@field image_url fun(path: string): string

local book = {}

---@param meta pandoc.Meta book/metadata.yaml
---@param edition Edition
---@return Page[]
function book.read(meta, edition)
    local all = pages.read_all(meta)
    for _, page in ipairs(all) do
        markup.keep_text_as_text(page)
        listings.add_captions(page)
        markup.drop_comments(page)
        figures.place(page, edition)
        tables.wrap(page)
    end
    links.resolve(all, edition)
    api_links.add(all, edition)
    faults.stop_if_any()
    return all
end

return book
