// Shows the frame for the stops at which the controls stand. frames.go says which frames there are.

/**
 * @typedef {{kind: string, label: string, texts: string[], start: number, isCombined: boolean}} Control
 * @typedef {{svg: string, picture: string, prose: string, text: string, printed: string}} Frame
 * @typedef {{controls: Control[], frames: Record<string, Frame>, note: string}} Explorer
 * @typedef {{element: HTMLElement, get: () => number, set: (stop: number) => void}} Widget
 */

/**
 * @param {Control} control
 * @returns {Widget}
 */
function widgetOf(control) {
  if (control.kind === "choice") {
    const menu = make("select", "", ...control.texts.map((text) => new Option(text)));
    return {
      element: make("label", "", control.label, menu),
      get: () => menu.selectedIndex,
      set: (stop) => {
        menu.selectedIndex = stop;
      },
    };
  }
  const input = make("input", "");
  if (control.kind === "check") {
    input.type = "checkbox";
    return {
      element: make("label", "", input, control.label),
      get: () => Number(input.checked),
      set: (stop) => {
        input.checked = stop === 1;
      },
    };
  }
  const readout = make("output", "");
  input.type = "range";
  input.max = `${control.texts.length - 1}`;
  return {
    element: make("label", "", control.label, input, readout),
    get: () => input.valueAsNumber,
    set: (stop) => {
      input.valueAsNumber = stop;
      input.ariaValueText = control.texts[stop];
      readout.value = control.texts[stop];
    },
  };
}

/** @param {Frame} frame */
function showFrame(frame) {
  const place = byId("frame");
  byId("printed").textContent = frame.printed;
  if (frame.svg || frame.picture) {
    // The same element is used again, so that the old picture stays until the new one is ready.
    const picture = place.querySelector(":scope > img") ?? make("img", "");
    picture.setAttribute("src", frame.picture || `data:image/svg+xml,${encodeURIComponent(frame.svg)}`);
    picture.setAttribute("alt", frame.text);
    place.replaceChildren(picture);
  } else if (frame.prose) {
    place.innerHTML = frame.prose;
  } else {
    place.replaceChildren(make("pre", "", frame.text));
  }
}

/** @param {Explorer} explorer */
function startExplorer(explorer) {
  const widgets = explorer.controls.map(widgetOf);

  /** @param {number[]} stops */
  const show = (stops) => {
    widgets.forEach((widget, i) => {
      widget.set(stops[i]);
    });
    showFrame(explorer.frames[stops.join()]);
  };

  explorer.controls.forEach((moved, index) => {
    widgets[index].element.addEventListener("input", () => {
      /** @type {(control: Control) => boolean} */
      const stays = (control) => control === moved || (control.isCombined && moved.isCombined);
      show(explorer.controls.map((control, i) => (stays(control) ? widgets[i].get() : control.start)));
    });
  });
  byId("controls").append(...widgets.map((widget) => widget.element));
  byId("note").textContent = explorer.note;
  show(explorer.controls.map((control) => control.start));
}

loadData().then((data) => startExplorer(/** @type {Explorer} */ (data)));
