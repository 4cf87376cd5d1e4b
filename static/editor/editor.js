// Builds the editor's parts, hands each what it uses, and redraws them when the channel or the selection changes.
import { Clicks } from "../canvas/clicks.js";
import { Drags } from "../canvas/drags.js";
import { Framing } from "../canvas/framing.js";
import { Gestures } from "../canvas/gestures.js";
import { arrowKeys, canvasKeys, clickKeys, menuKeys } from "../canvas/keys.js";
import { Layout } from "../canvas/layout.js";
import { NameBox } from "../canvas/name_box.js";
import { Scene } from "../canvas/scene.js";
import { keepUncovered } from "../canvas/uncovering.js";
import { Viewport } from "../canvas/viewport.js";
import { buildInspector } from "../inspector/assembly.js";
import { networkPanel, selectionPanel } from "../inspector/overview.js";
import { InspectorState } from "../inspector/state.js";
import { stepsPanel } from "../inspector/steps_panel.js";
import { leftOut } from "../inspector/unentered_texts.js";
import { enlarged } from "../present/arrangement.js";
import { presenterBar } from "../present/bar.js";
import { Presenter } from "../present/presenter.js";
import { handleDownloads } from "../share/downloads.js";
import { COPY_MADE } from "../sync/autosave.js";
import { saveMirrored } from "../sync/offline_notice.js";
import { Recent } from "../sync/recent.js";
import { patch } from "../widgets/dom.js";
import { Menu } from "../widgets/menu.js";
import * as groups from "./actions.js";
import { behindNotice, canvasControls, canvasNotice, findingsBar, toolbar } from "./bars.js";
import { clipboardActions } from "./clipboard.js";
import { contextMenu } from "./context_menu.js";
import { expectedNodes, withoutBeliefs } from "./expected_nodes.js";
import { expectedSteps } from "./expected_steps.js";
import { fileMenu } from "./file_menu.js";
import { Files } from "./files.js";
import { findActions, nodePicker } from "./find.js";
import { Frame, loadLook } from "./frame.js";
import { GraphEdits } from "./graph_edits.js";
import { actionKeys, escapeFrom, listenForKeys, unlessTyping } from "./keys.js";
import { Messages } from "./messages.js";
import { recentRows } from "./recent.js";
import { Refining } from "./refining.js";
import { Role } from "./role.js";
import { Selection, selectWhatArrives } from "./selection.js";

/** @import {PresentingMode} from "../present/mode.js" */
/** @import {Autosave} from "../sync/autosave.js" */
/** @import {Channel} from "../sync/channel.js" */
/** @import {Connection} from "../sync/connection.js" */
/** @import {Mirror} from "../sync/mirror.js" */
/** @import {Nodes} from "./expected_nodes.js" */
/** @import {KeyHandler} from "./keys.js" */
/** @import {RoleName} from "./role.js" */
/** @typedef {(parent: Element, role: RoleName) => void} Attach puts the editor on a page */

/**
 * @param {Channel} channel
 * @param {Mirror} mirror
 * @param {Autosave} autosave
 * @param {Connection} connection
 * @param {PresentingMode} mode
 * @returns {Promise<Attach>}
 */
export async function loadEditor(channel, mirror, autosave, connection, mode) {
  await loadLook();

  /** @type {Nodes} */
  let expected = new Map();
  let drawnWork = "";
  let wasStartingAnew = false;
  const { send } = channel;
  const nodes = () => expected;
  const status = () => mirror.get("status");
  const workId = () => mirror.get("summary").id;
  const title = () => mirror.get("summary").title;
  const fileRules = () => mirror.get("fileRules");
  const steps = () => expectedSteps(mirror.has("steps") ? mirror.get("steps") : [], channel.pending);

  const frame = new Frame();
  const menu = new Menu(frame.root);
  const role = new Role(mode);
  const selection = new Selection(redraw);
  const inspecting = new InspectorState(channel);

  const scene = new Scene();
  const viewport = new Viewport(scene);
  const framing = new Framing(scene, viewport, role, nodes);
  const layout = new Layout(send, nodes, workId, scene, framing, redraw);
  const edits = new GraphEdits(send, nodes, selection, scene);
  const nameBox = new NameBox(scene, viewport, selection, edits);
  const presenter = new Presenter(channel, steps, role, selection, framing, redraw);
  const refining = new Refining(channel, mirror, role, redraw);
  const messages = new Messages(channel, role, ({ node, row, state }) => {
    show([node]);
    inspecting.seek([row, state]);
  });
  /** @param {string} text */
  const refuse = (text) => messages.show({ text, isError: true });
  const files = new Files(send, fileRules, refuse);
  const recent = recentRows(new Recent(autosave, send, workId), menu, connection, refuse);

  const pickNode = nodePicker(menu, nodes, viewport);
  const actions = {
    ...groups.historyActions(send, channel, () => mirror.get("undoing"), mode),
    ...groups.fileActions(send, files, connection, () => saveMirrored(mirror)),
    ...groups.networkActions(send, nodes, status, layout, mode),
    ...groups.nodeActions(edits, selection, nameBox, viewport),
    ...groups.arcActions(send, edits, selection, scene, pickNode),
    ...groups.selectionActions(send, edits, selection, nodes),
    ...clipboardActions(channel, edits, selection),
    ...groups.inspectorActions(inspecting, selection),
    ...groups.viewActions(viewport, framing),
    ...findActions(nodes, selection, scene, viewport, pickNode),
  };
  const openFileMenu = fileMenu(menu, actions, files, fileRules, recent);
  const contextItems = contextMenu(actions, send, nodes, selection, role);

  const inspector = buildInspector(inspecting, selection, mirror, channel, menu, actions, edits, show, {
    belowName: () => null,
    network: (network) => networkPanel(network, expected, send, show),
    selection: () => selectionPanel(selection, actions),
    steps: () => stepsPanel(steps(), send, inspecting, presenter, selection, () => framing.closeUp(selection.onlyNode)),
  });

  const drags = new Drags(scene, viewport, selection, role, edits, redraw);
  const clicks = new Clicks(send, selection, role, nameBox, actions.addNode.run, (target, point) =>
    menu.open(contextItems(target, viewport.toWorld(point)), point),
  );
  const gestures = new Gestures(scene, viewport, clicks, drags);
  /** @type {KeyHandler[]} */
  const keyHandlers = [
    (pressed) => presenter.handleKey(pressed),
    escapeFrom(inspector.element, () => scene.focus(selection.onlyNode)),
    escapeFrom(inspector.drawer, () => scene.focus(selection.onlyNode)),
    canvasKeys(scene, selection, [
      arrowKeys(scene, viewport, selection, role, edits),
      menuKeys(scene, gestures),
      clickKeys(scene, selection, role, clicks, actions.editTable),
    ]),
    actionKeys(Object.values(actions), role),
  ];
  const explainTyping = () => messages.show({ text: "To rename a node, double-click its name or press F2." });
  listenForKeys(frame.root, role, [unlessTyping(keyHandlers, role, explainTyping)]);

  frame.hold(scene.element, [nameBox.element, messages.element], inspector.drawer, [inspector.element, files.input]);
  keepUncovered(inspector.drawer, scene, viewport, selection);
  files.acceptDrops(frame.root);
  handleDownloads(channel, scene, title);
  channel.on("change", redraw);
  channel.on("update", () => isReady() && refining.follow());
  selectWhatArrives(channel, selection, show);
  channel.on("select", ({ cell }) => cell && inspecting.seek(cell));
  channel.on("command", ({ type }) => {
    const losses = type === "Download" || type === "MakeLink" ? leftOut() : [];
    if (losses.length > 0) messages.show({ text: "", losses });
  });
  autosave.addEventListener("status", () => isReady() && drawBars());
  autosave.addEventListener("copy", () => messages.show({ text: "", losses: [COPY_MADE] }));
  connection.addEventListener("change", () => isReady() && drawBars());
  mode.addEventListener("change", () => {
    presenter.rewind();
    messages.clear();
    if (!frame.root.isConnected) return;
    presenter.begin();
    scene.focus(null);
  });
  addEventListener("resize", refit);
  // A close-up's findings take their room from the canvas.
  new ResizeObserver(() => presenter.view.length > 0 && refit()).observe(scene.element);

  function refit() {
    if (role.isLocked) framing.fitSoon(presenter.view);
    redraw();
  }

  /**
   * Select these nodes, and bring them into view.
   * @param {string[]} names
   */
  function show(names) {
    selection.set(names);
    viewport.reveal(scene.bounds(names));
  }

  function isReady() {
    return frame.root.isConnected && mirror.has("status") && (role.isBoard || mirror.has("networkPanel"));
  }

  function hidesBeliefs() {
    return presenter.isHiding || mirror.get("highlights").hidesBeliefs;
  }

  function redraw() {
    if (!isReady()) return;
    frame.root.hidden = false;
    if (workId() !== drawnWork) {
      drawnWork = workId();
      framing.fitSoon(presenter.view);
      if (!wasStartingAnew) selection.keepOnly(new Map()); // a new network holds only what the user has added since
      presenter.reselect();
    }
    wasStartingAnew = channel.isPending("New");
    expected = expectedNodes(mirror, channel.pending);
    selection.keepOnly(expected);
    // The bar comes first, since the canvas gets the height that it leaves.
    patch(frame.presenter, role.isPresenting && presenterBar(presenter, steps(), title(), () => mode.set(false)));
    frame.findings.toggleAttribute("data-close-up", presenter.view.length > 0);
    drawScene();
    const isLaidOut = layout.placeNewcomers();
    drawBars();
    if (!role.isBoard) inspector.render();
    if (isLaidOut) framing.follow(mirror.get("highlights"));
    nameBox.follow();
  }

  function drawScene() {
    const style = mirror.get("nodeStyle");
    let shown = hidesBeliefs() ? withoutBeliefs(expected, !role.isBoard) : expected;
    const hasMarks = [...shown.values()].some(({ prior, belief }) => prior && typeof belief?.finding !== "string");
    frame.findings.toggleAttribute("data-marks", hasMarks);
    // A step that was recorded close up is shown as it was then.
    if (role.isLocked && presenter.view.length === 0 && !mirror.get("highlights").keepsLayout) {
      shown = enlarged(shown, style.large, scene.element.getBoundingClientRect(), role.isPresenting);
    }
    scene.render(shown, style, selection, status().findings.length > 0);
    scene.highlight(presenter.isHiding ? null : mirror.get("highlights"));
  }

  function drawBars() {
    const saving = connection.isLost && autosave.status === "saving" ? "waiting" : autosave.status;
    patch(frame.toolbar, !role.isBoard && toolbar(title(), saving, actions, openFileMenu));
    frame.toolbar.toggleAttribute("data-waiting", channel.pending.length > 0);
    const notice = canvasNotice(channel, layout.isWorking, status().problem, refining, expected.size === 0, role);
    const isBehind = autosave.slot?.isBehind && !role.isPresenting;
    patch(frame.overlay, [notice ?? (isBehind && behindNotice()), canvasControls(actions, drags)]);
    patch(frame.findings, findingsBar(status(), hidesBeliefs(), role, send, actions.retractAll, presenter.view));
  }

  return (parent, name) => {
    if (frame.root.parentNode === parent) return;
    if (name !== role.name) framing.fitSoon();
    role.name = frame.root.dataset.role = name;
    frame.root.hidden = true; // until this page's values arrive
    parent.append(frame.root);
  };
}
