// Search every section of the book. The index is loaded when it is first needed.
// Text reaches the page only through append(), so none of it is read as HTML.
"use strict";
{
    const MOST_SHOWN = 40;
    const dialog = document.getElementById("search");
    const [input, status, list] = dialog.children;

    const element = (tag, ...children) => {
        const made = document.createElement(tag);
        made.append(...children);
        return made;
    };

    // The book's quotation marks are curly, and a keyboard's are straight.
    const fold = (text) => text.toLowerCase().replace(/[‘’]/g, "'").replace(/[“”]/g, '"');

    // A section must hold every word. The whole phrase counts for more, and a
    // heading for more than the text.
    const score = (section, phrase) => {
        const heading = fold(section.heading);
        const text = fold(section.text);
        const weigh = (term) => 10 * heading.includes(term) + Math.min(text.split(term).length - 1, 5);
        const weights = phrase.split(" ").map(weigh);
        if (weights.includes(0)) return 0;
        return weights.reduce((a, b) => a + b) + 100 * weigh(phrase) + 1000 * (heading === phrase);
    };

    const excerpt = (text, phrase) => {
        const lower = fold(text);
        const term = [phrase, ...phrase.split(" ")].find((word) => lower.includes(word)) ?? "";
        const start = lower.indexOf(term);
        const end = start + term.length;
        return element(
            "div",
            start > 60 ? "…" + text.slice(start - 60, start) : text.slice(0, start),
            element("mark", text.slice(start, end)),
            text.slice(end, end + 100) + (text.length > end + 100 ? "…" : ""),
        );
    };

    const result = (section, phrase) => {
        const link = element("a", element("strong", section.heading), " ", element("small", section.page));
        link.append(excerpt(section.text, phrase));
        link.href = section.url;
        return element("li", link);
    };

    const search = () => {
        const phrase = fold(input.value).trim().replace(/\s+/g, " ");
        if (!phrase || !window.searchIndex) {
            status.textContent = "Type a word, a call or an error. Esc closes.";
            list.replaceChildren();
            return;
        }
        const found = window.searchIndex
            .map((section) => ({ section, points: score(section, phrase) }))
            .filter(({ points }) => points > 0)
            .sort((a, b) => b.points - a.points);
        const shown = found.slice(0, MOST_SHOWN);
        const count = shown.length < found.length ? `The best ${shown.length} of ${found.length}` : found.length;
        status.textContent = found.length ? `${count} found` : "Nothing found";
        list.replaceChildren(...shown.map(({ section }) => result(section, phrase)));
    };

    const open = () => {
        if (!window.searchIndex) {
            document.head.append(Object.assign(element("script"), { src: "search-index.js", onload: search }));
        }
        dialog.showModal();
        input.select();
        search();
    };

    const button = document.getElementById("open-search");
    button.hidden = false;
    button.addEventListener("click", open);
    input.addEventListener("input", search);

    document.addEventListener("keydown", (event) => {
        if (event.key === "/" && !dialog.open) {
            event.preventDefault();
            open();
        }
    });

    dialog.addEventListener("keydown", (event) => {
        const stops = [input, ...list.querySelectorAll("a")];
        const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
        if (step) stops[stops.indexOf(document.activeElement) + step]?.focus();
        else if (event.key === "Enter" && event.target === input) stops[1]?.click();
        else if (event.key === "Escape") dialog.close();
        else return;
        event.preventDefault();
    });

    // A click on the backdrop reaches the dialog itself.
    dialog.addEventListener("click", (event) => {
        if (event.target === dialog || event.target.closest("a")) dialog.close();
    });
}
