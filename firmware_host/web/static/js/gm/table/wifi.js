// @ts-check
// An installed Pi's Wi-Fi: its own hotspot, or the house's network.

import { h } from "../../shared/dom.js";
import { get, post } from "../../shared/http.js";
import { language, say } from "../../shared/words.js";
import { hint, link, section } from "../controls.js";
import { openSheet } from "../navigation.js";
import { attempt } from "../session.js";

/**
 * @typedef {{ name: string, locked: boolean, saved: boolean }} Network
 * @typedef {object} Wifi
 * @property {"none" | "hotspot" | "joining" | "joined"} mode
 * @property {string} name Empty while on no Wi-Fi.
 * @property {Network[]} networks
 * @property {{ name: string, password: string } | null} hotspot
 * @property {string} host
 * @property {string} country
 * @property {{ text: string } | null} trouble
 * @typedef {{ setup: { wifi?: Wifi | null } }} View
 */

/** @type {{ value: string, label: string }[]} */
let countries = [];
const likelyCountry = /-([A-Z]{2})\b/.exec(navigator.language.toUpperCase())?.[1];

/** @param {View} view */
export function wifiTopic({ setup: { wifi } }) {
  return wifi && link(say("Wi-Fi"), summary(wifi), open);
}

/** @param {Wifi} wifi */
function summary({ mode, name }) {
  if (mode === "joining") return say("Joining {name}…", { name });
  if (mode === "hotspot") return say("The table’s own: {name}", { name });
  return name || say("Not on Wi-Fi");
}

function open() {
  showNetworks();
  attempt(async () => {
    await post("/api/gm/wifi/scan");
    countries = Object.entries(await get("/api/gm/wifi/countries"))
      .map(([value, label]) => ({ value, label }))
      .sort((one, other) => one.label.localeCompare(other.label, language));
  });
}

/** @param {string} title @param {(wifi: Wifi) => unknown} body */
function show(title, body) {
  openSheet((/** @type {View} */ { setup: { wifi } }) => wifi && { title, body: body(wifi) });
}

function showNetworks() {
  show(say("Wi-Fi"), (wifi) => (wifi.mode === "joining" ? onTheWay(wifi) : networks(wifi)));
}

/** @param {Wifi} wifi */
function networks(wifi) {
  const { mode, name, hotspot, trouble } = wifi;
  /** @param {Network} network */
  const row = (network) => network.name !== name && link(network.name, network.saved && say("Saved"), () => showForm(network));
  return [
    trouble && h("p.refused", { role: "alert" }, trouble.text),
    mode === "hotspot" && hotspot
      ? hint(say("You can play here. Players join {name}, with the password {password}.", hotspot))
      : hint(summary(wifi)),
    section(say("Join a network"), wifi.networks.map(row), link(say("Another network"), null, () => showForm(null))),
    mode !== "hotspot" && hotspot && link(say("Use the table’s own Wi-Fi"), say("{name}, password {password}", hotspot), useHotspot),
  ];
}

/** @param {Wifi} wifi */
function onTheWay({ name, host, hotspot }) {
  const own = name === hotspot?.name && hotspot;
  const address = `http://${own ? "10.42.0.1" : host}${location.port && `:${location.port}`}/gm`;
  return [
    h("p", { role: "status" }, say("Join {name} on this phone too, then open:", { name })),
    h("a.button.primary", { href: address }, address),
    own
      ? hint(say("{name}, password {password}", own))
      : hint(say("If that fails, the table comes back to this Wi-Fi within two minutes, and says why.")),
  ];
}

/** @param {Network | null} network None for one that is not listed. */
function showForm(network) {
  /** @param {string} name @param {string} label @param {object} props */
  const field = (name, label, props) =>
    h("input", { key: name, name, "aria-label": label, placeholder: label, autocomplete: "off", autocapitalize: "none", autocorrect: "off", spellcheck: "false", ...props });

  /** @param {SubmitEvent} event */
  async function join(event) {
    event.preventDefault();
    const typed = Object.fromEntries(new FormData(/** @type {HTMLFormElement} */ (event.target)));
    if (await attempt(() => post("/api/gm/wifi/join", { name: network?.name, ...typed }))) showNetworks();
  }

  show(network?.name ?? say("Another network"), (wifi) =>
    h(
      "form.group",
      { onsubmit: join },
      !network && field("name", say("Network name"), { required: true }),
      network?.locked !== false && field("password", say("Password"), { required: network?.saved === false }),
      network?.saved && network.locked && hint(say("Leave it empty to use the saved one.")),
      !wifi.country && countryField(),
      h("button.primary", say("Join")),
    ),
  );
}

/** Radio rules differ, so the table must be told once where it is. */
function countryField() {
  const options = countries.map(({ value, label }) => h("option", { key: value, value, selected: value === likelyCountry }, label));
  return h("label.field.select", h("span.label", say("Country")), h("select", { name: "country", required: true }, h("option", { value: "" }), options));
}

const useHotspot = () => attempt(() => post("/api/gm/wifi/hotspot"));
