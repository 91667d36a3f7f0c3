// A JupyterLab extension that colours cells of CUDA C as C++. JupyterLab gives all of a notebook's code cells the
// kernel's language, and has no setting for one cell's. But a cell's editor follows its model's MIME type, which is not
// saved in the notebook.
//
// JupyterLab loads an extension as a "container" of module federation: an object whose init is given the modules that
// the application shares, and whose get returns one of its own. That is little enough to write without a bundler.

/**
 * What this uses of JupyterLab's types.
 * @typedef {{connect: (slot: () => void) => void}} Signal
 * @typedef {{
 *   type: string, mimeType: string, sharedModel: {getSource: () => string}, contentChanged: Signal,
 *   mimeTypeChanged: Signal
 * }} Cell
 * @typedef {{codeMimetype: string, model: {cells: Iterable<Cell>} | null, modelContentChanged: Signal}} Notebook
 * @typedef {{content: Notebook}} Panel
 * @typedef {{
 *   forEach: (visit: (panel: Panel) => void) => void,
 *   widgetAdded: {connect: (slot: (tracker: unknown, panel: Panel) => void) => void}
 * }} Tracker
 * @typedef {Record<string, Record<string, {get: () => Promise<() => Record<string, unknown>>}>>} SharedModules
 */

(() => {
  const name = "warpbook-highlighter";
  const cpp = "text/x-c++src";

  // These are the plainest cases of what package dialect reads as CUDA C.
  const cudaMagic = /^%%(cuda|cu|cuda_group_save)(\s|$)/;
  const writesSource = /^%%(writefile|file)\s.*\.(cu|cuh|c|cc|cpp|cxx|h|hpp)["']?(\s|$)/i;
  const plainlyCUDA = /^(#\s*include\s*[<"]|#(define|pragma|ifn?def)\b|__(global|device|host|constant)__\s)/;
  const beforeCode = /^($|[%!$#]|\/\/)/; // an empty line, a command or a comment

  /** @param {string} source */
  function isCUDA(source) {
    for (const untrimmed of source.split("\n")) {
      const line = untrimmed.trim();
      if (cudaMagic.test(line) || writesSource.test(line) || plainlyCUDA.test(line)) {
        return true;
      }
      const namesAnotherLanguage = line.startsWith("%%") && line !== "%%time";
      if (namesAnotherLanguage || !beforeCode.test(line)) {
        return false;
      }
    }
    return false;
  }

  /**
   * @param {Notebook} notebook
   * @param {Cell} cell
   */
  function watchCell(notebook, cell) {
    const update = () => {
      cell.mimeType = isCUDA(cell.sharedModel.getSource()) ? cpp : notebook.codeMimetype;
    };
    cell.contentChanged.connect(update);
    cell.mimeTypeChanged.connect(update); // The notebook resets every cell when a kernel tells its language.
    update();
  }

  /** @param {Notebook} notebook */
  function watchNotebook(notebook) {
    const watched = new WeakSet();
    const watchNewCells = () => {
      for (const cell of notebook.model?.cells ?? []) {
        if (cell.type === "code" && !watched.has(cell)) {
          watched.add(cell);
          watchCell(notebook, cell);
        }
      }
    };
    notebook.modelContentChanged.connect(watchNewCells);
    watchNewCells();
  }

  /** @type {SharedModules} */
  let sharedModules;

  /** @param {string} moduleName */
  async function importShared(moduleName) {
    const [provider] = Object.values(sharedModules[moduleName]); // by version, of which the application has one
    const factory = await provider.get();
    return factory();
  }

  const page = /** @type {{_JUPYTERLAB?: Record<string, object>}} */ (window);
  page._JUPYTERLAB ??= {};
  page._JUPYTERLAB[name] = {
    /** @param {SharedModules} modules */
    init(modules) {
      sharedModules = modules;
    },
    async get() {
      const { INotebookTracker } = await importShared("@jupyterlab/notebook");
      const plugin = {
        id: `${name}:plugin`,
        autoStart: true,
        requires: [INotebookTracker],
        /**
         * @param {unknown} _app
         * @param {Tracker} notebooks
         */
        activate(_app, notebooks) {
          notebooks.forEach((panel) => {
            watchNotebook(panel.content);
          });
          notebooks.widgetAdded.connect((_tracker, panel) => watchNotebook(panel.content));
        },
      };
      return () => ({ __esModule: true, default: plugin });
    },
  };
})();
