# The book. The work is done by book/tools/build.sh, with the
# pandoc filters in book/filters/ and the styles in book/theme/.

.PHONY: book figures

## book | build the book as a site: build/book/index.html
book:
	@book/tools/build.sh site

## figures | copy book/figures/style.css into every figure
figures:
	@book/tools/figures.sh
