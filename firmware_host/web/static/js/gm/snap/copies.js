// @ts-check
// Two copies of a photo: one with every pixel that the table can read, and a light one to show.

const READ_SIDE = 4096;
const SHOWN_SIDE = 2048;
const QUALITY = 0.92;

/**
 * Both turned clockwise. A photo that this browser cannot open is left as it is, for the table to
 * read or to refuse.
 * @param {Blob} file
 * @param {number} quarterTurns
 * @returns {Promise<{ toRead: Blob, toShow: Blob }>}
 */
export async function copiesOf(file, quarterTurns) {
  const photo = await open(file);
  if (!photo) return { toRead: file, toShow: file };
  const suits = file.type === "image/jpeg" && quarterTurns % 4 === 0 && Math.max(photo.naturalWidth, photo.naturalHeight) <= READ_SIDE;
  const toRead = suits ? file : await drawn(photo, READ_SIDE, quarterTurns);
  return { toRead: toRead ?? file, toShow: (await drawn(photo, SHOWN_SIDE, quarterTurns)) ?? file };
}

/**
 * @param {HTMLImageElement} photo
 * @param {number} longestSide
 * @param {number} quarterTurns
 * @returns {Promise<Blob | null>}
 */
function drawn(photo, longestSide, quarterTurns) {
  const scale = Math.min(1, longestSide / Math.max(photo.naturalWidth, photo.naturalHeight));
  const [width, height] = [photo.naturalWidth, photo.naturalHeight].map((side) => Math.max(1, Math.round(side * scale)));
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = quarterTurns % 2 ? [height, width] : [width, height];
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.imageSmoothingQuality = "high";
  pen.translate(canvas.width / 2, canvas.height / 2);
  pen.rotate((quarterTurns * Math.PI) / 2);
  pen.drawImage(photo, -width / 2, -height / 2, width, height);
  return new Promise((resolve) =>
    canvas.toBlob(
      (jpeg) => {
        canvas.width = 0; // An iPhone has little memory for canvases, and frees it late.
        resolve(jpeg);
      },
      "image/jpeg",
      QUALITY,
    ),
  );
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
