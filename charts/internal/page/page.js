// Draws the global `figure`, which is the chart type of page.go. Every formatter is a
// function of ours, so that ECharts never reads a label as a template or as HTML.
// Text sizes follow the chart's width, so they are set again when the window changes.
(() => {
  const ink = "#1b2430";
  const muted = "#55606e";
  const paper = "#fff";
  const monoFamily = "'Liberation Mono','Courier New',monospace";

  // ECharts takes a line's height from the width of this character, which is
  // far too small on a computer with no Chinese font.
  const measureText = CanvasRenderingContext2D.prototype.measureText;
  CanvasRenderingContext2D.prototype.measureText = function (/** @type {string} */ text) {
    if (text !== "\u56fd") {
      return measureText.call(this, text);
    }
    const fontSize = Number(/[\d.]+(?=px)/.exec(this.font)?.[0]);
    return /** @type {TextMetrics} */ ({ width: 1.2 * fontSize });
  };

  const holder = /** @type {HTMLElement} */ (document.getElementById("chart"));
  const chart = echarts.init(holder);
  const option = figure.option;
  const family = getComputedStyle(holder).fontFamily;

  /**
   * @param {string} text
   * @returns {string} HTML that shows it
   */
  const escaped = (text) => {
    const node = document.createElement("div");
    node.textContent = text;
    return node.innerHTML.replace(/\n/g, "<br>");
  };

  /**
   * @param {Item | Item[]} items what is under the pointer; an item's name is its tip
   * @returns {string} HTML
   */
  const tooltip = (items) => {
    const tips = [items].flat().map((item) => item.data?.name ?? "");
    return tips.filter(Boolean).map(escaped).join("<br>");
  };

  /**
   * @param {Options} axis ECharts' options for it
   * @param {?{unit?: string, step?: number}} scale our description, if it is an axis of numbers
   * @param {number} size of text, in pixels
   * @param {number} gap between the axis and its name, in text sizes
   */
  const styleAxis = (axis, scale, size, gap) => {
    axis.nameTextStyle = { fontSize: size, color: ink };
    axis.nameGap = gap * size;
    axis.axisLine = { lineStyle: { color: muted } };
    axis.axisLabel = { fontSize: size * 0.89, color: muted };
    if (!scale) {
      return;
    }
    axis.axisLabel.formatter = (/** @type {number} */ value) => Number(value.toPrecision(10)) + (scale.unit || "");
    if (scale.step) {
      axis.interval = scale.step;
    }
  };

  /**
   * @param {Shape} shape of a diagram
   * @returns {object} the element that ECharts draws for it
   */
  const element = (shape) => {
    const scale = holder.clientWidth / figure.picture.width;
    const [x, y, width, height] = shape.rect.map((length) => length * scale);
    if (shape.text) {
      const weight = shape.bold ? "bold " : "";
      return {
        type: "text",
        style: {
          text: shape.text,
          x,
          y: y + height / 2,
          textVerticalAlign: "middle",
          font: `${weight}${height}px ${shape.mono ? monoFamily : family}`,
          textFill: shape.fill,
        },
      };
    }
    const style = {
      fill: shape.fill || null,
      stroke: shape.stroke || null,
      lineWidth: (shape.width || 0) * scale,
      lineDash: shape.dash,
    };
    if (shape.points) {
      const points = shape.points.map((point) => [point.X * scale, point.Y * scale]);
      return { type: shape.fill ? "polygon" : "polyline", shape: { points }, style };
    }
    return { type: "rect", shape: { x, y, width, height }, style };
  };

  /** @param {Options} series which then lies over the others, and ignores the pointer */
  const bringToFront = (series) => {
    series.z = 9;
    series.silent = true;
    series.tooltip = { show: false };
  };

  /**
   * What each series with an id still needs.
   * @type {Object<string, (series: Options, size: number) => void>}
   */
  const finishers = {
    marks: bringToFront,

    labels: (series, size) => {
      bringToFront(series);
      series.label = {
        show: true,
        formatter: (/** @type {Item} */ item) => item.data?.name,
        position: "inside",
        color: ink,
        fontSize: size * 0.85,
        backgroundColor: paper,
        borderColor: ink,
        borderWidth: 1,
        borderRadius: 4,
        padding: size * 0.35,
      };
    },

    heat: (series, size) => {
      const darkAbove = 62; // the percentage from which white text reads better
      for (const cell of series.data) {
        const percent = cell.value[2];
        cell.label = {
          show: true,
          formatter: percent.toFixed(0),
          fontSize: size * 0.75,
          color: percent > darkAbove ? paper : ink,
        };
      }
    },

    notes: (series, size) => {
      series.label = {
        show: true,
        formatter: (/** @type {Item} */ item) => figure.notes[item.dataIndex],
        position: figure.x ? "right" : "top",
        color: ink,
        fontSize: size * 0.89,
      };
    },

    picture: (series) => {
      series.silent = true;
      series.renderItem = () => ({ type: "group", children: figure.picture.shapes.map(element) });
    },

    tips: (series) => {
      const shapes = figure.picture.shapes.filter((shape) => shape.tip);
      series.silent = false;
      series.renderItem = (/** @type {Item} */ { dataIndex }) => ({
        ...element({ rect: shapes[dataIndex].rect, fill: "rgba(0,0,0,0)" }),
        styleEmphasis: { stroke: ink, lineWidth: 3 },
      });
    },
  };

  const draw = () => {
    const size = figure.fontSize * holder.clientWidth;
    option.animation = false;
    option.textStyle = { fontFamily: family };
    option.tooltip.confine = true;
    option.tooltip.backgroundColor = ink;
    option.tooltip.textStyle = { fontSize: size * 0.75 };
    option.tooltip.formatter = tooltip;
    option.legend.textStyle = { fontSize: size * 0.89 };
    option.legend.itemGap = size * 1.2;
    styleAxis(option.xAxis[0], figure.x, size, 1.9);
    styleAxis(option.yAxis[0], figure.y, size, 3.2);
    for (const series of option.series) {
      series.progressive = 0; // draws it all at once
      if (series.type === "line") {
        series.tooltip = { show: false };
      }
      if (series.id in finishers) {
        finishers[series.id](series, size);
      }
    }
    chart.resize();
    chart.setOption(option, true);
  };
  draw();
  addEventListener("resize", draw);
})();
