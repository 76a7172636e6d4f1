// Files to and from base64, in which they travel.

/** @param {Blob} file @param {number} megabytes the most that it may have @returns {Promise<string>} */
export const base64Of = (file, megabytes) =>
  new Promise((resolve, reject) => {
    if (file.size > megabytes << 20) throw new Error(`the file is over ${megabytes} MB`);
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.onerror = () => reject(new Error("the file cannot be read"));
    reader.readAsDataURL(file);
  });

/** @param {string} base64 */
export const blobOf = (base64) =>
  new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]);
