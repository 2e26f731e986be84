using System.Numerics;
using static Seamless.Native;

namespace Seamless
{
    /// <summary>What all things of one kind share.</summary>
    public readonly unsafe struct ThingClass
    {
        private readonly seamless_class raw;
        private readonly Session session;

        private ThingClass(seamless_class raw, Session session, nuint index)
        {
            this.raw = raw;
            this.session = session;
            Index = (int)index;
            Name = session.Decode(raw.name);
            Corners = new Polygon(raw.point_count, raw.x, raw.y);
        }

        public int Index { get; }

        public string Name { get; }

        public BodyShape Shape => (BodyShape)raw.shape;

        public BodyMotion Motion => (BodyMotion)raw.motion;

        /// <summary>Other things pass through it.</summary>
        public bool IsSensor => raw.sensor != 0;

        public Vector2 Size => new(raw.width, raw.height);

        public float GravityScale => raw.gravity_scale;

        /// <summary>Of a polygon, round the body's centre, before it is turned.</summary>
        public Polygon Corners { get; }

        public LiveList<ThingField> Fields =>
            new(session, (s, owner, i) => ThingField.Read(s, owner, i), Index, raw.field_count);

        internal static ThingClass? Read(Session session, nuint index) =>
            seamless_class_at(session.Handle, index, out var raw) ? new(raw, session, index) : null;
    }
}
