// The only module that knows how requests reach web/api.py. The static site has its own.

import { answered, Unanswered } from "./state.js";

const GONE =
  "The solver does not answer. Start it again with “ricochet play”: your game is kept in this browser.";
/** The server reports five times a second while it works, so this long a silence means it is gone. */
const MILLISECONDS_OF_SILENCE = 20_000;
const LEAST_BYTES_A_MILLISECOND = 10;

/** @param {string} path @param {RequestInit} [options] */
async function reach(path, options) {
  const response = await fetch(path, options).catch(gone);
  if (response.ok) return response;
  const text = await response.text().catch(gone);
  // These two speak of the request. Any other status is about the server, and may pass.
  throw [400, 413].includes(response.status) ? new Error(text) : new Unanswered(text || GONE);
}

/** @returns {never} */
function gone() {
  throw new Unanswered(GONE);
}

/** @returns {Promise<Given>} */
export const given = async () => (await reach("given")).json().catch(gone);

/** The reply to a request. Aborting the signal stops the work.
 * @template T
 * @param {string} name @param {Props} request
 * @param {AbortSignal} [signal] @param {(progress: SearchProgress) => void} [onProgress]
 * @returns {Promise<T>} */
export async function ask(name, request, signal, onProgress) {
  const [body, connection] = [JSON.stringify({ ask: name, ...request }), new AbortController()];
  const hangUp = () => connection.abort();
  signal?.addEventListener("abort", hangUp);
  let timer = setTimeout(hangUp, MILLISECONDS_OF_SILENCE + body.length / LEAST_BYTES_A_MILLISECOND);
  let [rest, reply] = ["", /** @type {T & {error?: string} | undefined} */ (undefined)];
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await reach("api", {
      method: "POST",
      headers,
      body,
      signal: connection.signal,
    });
    const reader = (response.body ?? gone()).pipeThrough(new TextDecoderStream()).getReader();
    for (;;) {
      const { value, done } = await reader.read().catch(gone);
      if (done) break;
      answered();
      clearTimeout(timer);
      timer = setTimeout(hangUp, MILLISECONDS_OF_SILENCE);
      const lines = (rest + value).split("\n");
      rest = lines.pop() ?? "";
      for (const report of lines.map((line) => JSON.parse(line))) {
        if (report.progress) onProgress?.(report.progress);
        else reply = report.reply;
      }
    }
  } finally {
    clearTimeout(timer);
  }
  if (reply?.error) throw new Error(reply.error);
  return reply ?? gone();
}
