-- The book's filters run inside pandoc, which provides these.
std = "lua53"
read_globals = { "pandoc", "FORMAT" }
max_line_length = 105
