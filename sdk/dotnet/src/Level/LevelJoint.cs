using System.Numerics;
using static Seamless.Native;

namespace Seamless
{
    /// <summary>A hinge or a tether.</summary>
    public readonly struct LevelJoint
    {
        private readonly seamless_joint raw;

        private LevelJoint(seamless_joint raw) => this.raw = raw;

        public Role Role => (Role)raw.role;

        /// <summary>
        /// What it was drawn as, as an index of <see cref="SeamlessClient.Objects"/>.
        /// </summary>
        public int? ObjectIndex => Optional.Object(raw.@object);

        /// <summary>A body.</summary>
        public int First => (int)raw.first;

        /// <summary>Another, or null for the level.</summary>
        public int? Second => Optional.Id(raw.second);

        /// <summary>Whether its bodies are in view. Only then are its two ends set.</summary>
        public bool IsInView => raw.in_view != 0;

        public Vector2 FirstEnd => new(raw.first_x, raw.first_y);

        public Vector2 SecondEnd => new(raw.second_x, raw.second_y);

        /// <summary>Of a tether that is taut.</summary>
        public float Length => raw.length;

        /// <summary>Whether a hinge keeps between its two angles.</summary>
        public bool IsLimited => raw.limited != 0;

        public float MinAngle => raw.min_angle;

        public float MaxAngle => raw.max_angle;

        /// <summary>Of a hinge's motor, in radians a second.</summary>
        public float Spin => raw.spin;

        internal static LevelJoint? Read(Session session, nuint index) =>
            seamless_joint_at(session.Handle, index, out var raw) ? new(raw) : null;
    }
}
