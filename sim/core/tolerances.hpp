// Every tolerance of the simulation, with its reason. Changing one changes state hashes, so raise
// `simulation_version` with it. Released clients predict with the values of the first two groups.
#pragma once

namespace seamless::sim {

// Sweeps.

/// What rounding alone can amount to, for coordinates near a body.
constexpr float rounding_m = 1e-4F;
/// A box that cuts less deeply than this into a shape has only grazed it. This hides seams from a
/// sweep, which cannot reach the inner face of a flush neighbour more deeply. Any smaller, and
/// rounding far from the origin would expose them.
constexpr float graze_m = 0.004F;
/// Far enough past a corner to be more than grazing it.
constexpr float foothold_m = 2 * graze_m;
/// Surfaces whose heights differ by less than this are one surface to a character. It must exceed
/// the depth to which Box2D lets a crate sink, or a row of crates would be a staircase.
constexpr float seam_height_m = 0.03F;
/// A drop through a one-way starts with this, which puts the feet too deep for it to hold them.
constexpr float drop_m = seam_height_m + 0.01F;
/// A move that closes on a face at less than this angle, in radians, runs along it.
constexpr float parallel_angle = 1e-4F;
/// A character that stays deeper than this in scenery is crushed.
constexpr float crush_depth_m = 0.1F;
/// The longest teleport that is swept, and the deepest overlap that is bumped out with no event.
constexpr float short_move_m = 0.25F;
/// Players this close have touched. Those that collide stop flush, and that has to count.
constexpr float touching_gap_m = 0.02F;

// Normals.

/// For a free body, a face is a floor if its normal points up by more than this: up to 60°. A
/// character has `player.max_slope_degrees` instead.
constexpr float floor_normal_y = 0.5F;
/// A face whose normal is within this of level is a wall to slide down and to jump off.
constexpr float wall_normal_y = 0.3F;
/// A side of a box is taken to lie flat on a face whose normal leans by less than this.
constexpr float flat_normal = 0.02F;
/// A face that opposes a move by more than this, about 45°, stops it rather than turns it.
constexpr float head_on_normal = 0.7F;
/// Two faces whose normals' cross product is smaller are too near parallel to define a corner.
constexpr float least_corner_sine = 0.4F;
/// A slope drawn at just the limit is walkable, however its corners were rounded.
constexpr float slope_leeway_degrees = 0.1F;

// Box2D.

/// Box2D's `b2_linearSlop`: how far it lets resting shapes overlap.
constexpr float slop_m = 0.005F;
/// Box2D makes a contact between shapes that are this close.
constexpr float contact_gap_m = 0.9F * slop_m;
/// A body's core is this much smaller than its stated size, and its skin makes up the difference.
/// Continuous collision stops where cores are one slop apart, so a body sinks by two at most.
constexpr float core_inset_m = 3 * slop_m;
/// A face contact that is shorter than this is only the depth to which a body has sunk. Any
/// smaller, and a body that has just landed snags; any larger, and real ledges let it through.
constexpr float sliver_m = 4 * slop_m;
/// The same for a corner: shapes whose skins overlap by less along some axis are all but apart.
constexpr float corner_sliver_m = 3 * slop_m;
/// Normals whose dot product is greater, within 11°, belong to one surface.
constexpr float same_normal = 0.98F;
/// The same for a normal that is a face's own, but for rounding.
constexpr float equal_normal = 0.99999F;
/// A Box2D body may stray this far from its thing through rounding before it is put right.
constexpr float stray_m = slop_m / 10;
/// A one-way lets go of a character that is deeper in it. It must be less than `drop_m`.
constexpr float one_way_character_depth_m = 5 * slop_m;
/// The same for a free body, which others may hammer down.
constexpr float one_way_body_depth_m = 0.1F;
/// A body that leaves a one-way faster than this is on its way up through it.
constexpr float one_way_rising_m_s = 0.5F;
/// Things this close may be touching, or be about to, so Box2D holds them together.
constexpr float paging_margin_m = 0.1F;
/// A free body gives this much under a press before it is moved out of scenery.
constexpr float body_squeeze_m = 0.1F;
/// A velocity or a spin under this, in metres or radians a second, is none.
constexpr float still_speed = 1e-3F;

}  // namespace seamless::sim
