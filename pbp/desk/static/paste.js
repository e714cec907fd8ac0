// A browser's clipboard holds a page's HTML beside its text. The HTML shows who wrote what, so it is sent too.
"use strict";

{
  const SEPARATOR = "<!--pbp: next paste-->";
  const html = document.querySelector("#paste input[name=html]");
  const box = html.form.elements.text;
  const sign = document.querySelector("#paste [data-with-html]");
  let coming = "";

  // Only a paste that replaces the text, or follows earlier pastes, leaves the two saying the same.
  box.addEventListener("paste", (event) => {
    const pasted = event.clipboardData.getData("text/html");
    const kept = box.value.slice(0, box.selectionStart) + box.value.slice(box.selectionEnd);
    const follows = html.value && box.selectionStart === box.value.length;
    if (!kept.trim()) coming = pasted;
    else coming = pasted && follows ? html.value + SEPARATOR + pasted : "";
  });

  box.addEventListener("input", (event) => {
    const isSpacing = event.inputType === "insertLineBreak" || event.data === " ";
    if (event.inputType === "insertFromPaste") html.value = coming;
    else if (!isSpacing) html.value = "";
    sign.hidden = !html.value;
  });
}
