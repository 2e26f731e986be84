using System.Numerics;
using static Seamless.Native;

namespace Seamless
{
    /// <summary>A player or a thing, where it is to be drawn.</summary>
    public readonly struct Body
    {
        private readonly seamless_body raw;

        private Body(seamless_body raw) => this.raw = raw;

        public int Id => (int)raw.id;

        /// <summary>Tells it from earlier bodies with its id.</summary>
        public int Generation => (int)raw.generation;

        public bool IsPlayer => raw.id < SEAMLESS_MAX_PLAYERS;

        /// <summary>An index of <see cref="SeamlessClient.Classes"/>.</summary>
        public int ClassIndex => (int)raw.class_id;

        public BodyFlags Flags => (BodyFlags)raw.flags;

        /// <summary>The centre.</summary>
        public Vector2 Position => new(raw.x, raw.y);

        public Vector2 Velocity => new(raw.velocity_x, raw.velocity_y);

        /// <summary>A circle's diameter is the width.</summary>
        public Vector2 Size => new(raw.width, raw.height);

        public float Angle => raw.angle;

        /// <summary>In radians a second.</summary>
        public float Spin => raw.spin;

        /// <summary>A polygon's class has its corners.</summary>
        public BodyShape Shape => (BodyShape)raw.shape;

        public BodyMotion Motion => (BodyMotion)raw.motion;

        /// <summary>A player.</summary>
        public int? Owner => Optional.Id(raw.owner);

        public uint Tag => raw.tag;

        /// <summary>
        /// What it was drawn as or stands for, as an index of <see cref="SeamlessClient.Objects"/>.
        /// </summary>
        public int? ObjectIndex => Optional.Object(raw.@object);

        /// <summary>Changes at each teleport or respawn.</summary>
        public int Warps => (int)raw.warps;

        /// <summary>Whether it has all of these. Unlike HasFlag, it never makes garbage.</summary>
        public bool Has(BodyFlags flags) => (Flags & flags) == flags;

        internal static Body? Read(Session session, nuint index) =>
            seamless_body_at(session.Handle, index, out var raw) ? new(raw) : null;

        internal static Body? Find(Session session, uint id) =>
            seamless_get_body(session.Handle, id, out var raw) ? new(raw) : null;

        internal static Body? ReadOwn(Session session) =>
            seamless_own_body(session.Handle, out var raw) ? new(raw) : null;
    }
}
