import { card } from "../shared/cards.js";
import { h } from "../shared/dom.js";
import { say } from "../shared/words.js";
import { logIn, redraw } from "./session.js";

let refusal = "";

export function login() {
  return h(
    "form.login",
    { onsubmit: submit },
    card("KS"),
    h("h1", say("The GM’s page")),
    h("label", { for: "pin" }, say("Enter the table’s PIN")),
    h("input", { id: "pin", type: "password", inputmode: "numeric", autocomplete: "current-password", required: true, autofocus: true }),
    h("p.refused", { role: "alert" }, refusal),
    h("button.primary", say("Log in")),
    h("p.hint", say("It is on Cardmat’s start page, or in cardmat.txt on the Pi’s SD card. The command “cardmat pin” shows it too.")),
    h("a", { href: "/" }, say("I’m a player")),
  );
}

async function submit(event) {
  event.preventDefault();
  const { pin } = event.target.elements;
  refusal = await logIn(pin.value).then(() => "", (error) => error.message);
  pin.value = "";
  if (refusal) redraw();
}
