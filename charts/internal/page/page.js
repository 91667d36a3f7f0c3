// Draws the global `figure`. Every formatter is a function of ours, so that
// ECharts never reads a label as a template or as HTML.
(() => {
  // ECharts takes a line's height from the width of this character, which is
  // far too small on a computer with no Chinese font.
  const measureText = CanvasRenderingContext2D.prototype.measureText;
  CanvasRenderingContext2D.prototype.measureText = function (text) {
    return text === "\u56fd" ? { width: 1.2 * parseFloat(/[\d.]+(?=px)/.exec(this.font)) } : measureText.call(this, text);
  };

  const holder = document.getElementById("chart");
  const chart = echarts.init(holder);
  const option = figure.option;
  const family = getComputedStyle(holder).fontFamily;

  /** @param {string} text @returns {string} */
  const escaped = (text) => {
    const node = document.createElement("div");
    node.textContent = text;
    return node.innerHTML.replace(/\n/g, "<br>");
  };

  /** @param {object} axis @param {?{unit?: string, step?: number}} ours @param {number} size @param {number} gap */
  const styleAxis = (axis, ours, size, gap) => {
    axis.nameTextStyle = { fontSize: size, color: "#1b2430" };
    axis.nameGap = gap * size;
    axis.axisLine = { lineStyle: { color: "#55606e" } };
    axis.axisLabel = { fontSize: size * 0.89, color: "#55606e" };
    if (ours) {
      axis.axisLabel.formatter = (value) => Number(value.toPrecision(10)) + (ours.unit || "");
      if (ours.step) axis.interval = ours.step;
    }
  };

  /** @param {object} shape @param {number} scale @returns {object} */
  const element = (shape, scale) => {
    const [x, y, width, height] = shape.rect.map((v) => v * scale);
    const style = {
      fill: shape.fill || null, stroke: shape.stroke || null,
      lineWidth: (shape.width || 0) * scale, lineDash: shape.dash,
    };
    if (shape.text) {
      const font = `${shape.bold ? "bold " : ""}${height}px ${shape.mono ? "'Liberation Mono','Courier New',monospace" : family}`;
      return { type: "text", style: { text: shape.text, x, y: y + height / 2, textVerticalAlign: "middle", font, textFill: shape.fill } };
    }
    if (shape.points) {
      const points = shape.points.map((p) => [p.X * scale, p.Y * scale]);
      return { type: shape.fill ? "polygon" : "polyline", shape: { points }, style };
    }
    return { type: "rect", shape: { x, y, width, height }, style };
  };

  const draw = () => {
    const size = figure.fontSize * holder.clientWidth;
    option.animation = false;
    option.textStyle = { fontFamily: family };
    Object.assign(option.tooltip, { confine: true, backgroundColor: "#1b2430", textStyle: { fontSize: size * 0.75 } });
    option.tooltip.formatter = (items) =>
      [].concat(items).map((item) => escaped((item.data && item.data.name) || "")).filter(Boolean).join("<br>");
    option.legend.textStyle = { fontSize: size * 0.89 };
    option.legend.itemGap = size * 1.2;
    styleAxis(option.xAxis[0], figure.x, size, 1.9);
    styleAxis(option.yAxis[0], figure.y, size, 3.2);
    for (const series of option.series) {
      series.progressive = 0;
      if (series.type === "line") series.tooltip = { show: false };
      if (series.id === "marks" || series.id === "labels") Object.assign(series, { z: 9, silent: true, tooltip: { show: false } });
      if (series.id === "labels") {
        series.label = {
          show: true, formatter: (item) => item.data.name, position: "inside", color: "#1b2430", fontSize: size * 0.85,
          backgroundColor: "#fff", borderColor: "#1b2430", borderWidth: 1, borderRadius: 4, padding: size * 0.35,
        };
      }
      if (series.id === "heat") {
        for (const cell of series.data) {
          const value = cell.value[2];
          cell.label = { show: true, formatter: value.toFixed(0), fontSize: size * 0.75, color: value > 62 ? "#fff" : "#1b2430" };
        }
      }
      if (series.id === "notes") {
        series.label = {
          show: true, formatter: (item) => figure.notes[item.dataIndex],
          position: figure.x ? "right" : "top", color: "#1b2430", fontSize: size * 0.89,
        };
      }
      if (series.type === "custom") {
        const scale = holder.clientWidth / figure.picture.width;
        const tips = figure.picture.shapes.filter((shape) => shape.tip);
        series.silent = series.id === "picture";
        series.renderItem = series.silent
          ? () => ({ type: "group", children: figure.picture.shapes.map((shape) => element(shape, scale)) })
          : ({ dataIndex }) => ({
            ...element({ rect: tips[dataIndex].rect, fill: "rgba(0,0,0,0)" }, scale),
            styleEmphasis: { stroke: "#1b2430", lineWidth: 3 },
          });
      }
    }
    chart.resize();
    chart.setOption(option, true);
  };
  draw();
  addEventListener("resize", draw);
})();
