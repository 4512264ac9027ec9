// What the site must do. Each claim also fails on an error in the console or a request outside the site.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { PROJECT } from "../toolchain.mjs";

const fixture = (name) => join(PROJECT, "tests", "fixtures", "v1", name);
const read = (path) => readFileSync(path, "utf8");

const MARKUP = '<img src=x onerror="document.title=1">';
const BRUTE = `// Mind the club.
(name: "Brute", hitpoints: 30, attack_interval: 2, rules: Plain(damage: (9, 9)))`;
const DUEL = `(name: ${JSON.stringify(MARKUP)}, teams: [
    (members: [(from: "brute.ron")]),
    (members: [(name: "Guard", hitpoints: 90, attack_interval: 1, rules: Plain(damage: (4, 4)))]),
])`;

/** Opens a duel without luck. The Brute falls to the 8th blow, and wins at 20 s if it can take more than 20. */
async function openDuel(tab) {
  await tab.ready();
  await tab.drop({ "duel.ron": DUEL, "brute.ron": BRUTE });
  await tab.until((state) => state.title === MARKUP);
  await tab.press("End");
  const { outcome, length } = await tab.until((state) => state.outcome && !state.playing);
  assert.deepEqual([outcome, length], ["Win(1)", 8]);
}

async function strengthenBrute(tab) {
  await tab.drag("Hitpoints", "SpinButton", (state) => state.outcome === "Win(0)");
  await tab.until((state) => state.outcome === "Win(0)" && state.length === 20 && state.unsaved);
}

async function failureShown({ page }) {
  await page.getByRole("alert").waitFor();
  return page.locator("#curtain").innerText();
}

export const claims = {
  async "it shows progress, then a moving picture that fills the window"({ profile, visit }) {
    const user = await profile({ viewport: { width: 800, height: 520 } });
    let release;
    const held = new Promise((resolve) => (release = resolve));
    await user.route("**/*.wasm.gz", (route) => held.then(() => route.continue()));
    const tab = await visit(user);
    await tab.page.getByText(/Downloading: 0\.0 of \d+\.\d MB/).waitFor();
    release();

    const { arena } = await tab.ready();
    const clip = { x: arena[0], y: arena[1], width: arena[2] - arena[0], height: arena[3] - arena[1] };
    const before = await tab.screenshot({ clip });
    const { playhead } = await tab.frames(1);
    await tab.until((state) => state.playhead > playhead + 1);
    assert.ok(!before.equals(await tab.screenshot({ clip })), "the arena stands still");

    await tab.page.setViewportSize({ width: 900, height: 560 });
    await tab.canvasBecomes(900, 560);
  },

  async "it is sharp on a dense screen, and clicks land"({ profile, visit }) {
    const tab = await visit(await profile({ viewport: { width: 800, height: 520 }, deviceScaleFactor: 1.5 }));
    await tab.ready();
    await tab.canvasBecomes(1200, 780);
    await tab.click("Text tab");
    await tab.widget("RON text");
  },

  async "frames keep coming during long work"({ profile, visit, native, site }) {
    // A billion hitpoints a side, so that the fight lasts all of its 30 days.
    const tough = ["Knight", "Hill Brute"].flatMap((name) => ["--set", `${name}.hitpoints=1000000000`]);
    const stalemate = ["knight", "hill_brute", ...tough, "--time-limit", "720h"];
    const tab = await visit(await profile(), native("link", ...stalemate, "--site", site));
    await tab.until((state) => state.length > 0);
    await tab.press("End");
    const before = await tab.frames(1);
    const after = await tab.frames(3);
    assert.ok(after.lines > before.lines && !after.caught_up, "it is not working towards the end");
    await tab.press("Home");
    await tab.until((state) => state.caught_up);
  },

  async "each rule set's log is byte for byte the native log"({ profile, visit, native, site }) {
    const tab = await visit(await profile());
    await tab.ready();
    // Plain, MUD, Dragon and Melvor rules, all of them at once, and a replay with edits.
    const scenarios = ["marked_quarry", "dockside_shootout", "war_of_flights", "hardcore_triangle", "worlds_collide"];
    for (const scenario of [...scenarios, fixture("replay.ron")]) {
      const fight = [scenario, "--seed", "12345678901234567890"];
      await tab.follow(native("link", ...fight, "--site", site));
      assert.equal(await tab.log(), native("run", ...fight), scenario);
    }
  },

  async "an edit by mouse changes the outcome, survives a reload and is saved by download"({ profile, visit }) {
    const tab = await visit(await profile());
    await openDuel(tab);
    await strengthenBrute(tab);
    const log = await tab.log();
    await tab.until((state) => state.backed_up);

    await tab.page.reload();
    assert.equal((await tab.ready()).unsaved, true);
    assert.equal(await tab.log(), log);
    assert.equal(await tab.page.title(), `*${MARKUP} - Fightlab`);

    const [download] = await Promise.all([tab.page.waitForEvent("download"), tab.click("Save")]);
    assert.equal(download.suggestedFilename(), "duel.ron");
    assert.match(read(await download.path()), /\(from: "brute\.ron", hitpoints: \d+\)/);
  },

  async "the odds follow an edit, and a dropped sheet is imported"({ profile, visit }) {
    const tab = await visit(await profile({ viewport: { width: 1280, height: 720 } }));
    await openDuel(tab);
    await tab.click(/Survival/);
    await tab.widget(/Guard cannot die/);
    await strengthenBrute(tab);
    await tab.widget(/Guard can die/);

    await tab.drop({ "pond.csv": "Name;HP;Damage\nNewt;12;1-3\n" });
    await tab.widget(/Import of pond/);
    await tab.click("Done");
  },

  async "a link opens the same moment in a clean profile"({ profile, visit, native, site }) {
    const author = await visit(await profile());
    await openDuel(author);
    // Stepping pauses, where going to the end does not.
    await author.click("Previous event");
    await author.press("Home");
    await author.press("Shift+ArrowRight");
    await strengthenBrute(author);
    const moment = (await author.frames(1)).playhead;
    assert.equal(Math.round(moment), 5);
    const link = await author.copied(() => author.click("Share"));
    assert.ok(link.startsWith(`${site}#fight=`), link);
    const log = await author.log();
    await author.page.close();

    const reader = await visit(await profile(), link);
    const { playhead, playing, edits } = await reader.ready();
    assert.deepEqual({ playhead, playing, edits }, { playhead: moment, playing: false, edits: 1 });
    assert.equal(await reader.log(), log);
    assert.equal(native("run", link), log);
  },

  async "version 1's stored work outlasts bad links, and opens"({ profile, visit, native, site }) {
    const stored = JSON.parse(read(fixture("browser_storage.json")));
    const localStorage = Object.entries(stored).map(([name, value]) => ({ name, value }));
    const user = await profile({ storageState: { origins: [{ origin: new URL(site).origin, localStorage }] } });
    const tab = await visit(user, native("link", "swamp_ambush", "--site", site).slice(0, -40));
    assert.match((await tab.ready()).fault, /this link is cut off/);
    await tab.page.evaluate(() => (location.hash = `#fight=1.${"A".repeat(2 ** 21 + 4)}`));
    await tab.until((state) => /limit of 1 MiB/.test(state.fault));
    await tab.until((state) => state.backed_up);
    assert.deepEqual(await tab.stored(), stored);
    await tab.page.close();

    const later = await visit(user);
    const { title, playhead, unsaved } = await later.ready();
    assert.deepEqual([title, playhead, unsaved], ["Troll at the Ford", 5, true]);
    assert.equal(await later.log(), native("run", fixture("replay.ron"), "--set", "Bog Troll.hitpoints=777"));
  },

  async "picked files open, and pasted text is checked in place"({ profile, visit }) {
    const tab = await visit(await profile());
    // Playwright takes a moment to start listening, so it starts well before the key.
    const opened = tab.page.waitForEvent("filechooser");
    const [picker] = await Promise.all([opened, tab.ready().then(() => tab.press("Control+o"))]);
    await picker.setFiles(["replay.ron", "knight.ron", "trooper.ron", "bog_troll.ron"].map(fixture));
    await tab.until((state) => state.title === "Troll at the Ford");

    await tab.click("Text tab");
    await tab.click("RON text");
    await tab.press("Control+a");
    const text = await tab.copied(() => tab.press("Control+c"));
    assert.equal(text, read(fixture("replay.ron")));
    await tab.page.evaluate((text) => navigator.clipboard.writeText(text), text.replace("time_limit", "time_limt"));
    await tab.press("Control+v");
    await tab.widget(/Line 5: .*did you mean `time_limit`/s);
  },

  async "the user is told when storage is full"({ profile, visit }) {
    const tab = await visit(await profile());
    await tab.page.evaluate(() => {
      for (let size = 2 ** 23; size >= 1; size /= 2) {
        try {
          localStorage.setItem(size, "x".repeat(size));
        } catch {
          // That much no longer fits.
        }
      }
    });
    await openDuel(tab);
    await strengthenBrute(tab);
    await tab.widget(/storage is full/);
  },

  async "the user is told when storage and the clipboard are blocked"({ profile, visit }) {
    const user = await profile();
    await user.addInitScript(() => {
      const get = () => {
        throw new DOMException("Access is denied", "SecurityError");
      };
      for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get });
      delete Navigator.prototype.clipboard;
    });
    const tab = await visit(user);
    await openDuel(tab);
    await strengthenBrute(tab);
    await tab.widget(/storage is blocked/);
    await tab.click("Share");
    assert.match(await tab.page.getByRole("dialog").getByRole("textbox").inputValue(), /#fight=1\./);
  },

  async "it says so when there is no WebGL2"({ profile, visit }) {
    const user = await profile();
    await user.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
    assert.match(await failureShown(await visit(user)), /needs WebGL2/);
  },

  async "it says so when the download fails"({ profile, visit }) {
    const user = await profile();
    await user.route("**/*.wasm.gz", (route) => route.fulfill({ body: "<h1>Sign in to the network</h1>" }));
    assert.match(await failureShown(await visit(user)), /could not be loaded/);
  },

  async "after a crash it offers the work, and does not open it unasked"({ profile, visit }) {
    const tab = await visit(await profile());
    await openDuel(tab);
    await strengthenBrute(tab);
    await tab.until((state) => state.backed_up);
    assert.deepEqual(tab.faults, []);
    await tab.page.evaluate(() => fightlab.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());
    assert.match(await failureShown(tab), /took away the graphics context/);

    await tab.page.reload();
    tab.faults = [];
    assert.notEqual((await tab.ready()).title, MARKUP);
    await tab.click("Restore");
    await tab.until((state) => state.title === MARKUP && state.outcome === "Win(0)");
  },

  async "it shows a panic's message"({ profile, visit }) {
    const user = await profile();
    // The page's own check passes, and then Bevy's renderer gets no context.
    await user.addInitScript(() => {
      const { getContext } = HTMLCanvasElement.prototype;
      HTMLCanvasElement.prototype.getContext = function (...args) {
        return this.isConnected ? null : getContext.apply(this, args);
      };
    });
    const tab = await visit(user);
    assert.match(await failureShown(tab), /Fightlab has stopped.*panicked at/s);
    await tab.page.close();
    tab.faults = [];
  },
};
