// A form that opens over the page.

import { button, make } from "shared/dom.js";

/** `submit` runs once the browser finds every field valid. Without it, the dialog only has Close. */
export function openDialog({ title, contents, action, submit }) {
  const close = () => {
    dialog.close();
    dialog.remove();
  };
  const onsubmit = (event) => {
    event.preventDefault();
    close();
    submit();
  };
  const onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && submit) form.requestSubmit();
  };
  const form = make(
    "form",
    { onsubmit, onkeydown },
    make("h2", { id: "dialog-title" }, title),
    contents,
    make("div.row.actions", button("button.cancel", close, submit ? "Cancel" : "Close"), submit && make("button.primary", action)),
  );
  const dialog = make("dialog", { "aria-labelledby": "dialog-title", onclose: close }, form);
  document.body.append(dialog);
  dialog.showModal();
}

export const field = (label, control) => make("label.field", make("span", label), control);
