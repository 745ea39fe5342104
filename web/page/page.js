// What the page itself tells a person.

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Covers the game, which can't go on. The first cause is the one that stays.
 * @param {string} cause
 */
export function showFailure(cause) {
  const curtain = element("curtain");
  if (curtain.classList.contains("failed")) return;
  curtain.classList.add("failed");
  curtain.hidden = false;
  element("progress").hidden = true;
  element("rescue").hidden = false;
  element("status").textContent = cause;
}

export function raiseCurtain() {
  element("curtain").hidden = !element("curtain").classList.contains("failed");
  element("game").focus();
}

/**
 * @param {string} words
 * @param {boolean} [offersFiles]
 */
export function warn(words, offersFiles = false) {
  element("banner-text").textContent = words;
  element("banner-files").hidden = !offersFiles;
  element("banner").hidden = false;
}

element("banner-close").onclick = () => {
  element("banner").hidden = true;
  element("game").focus();
};
