// Shows one slide at a time. Without this script the slides lie one under another.
(() => {
  const slides = [...document.querySelectorAll("section")];
  const notes = document.getElementById("notes");
  let current = 0;

  /** @returns {HTMLElement[]} the current slide's boxes */
  const boxes = () => [...slides[current].querySelectorAll(".box")];

  /** @param {number} index @param {boolean} whole whether its fragments are already revealed */
  const open = (index, whole) => {
    slides[current].classList.remove("current");
    current = Math.min(Math.max(index, 0), slides.length - 1);
    slides[current].classList.add("current");
    for (const box of boxes()) box.classList.toggle("later", !whole && box.dataset.step !== boxes()[0].dataset.step);
    notes.textContent = slides[current].querySelector("aside").textContent || "No notes.";
    document.body.classList.toggle("first", current === 0);
    history.replaceState(null, "", `#${current + 1}`);
  };

  const forward = () => {
    const next = slides[current].querySelector(".later");
    if (next) boxes().filter((box) => box.dataset.step === next.dataset.step).forEach((box) => box.classList.remove("later"));
    else if (current + 1 < slides.length) open(current + 1, false);
  };
  const back = () => open(current - 1, true);

  const resize = () => {
    const height = innerHeight * (notes.hidden ? 1 : 0.75);
    document.body.style.setProperty("--scale", String(Math.min(innerWidth / 960, height / 540)));
    document.body.style.setProperty("--middle", `${height / 2}px`);
  };

  /** @type {Object<string, () => void>} */
  const keys = {
    arrowright: forward, arrowdown: forward, pagedown: forward, " ": forward,
    arrowleft: back, arrowup: back, pageup: back, backspace: back,
    home: () => open(0, false),
    end: () => open(slides.length - 1, true),
    n: () => { notes.hidden = !notes.hidden; resize(); },
    f: () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()),
  };
  addEventListener("keydown", (event) => {
    const action = keys[event.key.toLowerCase()];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
  const follow = () => open((parseInt(location.hash.slice(1), 10) || 1) - 1, false);
  addEventListener("hashchange", follow);
  addEventListener("resize", resize);
  document.getElementById("on").onclick = forward;
  document.getElementById("back").onclick = back;
  document.body.classList.add("live");
  resize();
  follow();
})();
