// @ts-check
// A phone's photo is many times larger than the table needs, and its Wi-Fi may be slow.

const LONGEST_SIDE = 2048;
const QUALITY = 0.9;

/**
 * The photo as a small JPEG, turned clockwise. One that this browser cannot open is returned as
 * it is, for the table to read or to refuse.
 * @param {Blob} file
 * @param {number} quarterTurns
 * @returns {Promise<Blob>}
 */
export async function shrink(file, quarterTurns) {
  const photo = await open(file);
  if (!photo) return file;
  const scale = Math.min(1, LONGEST_SIDE / Math.max(photo.naturalWidth, photo.naturalHeight));
  const [width, height] = [photo.naturalWidth, photo.naturalHeight].map((side) => Math.ceil(side * scale));
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = quarterTurns % 2 ? [height, width] : [width, height];
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.imageSmoothingQuality = "high";
  pen.translate(canvas.width / 2, canvas.height / 2);
  pen.rotate((quarterTurns * Math.PI) / 2);
  pen.drawImage(photo, -width / 2, -height / 2, width, height);
  return new Promise((resolve) => canvas.toBlob((jpeg) => resolve(jpeg ?? file), "image/jpeg", QUALITY));
}

/**
 * An image element, unlike a bitmap, heeds the photo's orientation on every phone.
 * @param {Blob} file
 * @returns {Promise<HTMLImageElement | null>}
 */
function open(file) {
  return new Promise((resolve) => {
    const photo = new Image();
    photo.onload = photo.onerror = () => {
      URL.revokeObjectURL(photo.src);
      resolve(photo.naturalWidth ? photo : null);
    };
    photo.src = URL.createObjectURL(file);
  });
}
