// @ts-check
// Tells whether the picture has changed, from a grid of mean brightnesses.

/** Fine enough that a card at the far end of a table covers several cells. */
const [COLUMNS, ROWS, CELL] = [128, 72, 4];
/** In grey levels. A cell is the mean of many pixels, so the sensor's noise stays well below it. */
const CHANGE = 12;
const LEAST_CELLS = 2;
/** The whole picture may brighten or dim by this share, as lamps flicker and exposure drifts. */
const FLICKER = 0.1;

const canvas = Object.assign(document.createElement("canvas"), { width: COLUMNS * CELL, height: ROWS * CELL });
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** @param {CanvasImageSource} frame */
export function glimpse(frame) {
  context.imageSmoothingQuality = "high"; // Else it samples a few pixels of each cell, noise and all.
  context.drawImage(frame, 0, 0, canvas.width, canvas.height);
  const { data, width, height } = context.getImageData(0, 0, canvas.width, canvas.height);
  const cells = new Float32Array(COLUMNS * ROWS);
  for (let y = 0, at = 0; y < height; y += 1) {
    const row = Math.floor(y / CELL) * COLUMNS;
    for (let x = 0; x < width; x += 1, at += 4) {
      cells[row + Math.floor(x / CELL)] += (data[at] + data[at + 1] + data[at + 2]) / (3 * CELL * CELL);
    }
  }
  return cells;
}

/** @param {Float32Array} before @param {Float32Array} now */
export function differ(before, now) {
  const gain = Math.min(Math.max(sum(now) / sum(before), 1 - FLICKER), 1 + FLICKER);
  return now.filter((cell, at) => Math.abs(cell - gain * before[at]) > CHANGE).length >= LEAST_CELLS;
}

/** @param {Float32Array} cells */
const sum = (cells) => cells.reduce((total, cell) => total + cell, 1);
