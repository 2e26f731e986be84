using System.Numerics;
using static Seamless.Native;

namespace Seamless
{
    /// <summary>A convex part of the level.</summary>
    public readonly unsafe struct LevelShape
    {
        private readonly seamless_shape raw;

        private LevelShape(seamless_shape raw)
        {
            this.raw = raw;
            Corners = new Polygon(raw.point_count, raw.x, raw.y);
        }

        public Role Role => (Role)raw.role;

        public Polygon Corners { get; }

        /// <summary>Of a bounce or a conveyor.</summary>
        public float Speed => raw.speed;

        /// <summary>Part of a platform or a moving hazard: read it again in each frame.</summary>
        public bool IsMoving => raw.moving != 0;

        /// <summary>Of its platform, moving hazard or device.</summary>
        public int? Id => Optional.Id(raw.id);

        /// <summary>
        /// What it was drawn as, as an index of <see cref="SeamlessClient.Objects"/>.
        /// </summary>
        public int? ObjectIndex => Optional.Object(raw.@object);

        /// <summary>
        /// For art that moves with it: turn a point of the map about the origin by this, then add
        /// the offset.
        /// </summary>
        public float Angle => raw.angle;

        public Vector2 Offset => new(raw.offset_x, raw.offset_y);

        /// <summary>In radians a second.</summary>
        public float Spin => raw.spin;

        internal static LevelShape? Read(Session session, nuint index) =>
            seamless_shape_at(session.Handle, index, out var raw) ? new(raw) : null;

        internal static LevelShape? Read(Session session, nuint device, nuint index) =>
            seamless_device_shape_at(session.Handle, device, index, out var raw) ? new(raw) : null;
    }
}
