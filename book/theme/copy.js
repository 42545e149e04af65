// A button on each listing copies what the reader would type: all of the code,
// but only the commands of a run and the new lines of a change.
"use strict";
{
    const textToCopy = (pre) => {
        const textsOf = (selector) => [...pre.querySelectorAll(selector)].map((e) => e.textContent);
        if (pre.matches(".console")) return textsOf(".command").join("\n");
        if (pre.matches(".diff")) return textsOf(".added").map((line) => line.slice(1)).join("\n");
        return pre.textContent;
    };

    for (const pre of document.querySelectorAll(".listing pre")) {
        if (!navigator.clipboard || !textToCopy(pre)) continue;
        const button = document.createElement("button");
        button.className = "copy";
        button.textContent = "Copy";
        button.addEventListener("click", async () => {
            button.textContent = await navigator.clipboard.writeText(textToCopy(pre)).then(
                () => "Copied",
                () => "Not allowed",
            );
            setTimeout(() => (button.textContent = "Copy"), 1500);
        });
        pre.before(button);
    }
}
