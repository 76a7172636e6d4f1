// Keeps a phone's screen on during a round, when nobody touches it for minutes.

/** Resolves to a function that lets the screen sleep. @type {Promise<() => void> | undefined} */
let hold;

async function lock() {
  const sentinel = await navigator.wakeLock.request();
  return () => void sentinel.release();
}

/** A page on plain HTTP, as with `--lan`, gets no wake lock. But a screen stays on for a video. */
async function playBlankVideo() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
  canvas.getContext("2d")?.clearRect(0, 0, 2, 2);
  const settings = { id: "awake", muted: true, playsInline: true, ariaHidden: "true" };
  const video = Object.assign(document.createElement("video"), settings);
  video.srcObject = canvas.captureStream();
  document.body.append(video);
  video.play().catch(() => {}); // A phone that is saving power refuses.
  return () => video.remove();
}

/** A browser ends the hold when the page is hidden, so call this again when it is back.
 * @param {boolean} isWanted */
export function keepAwake(isWanted) {
  if (isWanted && !document.hidden) {
    hold ??= lock().catch(playBlankVideo);
  } else {
    hold?.then((release) => release());
    hold = undefined;
  }
}
