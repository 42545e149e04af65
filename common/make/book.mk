# The book.

.PHONY: figures

## figures | copy book/figures/style.css into every figure
figures:
	@book/tools/figures.sh
