using System;
using System.Numerics;
using static Seamless.Native;

namespace Seamless
{
    /// <summary>
    /// Of a field or a property. To read it as what it is not throws <see
    /// cref="InvalidOperationException"/>.
    /// </summary>
    public readonly unsafe struct Value
    {
        private readonly seamless_value raw;
        private readonly CachedText text;

        private Value(seamless_value raw, Session session)
        {
            this.raw = raw;
            text = session.Copy(raw.text, raw.text_size);
            Name = session.Decode(raw.name);
        }

        /// <summary>Of a property. It is empty for a field.</summary>
        public string Name { get; }

        public ValueKind Kind => (ValueKind)raw.type;

        public bool AsFlag() =>
            Kind == ValueKind.Flag ? raw.integer != 0 : throw IsNot(ValueKind.Flag);

        public long AsInteger() =>
            Kind == ValueKind.Integer ? raw.integer : throw IsNot(ValueKind.Integer);

        /// <summary>An integer will do too.</summary>
        public double AsNumber() =>
            Kind is ValueKind.Number or ValueKind.Integer
                ? raw.number
                : throw IsNot(ValueKind.Number);

        public string AsText() => Kind == ValueKind.Text ? text.Text : throw IsNot(ValueKind.Text);

        /// <summary>The body that it refers to, or null.</summary>
        public (int Id, int Generation)? AsThing()
        {
            if (Kind != ValueKind.Thing) throw IsNot(ValueKind.Thing);
            return Optional.Id(raw.body) is int id ? (id, (int)raw.generation) : null;
        }

        /// <summary>An index of <see cref="SeamlessClient.Objects"/>, or null.</summary>
        public int? AsObjectIndex() =>
            Kind == ValueKind.Object ? Optional.Object(raw.@object) : throw IsNot(ValueKind.Object);

        public Vector2 AsPoint() =>
            Kind == ValueKind.Point ? new(raw.x, raw.y) : throw IsNot(ValueKind.Point);

        internal static Value? ReadProperty(Session session, nuint owner, nuint index) =>
            seamless_property_at(session.Handle, owner, index, out var raw)
                ? new(raw, session)
                : null;

        internal static Value? ReadProperty(Session session, nuint owner, string name)
        {
            fixed (byte* key = session.Encode(name))
            {
                return seamless_get_property(session.Handle, owner, key, out var raw)
                    ? new(raw, session)
                    : null;
            }
        }

        internal static Value? ReadField(Session session, uint id, string name)
        {
            fixed (byte* key = session.Encode(name))
            {
                return seamless_get_field(session.Handle, id, key, out var raw)
                    ? new(raw, session)
                    : null;
            }
        }

        private InvalidOperationException IsNot(ValueKind wanted) =>
            new($"The value's kind is {Kind}, not {wanted}.");
    }
}
