// The types of swish-image/react. The package ships this file as its declarations.
import type { DetailedHTMLProps, ForwardRefExoticComponent, HTMLAttributes, RefAttributes } from "react";
import type { SwishEventMap, SwishImageElement } from "../element/base/api.ts";
import type { SwishAttributes, SwishOptionInputs } from "../generated/options.ts";

/** One handler for each event: `onSlice` receives `swish-slice`, and so on. */
export type SwishHandlers = {
  [Type in keyof SwishEventMap as Type extends `swish-${infer Name}` ? `on${Capitalize<Name>}` : never]?: (
    event: SwishEventMap[Type],
  ) => void;
};

/** The properties that are not options. */
type SwishMemberProps = Partial<
  Pick<SwishImageElement, "customEffect" | "customTransition" | "customVertex" | "uniforms">
> & {
  index?: number | `${number}`;
};

export type SwishImageProps = Omit<
  HTMLAttributes<SwishImageElement>,
  keyof SwishHandlers | keyof SwishOptionInputs
> &
  SwishOptionInputs &
  SwishMemberProps &
  SwishHandlers;

export declare const SwishImage: ForwardRefExoticComponent<
  SwishImageProps & RefAttributes<SwishImageElement>
>;

type Listeners = { [Type in keyof SwishEventMap as `on${Type}`]?: (event: SwishEventMap[Type]) => void };

declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      "swish-image": DetailedHTMLProps<HTMLAttributes<SwishImageElement>, SwishImageElement> &
        SwishAttributes &
        SwishMemberProps &
        Listeners;
    }
  }
}
