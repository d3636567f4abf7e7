/** The page's files, which are imported so that they travel with an installed copy. */
import connection from "./page/connection.js" with { type: "text" };
import desk from "./page/desk.js" with { type: "text" };
import dom from "./page/dom.js" with { type: "text" };
import icon from "./page/icon.svg" with { type: "text" };
import page from "./page/index.html" with { type: "text" };
import main from "./page/main.js" with { type: "text" };
import panels from "./page/panels.js" with { type: "text" };
import layers from "./page/pitch/layers.js" with { type: "text" };
import pen from "./page/pitch/pen.js" with { type: "text" };
import pitch from "./page/pitch/pitch.js" with { type: "text" };
import room from "./page/pitch/room.js" with { type: "text" };
import shapes from "./page/pitch/shapes.js" with { type: "text" };
import plots from "./page/plots.js" with { type: "text" };
import events from "./page/replay/events.js" with { type: "text" };
import transport from "./page/replay/transport.js" with { type: "text" };
import stop from "./page/stop.js" with { type: "text" };
import deskStyle from "./page/styles/desk.css" with { type: "text" };
import layoutStyle from "./page/styles/layout.css" with { type: "text" };
import panelsStyle from "./page/styles/panels.css" with { type: "text" };
import pitchStyle from "./page/styles/pitch.css" with { type: "text" };
import replayStyle from "./page/styles/replay.css" with { type: "text" };
import sideStyle from "./page/styles/side.css" with { type: "text" };
import stopStyle from "./page/styles/stop.css" with { type: "text" };
import style from "./page/styles/style.css" with { type: "text" };
import themeStyle from "./page/styles/theme.css" with { type: "text" };

interface Asset {
  readonly type: string;
  readonly text: string;
}

/** By the folder that they lie in. */
const SCRIPTS = {
  "/": { connection, desk, dom, main, panels, plots, stop },
  "/pitch/": { layers, pen, pitch, room, shapes },
  "/replay/": { events, transport },
};
const STYLES = [
  themeStyle,
  style,
  layoutStyle,
  pitchStyle,
  panelsStyle,
  sideStyle,
  replayStyle,
  deskStyle,
  stopStyle,
];

/** By the path at which each is served. */
export const ASSETS: ReadonlyMap<string, Asset> = new Map([
  ["/", { type: "text/html", text: page }],
  ["/style.css", { type: "text/css", text: STYLES.join("") }],
  ["/icon.svg", { type: "image/svg+xml", text: icon }],
  ...Object.entries(SCRIPTS).flatMap(([folder, scripts]) =>
    Object.entries(scripts).map((
      [name, text],
    ): [string, Asset] => [`${folder}${name}.js`, { type: "text/javascript", text }])
  ),
]);
