export const VIDEO_MARKUP = '<video id="video" muted autoplay playsinline></video>';

/** Returns a script that streams the solid `color` to `VIDEO_MARKUP`. Set `window.videoColor` to change it. */
export const createVideoScript = (color) => `<script>
  const canvas = Object.assign(document.createElement("canvas"), { width: 160, height: 120 });
  const context = canvas.getContext("2d");
  window.videoColor = [${color}];
  setInterval(() => Object.assign(context, { fillStyle: "rgb(" + videoColor + ")" }).fillRect(0, 0, 160, 120), 50);
  video.srcObject = canvas.captureStream();
</script>`;
