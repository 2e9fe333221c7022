// Writes every generated file: settings, types, wasm bindings, GLSL names and the attribute reference.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { generateMessagesHeader } from "./cpp-messages.mjs";
import { generateModulesHeader } from "./cpp-modules.mjs";
import { generateSettingsHeader } from "./cpp-settings.mjs";
import { generateInternalGlslNames } from "./glsl.mjs";
import { generateAttributeReference } from "./reference.mjs";
import { generateCatalog, generateOptionTypes, generateRuntimeTable } from "./typescript.mjs";
import { validateManifests } from "./validate.mjs";
import { computeBuildId, generateWasmBindings } from "./wasm.mjs";

function writeIfChanged(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  if (!existsSync(path) || readFileSync(path, "utf8") !== text) writeFileSync(path, text);
}

validateManifests();
writeIfChanged("src/generated/messages.hpp", generateMessagesHeader());
writeIfChanged("src/generated/settings.hpp", generateSettingsHeader());
writeIfChanged("src/generated/modules.hpp", generateModulesHeader());
writeIfChanged("docs/attributes.md", generateAttributeReference());
writeIfChanged("web/generated/table.ts", generateRuntimeTable());
writeIfChanged("web/generated/catalog.ts", generateCatalog());
writeIfChanged("web/generated/options.ts", generateOptionTypes());
writeIfChanged("web/generated/build.ts", `export const BUILD = "${computeBuildId()}";\n`);
writeIfChanged("web/generated/glsl.ts", generateInternalGlslNames());
writeIfChanged("web/generated/wasm.ts", generateWasmBindings());
