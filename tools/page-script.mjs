// Loads page scripts that instrument the engine's worker, such as manual-clock.js.
import { readFileSync } from "node:fs";

/** Runs `prelude` in each of Swish's workers before its own script. Passes the engine's worker to `onStart`. */
function wrapWorkers(prelude, onStart) {
  const createScriptUrl = (text) => URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
  const fetchTextSync = (url) => {
    const request = new XMLHttpRequest();
    request.open("GET", url, false);
    request.send();
    return request.responseText;
  };
  window.Worker &&= class extends Worker {
    constructor(url, options) {
      const { href } = new URL(url, document.baseURI);
      const preludeSource = `(${prelude})();`;
      const getWrappedSource = () =>
        options?.type === "module"
          ? `import "${createScriptUrl(preludeSource)}"; import "${href}";`
          : preludeSource + fetchTextSync(href);
      super(href.includes("/site/") ? url : createScriptUrl(getWrappedSource()), options);
    }

    postMessage(message, ...rest) {
      if (message?.type === "start" && message.build) onStart(this);
      super.postMessage(message, ...rest);
    }
  };
}

/** Returns the source of the script at `path`, preceded by the definition of `window.wrapWorkers`. */
export const readPageScript = (path) => `window.wrapWorkers = ${wrapWorkers};\n${readFileSync(path, "utf8")}`;
