// The elements and attributes that can affect how an SVG is rendered as an image.
import { parseNameSet } from "../bytes.ts";

export const NAMESPACE = {
  SVG: "http://www.w3.org/2000/svg",
  HTML: "http://www.w3.org/1999/xhtml",
  MATHML: "http://www.w3.org/1998/Math/MathML",
  XLINK: "http://www.w3.org/1999/xlink",
  XML: "http://www.w3.org/XML/1998/namespace",
};

const SVG_ELEMENTS = parseNameSet(`
  svg g a defs symbol use switch view style image foreignObject
  path rect circle ellipse line polyline polygon text tspan textPath
  linearGradient radialGradient stop pattern marker clipPath mask
  animate animateMotion animateTransform mpath set
  filter feBlend feColorMatrix feComponentTransfer feComposite feConvolveMatrix feDiffuseLighting
  feDisplacementMap feDistantLight feDropShadow feFlood feFuncA feFuncB feFuncG feFuncR feGaussianBlur feImage
  feMerge feMergeNode feMorphology feOffset fePointLight feSpecularLighting feSpotLight feTile feTurbulence`);

/** In a foreignObject, browsers render the text of any element, even an unknown one, except for these. */
const UNRENDERED_HTML_ELEMENTS = parseNameSet(`
  script template title meta base area param datalist noembed noframes track annotation annotation-xml`);

const SVG_ATTRIBUTES = parseNameSet(`
  style lang href type media x y x1 y1 x2 y2 cx cy r rx ry fx fy fr dx dy z d points pathLength width height
  viewBox preserveAspectRatio transform transform-origin requiredExtensions requiredFeatures systemLanguage
  rotate textLength lengthAdjust startOffset method spacing side path
  offset gradientUnits gradientTransform spreadMethod patternUnits patternContentUnits patternTransform
  markerUnits markerWidth markerHeight refX refY orient clipPathUnits maskUnits maskContentUnits

  alignment-baseline baseline-shift buffered-rendering clip clip-path clip-rule color color-interpolation
  color-interpolation-filters color-rendering direction display dominant-baseline fill fill-opacity fill-rule
  filter flood-color flood-opacity font-family font-size font-size-adjust font-stretch font-style font-variant
  font-weight font-width glyph-orientation-horizontal glyph-orientation-vertical image-rendering kerning
  letter-spacing lighting-color marker-start marker-mid marker-end mask mask-type opacity overflow paint-order
  shape-rendering stop-color stop-opacity stroke stroke-dasharray stroke-dashoffset stroke-linecap
  stroke-linejoin stroke-miterlimit stroke-opacity stroke-width text-anchor text-decoration text-overflow
  text-rendering unicode-bidi vector-effect visibility white-space word-spacing writing-mode

  filterUnits primitiveUnits in in2 result mode values tableValues slope intercept amplitude exponent operator
  k1 k2 k3 k4 order kernelMatrix divisor bias targetX targetY edgeMode kernelUnitLength preserveAlpha
  surfaceScale diffuseConstant specularConstant specularExponent limitingConeAngle azimuth elevation
  pointsAtX pointsAtY pointsAtZ scale xChannelSelector yChannelSelector stdDeviation radius baseFrequency
  numOctaves seed stitchTiles

  attributeName attributeType begin dur end min max restart repeatCount repeatDur calcMode keyTimes keySplines
  keyPoints from to by additive accumulate`);

const HTML_ATTRIBUTES = parseNameSet(`
  style lang dir hidden href src srcset sizes poster background rel type media width height
  align valign bgcolor color face size border cellpadding cellspacing colspan rowspan span frame rules nowrap
  noshade clear hspace vspace start reversed open popover
  value placeholder label checked selected disabled multiple rows cols wrap min max step low high optimum`);

const MATHML_ATTRIBUTES = parseNameSet(`
  style dir display displaystyle scriptlevel mathvariant mathcolor mathbackground mathsize width height depth
  form fence separator stretchy symmetric largeop movablelimits lspace rspace minsize maxsize voffset accent
  accentunder linethickness notation columnspan rowspan columnalign rowalign columnspacing rowspacing
  columnlines rowlines encoding`);

const ATTRIBUTES_BY_ELEMENT_NAMESPACE = new Map([
  [NAMESPACE.SVG, SVG_ATTRIBUTES],
  [NAMESPACE.HTML, HTML_ATTRIBUTES],
  [NAMESPACE.MATHML, MATHML_ATTRIBUTES],
]);

const ATTRIBUTES_BY_NAMESPACE = new Map([
  [NAMESPACE.XLINK, parseNameSet("href")],
  [NAMESPACE.XML, parseNameSet("space lang")],
]);

export const isStyleElement = ({ localName }: Element): boolean => localName === "style";

/** Whether the children of `element` use CSS layout instead of SVG's. */
const hasFlowContent = (element: Element): boolean =>
  element.namespaceURI !== NAMESPACE.SVG || element.localName === "foreignObject";

/** Whether the text nodes in `parent` are rendered or, in a style element, applied. */
export const isTextAllowed = (parent: Element): boolean =>
  hasFlowContent(parent) || isStyleElement(parent) || parent.closest("text") !== null;

export function isElementAllowed(element: Element, parent: Element): boolean {
  const { namespaceURI, localName } = element;
  if (isStyleElement(parent)) return false;
  if (namespaceURI === NAMESPACE.SVG) return SVG_ELEMENTS.has(localName);
  if (namespaceURI === NAMESPACE.HTML && element.matches("style, link[rel~=stylesheet]")) return true;
  return (
    hasFlowContent(parent) &&
    !UNRENDERED_HTML_ELEMENTS.has(localName) &&
    !element.matches("link, input[type=hidden]")
  );
}

/** `id` and `class` are not listed, since they are kept only where something refers to them. */
export function isAttributeAllowed(element: Element, { namespaceURI, localName }: Attr): boolean {
  const allowlist = namespaceURI
    ? ATTRIBUTES_BY_NAMESPACE.get(namespaceURI)
    : ATTRIBUTES_BY_ELEMENT_NAMESPACE.get(element.namespaceURI ?? "");
  return allowlist?.has(localName) ?? false;
}
