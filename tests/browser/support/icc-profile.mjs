const encodeFixedPoint = (...numbers) =>
  Buffer.concat(numbers.map((number) => encodeInt32(Math.round(number * 65536))));
const encodeLatin1 = (text) => Buffer.from(text, "latin1");
const encodeXyzTag = (...numbers) =>
  Buffer.concat([encodeLatin1("XYZ \0\0\0\0"), encodeFixedPoint(...numbers)]);

function encodeInt32(number) {
  const bytes = Buffer.alloc(4);
  bytes.writeInt32BE(number);
  return bytes;
}

/** Returns a minimal ICC profile with the primaries and gamma of Adobe RGB (1998). */
function createAdobeRgbProfile() {
  const gamma = Buffer.concat([encodeLatin1("curv\0\0\0\0"), encodeInt32(1), Buffer.from([2, 51, 0, 0])]);
  const whitePoint = [0.9642, 1, 0.82491];
  const tags = Object.entries({
    rXYZ: encodeXyzTag(0.60974, 0.31111, 0.01947),
    gXYZ: encodeXyzTag(0.20528, 0.62567, 0.06087),
    bXYZ: encodeXyzTag(0.14919, 0.06322, 0.74457),
    wtpt: encodeXyzTag(...whitePoint),
    rTRC: gamma,
    gTRC: gamma,
    bTRC: gamma,
  });
  let endOffset = 132 + 12 * tags.length;
  const tagTable = tags.map(([name, data]) => {
    endOffset += data.length;
    return Buffer.concat([
      encodeLatin1(name),
      encodeInt32(endOffset - data.length),
      encodeInt32(data.length),
    ]);
  });
  const header = Buffer.alloc(128);
  for (const [offset, bytes] of [
    [0, encodeInt32(endOffset)],
    [8, encodeLatin1("\x02\x10\0\0mntrRGB XYZ ")],
    [36, encodeLatin1("acsp")],
    [68, encodeFixedPoint(...whitePoint)],
  ])
    bytes.copy(header, offset);
  return Buffer.concat([header, encodeInt32(tags.length), ...tagTable, ...tags.map(([, data]) => data)]);
}

export async function encodeAdobeRgbJpeg(image) {
  const jpeg = await image.jpeg().toBuffer();
  const payload = Buffer.concat([encodeLatin1("ICC_PROFILE\0\x01\x01"), createAdobeRgbProfile()]);
  return Buffer.concat([
    jpeg.subarray(0, 2),
    encodeLatin1("\xff\xe2"),
    encodeInt32(payload.length + 2).subarray(2),
    payload,
    jpeg.subarray(2),
  ]);
}
