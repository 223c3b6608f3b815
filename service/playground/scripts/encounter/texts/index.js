// @ts-check

import { language } from "../../words.js";
import cs from "./cs.js";
import en from "./en.js";

/** The table's own texts in the page's language. */
export const texts = () => (language === "cs" ? cs : en);
