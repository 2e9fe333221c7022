// The entry of swish-shaders.js, which only a page with its own GLSL downloads.
import type { ShaderModule } from "../view/view.ts";
import { ShaderSender } from "./shader-sender.ts";

export { BUILD } from "../../generated/build.ts";

export const createShaderSender: ShaderModule["createShaderSender"] = (context) => new ShaderSender(context);
