// <live-picture src="..." alt="..."> shows a picture that keeps changing, such as the camera's.
// It asks for the next frame only once the last has arrived, so a slow link never builds a queue.

const PAUSE_MS = 200;
const RETRY_MS = 1500;

class LivePicture extends HTMLElement {
  #timer;

  connectedCallback() {
    // In a shadow root, where the page's own redrawing leaves it alone.
    if (!this.shadowRoot) this.attachShadow({ mode: "open" }).append(this.#picture());
    this.#loadIn(0);
  }

  disconnectedCallback() {
    clearTimeout(this.#timer);
  }

  #picture() {
    const picture = new Image();
    picture.part = "picture";
    picture.draggable = false;
    picture.onload = () => this.#loadIn(PAUSE_MS);
    picture.onerror = () => this.#loadIn(RETRY_MS);
    return picture;
  }

  #loadIn(ms) {
    clearTimeout(this.#timer);
    if (this.isConnected) this.#timer = setTimeout(() => this.#load(), ms);
  }

  #load() {
    if (document.hidden) return this.#loadIn(RETRY_MS);
    const url = new URL(this.getAttribute("src"), location);
    url.searchParams.set("at", Date.now());
    Object.assign(this.shadowRoot.firstChild, { alt: this.getAttribute("alt"), src: url });
  }
}

customElements.define("live-picture", LivePicture);
