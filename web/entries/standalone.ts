// The entry point of swish-standalone.js. A classic script has no exports, so `swish()` is a global.
import { swish } from "../element/swish-image.ts";

Object.assign(globalThis, { swish });
