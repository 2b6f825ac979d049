import { card } from "../shared/cards.js";
import { h } from "../shared/dom.js";
import { logIn, redraw } from "./session.js";

let refusal = "";

export function login() {
  return h(
    "form.login",
    { onsubmit: submit },
    card("KS"),
    h("h1", "The GM’s page"),
    h("label", { for: "pin" }, "Enter the table’s PIN"),
    h("input", { id: "pin", type: "password", inputmode: "numeric", autocomplete: "current-password", required: true, autofocus: true }),
    h("p.refused", { role: "alert" }, refusal),
    h("button.primary", "Log in"),
    h("p.hint", "The installer printed it. To see it again, run ", h("code", "cardmat pin"), " on the device."),
    h("a", { href: "/" }, "I’m a player"),
  );
}

async function submit(event) {
  event.preventDefault();
  const { pin } = event.target.elements;
  refusal = await logIn(pin.value).then(() => "", (error) => error.message);
  pin.value = "";
  if (refusal) redraw();
}
