// The only module that knows how requests reach web/api.py. The static site has its own.

const GONE =
  "The solver does not answer. Start it again with “ricochet play”: your game is kept in this browser.";

/** @param {string} path @param {RequestInit} [options] */
async function reach(path, options) {
  const response = await fetch(path, options).catch(gone);
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** @returns {never} */
function gone() {
  throw new Error(GONE);
}

/** @returns {Promise<Given>} */
export const given = async () => (await reach("given")).json();

/** The reply to a request. Aborting the signal stops the work.
 * @template T
 * @param {string} name @param {Props} request
 * @param {AbortSignal} [signal] @param {(progress: SearchProgress) => void} [onProgress]
 * @returns {Promise<T>} */
export async function ask(name, request, signal, onProgress) {
  const response = await reach("api", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ ask: name, ...request }),
    signal,
  });
  const reader = (response.body ?? gone()).pipeThrough(new TextDecoderStream()).getReader();
  let [rest, reply] = ["", /** @type {T & {error?: string} | undefined} */ (undefined)];
  for (;;) {
    const { value, done } = await reader.read().catch(gone);
    if (done) break;
    const lines = (rest + value).split("\n");
    rest = lines.pop() ?? "";
    for (const report of lines.map((line) => JSON.parse(line))) {
      if (report.progress) onProgress?.(report.progress);
      else reply = report.reply;
    }
  }
  if (reply?.error) throw new Error(reply.error);
  return reply ?? gone();
}
