/** The page's files, which are imported so that they travel with an installed copy. */
import connection from "./page/connection.js" with { type: "text" };
import desk from "./page/desk.js" with { type: "text" };
import dom from "./page/dom.js" with { type: "text" };
import icon from "./page/icon.svg" with { type: "text" };
import page from "./page/index.html" with { type: "text" };
import main from "./page/main.js" with { type: "text" };
import panels from "./page/panels.js" with { type: "text" };
import pen from "./page/pen.js" with { type: "text" };
import pitch from "./page/pitch.js" with { type: "text" };
import replay from "./page/replay.js" with { type: "text" };
import shapes from "./page/shapes.js" with { type: "text" };
import stop from "./page/stop.js" with { type: "text" };
import deskStyle from "./page/styles/desk.css" with { type: "text" };
import panelsStyle from "./page/styles/panels.css" with { type: "text" };
import pitchStyle from "./page/styles/pitch.css" with { type: "text" };
import stopStyle from "./page/styles/stop.css" with { type: "text" };
import style from "./page/styles/style.css" with { type: "text" };

interface Asset {
  readonly type: string;
  readonly text: string;
}

const SCRIPTS = { connection, desk, dom, main, panels, pen, pitch, replay, shapes, stop };

/** By the path at which each is served. */
export const ASSETS: ReadonlyMap<string, Asset> = new Map([
  ["/", { type: "text/html", text: page }],
  ["/style.css", {
    type: "text/css",
    text: style + pitchStyle + panelsStyle + deskStyle + stopStyle,
  }],
  ["/icon.svg", { type: "image/svg+xml", text: icon }],
  ...Object.entries(SCRIPTS).map((
    [name, text],
  ): [string, Asset] => [`/${name}.js`, { type: "text/javascript", text }]),
]);
