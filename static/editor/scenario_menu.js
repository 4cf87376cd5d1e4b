// Scenarios: findings that are saved under a name.
import { menuButton } from "../widgets/action.js";
import { html } from "../widgets/dom.js";
import { commit } from "../widgets/typing.js";

/** @import {Status} from "../protocol/types.js" */
/** @import {Send} from "../sync/channel.js" */
/** @import {Menu, MenuItem} from "../widgets/menu.js" */
/** @import {Role} from "./role.js" */

/**
 * Nothing, until there is a finding to save or a scenario to choose.
 * @param {() => Status} status
 * @param {Send} send
 * @param {Pick<Menu, "open" | "ask">} menu
 * @param {Role} role
 */
export function scenarioButton(status, send, menu, role) {
  const { scenario, scenarios, findings } = status();
  if (scenarios.length === 0 && (findings.length === 0 || role.isLocked)) return null;
  const label = html("span", { dir: "auto" }, scenario === null ? "Scenarios" : `Scenario: ${scenario}`);
  return menuButton(label, (anchor) => menu.open(items(status(), send, menu, role), anchor), {
    key: "scenarios",
    class: "bb-scenario",
  });
}

/**
 * @param {Status} status
 * @param {Send} send
 * @param {Pick<Menu, "open" | "ask">} menu
 * @param {Role} role
 * @returns {MenuItem[]}
 */
function items({ scenario, scenarios, findings }, send, menu, role) {
  /** @param {string} name */
  const save = (name) => send("SaveScenario", { name });
  /** @param {string} name */
  const saving = (name) => ({
    label: `${scenarios.includes(name) ? "Replace" : "Save as"} “${name}”`,
    run: () => save(name),
  });
  /** @param {string} old */
  const changes = (old) => {
    /** @param {string} name */
    const renaming = (name) => ({
      label: `Rename to “${name}”`,
      run: () => send("RenameScenario", { scenario: old, name }),
    });
    return [
      old,
      { label: "Rename…", run: () => menu.ask("Name of the scenario", renaming, undefined, old) },
      { label: "Replace with the present findings", isEnabled: () => old !== scenario, run: () => save(old) },
      { label: "Delete", run: () => send("DeleteScenario", { name: old }) },
    ];
  };
  const choices = [
    { label: "No findings", isOn: () => findings.length === 0 && scenario === null, run: () => send("Retract") },
    ...scenarios.map((name) => ({
      label: name,
      isOn: () => name === scenario,
      run: () => send("LoadScenario", { name }),
      side: role.isLocked ? undefined : { symbol: "…", label: `Change ${name}`, run: () => menu.open(changes(name)) },
    })),
  ];
  if (role.isLocked) return choices;
  const compare = () => {
    commit();
    send("Ask", { question: "sets" });
  };
  return [
    ...(scenarios.length > 0 ? [...choices, null] : []),
    { label: "Save these findings as a scenario…", run: () => menu.ask("Name of the scenario", saving) },
    { label: "Compare scenarios", isEnabled: () => scenarios.length > 0, run: compare },
  ];
}
