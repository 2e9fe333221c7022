// Reads the items of an AVIF's meta box: images, tiles, alpha planes, thumbnails, Exif and XMP.
import { ByteReader, concatBytes, readText } from "../bytes.ts";
import { type Box, filterBoxes, findBox, openFullBox, readBoxes, readChildren, requireBox } from "./boxes.ts";

export interface Item {
  id: number;
  type: string;
  /** The flags of the infe box, which say whether the item is hidden. */
  flags: number;
  properties: { box: Box; isEssential: boolean }[];
  references: { type: string; targetIds: number[] }[];
  readData(): Uint8Array;
}

export interface ItemIndex {
  primaryId: number;
  items: Map<number, Item>;
  /** The altr groups. Each lists alternative items for one image, in order of preference. */
  alternatives: number[][];
}

const CONSTRUCTION_METHOD = { FILE: 0, IDAT: 1 };

function readItemInfo(iinf: Box): Map<number, Item> {
  const entries = readBoxes(iinf.payload.subarray(openFullBox(iinf).version ? 8 : 6));
  const items = filterBoxes(entries, "infe").map((infe): [number, Item] => {
    const { version, flags, reader } = openFullBox(infe);
    const id = reader.readUint(version > 2 ? 4 : 2);
    const type = readText(infe.payload, reader.offset + 2, 4);
    return [id, { id, type, flags, properties: [], references: [], readData: () => new Uint8Array() }];
  });
  return new Map(items);
}

function readLocations(file: Uint8Array, meta: Box[], items: Map<number, Item>): void {
  const { version, reader } = openFullBox(requireBox(meta, "iloc"));
  const fieldSizes = reader.readUint(2);
  const [offsetSize, lengthSize, baseSize] = [
    fieldSizes >> 12,
    (fieldSizes >> 8) & 15,
    (fieldSizes >> 4) & 15,
  ];
  const indexSize = version ? fieldSizes & 15 : 0;
  const idSize = version < 2 ? 2 : 4;
  for (let count = reader.readUint(idSize); count > 0; count--) {
    const item = items.get(reader.readUint(idSize));
    const method = version ? reader.readUint(2) & 15 : CONSTRUCTION_METHOD.FILE;
    reader.skipBytes(2); // The data reference index.
    const baseOffset = reader.readUint(baseSize);
    const extents = reader.readList(2, () => {
      reader.skipBytes(indexSize);
      return { offset: baseOffset + reader.readUint(offsetSize), length: reader.readUint(lengthSize) };
    });
    if (!item) continue;
    item.readData = () => {
      if (method > CONSTRUCTION_METHOD.IDAT)
        throw new Error(`its item ${item.id} is stored inside another item`);
      const source = method === CONSTRUCTION_METHOD.IDAT ? requireBox(meta, "idat").payload : file;
      // A length of 0 extends to the end of the source.
      return concatBytes(
        extents.map(({ offset, length }) => source.subarray(offset, length ? offset + length : undefined)),
      );
    };
  }
}

function readProperties(iprp: Box[], items: Map<number, Item>): void {
  const boxes = readChildren(iprp, "ipco");
  for (const ipma of filterBoxes(iprp, "ipma")) {
    const { version, flags, reader } = openFullBox(ipma);
    const [associationSize, essentialBit] = flags & 1 ? [2, 0x8000] : [1, 0x80];
    for (let count = reader.readUint(4); count > 0; count--) {
      const item = items.get(reader.readUint(version ? 4 : 2));
      for (const association of reader.readList(1, () => reader.readUint(associationSize))) {
        const box = boxes[(association & ~essentialBit) - 1];
        if (box) item?.properties.push({ box, isEssential: association >= essentialBit });
      }
    }
  }
}

function readReferences(iref: Box, items: Map<number, Item>): void {
  const idSize = openFullBox(iref).version ? 4 : 2;
  for (const { type, payload } of readBoxes(iref.payload.subarray(4))) {
    const reader = new ByteReader(payload, `${type} box`);
    const item = items.get(reader.readUint(idSize));
    item?.references.push({ type, targetIds: reader.readList(2, () => reader.readUint(idSize)) });
  }
}

/** Returns undefined if the file has no primary item, which is possible in an image sequence. */
export function readItemIndex(file: Uint8Array, fileBoxes: Box[]): ItemIndex | undefined {
  const meta = readBoxes(findBox(fileBoxes, "meta")?.payload.subarray(4) ?? new Uint8Array());
  const pitm = findBox(meta, "pitm");
  if (!pitm) return;
  const items = readItemInfo(requireBox(meta, "iinf"));
  readLocations(file, meta, items);
  readProperties(readChildren(meta, "iprp"), items);
  for (const iref of filterBoxes(meta, "iref")) readReferences(iref, items);
  const alternatives = filterBoxes(readChildren(meta, "grpl"), "altr").map((altr) => {
    const { reader } = openFullBox(altr);
    reader.skipBytes(4); // The group ID.
    return reader.readList(4, () => reader.readUint(4));
  });
  const { version, reader } = openFullBox(pitm);
  return { primaryId: reader.readUint(version ? 4 : 2), items, alternatives };
}
