// @ts-check
// A name may be a plural, such as "Orcs", so the page's sentences never conjugate a verb with one.

/** @param {string} name */
export const possessive = (name) => (/s$/i.test(name) ? `${name}’` : `${name}’s`);
