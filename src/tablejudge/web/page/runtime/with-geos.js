// GEOS's C API for geometry/regions/with_wasm.py, which names each geometry by a number.
// Pointers never leave this file, and each call frees what it borrowed before it returns.

/** @typedef {{ toJs(): any }} FromPython */

const POLYGON = 3;
const BY_STRUCTURE = 1;

/**
 * @param {string | URL} url Of geos-wasm's module.
 * @returns What to register as the Python module `geos_wasm`.
 */
export async function loadGeos(url) {
  let complaint = "";
  const geos = await (
    await import(String(url))
  ).default({
    errorHandler: (/** @type {string} */ message) => (complaint = message),
    noticeHandler() {},
  });
  const heap = geos.Module;
  /** @type {Map<number, number>} */
  const kept = new Map();
  /** @type {Map<number, number>} */
  const prepared = new Map();
  /** Room for the four numbers that a call may give back through pointers. */
  const out = heap._malloc(32);
  const reader = c("GEOSWKBReader_create");
  const mending = c("GEOSMakeValidParams_create");
  c("GEOSMakeValidParams_setMethod", mending, BY_STRUCTURE);
  c("GEOSMakeValidParams_setKeepCollapsed", mending, 0);

  /** @param {string} name @param {number[]} values @returns {number} */
  function c(name, ...values) {
    complaint = "";
    const result = heap[`_${name}_r`](geos._ctx, ...values);
    if (complaint) throw Object.assign(new Error(complaint), { name: "GEOSException" });
    return result;
  }

  /** @param {number} number */
  function at(number) {
    const pointer = kept.get(number);
    if (!pointer) throw new Error(`There is no geometry ${number}.`);
    return pointer;
  }

  /** @template T @param {number} pointer @param {string} free @param {(it: number) => T} use */
  function borrowing(pointer, free, use) {
    if (!pointer) throw new Error("GEOS gave nothing: a region is empty, or memory has run out.");
    try {
      return use(pointer);
    } finally {
      c(free, pointer);
    }
  }

  /** @template T @param {number} size @param {(it: number) => T} use */
  const withBytes = (size, use) => borrowing(heap._malloc(size || 1), "GEOSFree", use);
  /** @param {number} from @param {number} count @returns {Float64Array} */
  const doubles = (from, count) => heap.HEAPF64.slice(from / 8, from / 8 + count);
  /** @template T @param {number} length @param {(n: number) => T} item */
  const times = (length, item) => Array.from({ length }, (_, n) => item(n));

  /** @param {string} name @param {number[]} pointers @returns {number} */
  function measure(name, ...pointers) {
    c(name, ...pointers, out);
    return heap.HEAPF64[out / 8];
  }

  /** @param {number} sequence */
  function coordinates(sequence) {
    c("GEOSCoordSeq_getSize", sequence, out);
    const count = 2 * heap.HEAPU32[out / 4];
    return withBytes(8 * count, (buffer) => {
      if (count) c("GEOSCoordSeq_copyToBuffer", sequence, buffer, 0, 0);
      return doubles(buffer, count);
    });
  }

  /** @param {number} pointer @returns {number[]} */
  function partsOf(pointer) {
    if (c("GEOSGeomTypeId", pointer) <= POLYGON) return c("GEOSisEmpty", pointer) ? [] : [pointer];
    const count = c("GEOSGetNumGeometries", pointer);
    return times(count, (n) => c("GEOSGetGeometryN", pointer, n)).flatMap(partsOf);
  }

  /** @param {number} pointer */
  function linesOf(pointer) {
    if (c("GEOSGeomTypeId", pointer) !== POLYGON) return [pointer];
    const count = c("GEOSGetNumInteriorRings", pointer);
    const holes = times(count, (n) => c("GEOSGetInteriorRingN", pointer, n));
    return [c("GEOSGetExteriorRing", pointer), ...holes];
  }

  /** @param {number} pointer */
  function innerPoint(pointer) {
    return borrowing(c("GEOSPointOnSurface", pointer), "GEOSGeom_destroy", (point) =>
      borrowing(c("GEOSBoundary", pointer), "GEOSGeom_destroy", (rim) => [
        measure("GEOSGeomGetX", point),
        measure("GEOSGeomGetY", point),
        measure("GEOSDistance", point, rim),
      ]),
    );
  }

  // A function that makes a geometry takes first the number to keep it under.
  /** @satisfies {Record<string, (...values: any[]) => unknown>} */
  const calls = {
    read(made, /** @type {FromPython} */ wkb) {
      const bytes = wkb.toJs();
      withBytes(bytes.length, (buffer) => {
        heap.HEAPU8.set(bytes, buffer);
        kept.set(made, c("GEOSWKBReader_read", reader, buffer, bytes.length));
      });
    },
    collect(made, kind, /** @type {FromPython} */ numbers) {
      /** @type {number[]} */
      const members = numbers.toJs().map(at);
      withBytes(4 * members.length, (list) => {
        const copies = members.map((member) => c("GEOSGeom_clone", member));
        heap.HEAPU32.set(copies, list / 4);
        kept.set(made, c("GEOSGeom_createCollection", kind, list, copies.length));
      });
    },
    change: (made, name, of, ...values) => void kept.set(made, c(name, at(of), ...values)),
    combine: (made, name, one, other) => void kept.set(made, c(name, at(one), at(other))),
    mend: (made, of) => void kept.set(made, c("GEOSMakeValidWithParams", at(of), mending)),
    polygonize(made, lost, lines) {
      kept.set(made, c("GEOSPolygonize_full", at(lines), 0, 0, out));
      kept.set(lost, heap.HEAPU32[out / 4]);
    },
    countParts: (of) => partsOf(at(of)).length,
    parts: (first, of) =>
      partsOf(at(of)).forEach((part, n) => kept.set(first + n, c("GEOSGeom_clone", part))),
    chains: (of) => linesOf(at(of)).map((line) => coordinates(c("GEOSGeom_getCoordSeq", line))),
    measure: (name, ...numbers) => measure(name, ...numbers.map(at)),
    holds: (name, ...numbers) => c(name, ...numbers.map(at)),
    extent(of) {
      c("GEOSGeom_getExtent", at(of), out, out + 8, out + 16, out + 24);
      return doubles(out, 4);
    },
    validity: (of) => borrowing(c("GEOSisValidReason", at(of)), "GEOSFree", heap.UTF8ToString),
    innerPoints: (/** @type {FromPython} */ numbers) =>
      Float64Array.from(numbers.toJs().map(at).flatMap(innerPoint)),
    nearestPoints: (one, other) =>
      borrowing(c("GEOSNearestPoints", at(one), at(other)), "GEOSCoordSeq_destroy", coordinates),
    intersects(one, other) {
      const ready = prepared.get(one) ?? c("GEOSPrepare", at(one));
      prepared.set(one, ready);
      return c("GEOSPreparedIntersects", ready, at(other));
    },
    free(number) {
      const [ready, pointer] = [prepared.get(number), kept.get(number)];
      prepared.delete(number);
      kept.delete(number);
      if (ready) c("GEOSPreparedGeom_destroy", ready);
      if (pointer) c("GEOSGeom_destroy", pointer);
    },
    /** For tests: how many geometries are kept, and where the heap first has a megabyte free. */
    usage: () => [kept.size, withBytes(2 ** 20, (address) => address)],
  };
  return calls;
}
