export type Media = HTMLImageElement | HTMLVideoElement | HTMLCanvasElement;

export const MEDIA_SELECTOR = "img,video,canvas";

export const isImage = (media: unknown): media is HTMLImageElement => media instanceof HTMLImageElement;
export const isVideo = (media: unknown): media is HTMLVideoElement => media instanceof HTMLVideoElement;

export function getNaturalSize(media?: Media): [width: number, height: number] {
  if (isImage(media)) return [media.naturalWidth, media.naturalHeight];
  return isVideo(media) ? [media.videoWidth, media.videoHeight] : [media?.width ?? 0, media?.height ?? 0];
}
