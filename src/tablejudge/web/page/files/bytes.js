// Bytes as text, for requests and links.

/** @type {(blob: Blob) => Promise<string>} */
export function toBase64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split("base64,").at(1) ?? "");
    reader.onerror = () => reject(new Error("The browser could not read that file."));
    reader.readAsDataURL(blob);
  });
}

/** @type {(text: string) => Blob} */
export function fromBase64(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let place = 0; place < bytes.length; place += 1) bytes[place] = letters.charCodeAt(place);
  return new Blob([bytes]);
}
