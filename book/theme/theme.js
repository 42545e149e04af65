// Light or dark: the system's choice, until the reader makes their own. This
// runs before the page is drawn, so that it never flashes the wrong one.
"use strict";
{
    const sheet = document.getElementById("dark");
    const show = (theme) => (sheet.media = theme === "dark" ? "screen" : "not all");

    // A browser may forbid storage. The choice then lasts for one page.
    const withStorage = (use) => {
        try {
            return use(localStorage);
        } catch {
            return null;
        }
    };

    const chosen = withStorage((storage) => storage.getItem("workbook-theme"));
    if (chosen) show(chosen);

    document.addEventListener("DOMContentLoaded", () => {
        const button = document.getElementById("theme");
        button.hidden = false;
        button.addEventListener("click", () => {
            const theme = matchMedia(sheet.media).matches ? "light" : "dark";
            show(theme);
            withStorage((storage) => storage.setItem("workbook-theme", theme));
        });
    });
}
