// Draws each <figure data-chart> from the table in it, so that the two cannot disagree.
// A heading with data-series is drawn in that colour, and a cell gives its number in data-value.
// In a chart of weeks, a row with data-unread is shaded.

const style = getComputedStyle(document.documentElement);
const colour = (name) => style.getPropertyValue(`--${name}`).trim();

Object.assign(Chart.defaults, {
  animation: false,
  maintainAspectRatio: false,
  locale: document.documentElement.lang,
  color: colour("soft"),
  borderColor: colour("line"),
});
Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;

function shading(rows) {
  return {
    id: "unread",
    beforeDatasetsDraw({ ctx, chartArea, scales }) {
      const width = chartArea.width / rows.length;
      ctx.save();
      ctx.fillStyle = `${colour("amber")}33`;
      rows.forEach((row, index) => {
        const left = scales.x.getPixelForValue(index) - width / 2;
        if ("unread" in row.dataset) ctx.fillRect(left, chartArea.top, width, chartArea.height);
      });
      ctx.restore();
    },
  };
}

function series(heading, rows) {
  const values = rows.map((row) => row.cells[heading.cellIndex].dataset.value);
  const isLine = "line" in heading.dataset;
  return {
    type: isLine ? "line" : "bar",
    label: heading.textContent,
    data: values.map((value) => (value ? Number(value) : null)),
    backgroundColor: colour(heading.dataset.series),
    borderColor: colour(heading.dataset.series),
    borderWidth: isLine ? 2 : 0,
    borderRadius: 3,
    maxBarThickness: 28,
    pointRadius: rows.length > 20 ? 1 : 3,
    ...(isLine && { yAxisID: "open" }),
  };
}

function draw(figure) {
  const table = figure.querySelector("table");
  const isWeekly = figure.dataset.chart === "weeks";
  const listed = [...table.tBodies[0].rows];
  const rows = isWeekly ? listed.reverse() : listed.slice(0, 12);
  const datasets = [...table.querySelectorAll("[data-series]")].map((each) => series(each, rows));
  const frame = figure.querySelector(".chart");
  frame.hidden = false;
  frame.style.height = `${isWeekly ? 360 : 70 + rows.length * (14 + 12 * datasets.length)}px`;

  const counts = { beginAtZero: true, ticks: { precision: 0, maxTicksLimit: 5 } };
  const names = { grid: { display: false } };
  const scales = isWeekly
    ? {
        x: { ...names, ticks: { maxRotation: 0, autoSkipPadding: 16 } },
        y: { ...counts, stack: "weeks", grace: "20%" },
        open: { ...counts, stack: "weeks", position: "left", offset: true, axis: "y" },
      }
    : { x: counts, y: { ...names, ticks: { autoSkip: false } } };
  const shortened = (name) => (name.length > 16 ? `${name.slice(0, 15)}…` : name);
  new Chart(frame.querySelector("canvas"), {
    type: "bar",
    data: { labels: rows.map((row) => shortened(row.cells[0].textContent.trim())), datasets },
    options: {
      indexAxis: isWeekly ? "x" : "y",
      scales,
      interaction: { mode: "index", intersect: false, axis: isWeekly ? "x" : "y" },
      plugins: { legend: { display: datasets.length > 1, labels: { boxWidth: 12 } } },
    },
    plugins: isWeekly ? [shading(rows)] : [],
  });
}

document.querySelectorAll("figure[data-chart]").forEach(draw);
