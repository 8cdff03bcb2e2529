// Unpacks the referee's Python. The browser does that while Pyodide starts, and much faster.

/** A tar file is made of blocks of this many bytes, and one block describes each file. */
const BLOCK = 512;

/** @typedef {Map<string, Uint8Array>} Files */

/** @type {(response: Response) => Promise<Files>} It holds a `.tar.gz` of plain files. */
export async function untarred({ body }) {
  const unpacked = body?.pipeThrough(new DecompressionStream("gzip"));
  const tar = new Uint8Array(await new Response(unpacked).arrayBuffer());
  const decoder = new TextDecoder();
  const files = new Map();
  for (let at = 0; tar[at];) {
    const field = (/** @type {number} */ start, /** @type {number} */ length) =>
      decoder.decode(tar.subarray(at + start, at + start + length)).split("\0")[0];
    const [name, size, folder] = [field(0, 100), parseInt(field(124, 12), 8), field(345, 155)];
    files.set(`${folder}/${name}`, tar.subarray(at + BLOCK, at + BLOCK + size));
    at += BLOCK * (1 + Math.ceil(size / BLOCK));
  }
  return files;
}

/** @type {(pyodide: any, files: Files, folder: string) => void} */
export function install({ FS, pyimport }, files, folder) {
  for (const [name, bytes] of files) {
    const path = `${folder}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bytes, { canOwn: true });
  }
  pyimport("importlib").invalidate_caches();
}
