// A room at a moment between two readings of it.

/** @import {Body, Pair, Room} from "./api.js" */

/** @param {Pair} from @param {Pair} to @param {number} share @returns {Pair} */
const mix = (from, to, share) => [
  from[0] + (to[0] - from[0]) * share,
  from[1] + (to[1] - from[1]) * share,
];

/** The shorter way round. @param {number} from @param {number} to @param {number} share */
const mixAngle = (from, to, share) =>
  from + Math.atan2(Math.sin(to - from), Math.cos(to - from)) * share;

/** @param {Body | undefined} old @param {Body} body @param {number} share @returns {Body} */
function mixBody(old, body, share) {
  if (old?.warps !== body.warps || old.generation !== body.generation) return body;
  return {
    ...body,
    position: mix(old.position, body.position, share),
    angle: mixAngle(old.angle, body.angle, share),
  };
}

/**
 * @param {Room} before
 * @param {Room} after on the same level
 * @param {number} share how far from the one to the other
 * @returns {Room}
 */
export function between(before, after, share) {
  const earlier = new Map(before.bodies.map((body) => [body.id, body]));
  /** @param {Pair[]} from @param {Pair[]} to */
  const pairs = (from, to) => to.map((pair, index) => mix(from[index], pair, share));
  /** @param {number[]} from @param {number[]} to */
  const angles = (from, to) => to.map((angle, index) => mixAngle(from[index], angle, share));
  // A joint leaves the list with its body, and the others then change places.
  const oldJoints = before.joints.length === after.joints.length ? before.joints : after.joints;
  return {
    ...after,
    bodies: after.bodies.map((body) => mixBody(earlier.get(body.id), body, share)),
    platform_offsets: pairs(before.platform_offsets, after.platform_offsets),
    platform_angles: angles(before.platform_angles, after.platform_angles),
    hazard_offsets: pairs(before.hazard_offsets, after.hazard_offsets),
    hazard_angles: angles(before.hazard_angles, after.hazard_angles),
    joints: after.joints.map(({ role, ends }, index) => ({
      role,
      ends: pairs(oldJoints[index].ends, ends),
    })),
  };
}
