// @ts-check
// This device's language, and the one that the table's own displays use.

import { chooseLanguage, chosenLanguage, everyLanguage, languageChoices } from "../../shared/language.js";
import { language, languages, say } from "../../shared/words.js";
import { hint, select } from "../controls.js";
import { topic } from "../navigation.js";
import { send } from "../session.js";

export const languageTopic = () => topic(say("Language"), languages[language.replace("-", "_")], choices);

/** @param {{ setup: { language: string } }} view */
function choices({ setup }) {
  /** @param {string} code */
  const setForTheTable = (code) => send({ type: "set_language", language: code });
  return [
    select(say("This device"), languageChoices(), chosenLanguage(), chooseLanguage),
    select(say("The table’s displays"), everyLanguage(), setup.language, setForTheTable),
    hint(say("Each player’s phone has its own. The translations are model-made and unreviewed.")),
  ];
}
