// What a plan does with each package, measured against the package's optimal transfer.

import { rules } from "page/rules.js";

/**
 * @import { Instance, Job } from "page/scene.js"
 * @import { Frame } from "page/timeline.js"
 *
 * @typedef {object} Leg One stay on the die, between two rolls.
 * @property {number} lifted
 * @property {number} dropped The plan's last roll, if the package is never put down.
 *
 * @typedef {object} Journey
 * @property {number} id
 * @property {Job} job
 * @property {Leg[]} legs
 * @property {number} carried The rolls that it spends on the die.
 * @property {number} rolls Counted as a transfer is, so no fewer than the optimal one's if it is
 *   delivered: the rolls on the die, and those that each fetch after the first takes at least.
 * @property {boolean} delivered
 */

export const FETCH_ROLLS = 2;

/**
 * @param {Instance} instance
 * @param {Frame[]} frames
 * @returns {Journey[]}
 */
export function journeysOf(instance, frames) {
  const end = frames.length - 1;
  /** @type {Leg[][]} */
  const legsOf = instance.jobs.map(() => []);
  for (let time = 1; time <= end; time++) {
    const { die, floor, load } = frames[time];
    legsOf[load[rules.swappingFace] - 1]?.push({ lifted: time, dropped: end });
    const ending = legsOf[floor[die] - 1]?.at(-1);
    if (ending) ending.dropped = time;
  }
  return instance.jobs.map((job, i) => {
    const legs = legsOf[i];
    const carried = legs.reduce((sum, leg) => sum + leg.dropped - leg.lifted, 0);
    const rolls = carried + FETCH_ROLLS * Math.max(legs.length - 1, 0);
    const delivered = frames[end].floor[job.destination] === i + 1;
    return { id: i + 1, job, legs, carried, rolls, delivered };
  });
}
