// Shows one slide at a time. Without this script the slides lie one under another.
//
// The slide on show has the class "current". Each of its boxes has the number of its
// fragment in data-step, and has the class "later" until that fragment is revealed.
(() => {
  const slideWidth = 960;
  const slideHeight = 540;
  const slides = [...document.querySelectorAll("section")];
  /** @param {string} id of an element that every deck has */
  const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
  const notes = byId("notes");
  let current = 0;

  /** Returns the current slide's boxes. */
  const boxes = () => /** @type {HTMLElement[]} */ ([...slides[current].querySelectorAll(".box")]);

  /**
   * @param {number} index of the slide to show, from 0
   * @param {boolean} whole whether its fragments are already revealed
   */
  const open = (index, whole) => {
    slides[current].classList.remove("current");
    current = Math.min(Math.max(index, 0), slides.length - 1);
    slides[current].classList.add("current");
    for (const box of boxes()) {
      const inFirstFragment = box.dataset.step === boxes()[0].dataset.step;
      box.classList.toggle("later", !whole && !inFirstFragment);
    }
    notes.textContent = slides[current].querySelector("aside")?.textContent || "No notes.";
    document.body.classList.toggle("first", current === 0);
    history.replaceState(null, "", `#${current + 1}`);
  };

  /** @param {string | undefined} step the fragment to show */
  const reveal = (step) => {
    for (const box of boxes()) {
      if (box.dataset.step === step) {
        box.classList.remove("later");
      }
    }
  };

  const forward = () => {
    const hidden = boxes().find((box) => box.classList.contains("later"));
    if (hidden) {
      reveal(hidden.dataset.step);
    } else if (current + 1 < slides.length) {
      open(current + 1, false);
    }
  };

  const back = () => open(current - 1, true);

  // The address ends in the slide's number, so that a reload or a link keeps the place.
  const followAddress = () => {
    const number = parseInt(location.hash.slice(1), 10) || 1;
    open(number - 1, false);
  };

  // The notes take the lowest quarter of the window.
  const resize = () => {
    const height = innerHeight * (notes.hidden ? 1 : 0.75);
    const scale = Math.min(innerWidth / slideWidth, height / slideHeight);
    document.body.style.setProperty("--scale", String(scale));
    document.body.style.setProperty("--middle", `${height / 2}px`);
  };

  const toggleNotes = () => {
    notes.hidden = !notes.hidden;
    resize();
  };

  const toggleFullScreen = () => {
    if (document.fullscreenElement) {
      document.exitFullscreen();
    } else {
      document.documentElement.requestFullscreen();
    }
  };

  /** @type {Object<string, () => void>} */
  const keys = {
    arrowright: forward,
    arrowdown: forward,
    pagedown: forward,
    " ": forward,
    arrowleft: back,
    arrowup: back,
    pageup: back,
    backspace: back,
    home: () => open(0, false),
    end: () => open(slides.length - 1, true),
    n: toggleNotes,
    f: toggleFullScreen,
  };

  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const action = keys[event.key.toLowerCase()];
    const isBrowserShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (action && !isBrowserShortcut) {
      event.preventDefault();
      action();
    }
  };

  addEventListener("keydown", onKey);
  addEventListener("hashchange", followAddress);
  addEventListener("resize", resize);
  byId("on").onclick = forward;
  byId("back").onclick = back;
  document.body.classList.add("live");
  resize();
  followAddress();
})();
