// The stepper shows one stop at a time. The stops are the steps of the chosen block, or of one of its warps, and the
// openings of the block's barriers. Each step has all that is shown of it, so going back is no different from going on.
// A set of lanes is a number with a bit for each lane. data.go says what the other fields hold.

/**
 * @typedef {{lanes: number, line: number}} Wait
 * @typedef {{ended: number, waits: Wait[]}} WarpState
 * @typedef {{verb: string, column: number, outside: number}} Access
 * @typedef {{
 *   number: number, numberInWarp: number, warp: number, lanes: number, source: number, line: number,
 *   action: "runs" | "resumes" | "tests" | "waits", holds: number, variables: {name: string, column: number}[],
 *   accesses: Access[], moreAccesses: number, warps: WarpState[], opensBarrier: boolean
 * }} Step
 * @typedef {{name: string, warpSteps: number[], steps: Step[]}} Block
 * @typedef {{label: string, block: number, step: number, lane: number}} Moment
 * @typedef {{title: string, text: string, moments: Moment[], missing: string}} Finding
 * @typedef {{
 *   title: string, note: string, blockDim: number[], sources: {name: string, lines: Record<string, string>}[],
 *   blocks: Block[], findings: Finding[], columns: string[][], firstBlock: number, firstWarp: number
 * }} Recording
 */

/**
 * @typedef {object} Stop
 * @property {Step} step the one whose line and lanes are shown
 * @property {WarpState[]} warps
 * @property {Step | undefined} before the same warp's step just before, if that was kept
 * @property {number} skipped how many steps were left out just before it
 * @property {boolean} isOpening the stop is the opening of a barrier, some time after its step
 */

const warpSize = 32;
const allWarps = -1;

/** @type {(lanes: number, lane: number) => boolean} */
const hasLane = (lanes, lane) => ((lanes >>> lane) & 1) === 1;

/** @type {(lanes: number) => number} */
const laneCount = (lanes) => (lanes >>> 0).toString(2).replaceAll("0", "").length;

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(line: number) => string} */
const barrierOn = (line) => (line > 0 ? `the barrier on line ${line}` : "a barrier");

/**
 * Writes rising numbers as in "0–3, 7".
 * @param {number[]} numbers
 */
function spans(numbers) {
  const starts = numbers.filter((number) => !numbers.includes(number - 1));
  const ends = numbers.filter((number) => !numbers.includes(number + 1));
  return starts.map((start, i) => (start === ends[i] ? `${start}` : `${start}–${ends[i]}`)).join(", ");
}

/**
 * Returns text in which what stands between backticks is set as code.
 * @param {string} text
 */
function withCode(text) {
  return text.split("`").map((part, i) => (i % 2 === 1 ? make("code", "", part) : part));
}

/**
 * @param {Block} block
 * @param {number} followed a warp, or allWarps
 * @returns {Stop[]}
 */
function stopsOf(block, followed) {
  /** @type {Stop[]} */
  const stops = [];
  /** @type {Step[]} */
  const latest = []; // by warp
  /** @type {(step: Step) => number} */
  const numberOf = (step) => (followed === allWarps ? step.number : step.numberInWarp);
  for (const step of block.steps) {
    if (followed === allWarps || step.warp === followed) {
      const previous = stops.at(-1)?.step;
      const isNext = latest[step.warp]?.numberInWarp === step.numberInWarp - 1;
      stops.push({
        step,
        warps: step.warps,
        before: isNext ? latest[step.warp] : undefined,
        skipped: numberOf(step) - (previous ? numberOf(previous) + 1 : 0),
        isOpening: false,
      });
      latest[step.warp] = step;
    }
    const last = stops.at(-1);
    if (step.opensBarrier && last && !last.isOpening && (last.step === step || last.step.action === "waits")) {
      stops.push({ step: last.step, warps: step.warps, before: last.step, skipped: 0, isOpening: true });
    }
  }
  return stops;
}

class Stepper {
  /** @param {Recording} recording */
  constructor(recording) {
    this.recording = recording;
    this.threads = recording.blockDim.reduce((product, size) => product * size);
    this.blockMenu = /** @type {HTMLSelectElement} */ (byId("block"));
    this.warpMenu = /** @type {HTMLSelectElement} */ (byId("warp"));
    this.slider = /** @type {HTMLInputElement} */ (byId("position"));
    /** @type {Stop[]} */
    this.stops = [];
    this.position = 0;
    this.listedSource = -1;
    /** @type {Set<string>} */
    this.uniform = new Set();

    for (const block of recording.blocks) {
      block.steps.forEach((step, i) => {
        step.warps ??= block.steps[i - 1].warps;
      });
      this.blockMenu.add(new Option(block.name));
    }
    byId("title").textContent = recording.title;
    byId("title").title = recording.title;
    byId("note").textContent = recording.note;
    byId("findings").append(...recording.findings.map((finding) => this.findingElement(finding)));
    this.listen();
    this.choose(recording.firstBlock, recording.firstWarp);
  }

  get block() {
    return this.recording.blocks[this.blockMenu.selectedIndex];
  }

  get followed() {
    return Number(this.warpMenu.value);
  }

  listen() {
    /** @type {[string, string, () => number][]} the button, the key, and where both lead */
    const moves = [
      ["first", "Home", () => 0],
      ["back", "ArrowLeft", () => this.position - 1],
      ["next", "ArrowRight", () => this.position + 1],
      ["last", "End", () => this.stops.length - 1],
    ];
    for (const [button, key, target] of moves) {
      byId(button).addEventListener("click", () => this.go(target()));
      document.addEventListener("keydown", (event) => {
        if (event.key === key && !event.altKey && !event.ctrlKey && !event.metaKey) {
          event.preventDefault();
          this.go(target());
        }
      });
    }
    this.slider.addEventListener("input", () => this.go(this.slider.valueAsNumber));
    this.blockMenu.addEventListener("change", () => this.choose(this.blockMenu.selectedIndex, this.followed));
    this.warpMenu.addEventListener("change", () => {
      this.choose(this.blockMenu.selectedIndex, this.followed, this.stops[this.position].step.number);
    });
  }

  /**
   * Follows a warp of a block, or all of them if none of its steps were kept.
   * @param {number} block
   * @param {number} warp
   * @param {number} from the number of a step, at or just after which to start
   */
  choose(block, warp, from = 0) {
    this.blockMenu.selectedIndex = block;
    const warps = [...new Set(this.block.steps.map((step) => step.warp))].sort((a, b) => a - b);
    const options = warps.map((number) => new Option(`warp ${number}`, `${number}`));
    this.warpMenu.replaceChildren(new Option("all warps", `${allWarps}`), ...options);
    this.warpMenu.value = `${warps.includes(warp) ? warp : allWarps}`;
    this.uniform = this.uniformNames();
    this.stops = stopsOf(this.block, this.followed);
    this.slider.max = `${this.stops.length - 1}`;
    const start = this.stops.findIndex((stop) => stop.step.number >= from);
    this.go(start < 0 ? this.stops.length - 1 : start);
  }

  /** @param {number} position */
  go(position) {
    this.position = Math.min(Math.max(position, 0), this.stops.length - 1);
    const stop = this.stops[this.position];
    this.slider.valueAsNumber = this.position;
    byId("count").textContent = `${this.position + 1} of ${this.stops.length}`;
    byId("status").replaceChildren(...this.status(stop));
    this.showSource(stop.step);
    this.showWarps(stop);
    this.showLanes(stop);
  }

  /** @param {Finding} finding */
  findingElement(finding) {
    const summary = make("summary", "", finding.title);
    const element = make("div", "finding", make("details", "", summary, make("p", "", ...withCode(finding.text))));
    for (const moment of finding.moments) {
      const button = make("button", "", moment.label);
      button.addEventListener("click", () => {
        const step = this.recording.blocks[moment.block].steps[moment.step];
        this.choose(moment.block, this.followed === allWarps ? allWarps : step.warp, step.number);
        document.querySelector("tr.culprit")?.scrollIntoView({ block: "nearest" });
      });
      element.append(button);
    }
    element.append(make("p", "", ...withCode(finding.missing)));
    return element;
  }

  /**
   * Returns the findings that happened in a stop's step, each with its lane.
   * @param {Stop} stop
   */
  culprits(stop) {
    return this.recording.findings.flatMap((finding) =>
      finding.moments
        .filter((moment) => !stop.isOpening && this.recording.blocks[moment.block].steps[moment.step] === stop.step)
        .map((moment) => ({ finding, lane: moment.lane })),
    );
  }

  /** @param {number} warp */
  lanesIn(warp) {
    return Math.min(warpSize, this.threads - warp * warpSize);
  }

  /**
   * @param {Stop} stop
   * @returns {(Node | string)[]}
   */
  status(stop) {
    if (stop.isOpening) {
      const waiting = stop.warps.flatMap((warp) => warp.waits).reduce((sum, wait) => sum + laneCount(wait.lanes), 0);
      if (waiting === this.threads) {
        return ["Every thread of the block has come to a barrier, so they all go on."];
      }
      return [`Only ${waiting} of the block's ${this.threads} threads wait, and the rest have ended. Those go on.`];
    }
    /** @type {(Node | string)[]} */
    const parts = [this.sentence(stop.step)];
    if (stop.skipped > 0) {
      parts.unshift(make("b", "", `[${counted(stop.skipped, "step")} left out before this one] `));
    }
    for (const { finding, lane } of this.culprits(stop)) {
      parts.push(make("span", "outside", ` Lane ${lane}: ${finding.title}.`));
    }
    return parts;
  }

  /** @param {Step} step */
  sentence(step) {
    const active = laneCount(step.lanes);
    const present = this.lanesIn(step.warp);
    const lanes =
      active === present && active > 1 ? `all ${present} lanes` : `${active} of ${counted(present, "lane")}`;
    const line = step.line > 0 ? `line ${step.line}` : "a statement";
    switch (step.action) {
      case "waits":
        return `Warp ${step.warp} comes to ${barrierOn(step.line)} with ${lanes}.`;
      case "resumes":
        return `Warp ${step.warp} goes on with ${line}, in ${lanes}.`;
      case "tests": {
        const holding = laneCount(step.holds);
        const test = `Warp ${step.warp} tests the condition on ${line}, in ${lanes}.`;
        if (holding === 0 || holding === active) {
          return `${test} It is ${holding > 0}${active > 1 ? " in each of them" : ""}.`;
        }
        return `${test} It is true in ${holding} and false in ${active - holding}, so the warp diverges.`;
      }
      default:
        return `Warp ${step.warp} runs ${line}, in ${lanes}.`;
    }
  }

  /** @param {Step} step */
  showSource(step) {
    const pane = byId("source");
    if (step.source !== this.listedSource) {
      this.listedSource = step.source;
      pane.replaceChildren(...this.listing(step.source));
    }
    pane.querySelector(".current")?.classList.remove("current");
    const current = document.getElementById(`line-${step.line}`);
    if (!current) {
      return;
    }
    current.classList.add("current");
    const above = current.offsetTop - pane.scrollTop;
    if (above < 0 || above + current.offsetHeight > pane.clientHeight) {
      pane.scrollTop = current.offsetTop - pane.clientHeight / 4;
    }
  }

  /** @param {number} index */
  listing(index) {
    const source = this.recording.sources[index];
    if (!source) {
      return [];
    }
    const lines = Object.entries(source.lines).map(([number, text]) => {
      const line = make("div", "line", make("span", "number", number), make("span", "", text));
      line.id = `line-${number}`;
      return line;
    });
    return [make("div", "line muted", source.name), ...lines];
  }

  /**
   * Shows the block's warps, with those together that are in the same state.
   * @param {Stop} stop
   */
  showWarps(stop) {
    /** @type {Map<string, {kind: string, warps: number[]}>} */
    const groups = new Map();
    stop.warps.forEach((state, warp) => {
      const [kind, words] = this.describeWarp(stop, state, warp);
      groups.set(words, { kind, warps: [...(groups.get(words)?.warps ?? []), warp] });
    });
    const chips = [...groups].map(([words, { kind, warps }]) =>
      make("span", kind, `${warps.length > 1 ? "Warps" : "Warp"} ${spans(warps)}: ${words}`),
    );
    byId("warps").replaceChildren(...chips);
  }

  /**
   * @param {Stop} stop
   * @param {WarpState} state
   * @param {number} warp
   * @returns {[string, string]} a class, and the words
   */
  describeWarp(stop, state, warp) {
    const present = this.lanesIn(warp);
    if (state.waits.length > 0) {
      const barriers = [...new Set(state.waits.map((wait) => barrierOn(wait.line)))].join(" and ");
      const waiting = state.waits.reduce((sum, wait) => sum + laneCount(wait.lanes), 0);
      return ["barrier", waiting === present ? `at ${barriers}` : `${counted(waiting, "lane")} at ${barriers}`];
    }
    if (laneCount(state.ended) === present) {
      return ["muted", "ended"];
    }
    return warp === stop.step.warp ? ["running", "running"] : ["", "ready"];
  }

  /** Returns the names of the variables that never differ between lanes, which need no column. */
  uniformNames() {
    const variables = this.block.steps.flatMap((step) => step.variables);
    const isUniform = this.recording.columns.map((column) => new Set(column.filter(Boolean)).size <= 1);
    const names = new Set(variables.map((variable) => variable.name));
    for (const variable of variables) {
      if (!isUniform[variable.column]) {
        names.delete(variable.name);
      }
    }
    return names;
  }

  /** @param {Stop} stop */
  showLanes(stop) {
    const { step, before } = stop;
    const columns = this.recording.columns;
    // After a call or a return the variables are others, and none has changed.
    const isComparable = before?.variables.every((old, i) => (step.variables[i] ?? old).name === old.name);
    const variables = step.variables.map((variable, i) => ({
      name: variable.name,
      values: columns[variable.column],
      oldValues: isComparable ? (columns[before?.variables[i]?.column ?? -1] ?? []) : columns[variable.column],
    }));
    const accesses = stop.isOpening ? [] : step.accesses;

    const uniform = variables.filter((variable) => this.uniform.has(variable.name));
    const shared = uniform.map(({ name, values, oldValues }) => {
      const value = values.find(Boolean);
      return make("code", value === oldValues.find(Boolean) ? "" : "changed", `${name} = ${value ?? ""}`);
    });
    byId("uniform").replaceChildren(...(shared.length > 0 ? ["One value for the warp:", ...shared] : []));

    const varying = variables.filter((variable) => !this.uniform.has(variable.name));
    const heading = make(
      "tr",
      "",
      make("th", "lane", "lane"),
      make("th", "state", "state"),
      make("th", "", "threadIdx"),
      ...varying.map((variable) => make("th", "", variable.name)),
      ...accesses.map((access) => make("th", "memory", access.verb)),
      make("th", "rest", step.moreAccesses > 0 ? `and ${step.moreAccesses} more` : ""),
    );
    const culprits = this.culprits(stop).map((culprit) => culprit.lane);
    const rows = Array.from({ length: this.lanesIn(step.warp) }, (_, lane) => {
      const [kind, state] = describeLane(stop, lane);
      return make(
        "tr",
        culprits.includes(lane) ? `${kind} culprit` : kind,
        make("td", "lane", `${lane}`),
        make("td", "state", state),
        make("td", "", this.threadIdx(step.warp * warpSize + lane)),
        ...varying.map(({ values, oldValues }) =>
          make("td", values[lane] === oldValues[lane] ? "" : "changed", values[lane]),
        ),
        ...accesses.map((access) =>
          make("td", `memory ${hasLane(access.outside, lane) ? "outside" : access.verb}`, columns[access.column][lane]),
        ),
        make("td", "rest"),
      );
    });
    byId("lanes").replaceChildren(make("thead", "", heading), make("tbody", "", ...rows));
    if (accesses.length > 0) {
      byId("table").scrollLeft = byId("table").scrollWidth; // However many variables there are, these stay in view.
    }
  }

  /** @param {number} thread */
  threadIdx(thread) {
    const [width, height, depth] = this.recording.blockDim;
    const position = [thread % width, Math.floor(thread / width) % height, Math.floor(thread / width / height)];
    return position.slice(0, depth > 1 ? 3 : Math.min(height, 2)).join(",");
  }
}

/**
 * @param {Stop} stop
 * @param {number} lane
 * @returns {[string, string]} a class, and a word
 */
function describeLane(stop, lane) {
  const step = stop.step;
  const state = stop.warps[step.warp];
  if (state.waits.some((wait) => hasLane(wait.lanes, lane))) {
    return ["barrier", "barrier"];
  }
  if (hasLane(step.lanes, lane) && !stop.isOpening) {
    return ["active", step.action === "tests" ? `${hasLane(step.holds, lane)}` : "active"];
  }
  return hasLane(state.ended, lane) ? ["ended", "ended"] : ["waiting", "waiting"];
}

loadData().then((data) => new Stepper(/** @type {Recording} */ (data)));
