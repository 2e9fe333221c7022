// AVIF. A new container is written around the primary image, its alpha plane, its gain map and its animation.
import { cleanObus } from "./bitstream.ts";
import {
  areBytesEqual,
  ByteReader,
  type ByteTree,
  concatBytes,
  encodeUint,
  getByteLength,
  parseNameSet,
  readText,
} from "./bytes.ts";
import {
  type Box,
  encodeBox,
  encodeFile,
  encodeFullBox,
  encodeHandler,
  encodeUint32s,
  filterBoxes,
  findBox,
  type MediaBlock,
  readBoxes,
  readChildren,
  requireBox,
} from "./isobmff/boxes.ts";
import { type Item, type ItemIndex, readItemIndex } from "./isobmff/items.ts";
import { cleanMovie, readTracks, type Track } from "./isobmff/movie.ts";
import { readVisualProperties } from "./isobmff/sample-entries.ts";
import { cleanVisualProperty, isAlphaDeclaration } from "./isobmff/visual-properties.ts";

const ALLOWED_BRANDS = parseNameSet("avif avis avio mif1 mif2 msf1 miaf MA1A MA1B iso8 tmap");
/** Coded images, and the images derived from them: grids, overlays, identity, gain maps and sample transforms. */
const IMAGE_ITEM_TYPES = parseNameSet("av01 grid iovl iden tmap sato");
/** The inputs of a derived image, an alpha plane, and premultiplied alpha. */
const ALLOWED_REFERENCE_TYPES = parseNameSet("dimg auxl prem");

interface OutputItem extends Omit<Item, "properties"> {
  properties: { encodedBox: Uint8Array; isEssential: boolean }[];
  block: MediaBlock;
  size: number;
}

const getTargetIds = (item: Item, referenceType: string): number[] =>
  item.references.filter(({ type }) => type === referenceType).flatMap(({ targetIds }) => targetIds);

/** Returns the items that the primary image is drawn from, in their original order. */
function selectItems({ primaryId, items, alternatives }: ItemIndex): Item[] {
  const images = [...items.values()].filter(({ type }) => IMAGE_ITEM_TYPES.has(type));
  if (!images.some(({ id }) => id === primaryId)) throw new Error("its primary item is not an AV1 image");
  const alphaPlanes = images.filter(({ properties }) =>
    properties.some(({ box }) => isAlphaDeclaration(box)),
  );
  // A gain map is an alternative to the primary image, and is derived from it.
  const derivedIds = images
    .filter((item) => getTargetIds(item, "dimg").includes(primaryId))
    .filter(({ id, type }) => type === "tmap" || alternatives.some((itemIds) => itemIds.includes(id)))
    .map(({ id }) => id);
  const selectedIds = new Set([primaryId, ...derivedIds]);
  // The iteration also visits the IDs that it adds.
  for (const id of selectedIds) {
    const item = items.get(id);
    for (const inputId of item ? getTargetIds(item, "dimg") : []) selectedIds.add(inputId);
    for (const plane of alphaPlanes) if (getTargetIds(plane, "auxl").includes(id)) selectedIds.add(plane.id);
  }
  return images.filter(({ id }) => selectedIds.has(id));
}

/** Cleans a progressive image layer by layer, since its a1lx box lists the sizes of all layers but the last. */
function cleanLayers(data: Uint8Array, a1lx: Box): { data: ByteTree; encodedBox: ByteTree } {
  const reader = new ByteReader(a1lx.payload, "a1lx box");
  const fieldSize = reader.readUint(1) & 1 ? 4 : 2;
  const dataReader = new ByteReader(data, "progressive image");
  const layers = Array.from({ length: 3 }, () => cleanObus(dataReader.readBytes(reader.readUint(fieldSize))));
  return {
    data: [layers, cleanObus(data.subarray(dataReader.offset))],
    encodedBox: encodeBox("a1lx", ["\x01", encodeUint32s(layers.map(getByteLength))]),
  };
}

/** The first frame of a sequence is also its primary item, so an item reuses a chunk that starts with its data. */
function cleanItem(item: Item, selectedIds: number[], firstChunks: Map<MediaBlock, Uint8Array>): OutputItem {
  const original = item.readData();
  const a1lx = item.properties.find(({ box }) => box.type === "a1lx")?.box;
  const layered = a1lx && cleanLayers(original, a1lx);
  const data = concatBytes(layered?.data ?? (item.type === "av01" ? cleanObus(original) : original));
  const [chunk] =
    [...firstChunks].find(([, bytes]) => areBytesEqual(data, bytes.subarray(0, data.length))) ?? [];
  return {
    ...item,
    properties: item.properties.flatMap(({ box, isEssential }) => {
      const encodedBox = box === a1lx ? layered?.encodedBox : cleanVisualProperty(box);
      return encodedBox ? [{ encodedBox: concatBytes(encodedBox), isEssential }] : [];
    }),
    references: item.references
      .map(({ type, targetIds }) => ({ type, targetIds: targetIds.filter((id) => selectedIds.includes(id)) }))
      .filter(({ type, targetIds }) => ALLOWED_REFERENCE_TYPES.has(type) && targetIds.length > 0),
    block: chunk ?? { data, outputOffset: 0 },
    size: data.length,
  };
}

/** Encodes the iprp box, in which equal properties are stored once. */
function encodeProperties(items: OutputItem[], encodeId: (id: number) => ByteTree): ByteTree {
  const boxes: Uint8Array[] = [];
  const associations = items.map(({ id, properties }) => [
    encodeId(id),
    encodeUint(properties.length, 1),
    properties.map(({ encodedBox, isEssential }) => {
      const boxNumber =
        boxes.findIndex((box) => areBytesEqual(box, encodedBox)) + 1 || boxes.push(encodedBox);
      return encodeUint(boxNumber | (isEssential ? 0x8000 : 0), 2);
    }),
  ]);
  return encodeBox("iprp", [
    encodeBox("ipco", boxes),
    encodeFullBox("ipma", 0, 1, [encodeUint(items.length, 4), associations]),
  ]);
}

function encodeMeta({ primaryId, alternatives }: ItemIndex, items: OutputItem[]): ByteTree {
  // Items are renumbered from 1, so that every ID fits in 16 bits. Groups take the IDs that follow.
  const newIds = new Map(items.map(({ id }, i) => [id, i + 1]));
  const encodeId = (id: number): ByteTree => encodeUint(newIds.get(id) ?? 0, 2);
  const itemCount = encodeUint(items.length, 2);
  const locations = items.map(({ id, block, size }) => [
    encodeId(id),
    "\0\0\0\x01", // Stored in this file, in one extent.
    encodeUint32s([block.outputOffset, size]),
  ]);
  const infos = items.map(({ id, type, flags }) =>
    encodeFullBox("infe", 2, flags & 1, [encodeId(id), "\0\0", type, "\0"]),
  );
  const references = items.flatMap(({ id, references }) =>
    references.map(({ type, targetIds }) =>
      encodeBox(type, [encodeId(id), encodeUint(targetIds.length, 2), targetIds.map(encodeId)]),
    ),
  );
  const groups = alternatives
    .map((itemIds) => itemIds.flatMap((id) => newIds.get(id) ?? []))
    .filter((ids) => ids.length > 1)
    .map((ids, i) => encodeFullBox("altr", 0, 0, encodeUint32s([items.length + 1 + i, ids.length, ...ids])));
  return encodeFullBox("meta", 0, 0, [
    encodeHandler("pict"),
    encodeFullBox("pitm", 0, 0, encodeId(primaryId)),
    encodeFullBox("iloc", 0, 0, ["\x44\0", itemCount, locations]), // Offsets and lengths have 4 bytes.
    encodeFullBox("iinf", 0, 0, [itemCount, infos]),
    references.length ? encodeFullBox("iref", 0, 0, references) : [],
    encodeProperties(items, encodeId),
    groups.length ? encodeBox("grpl", groups) : [],
  ]);
}

/** Returns the first color track and the first alpha track. Older encoders do not declare the latter's type. */
function selectTracks(tracks: Track[]): Track[] {
  const av1Tracks = tracks.filter(({ sampleEntries }) => sampleEntries[0]?.type === "av01");
  const isAuxiliary = ({ trak }: Track): boolean => Boolean(findBox(readChildren(trak, "tref"), "auxl"));
  const isAlpha = ({ sampleEntries }: Track): boolean =>
    filterBoxes(sampleEntries.flatMap(readVisualProperties), "auxi").every(isAlphaDeclaration);
  return [av1Tracks.find((track) => !isAuxiliary(track)), av1Tracks.filter(isAuxiliary).find(isAlpha)].filter(
    (track) => track !== undefined,
  );
}

function readAllowedBrands(fileBoxes: Box[]): string[] {
  const { payload } = requireBox(fileBoxes, "ftyp");
  const brands = Array.from({ length: payload.length / 4 }, (_, i) => readText(payload, 4 * i, 4));
  return brands.filter((brand) => ALLOWED_BRANDS.has(brand));
}

export function cleanAvif(file: Uint8Array): ByteTree {
  const fileBoxes = readBoxes(file);
  const tracks = findBox(fileBoxes, "moov") ? selectTracks(readTracks(fileBoxes)) : [];
  const movie = tracks.length ? cleanMovie(file, fileBoxes, tracks) : undefined;
  const index = readItemIndex(file, fileBoxes);
  if (!index && !movie) throw new Error("it is an AVIF without an image");

  const chunks = movie?.chunks ?? [];
  const firstChunks = new Map(
    chunks.slice(0, tracks.length).map((chunk) => [chunk, concatBytes(chunk.data)]),
  );
  const selectedItems = index ? selectItems(index) : [];
  const selectedIds = selectedItems.map(({ id }) => id);
  const items = selectedItems.map((item) => cleanItem(item, selectedIds, firstChunks));
  return encodeFile(
    readAllowedBrands(fileBoxes),
    () => [index ? encodeMeta(index, items) : [], movie?.encodeMoov() ?? []],
    [...new Set([...items.map(({ block }) => block), ...chunks])],
  );
}
