using System.Numerics;
using static Seamless.Native;

namespace Seamless
{
    /// <summary>
    /// An object of the map, as the designer drew it, whether or not it has a role.
    /// </summary>
    public readonly unsafe struct LevelObject
    {
        private readonly seamless_object raw;
        private readonly Session? session;

        private LevelObject(seamless_object raw, Session session, nuint index)
        {
            this.raw = raw;
            this.session = session;
            Index = (int)index;
            Id = session.Decode(raw.id);
            ClassName = session.Decode(raw.class_name);
            Name = session.Decode(raw.name);
            Layer = session.Decode(raw.layer);
            Tile = LevelTile.ReadOfObject(session, index);
        }

        public int Index { get; }

        /// <summary>The editor's own.</summary>
        public string Id { get; }

        public string ClassName { get; }

        public string Name { get; }

        public string Layer { get; }

        public ObjectShape Shape => (ObjectShape)raw.shape;

        /// <summary>The centre.</summary>
        public Vector2 Position => new(raw.x, raw.y);

        public Vector2 Size => new(raw.width, raw.height);

        public float Angle => raw.angle;

        public LevelTile? Tile { get; }

        /// <summary>Of a polygon or a polyline.</summary>
        public LiveList<Vector2> Points =>
            new(session, (s, owner, i) => LevelPoint.Read(s, owner, i), Index, raw.point_count);

        public LiveList<Value> Properties => new(
            session, (s, owner, i) => Value.ReadProperty(s, owner, i), Index, raw.property_count);

        /// <summary>Null if it has none of that name.</summary>
        public Value? GetProperty(string name)
        {
            Argument.Text(name, nameof(name));
            if (session == null) return null;
            lock (session) return Value.ReadProperty(session, (nuint)Index, name);
        }

        internal static LevelObject? Read(Session session, nuint index) =>
            seamless_object_at(session.Handle, index, out var raw)
                ? new(raw, session, index)
                : null;
    }
}
