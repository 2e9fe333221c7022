// The XMP properties that describe an HDR gain map. XMP is never copied: a new packet is written from the
// numeric and Boolean values of these properties. Regular expressions read them, as a worker has no DOMParser.

const ADOBE_NAMESPACE = "http://ns.adobe.com/hdr-gain-map/1.0/";
const APPLE_NAMESPACE = "http://ns.apple.com/HDRGainMap/1.0/";
const APPLE_IMAGE_TYPE = "urn:com:apple:photo:2020:aux:hdrgainmap";
const ADOBE_PROPERTIES =
  "Version GainMapMin GainMapMax Gamma OffsetSDR OffsetHDR HDRCapacityMin HDRCapacityMax BaseRenditionIsHDR";
const APPLE_PROPERTIES = "HDRGainMapVersion HDRGainMapHeadroom";
const ALLOWED_VALUE = /^([-+]?[\d.]+(e[-+]?\d+)?|true|false)$/i;

/** Returns one value, one value for each color channel, or none if the property is absent or not numeric. */
function readProperty(xmp: string, namespace: string, name: string): string[] {
  const prefix = new RegExp(`xmlns:([\\w-]+)\\s*=\\s*["']${namespace}["']`).exec(xmp)?.[1];
  const qualifiedName = `${prefix}:${name}`;
  const match = new RegExp(
    `\\s${qualifiedName}\\s*=\\s*["']([^"']*)|<${qualifiedName}(?:\\s[^>]*)?>(.*?)</${qualifiedName}>`,
    "s",
  ).exec(xmp);
  const values = (match?.[1] ?? match?.[2] ?? "")
    .replace(/<[^>]*>/g, " ")
    .trim()
    .split(/\s+/);
  return values.every((value) => ALLOWED_VALUE.test(value)) ? values : [];
}

/** `attributes` and `children` belong to an rdf:Description element. */
interface Description {
  attributes: string;
  children: string;
}

function copyProperties(xmp: string, prefix: string, namespace: string, names: string): Description {
  const description = { attributes: ` xmlns:${prefix}="${namespace}"`, children: "" };
  for (const name of names.split(" ")) {
    const values = readProperty(xmp, namespace, name);
    const items = values.map((value) => `<rdf:li>${value}</rdf:li>`).join("");
    if (values.length === 1) description.attributes += ` ${prefix}:${name}="${values[0]}"`;
    if (values.length > 1)
      description.children += `<${prefix}:${name}><rdf:Seq>${items}</rdf:Seq></${prefix}:${name}>`;
  }
  return description;
}

const serializePacket = ({ attributes, children }: Description): string =>
  '<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">' +
  `<rdf:Description rdf:about=""${attributes}>${children}</rdf:Description></rdf:RDF></x:xmpmeta>`;

const hasAdobeGainMap = (xmp: string): boolean => readProperty(xmp, ADOBE_NAMESPACE, "Version").length > 0;

/** Returns the new XMP of a gain map image, or undefined if `xmp` does not describe a gain map. */
export function cleanGainMapXmp(xmp: string): string | undefined {
  if (hasAdobeGainMap(xmp))
    return serializePacket(copyProperties(xmp, "hdrgm", ADOBE_NAMESPACE, ADOBE_PROPERTIES));
  if (!xmp.includes(APPLE_IMAGE_TYPE)) return;
  const description = copyProperties(xmp, "HDRGainMap", APPLE_NAMESPACE, APPLE_PROPERTIES);
  description.attributes += ' xmlns:apdi="http://ns.apple.com/pixeldatainfo/1.0/"';
  description.attributes += ` apdi:AuxiliaryImageType="${APPLE_IMAGE_TYPE}"`;
  return serializePacket(description);
}

/** Returns the new XMP of a primary image whose gain map has `gainMapSize` bytes, if `xmp` announces one. */
export function cleanPrimaryXmp(xmp: string, gainMapSize: number): string | undefined {
  if (!hasAdobeGainMap(xmp)) return;
  const namespace = "http://ns.google.com/photos/1.0/container/";
  const items = ['Item:Semantic="Primary"', `Item:Semantic="GainMap" Item:Length="${gainMapSize}"`].map(
    (item) => `<rdf:li rdf:parseType="Resource"><Container:Item ${item} Item:Mime="image/jpeg"/></rdf:li>`,
  );
  const { attributes } = copyProperties(xmp, "hdrgm", ADOBE_NAMESPACE, "Version");
  return serializePacket({
    attributes: `${attributes} xmlns:Container="${namespace}" xmlns:Item="${namespace}item/"`,
    children: `<Container:Directory><rdf:Seq>${items.join("")}</rdf:Seq></Container:Directory>`,
  });
}
