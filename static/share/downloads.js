// Hands the user the files that the server writes, and the pictures that it asks the browser to draw.
import { download } from "../widgets/download.js";
import { picture } from "./pictures.js";

/** @import {Scene} from "../canvas/scene.js" */
/** @import {Channel} from "../sync/channel.js" */

/**
 * @param {Pick<Channel, "on">} channel
 * @param {Scene} scene
 * @param {() => string} title
 * @param {() => void} showAll for a report, which tells of the whole network
 */
export function handleDownloads(channel, scene, title, showAll) {
  channel.on("picture", async (request) => {
    if (request.page) showAll();
    download(request.name, await picture(scene, title(), request));
  });
  channel.on("download", ({ name, content }) => {
    download(name, new Blob([Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0))]));
  });
}
