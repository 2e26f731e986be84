using static Seamless.Native;

namespace Seamless
{
    /// <summary>A field as its class declares it.</summary>
    public readonly unsafe struct ThingField
    {
        private readonly seamless_field raw;

        private ThingField(seamless_field raw, Session session)
        {
            this.raw = raw;
            Name = session.Decode(raw.name);
        }

        public string Name { get; }

        public ValueKind Kind => (ValueKind)raw.type;

        public SeenBy SeenBy => (SeenBy)raw.seen_by;

        public double Min => raw.min;

        public double Max => raw.max;

        public double Precision => raw.precision;

        public double Initial => raw.initial;

        internal static ThingField? Read(Session session, nuint owner, nuint index) =>
            seamless_field_at(session.Handle, owner, index, out var raw) ? new(raw, session) : null;
    }
}
