-- The book's filters run inside pandoc, which provides its own module.
std = "lua53"
read_globals = { "pandoc" }
max_line_length = 105
