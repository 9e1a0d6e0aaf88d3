// Measures how fast the page scrubs at its limits: two plans of 10,000 rolls on a full board.

import { close, dice, randomWalk, save, view } from "./harness.js";

save("full.txt", dice("gen", "--seed", "1", "--packages", "255"));
for (const seed of [1, 2]) save(`${seed}.plan`, randomWalk(16, 10000, seed));
const page = await view("full.txt", "1.plan", "2.plan");
console.log(`load: ${(await page.evaluate(() => performance.now())).toFixed(0)} ms`);

for (const [name, stride] of /** @type {const} */ ([
  ["drag", 40],
  ["jump", 3777],
])) {
  const times = await page.locator("#scrubber").evaluate(async (scrubber, rolls) => {
    const frames = [];
    for (let i = 1; i <= 120; i++) {
      const start = performance.now();
      /** @type {HTMLInputElement} */ (scrubber).valueAsNumber = (i * rolls) % 10000;
      scrubber.dispatchEvent(new Event("input"));
      await new Promise(requestAnimationFrame);
      frames.push(performance.now() - start);
    }
    return frames.sort((a, b) => a - b);
  }, stride);
  const [median, slow] = [times[60].toFixed(1), times[114].toFixed(1)];
  console.log(`${name}, ${stride} rolls a frame: median ${median} ms, 95th percentile ${slow} ms`);
}
await close();
