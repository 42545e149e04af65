-- What is wrong with the book's sources. One build reports every fault.
local faults = {}

local count = 0

---@param page Page
---@param message string
function faults.add(page, message)
    io.stderr:write(page.path, ": ", message, "\n")
    count = count + 1
end

function faults.stop_if_any()
    if count > 0 then
        io.stderr:write("The book was not built.\n")
        os.exit(1)
    end
end

return faults
