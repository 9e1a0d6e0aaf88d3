// Connects the viewer to the document: events change the viewer, and then the page is redrawn.

import { COMMANDS, commandFor } from "page/commands.js";
import { Curve } from "page/curve.js";
import { counted, find, update, write } from "page/dom.js";
import { Panel } from "page/panel.js";
import { readScene } from "page/scene.js";
import { SPEEDS, Viewer } from "page/viewer.js";

// A tab in the background gets no frames, and should not leap ahead on its return.
const LONGEST_FRAME_SECONDS = 0.25;

class Page {
  /** @type {Panel[]} */
  panels = [];
  curve = new Curve(find("#curve", SVGSVGElement));
  scrubber = find("#scrubber", HTMLInputElement);
  speed = find("#speed", HTMLSelectElement);
  ticking = false;

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    for (const speed of SPEEDS) this.speed.add(new Option(`${counted(speed, "roll")}/s`));
    this.speed.onchange = this.drawing(() => viewer.setSpeed(this.speed.selectedIndex));
    this.scrubber.oninput = this.drawing(() => viewer.seek(this.scrubber.valueAsNumber));
    for (const button of document.querySelectorAll("button")) {
      const command = COMMANDS[button.dataset.command ?? ""];
      if (command) button.onclick = this.drawing(() => command.run(viewer));
    }
    // A button clicked with the mouse leaves the focus alone, so that Space still plays.
    addEventListener("mousedown", (event) => {
      if (event.target instanceof Element && event.target.closest("button")) event.preventDefault();
    });
    addEventListener("keydown", (event) => {
      const command = commandFor(event, viewer);
      if (!command) return;
      event.preventDefault();
      command.run(viewer);
      this.draw();
    });
  }

  /**
   * @template T
   * @param {(value: T) => unknown} change
   * @returns {(value: T) => void} Makes the change and redraws.
   */
  drawing(change) {
    return (value) => {
      change(value);
      this.draw();
    };
  }

  /**
   * @param {number} side
   * @returns {Panel}
   */
  panel(side) {
    const { viewer } = this;
    return (this.panels[side] ??= new Panel(find("main", HTMLElement), viewer.instance, {
      select: this.drawing((id) => viewer.select(id)),
      seek: this.drawing((time) => viewer.seek(time)),
      touch: this.drawing((cell) => viewer.touch(side, cell)),
      choose: this.drawing((index) => viewer.choose(side, index)),
    }));
  }

  draw() {
    const { time, end, selected, heat, lines, playing, hand, plans, shown } = this.viewer;
    const onShow = shown.map((index) => plans[index]);
    // One scale for both boards and all moments, so that shades can be compared.
    const hottest = heat ? Math.max(1, ...onShow.flatMap((p) => [...p.visits(p.length)])) : 1;
    const look = { time, selected, heat, lines, hottest };
    shown.forEach((index, side) => this.panel(side).show(plans, index, look));
    this.curve.show(onShow, end);

    this.scrubber.max = String(end);
    this.scrubber.valueAsNumber = time;
    this.speed.selectedIndex = this.viewer.speed;
    write(find("#time", HTMLElement), `Roll ${time} of ${end}`);
    write(find("#notice", HTMLElement), this.viewer.notice);
    find("#hand", HTMLElement).hidden = !hand;
    for (const [name, on] of Object.entries({ heat, lines, hand, play: playing })) {
      update(find(`[data-command=${name}]`, HTMLElement), { "aria-pressed": Boolean(on) });
    }
    if (playing && !this.ticking) this.tick(performance.now());
  }

  /** @param {number} before When playback last advanced, in milliseconds. */
  tick(before) {
    this.ticking = true;
    requestAnimationFrame(() => {
      this.ticking = this.viewer.playing;
      if (!this.ticking) return;
      const now = performance.now();
      this.viewer.advance(Math.min((now - before) / 1000, LONGEST_FRAME_SECONDS));
      this.draw();
      this.tick(now);
    });
  }
}

addEventListener("hashchange", () => location.reload());
try {
  const scene = readScene(document.body.dataset.scene || location.hash);
  const { size, jobs } = scene.instance;
  document.title = scene.title;
  write(find("h1", HTMLElement), scene.title);
  write(find("#summary", HTMLElement), `${size}×${size} · ${counted(jobs.length, "package")}`);
  write(find("#most", HTMLElement), jobs.length);
  new Page(new Viewer(scene)).draw();
} catch (error) {
  document.body.classList.add("failed");
  write(find("#error", HTMLElement), error instanceof Error ? error.message : String(error));
}
